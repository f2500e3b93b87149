"""RTF, by striprtf. That keeps deleted and hidden text and forgets styles, so a first pass sees to those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from inktrace.documents.essay import broken
from inktrace.documents.formats import Format
from inktrace.documents.parsers.outline import Paragraph, Role, role_of_style, table_row

_TOKEN = re.compile(r"(?s)\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+")
_STYLE_DEFINITION = re.compile(r"\{\s*\\s(\d+)\b[^{};]{0,2000}?\\[a-z]+-?\d* ([A-Za-z][^\\{};]{0,60});\}")
_HIGH_BYTE = re.compile(r"[\x80-\xff]")
_SKIPPED_GROUPS = frozenset({"pict", "fldinst", "stylesheet", "listtext", "pntext"})
_CHARACTER_WORDS = frozenset(
    {"u", "tab", "line", "emdash", "endash", "lquote", "rquote", "ldblquote", "rdblquote", "bullet"}
)
_BODY_OUTLINE_LEVEL = 9

# Control characters, which no essay holds, carry the structure through striprtf.
_ENDS = {
    Role.BODY: "\x01",
    Role.HEADING: "\x02",
    Role.QUOTATION: "\x03",
    Role.ITEM: "\x04",
    Role.CODE: "\x05",
}
_ROLES = {end: role for role, end in _ENDS.items()}
_CELL_END, _ROW_END = "\x06", "\x07"
_PARAGRAPH = re.compile(r"([^\x01-\x07]*)([\x01-\x07]|\Z)")


@dataclass(frozen=True)
class _State:
    skipped: bool = False
    deleted: bool = False
    hidden: bool = False
    role: Role = Role.BODY

    def after(self, word: str, number: int | None, styles: dict[int | None, Role]) -> "_State":
        match word:
            case "deleted":
                return replace(self, deleted=number != 0)
            case "v":
                return replace(self, hidden=number != 0)
            case "plain":
                return replace(self, deleted=False, hidden=False)
            case "pard":
                return replace(self, role=Role.BODY)
            case "s":
                return replace(self, role=styles.get(number, Role.BODY))
            case "outlinelevel" if number != _BODY_OUTLINE_LEVEL:
                return replace(self, role=Role.HEADING)
            case "ls" if self.role is Role.BODY:
                return replace(self, role=Role.ITEM)
        return replace(self, skipped=True) if word in _SKIPPED_GROUPS else self


def _visible(source: str) -> Iterator[str]:
    """The source with only what a reader sees, and each paragraph's role at its end."""
    styles: dict[int | None, Role] = {
        int(number): role_of_style(name) for number, name in _STYLE_DEFINITION.findall(source)
    }
    states, position = [_State()], 0
    while token := _TOKEN.match(source, position):
        position = token.end()
        text, word, number = token[0], token[1], int(token[2]) if token[2] else None
        state = states[-1]
        shown = not (state.skipped or state.deleted or state.hidden)
        if text == "{":
            states.append(state)
            yield text
        elif text == "}":
            states.pop()
            yield text
            if len(states) <= 1:
                return
        elif word == "bin":
            position += max(0, number or 0)
        elif word in ("par", "sect", "page") or text in ("\\\n", "\\\r"):
            yield _ENDS[state.role] if shown else ""
        elif word in ("cell", "row"):
            yield _CELL_END if word == "cell" else _ROW_END
        elif word and word not in _CHARACTER_WORDS:
            states[-1] = state.after(word, number, styles)
            # The space ends the word, whatever comes to follow it.
            yield f"{text.rstrip()} "
        elif shown or text == "\\*":
            yield _HIGH_BYTE.sub(lambda byte: f"\\'{ord(byte[0]):x}", text)
    # The outer group never closed: the end of the essay is missing.
    raise broken(Format.RTF)


def read(data: bytes) -> list[Paragraph]:
    source = data.decode("latin-1").lstrip("\xef\xbb\xbf \r\n")
    if not source.startswith("{\\rtf"):
        raise broken(Format.RTF)
    text = rtf_to_text("".join(_visible(source)), errors="replace")
    # RTF writes an emoji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    paragraphs: list[Paragraph] = []
    cells: list[Paragraph] = []
    for content, end in _PARAGRAPH.findall(text):
        if end == _CELL_END:
            cells.append(Paragraph(content))
        else:
            paragraphs += [*table_row(cells), Paragraph(content, _ROLES.get(end, Role.BODY))]
            cells = []
    return paragraphs
