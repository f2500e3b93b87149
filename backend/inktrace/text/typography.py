"""One way to write each piece of punctuation.

Spacing, markup and the shape of a dash say which program a text passed through, not who wrote it, and
a detector that can see them learns them. The text here has one block a line; no rule crosses a line.
"""

from collections.abc import Iterator

import regex

from inktrace.text.blocks import BULLETS
from inktrace.text.mapped import Edit, MappedText
from inktrace.text.vocabulary import Vocabulary

_ADDRESS = r"""(?:https?://|www\.|(?<=\w)@(?=[\w-]+\.))(?:[^\s"<>*`)\]\u2014]*[\w/])?"""


def _rule(pattern: str) -> regex.Pattern:
    return regex.compile(pattern, regex.MULTILINE)


def _outside_addresses(pattern: str) -> regex.Pattern:
    return _rule(rf"{_ADDRESS}(*SKIP)(*FAIL)|{pattern}")


_SPACES = (_rule(r"[ \t]{2,}|\t"), " ")
_AFTER_SENTENCE = r"(?<=\p{Ll}{4}[.:!?] )"

_MARKUP = (
    _SPACES,
    (_rule(r"(?i)</?(?:br|p) ?/?>"), " "),
    (_rule(r"(?i)</?(?:b|i|u|em|strong|sub|sup)>|\\(?=[*_#\[\]().!-])"), ""),
    # Links keep their words.
    (_rule(r"!?\[(?=[^\[\]\n]{0,300}\]\([^\s()]{1,500}\))|\]\([^\s()]{1,500}\)"), ""),
    (_rule(r" ?\[(?:\d{1,3}(?: ?[,;\u2014-] ?\d{1,3}){0,20}|\^\w{1,20}|citation needed)\]"), ""),
    (_rule(r"``(?<!```)(?!`)|''"), '"'),
    (_rule(r"`(?<=\p{L}`)(?=(?:s|t|d|m|re|ve|ll)\b)|`(?<!\S`)(?=[^`\n]{1,200}'(?!\w)[^`\n]{0,200}$)"), "'"),
    (_rule(r"\*(?<=\d ?\*)(?= ?\d)(*SKIP)(*FAIL)|\*(?<=\w\*)(?=\w)(*SKIP)(*FAIL)|\*+|`+|~~"), ""),
    (_outside_addresses(r"(?<![\p{L}\d_])_++|(?<!_)_++(?![\p{L}\d])"), ""),
    (_rule(rf"^(?:[>#] ?)+(?<=[> ])|(?<= )#{{2,6}}(?= |$)|(?<!\w)[{BULLETS}]"), " "),
    _SPACES,
    # A list that has lost its line breaks.
    (_rule(rf"{_AFTER_SENTENCE}(?:\d{{1,2}}[.)]|[\u2014-]) (?=\p{{Lu}})"), ""),
    # A footnote's number that has lost its height.
    (_rule(r"""\d(?<=\p{Ll}{4}[.,]["')]?\d)\d?(?= \p{Lu}|$)"""), ""),
)

_PUNCTUATION = (
    (_outside_addresses(r"\.(?: ?\.){2,}|\.\.|\. \.(?!\d)"), "..."),
    (
        _outside_addresses(r"(?:-{2,}|\u2014)(?: ?[\u2014-])*|(?<=\s|^)-(?![\d.$])|(?<=[,.;:!?\"])-(?= )"),
        "\u2014",
    ),
    # Between numbers a dash is a range.
    (_rule(r"(?<=\d) ?\u2014 ?(?=\d)"), "-"),
    (_rule(r"\u2014"), " - "),
    _SPACES,
    # What a word tokeniser leaves behind.
    (_rule(r"(?i) (?<=\p{L} )(?=n't\b|' ?(?:s|d|m|re|ve|ll)\b(?!'|[.-]\w)|' t\b)"), ""),
    (_rule(r"(?i) (?<=\p{L}' )(?=(?:s|t|d|m|re|ve|ll)\b(?![.-]\w))"), ""),
    (_rule(r" (?:(?=[,;:!?)\]]|\.(?!\d))|(?<=[(\[] )|(?<=\p{Sc} )(?=\d)|(?<=\d )(?=%))"), ""),
    (_rule(r" (?:(?<=\w )(?=/ \w)|(?<=\w / )(?=\w))"), ""),
    (
        _outside_addresses(
            r"(?<=[,;!?]|\.\.\.|[\p{L})]:)(?=[\p{L}(])|(?<=\D[,;]|[!?]|\.\.\.|\p{L}{2}:)(?=\d)"
            r"|(?<=\p{L}{2}|\))(?=\((?!e?s\)|\)))|(?<=\))(?=\p{L}{2})"
            # Not inside U.S., Ph.D., M.Sc. or ASP.NET.
            r"|(?<=[\w)\"%]\.)(?=\p{Lu}\p{Ll}(?!\.)|\()|(?<=(?:\p{Ll}{2}|[\d)])\.)(?=\p{Lu}(?!\.))"
        ),
        " ",
    ),
)

_JOINED_SENTENCES = _outside_addresses(r"(?<=(?<![\w.])(\p{L}{2,30})\.)(?=(\p{Ll}{1,30})(?![\w/(@]|\.\w))")
_DOMAINS_AND_SUFFIXES = frozenset({"c", "co", "com", "edu", "gov", "info", "net", "org", "doc", "zip"})
_QUOTED_LINE = regex.compile(r'(?m)^[^"\n]*+"[^\n]*')
_QUOTE = regex.compile('"')


def _quote_spacing(text: str) -> Iterator[Edit]:
    """Pull each double quote against the words it holds, and part it from the words outside."""
    for line in _QUOTED_LINE.finditer(text):
        first, last = line.span()
        paired = line[0].count('"') % 2 == 0
        depth, done = 0, first
        for quote in _QUOTE.finditer(text, first, last):
            at = quote.start()
            before = text[at - 1] if at > first else " "
            after = text[at + 1] if at + 1 < last else " "
            free_before, free_after = before in " ([", after in " ,.;:!?)]"
            if at == first or at + 1 == last:
                opens = at == first
            elif free_before != free_after:
                opens = free_before or (paired and depth == 0 and after == " ")
            else:
                opens = depth == 0
            depth = depth + 1 if opens else max(0, depth - 1)
            if opens and (before.isalnum() or before in ",.;:!?"):
                yield at, at, " "
            if not opens and before == " " and at > done:
                yield at - 1, at, ""
            done = at + 1
            if opens and after == " " and at + 1 < last:
                yield at + 1, at + 2, ""
                done = at + 2
            if not opens and (after.isalnum() or after == "("):
                yield at + 1, at + 1, " "


def unify_typography(mapped: MappedText, vocabulary: Vocabulary) -> MappedText:
    def part_sentences(match: regex.Match) -> str:
        # Without a capital, only the words themselves tell "home.then" from "code.gov".
        is_prose = match[1] in vocabulary and match[2] in vocabulary and match[2] not in _DOMAINS_AND_SUFFIXES
        return " " if is_prose else ""

    for pattern, replacement in _MARKUP + _PUNCTUATION:
        mapped = mapped.sub(pattern, replacement)
    mapped = mapped.sub(_JOINED_SENTENCES, part_sentences)
    return mapped.edit(_quote_spacing(mapped.text))
