"""What a hyphen before a gap is: part of a compound, a word broken at a wrap, or a dash."""

import regex

from inktrace.text.characters import DASH
from inktrace.text.mapped import MappedText
from inktrace.text.vocabulary import Vocabulary

# Stands where a wrapped line ended until hyphens are mended; no carriage return of the text's is left.
WRAP = "\r"

_GAP = regex.compile(
    rf"-(?<=(?P<left>[\p{{L}}\d]{{1,40}})-)(?P<gap>[ {WRAP}])(?=(?P<right>[\p{{L}}\d]{{1,40}}))"
)
_WORD = regex.compile(r"\p{L}+")
_COMPOUND = regex.compile(r"\b(?=(\p{L}++-\p{L}+))")
_WRAP = regex.compile(WRAP)
# "macro- and micro-scale"
_SUSPENDING = frozenset({"and", "or"})
_PREFIXES = frozenset({"anti", "cross", "half", "ill", "mid", "multi", "non", "post", "self", "semi", "well"})
_MIN_COMPOUND_PART = 5  # letters; a shorter unknown part is a syllable


def mend_hyphens(mapped: MappedText, vocabulary: Vocabulary) -> MappedText:
    if not _GAP.search(mapped.text):
        return mapped.sub(_WRAP, " ")
    # The writer's own spelling elsewhere is the best evidence.
    lowered = mapped.text.lower()
    words, compounds = set(_WORD.findall(lowered)), set(_COMPOUND.findall(lowered))

    def mend(match: regex.Match) -> str:
        left, right = match["left"].lower(), match["right"].lower()
        if f"{left}-{right}" in compounds:
            return "-"
        both_words = left in vocabulary and right in vocabulary
        prefixed = both_words and left in _PREFIXES and len(right) >= _MIN_COMPOUND_PART
        whole = left + right in words or (left + right in vocabulary and not prefixed)
        if whole and (match["gap"] == WRAP or not both_words):
            return ""
        if right in _SUSPENDING and not mapped.text.startswith("-", match.end("right")):
            return "- "
        if left in _PREFIXES:
            return "-"
        if match["gap"] != WRAP:
            return DASH
        syllables = (left + right).isalpha() and match["right"].islower()
        compound = both_words or (left in vocabulary and min(len(left) + 1, len(right)) >= _MIN_COMPOUND_PART)
        return "" if syllables and not compound else "-"

    return mapped.sub(_GAP, mend).sub(_WRAP, " ")
