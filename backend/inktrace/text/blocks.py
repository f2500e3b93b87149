"""Lines become blocks: a hard wrap is undone, and any other line break ends a block."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from inktrace.text.document import QUOTATION
from inktrace.text.lines import Line

BULLETS = "\u2022\u2023\u2043\u2219\xb7\u25a0-\u25ff\u2713\u2714\u2794\u27a2\u27a4"
_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{2,4}|[IVX]{2,4})"
_LIST_MARK = regex.compile(
    rf"(?:[-*+\u2014][ \t]+(?:\[[ xX]\] )?|[{BULLETS}][ \t]*|[-+](?=\p{{L}})"
    rf"|\*{{0,2}}(?:{_NUMBER}[.)]|\({_NUMBER}\)|[A-Z]\))\*{{0,2}}[ \t]+|\d{{1,2}}[.)](?=\p{{Lu}}))(?=\S)"
)
_ENDS_SENTENCE = regex.compile(r"""(?r)[\p{Sentence_Terminal}:]["')\]*_]*$""")
_LOWER_CASE_WORD = regex.compile(r"(?<![\w'-])\p{Ll}{5}")
_CAPITALISED = regex.compile(r"""(?<!\S)["'(*]*+[\p{Lu}\d]""")

_MIN_WRAP = 30  # characters; narrower lines are an address or verse
_MAX_WRAP = 130  # wider lines are whole paragraphs
_FULL = 0.75  # of the width: in a proportional font, full lines differ this much in characters
_NEARBY = 4  # lines either side that show the width
_DOUBLE_SPACED = 0.4  # share of lines that run on across a blank line


@dataclass(slots=True)
class Block:
    """A paragraph, heading or list item. `mark` is the length of its bullet or number."""

    lines: list[Line]
    mark: int
    skipped: str | None

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)[self.mark :]


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.match(text))


def count_capitalised(text: str) -> int:
    return len(_CAPITALISED.findall(text))


def in_title_case(text: str) -> bool:
    return not _LOWER_CASE_WORD.search(text) and 2 * count_capitalised(text) > len(text.split())


def _is_title(text: str) -> bool:
    """Text in capitals throughout is shouting, and wraps like any other."""
    return in_title_case(text) and not text.isupper() and text[-1].isalnum()


def _runs_on(before: Line, line: Line) -> bool:
    return line.text[0].islower() and not ends_sentence(before.text)


def _runs_over_blank(before: Line, line: Line) -> bool:
    return line.blanks_before > 0 and _MIN_WRAP <= len(before.text) <= _MAX_WRAP and _runs_on(before, line)


def _fills_width(lines: list[Line], index: int) -> bool:
    """Whether the first word of `lines[index]` had no room on the line before."""
    nearby = sorted(len(line.text) for line in lines[max(0, index - _NEARBY) : index + _NEARBY])
    width = nearby[len(nearby) * 3 // 4]
    before = lines[index - 1].text
    if len(before) > _MAX_WRAP:
        return (
            not ends_sentence(before)
            and nearby[-1] * _FULL < len(before)
            and not lines[index].text[0].isupper()
        )
    needed = len(before) + 1 + len(lines[index].text.split(maxsplit=1)[0])
    return needed >= _MIN_WRAP and needed > _FULL * width


def _continues(block: Block, lines: list[Line], index: int, marked: bool, spacing: int) -> bool:
    before, line = lines[index - 1], lines[index]
    if block.skipped or line.skipped:
        return block.skipped == line.skipped == QUOTATION and not line.blanks_before
    if line.blanks_before > spacing:
        # A page break in wrapped text.
        return len(block.lines) > 1 and not marked and _runs_over_blank(before, line)
    if marked:
        # A wrap can bring a dash or a number to the start of a line.
        mid_sentence = not ends_sentence(before.text) or (before.text[-1], line.text[0]) == (":", "(")
        return not block.mark and mid_sentence and _fills_width(lines, index)
    if len(block.lines) == 1 and line.text[0].isupper() and _is_title(before.text):
        return False
    return _runs_on(before, line) or before.text[-1] == "-" or _fills_width(lines, index)


def join_lines(lines: list[Line]) -> list[Block]:
    # A double-spaced page, copied, has a blank line after every line.
    spacing = int(sum(_runs_over_blank(*pair) for pair in pairwise(lines)) > _DOUBLE_SPACED * len(lines))
    blocks: list[Block] = []
    for index, line in enumerate(lines):
        mark = None if line.skipped else _LIST_MARK.match(line.text)
        if blocks and _continues(blocks[-1], lines, index, bool(mark), spacing):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line], mark.end() if mark else 0, line.skipped))
    return blocks
