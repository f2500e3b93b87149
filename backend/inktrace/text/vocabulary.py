"""The common words of English, for telling languages apart and for mending broken words."""

from collections.abc import Iterable

# An ending, and what the stem may have lost to it. This triples the reach of a short list.
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"),
    ("ly", ""), ("er", ""), ("er", "e"), ("ness", ""),
)  # fmt: skip
_MIN_STEM = 3


class Vocabulary:
    def __init__(self, words: Iterable[str] = ()) -> None:
        self._words = frozenset(words)

    def __contains__(self, word: str) -> bool:
        word = word.lower()
        return word in self._words or any(
            word.endswith(ending)
            and len(word) - len(ending) >= _MIN_STEM
            and word[: -len(ending)] + lost in self._words
            for ending, lost in _ENDINGS
        )
