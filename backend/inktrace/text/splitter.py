"""Words become sentences, by NLTK's Punkt with parameters from the bundle."""

from collections.abc import Iterator, Sequence
from math import ceil

import regex
from pydantic import BaseModel, ConfigDict

from inktrace.text.document import Word
from inktrace.text.vocabulary import Vocabulary

MAX_SENTENCE_WORDS = 60  # an unpunctuated run is cut, so that one label never covers pages

_ENDING = regex.compile(r"""(?r)(?P<stop>[.!?])(?P<closers>["')\]]*)$""")
_OPENING = regex.compile(r"\w+")
_SEEN_IN_LOWER_CASE = 0b1110000  # Punkt's flags: at a sentence's start, in its middle, or unknown


class PunktParameters(BaseModel):
    model_config = ConfigDict(frozen=True)

    abbreviations: tuple[str, ...]
    sentence_starters: tuple[str, ...]
    # Punkt's flags for the cases in which a word was seen, and the words that share them, space-separated.
    orthography: dict[int, str]


class Splitter:
    def __init__(self, parameters: PunktParameters) -> None:
        # Imported here: NLTK loads SciPy and scikit-learn if they are installed, which takes seconds.
        from nltk.tokenize import punkt

        fitted = punkt.PunktParameters()
        fitted.abbrev_types = set(parameters.abbreviations)
        fitted.sent_starters = set(parameters.sentence_starters)
        flags = {word: flag for flag, words in parameters.orthography.items() for word in words.split()}
        fitted.ortho_context = _Orthography(flags)
        self._punkt = punkt.PunktSentenceTokenizer(fitted)
        self.vocabulary = Vocabulary(word for word, flag in flags.items() if flag & _SEEN_IN_LOWER_CASE)

    def split(self, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """The sentences of one block."""
        start = 0
        for end in range(1, len(words) + 1):
            if end == len(words) or self._breaks(words[end - 1].text, words[end].text):
                yield from _bounded(words[start:end])
                start = end

    def _breaks(self, word: str, following: str) -> bool:
        if word[-1].isalnum() or not (ending := _ENDING.match(word)):
            return False
        opening = _OPENING.search(following)
        # "Why?" she asked.
        if ending["closers"] and (following[0].islower() or following[0] in "(-"):
            return False
        if ending["stop"] != "." or not opening:
            return ending["stop"] != "." or following != "-"
        bare = word[: ending.end("stop")].lstrip("\"'([")
        return bool(self._punkt.text_contains_sentbreak(f"{bare} {opening[0]}"))


class _Orthography(dict[str, int]):
    """Punkt's own table is a defaultdict, which would keep every unknown word of every essay."""

    def __missing__(self, word: str) -> int:
        return 0


def _bounded(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    parts = ceil(len(words) / MAX_SENTENCE_WORDS)
    for part in range(parts):
        yield words[len(words) * part // parts : len(words) * (part + 1) // parts]
