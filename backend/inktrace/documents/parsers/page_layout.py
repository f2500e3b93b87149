"""Lines placed on pages become paragraphs again. Lengths are in points, and heights count upwards."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, mode

from inktrace.documents.parsers.outline import Paragraph, Role

_MARGIN = 0.09  # of the page's height: just inside the usual inch
_EDGE_LINES = 2  # lines at the top and at the bottom that can be a header or a footer
_MIN_REPEAT_SHARE = 0.4  # of the pages; odd and even pages can have different headers
_MAX_LABEL_WORDS = 8
_PAGE_NUMBER = re.compile(
    r"(?i)[-\u2013\[( ]*(?:page )?(?:\d{1,3}|[ivx]{1,4})(?: ?(?:of|/) ?\d+)?[-\u2013\]) ]*"
)
_NAME_AND_PAGE = re.compile(r"(?:\S+ ){1,5}\d{1,3}")
_DIGITS = re.compile(r"\d+")
_ENDS_SENTENCE = re.compile("[.!?:][\"')\u2019\u201d]*$")
_OPENING_MARKS = "\"'(\u2018\u201c"
_BULLET = re.compile("[\u2022\u25aa\u25cf\u25e6]|\\d{1,2}[.)] ")

_LARGER, _SMALLER = 1.15, 0.88  # type size against the body's
_PARAGRAPH_GAP = 1.25  # against the usual distance between lines
_INDENT = 8
_QUOTATION_INDENT = (17, 110)  # a quarter of an inch to an inch and a half
_RAGGED = 0.12  # of a line's width, left empty by wrapping alone
_NEARBY = 6  # lines either side that show a column's width
_MAX_HEADING_WORDS = 20


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    middle: float
    height: float
    numbered: bool  # starts with a digit, raised or not

    def shares_column(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    bottom: float
    top: float


def rebuild_paragraphs(pages: list[Page]) -> list[Paragraph]:
    lines = [line for page in pages for line in page.lines if line.text]
    if not lines:
        return []
    heights: Counter[float] = Counter()
    for line in lines:
        heights[round(line.height, 1)] += len(line.text)
    body = heights.most_common(1)[0][0]
    steps = [a.middle - b.middle for a, b in pairwise(lines) if a.middle > b.middle]
    pitch = median(steps) if steps else body
    lines = [line for kept in _without_furniture(pages, pitch) for line in _without_footnotes(kept, body)]

    spans: list[range] = []
    for index in range(len(lines)):
        if spans and not _starts_paragraph(lines, index, pitch):
            spans[-1] = range(spans[-1].start, index + 1)
        else:
            spans.append(range(index, index + 1))
    return [_paragraph(lines, span, body) for span in spans]


def _outliers(page: Page, pitch: float) -> list[Line]:
    """The outermost lines, if they lie in the margin or stand apart from the rest."""
    ordered = sorted(page.lines, key=lambda line: line.middle)
    margin = _MARGIN * (page.top - page.bottom)
    found = [
        line
        for line in ordered[:_EDGE_LINES] + ordered[-_EDGE_LINES:]
        if not page.bottom + margin < line.middle < page.top - margin
    ]
    if len(ordered) > 1:
        found += [
            line
            for line, inner in ((ordered[0], ordered[1]), (ordered[-1], ordered[-2]))
            if abs(line.middle - inner.middle) > _PARAGRAPH_GAP * pitch
        ]
    return found


def _without_furniture(pages: list[Page], pitch: float) -> list[list[Line]]:
    """Each page's lines, less running headers, footers and page numbers."""

    def pattern(line: Line) -> tuple[str, int]:
        return _DIGITS.sub("0", line.text), round(line.middle / _INDENT)

    outliers = [_outliers(page, pitch) for page in pages]
    repeats = Counter(key for lines in outliers for key in set(map(pattern, lines)))

    def is_furniture(line: Line, page: Page) -> bool:
        repeated = repeats[pattern(line)] >= max(2, _MIN_REPEAT_SHARE * len(pages))
        in_header = line.middle > page.top - _MARGIN * (page.top - page.bottom)
        numbered = _PAGE_NUMBER.fullmatch(line.text) or (in_header and _NAME_AND_PAGE.fullmatch(line.text))
        # On a single page nothing repeats: there a header is a short label alone in the margin.
        label = (
            in_header and len(line.text.split()) <= _MAX_LABEL_WORDS and not _ENDS_SENTENCE.search(line.text)
        )
        alone = all(
            other is line or line.middle - other.middle > _PARAGRAPH_GAP * pitch for other in page.lines
        )
        return repeated or bool(numbered) or (label and alone)

    return [
        [line for line in page.lines if line.text and not (line in edges and is_furniture(line, page))]
        for page, edges in zip(pages, outliers, strict=True)
    ]


def _without_footnotes(lines: list[Line], body: float) -> list[Line]:
    """Small type that ends a page, from its first numbered line: it would cut a sentence in two."""
    small = len(lines)
    while small > 0 and lines[small - 1].height < _SMALLER * body:
        small -= 1
    return lines[:small] if 0 < small < len(lines) and lines[small].numbered else lines


def _column(lines: list[Line], span: range) -> list[Line]:
    nearby = lines[max(0, span.start - _NEARBY) : span.stop + _NEARBY]
    return [line for line in nearby if line is lines[span.start] or line.shares_column(lines[span.start])]


def _starts_paragraph(lines: list[Line], index: int, pitch: float) -> bool:
    before, line = lines[index - 1], lines[index]
    finished = bool(_ENDS_SENTENCE.search(before.text))
    if line.text.lstrip(_OPENING_MARKS)[:1].islower() and not finished:
        return False
    if not _SMALLER * before.height <= line.height <= _LARGER * before.height:
        return True
    if before.middle - line.middle > _PARAGRAPH_GAP * pitch:
        return True
    if finished and _BULLET.match(line.text):
        return True
    column = _column(lines, range(index - 1, index))
    left, right = min(other.left for other in column), max(other.right for other in column)
    first_word = (line.right - line.left) * len(line.text.split()[0]) / len(line.text)
    if right - before.right > first_word + _RAGGED * (right - left):
        return True
    shifted = line.shares_column(before) and abs(line.left - before.left) > _INDENT
    # Stepping back out is only news after a quotation; after a first line it is the paragraph going on.
    stayed_in = index > 1 and abs(lines[index - 2].left - before.left) < _INDENT
    return finished and shifted and (line.left > before.left or stayed_in)


def _paragraph(lines: list[Line], span: range, body: float) -> Paragraph:
    own = lines[span.start : span.stop]
    # A line break stays after a hyphen: the text stage can tell a broken word from a compound.
    text = "".join(line.text + ("\n" if line.text.endswith("-") else " ") for line in own).strip()
    if all(line.height > _LARGER * body for line in own) and len(text.split()) <= _MAX_HEADING_WORDS:
        return Paragraph(text, Role.HEADING)
    inside = set(map(id, own))
    around = [round(line.left) for line in _column(lines, span) if id(line) not in inside]
    lefts = [line.left for line in own]
    if len(own) > 1 and around and max(lefts) - min(lefts) < _INDENT and not _BULLET.match(text):
        least, most = _QUOTATION_INDENT
        if least < min(lefts) - mode(around) < most:
            return Paragraph(text, Role.QUOTATION)
    return Paragraph(text)
