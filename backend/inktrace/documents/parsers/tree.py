"""Walk a markup tree into paragraphs. Each format only says what its elements mean."""

import re
from collections.abc import Callable
from enum import Enum, auto

from lxml.etree import _Element as Element

from inktrace.documents.essay import too_deep
from inktrace.documents.limits import MAX_HTML_DEPTH
from inktrace.documents.parsers.outline import Paragraph, Role, table_row

_SOURCE_SPACE = re.compile(r"[ \t\r\n]+")
_DOUBLED_SPACE = re.compile(r" {2,}")


class Part(Enum):
    DROPPED = auto()
    INLINE = auto()
    ROW = auto()


# A role makes the element a paragraph; a string stands in its place.
Meaning = Part | Role | str


class _Walk:
    def __init__(self, meaning_of: Callable[[Element], Meaning], loose_text: bool) -> None:
        self._meaning_of = meaning_of
        self._loose_text = loose_text
        self._pieces: list[str] = []
        self._depth = 0
        self.paragraphs: list[Paragraph] = []

    def visit(self, element: Element, role: Role) -> None:
        # Comments and processing instructions have a function for a tag.
        meaning = self._meaning_of(element) if isinstance(element.tag, str) else Part.DROPPED
        if isinstance(meaning, str):
            self._pieces.append(meaning)
        elif meaning is Part.INLINE:
            self._visit_contents(element, role)
        elif meaning is not Part.DROPPED:
            self.end_paragraph(role)
            first = len(self.paragraphs)
            # A paragraph or a list inside a quotation is still quoted.
            inherits = meaning in (Part.ROW, Role.BODY) or role is Role.QUOTATION
            own = meaning if isinstance(meaning, Role) and not inherits else role
            self._visit_contents(element, own)
            self.end_paragraph(own)
            if meaning is Part.ROW:
                self.paragraphs[first:] = table_row(self.paragraphs[first:])

    def end_paragraph(self, role: Role) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if text.strip():
            self.paragraphs.append(
                Paragraph(text if role is Role.CODE else _DOUBLED_SPACE.sub(" ", text), role)
            )

    def _visit_contents(self, element: Element, role: Role) -> None:
        self._depth += 1
        if self._depth > MAX_HTML_DEPTH:
            raise too_deep()
        self._add(element.text, role)
        for child in element:
            self.visit(child, role)
            self._add(child.tail, role)
        self._depth -= 1

    def _add(self, text: str | None, role: Role) -> None:
        if text and self._loose_text:
            self._pieces.append(text if role is Role.CODE else _SOURCE_SPACE.sub(" ", text))


def flatten(root: Element, meaning_of: Callable[[Element], Meaning], *, loose_text: bool) -> list[Paragraph]:
    """`loose_text` says whether the characters between elements are part of the document."""
    walk = _Walk(meaning_of, loose_text)
    walk.visit(root, Role.BODY)
    walk.end_paragraph(Role.BODY)
    return walk.paragraphs
