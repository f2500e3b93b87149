"""Which sentences are English prose.

The question is never which language a sentence is in, only whether it is English, so English words
are evidence enough. However many words a learner misspells, the small ones are still there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from inktrace.text.document import NOT_ENGLISH, NOT_PROSE, Sentence
from inktrace.text.vocabulary import Vocabulary

# Frequent in English and rare in its neighbours, which rules out "a", "in", "is", "to", "was" and more.
_MARKERS = regex.compile(
    r"(?i)\b(?:the|and|that|with|this|you|they|have|from|which|what|when|not|but|it|she|his|their|there"
    r"|would|were|been|your|because|about|should|these|who|how|our|of|by|into)\b"
)
_WORD = regex.compile(r"\p{Latin}{2,}")
_LATIN = regex.compile(r"\p{Latin}+")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]]+", regex.V1)
_LETTER = regex.compile(r"\p{L}")

_ENGLISH_MARKERS = 0.08  # share of words; English averages a quarter
_ENGLISH_KNOWN = 0.55  # share of words in the vocabulary; English averages over nine tenths
_MIN_WORDS_TO_TELL = 6
_MIN_WORDS_TO_STAND_OUT = 10  # for one sentence to count as foreign inside an English paragraph
_SHORT = 25  # words; a stretch this short can be half jargon and still be English
_SHORT_KNOWN = 0.4
_MIN_WORDS_IN_TABLE = 8
_PROSE_LETTERED = 0.5  # share of words that hold a letter
_MIN_WORDS_TO_REPEAT = 20
_PROSE_DISTINCT = 0.15


@dataclass(frozen=True, slots=True)
class _Evidence:
    words: int = 0
    known: int = 0
    markers: int = 0

    def __add__(self, other: "_Evidence") -> "_Evidence":
        return _Evidence(self.words + other.words, self.known + other.known, self.markers + other.markers)

    @property
    def foreign(self) -> bool:
        return (
            self.words >= _MIN_WORDS_TO_TELL
            and self.known < (_SHORT_KNOWN if self.words < _SHORT else _ENGLISH_KNOWN) * self.words
            and self.markers < _ENGLISH_MARKERS * self.words
        )

    @property
    def english(self) -> bool:
        enough = self.markers > 0 or self.words >= _MIN_WORDS_TO_TELL
        return enough and self.known > _ENGLISH_KNOWN * self.words


def _weigh(text: str, vocabulary: Vocabulary) -> _Evidence:
    words = _WORD.findall(text)
    # Names belong to no language, unless capitals are all there is.
    words = [word for word in words if not word.istitle()] or words
    return _Evidence(len(words), sum(word in vocabulary for word in words), len(_MARKERS.findall(text)))


def _in_other_script(text: str) -> bool:
    if text.isascii():
        return False
    return sum(map(len, _OTHER_SCRIPT.findall(text))) > sum(map(len, _LATIN.findall(text)))


def _is_prose(sentence: Sentence, amid_prose: bool) -> bool:
    words = [word.text for word in sentence.words]
    lettered = sum(word[0].isalpha() or bool(_LETTER.search(word)) for word in words)
    if len(words) >= _MIN_WORDS_TO_REPEAT and len(set(words)) < _PROSE_DISTINCT * len(words):
        return False
    mostly_figures = 2 * sum(len(word) for word in words if word[0].isdigit()) > sum(map(len, words))
    if len(words) < _MIN_WORDS_IN_TABLE:
        return amid_prose or (lettered > 0 and not mostly_figures)
    return lettered >= _PROSE_LETTERED * len(words) and not mostly_figures


def skip_other_than_english(blocks: Sequence[Sequence[Sentence]], vocabulary: Vocabulary) -> list[Sentence]:
    """A sentence too short to tell goes with its paragraph, or else with the document."""
    texts = [[" ".join(word.text for word in sentence.words) for sentence in block] for block in blocks]
    evidence = [
        [_Evidence() if s.skipped else _weigh(text, vocabulary) for s, text in zip(block, row, strict=True)]
        for block, row in zip(blocks, texts, strict=True)
    ]
    paragraphs = [sum(row, _Evidence()) for row in evidence]
    document = sum(paragraphs, _Evidence())
    sentences = []
    for block, row, weights, paragraph in zip(blocks, texts, evidence, paragraphs, strict=True):
        foreign_setting = paragraph.foreign or (document.foreign and not paragraph.english)
        for sentence, text, own in zip(block, row, weights, strict=True):
            if sentence.skipped:
                reason: str | None = sentence.skipped
            elif _in_other_script(text):
                reason = NOT_ENGLISH
            elif not _is_prose(sentence, paragraph.english):
                reason = NOT_PROSE
            else:
                stands_out = own.foreign and own.words >= _MIN_WORDS_TO_STAND_OUT
                reason = NOT_ENGLISH if stands_out or (foreign_setting and not own.english) else None
            sentences.append(sentence if reason == sentence.skipped else replace(sentence, skipped=reason))
    return sentences
