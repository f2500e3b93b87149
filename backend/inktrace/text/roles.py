"""Headings, indented quotations and reference lists that no markup announces."""

from itertools import groupby, pairwise

import regex

from inktrace.text.blocks import Block, count_capitalised, ends_sentence, in_title_case
from inktrace.text.document import HEADING, QUOTATION, REFERENCES

_MAX_HEADING_WORDS = 10
_MAX_TITLE_WORDS = 20  # capitals or bold type vouch for a longer one
_MAX_TITLE_LINES = 2
_MAX_TITLE_LENGTH = 160  # characters, for scripts without spaces
_MAX_HEADING_RUN = 6  # name, teacher, course, date, title, subtitle; a longer run is verse or a list
_MAX_HEADING_SHARE = 0.5  # beyond this, short unpunctuated lines are how the writer writes
_SECTION_NUMBER = regex.compile(r"(?:\d{1,3}(?:\.\d{1,2})*|[IVX]{1,5}|[A-Z])[.)]?")
_BOLD = regex.compile(r"(\*\*|__)[^*_]+(?<![.!\"])\1:?")
_UNDERLINE = regex.compile(r"={3,}|-{3,}")
_OPEN_ENDED = regex.compile(r"""(?r)[,;\u2014-]["'*]*$""")

_QUOTATION_INDENT = 4
_MAX_INDENTED_SHARE = 0.5  # beyond this, the indent is the writer's margin

_REFERENCES_TITLE = regex.compile(
    r"(?i)[\W\d]*(?:(?:list of |selected |annotated )?(?:references?(?: list| cited)?|bibliography|sources)"
    r"|(?:works?|literature|sources) (?:cited|consulted|used)|citations|(?:foot|end)notes|further reading)\W*"
)
_SURNAME = r"(?:(?:van|von|de|der) ){0,2}\p{Lu}[\p{L}'-]{1,30}"
_AUTHOR = regex.compile(rf"{_SURNAME}, \p{{Lu}}(?:\.|\p{{Ll}}+(?: \p{{Lu}}\p{{Ll}}*)?[.,])|\[\d+\] ")
_AUTHOR_AND_DATE = regex.compile(
    rf"(?:{_SURNAME},(?: ?\p{{Lu}}\.-?){{1,3}},? (?:& |and |et al\. )?){{1,20}}"
    r"\(?(?:\d{4}[a-z]?|n\.d\.)[).,]"
)
_SOURCE_DETAIL = regex.compile(r"\b(?:1[5-9]|20)\d\d\b|https?://|www\.|\bdoi\b|\bpp?\. ?\d")
_MIN_PROSE_WORDS = 12
_MAX_ENTRY_WORDS = 60
_ENTRY_CAPITALS = 0.3  # share of an entry's words that are names, title words or numbers


def assign_roles(blocks: list[Block]) -> None:
    _mark_references(blocks)
    _mark_headings(blocks)
    _mark_indented_quotations(blocks)


def _size(blocks: list[Block]) -> int:
    return sum(len(line.text) for block in blocks for line in block.lines)


def _could_be_heading(block: Block) -> bool:
    if block.skipped or len(block.lines) > _MAX_TITLE_LINES:
        return False
    text = block.text
    words = len(text.split())
    if words > _MAX_TITLE_WORDS or len(text) > _MAX_TITLE_LENGTH:
        return False
    if text[0].islower() or _OPEN_ENDED.match(text):
        return False
    if _BOLD.fullmatch(text):
        return True
    if ends_sentence(text):
        return in_title_case(text) and (text[-1] == ":" or (text[-1] == "?" and words > 2))
    return in_title_case(text) or (words <= _MAX_HEADING_WORDS and len(block.lines) == 1)


def _mark_headings(blocks: list[Block]) -> None:
    listed = {id(block) for pair in pairwise(blocks) if pair[0].mark and pair[1].mark for block in pair}
    headings: list[Block] = []
    for likely, group in groupby(blocks, lambda block: id(block) not in listed and _could_be_heading(block)):
        if likely and len(run := list(group)) <= _MAX_HEADING_RUN:
            headings += run
    if _size(headings) > _MAX_HEADING_SHARE * _size(blocks):
        headings = []
    headings += [block for block in blocks if not block.skipped and _SECTION_NUMBER.fullmatch(block.text)]
    headings += [
        block
        for block, below in pairwise(blocks)
        if _UNDERLINE.fullmatch(below.text) and not below.lines[0].blanks_before and not block.skipped
        if len(block.text.split()) <= _MAX_TITLE_WORDS and not block.text.endswith(".")
    ]
    for block in headings:
        block.skipped = HEADING


def _mark_indented_quotations(blocks: list[Block]) -> None:
    prose = [block for block in blocks if not block.skipped]
    indented = [
        block
        for block in prose
        if not block.mark and all(line.indent >= _QUOTATION_INDENT for line in block.lines)
    ]
    if _size(indented) > _MAX_INDENTED_SHARE * _size(prose):
        return
    candidates = set(map(id, indented))
    for before, block in pairwise(blocks):
        if id(block) not in candidates or before.mark:
            continue
        # A lone indented line is just as likely a paragraph's first-line indent.
        introduced = before.text.endswith(":") and before.lines[0].indent < _QUOTATION_INDENT
        if len(block.lines) > 1 or introduced:
            block.skipped = QUOTATION


def _could_be_entry(text: str) -> bool:
    words = len(text.split())
    if words < _MIN_PROSE_WORDS or count_capitalised(text) >= _ENTRY_CAPITALS * words:
        return True
    return bool(_SOURCE_DETAIL.search(text)) and (words <= _MAX_ENTRY_WORDS or bool(_AUTHOR.match(text)))


def _mark_references(blocks: list[Block]) -> None:
    """A list runs from its title to the first block that reads as prose."""
    inside = False
    for block in blocks:
        text = block.text
        if _REFERENCES_TITLE.fullmatch(text) and block.skipped in (None, HEADING):
            block.skipped, inside = HEADING, True
        elif block.skipped:
            inside = inside and block.skipped != HEADING
        elif (inside or _AUTHOR_AND_DATE.match(text)) and _could_be_entry(text):
            block.skipped = REFERENCES
        else:
            inside = False
