"""Characters that take no room on the page: removed always, reported when nothing explains them."""

import regex

from inktrace.text.document import Span
from inktrace.text.mapped import Edit, MappedText

# The controls left out here are line breaks, tabs, and Windows-1252 punctuation read as Latin-1.
INVISIBLE = (
    r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\p{Cs}\p{Co}\p{Noncharacter_Code_Point}\u2800]"
    r"--[\t-\r\x85\x91-\x97]]"
)
_RUN = regex.compile(rf"{INVISIBLE}+", regex.V1)

# Drawn as a gap, so they part words as a space does: Hangul fillers and the empty Braille cell.
_BLANK = regex.compile(r"[\u115f\u1160\u3164\uffa0\u2800]")

_OTHER_SCRIPT = r"[[\p{L}\p{M}]--[\p{Latin}\p{Cyrillic}\p{Greek}\p{Common}\p{Inherited}]]"
_INNOCENT = regex.compile(
    rf"""
      \A\ufeff
    | (?<=[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}]) \ufe0f? \u200d (?=\p{{Extended_Pictographic}})
    | (?<=[\p{{S}}\p{{Extended_Pictographic}}]) [\ufe0e\ufe0f]
    | \ufe0f (?=\u20e3)                                     # a keycap
    | (?<=\U0001f3f4) [\U000e0030-\U000e007a]{{3,7}} \U000e007f   # a region's flag
    | (?<={_OTHER_SCRIPT}\p{{P}}?) .{{1,2}}                 # other scripts need joiners and direction marks
    | .{{1,2}} (?={_OTHER_SCRIPT})
    | \xad (?=[\r\n])                                       # hyphenation at a wrap
    | [\p{{Cs}}\p{{Co}}]+                                   # damage and symbol fonts: these do show
    """,
    regex.V1 | regex.VERBOSE,
)


def remove_hidden(mapped: MappedText) -> tuple[MappedText, list[Span]]:
    """The text without invisible characters, and where the unexplained ones were."""
    text = mapped.text
    edits: list[Edit] = []
    found: list[Span] = []
    for run in _RUN.finditer(text):
        start, end = run.span()
        innocent = _INNOCENT.match(text, start)
        if not innocent or innocent.end() < end:
            found.append(mapped.source(start, end))
        if run[0] == "\xad" and text[end : end + 1] in ("\r", "\n"):
            edits.append((start, end, "-"))
        else:
            edits.append((start, end, " " if _BLANK.search(run[0]) else ""))
    return mapped.edit(edits), found
