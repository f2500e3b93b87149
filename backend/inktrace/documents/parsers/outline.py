"""Paragraphs with roles, written out with the Markdown marks that the text stage reads."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

_MAX_DATA_CELL_WORDS = 8  # a table with longer cells is a layout, and holds prose
_HEADING_STYLE = re.compile(r"(?i)heading\b|(?:sub)?title$|caption$|toc \d|contents \d")
_QUOTATION_STYLE = re.compile(r"(?i)quot(?:e|ation)|block text")
_CODE_STYLE = re.compile(r"(?i)preformatted|\bcode$")


class Role(Enum):
    BODY = ""
    HEADING = "# "
    QUOTATION = "> "
    ITEM = "- "
    CODE = "```"


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: Role = Role.BODY


def role_of_style(name: str) -> Role:
    """Word and LibreOffice store their built-in styles under English names, in every language."""
    if _HEADING_STYLE.match(name):
        return Role.HEADING
    if _QUOTATION_STYLE.search(name):
        return Role.QUOTATION
    return Role.CODE if _CODE_STYLE.search(name) else Role.BODY


def table_row(cells: Sequence[Paragraph]) -> list[Paragraph]:
    if len(cells) > 1 and all(len(cell.text.split()) <= _MAX_DATA_CELL_WORDS for cell in cells):
        return [Paragraph(f"| {' | '.join(' '.join(cell.text.split()) for cell in cells)} |")]
    return list(cells)


def render(paragraphs: Iterable[Paragraph]) -> str:
    return "\n\n".join(_marked(paragraph) for paragraph in paragraphs if paragraph.text.strip())


def _marked(paragraph: Paragraph) -> str:
    mark = paragraph.role.value
    if paragraph.role is Role.CODE:
        return "\n".join((mark, paragraph.text.strip("\r\n"), mark))
    # Without their indents, which the text stage would take for a quotation's.
    lines = [line.strip() for line in paragraph.text.strip().split("\n")]
    if paragraph.role is Role.QUOTATION:
        return "\n".join(mark + line for line in lines)
    return mark + (" " if paragraph.role is Role.HEADING else "\n").join(lines)
