"""What the text stage hands on. Every offset is a code point into the text as sent."""

from dataclasses import dataclass
from typing import Final

Span = tuple[int, int]

# Why a sentence is skipped, or a whole check abstains.
HEADING: Final = "heading"
QUOTATION: Final = "quotation"
REFERENCES: Final = "references"
CODE: Final = "code"
NOT_ENGLISH: Final = "not_english"
NOT_PROSE: Final = "not_prose"
LEFT_OUT: Final = "left_out"
ASSIGNMENT: Final = "assignment"
TOO_SHORT: Final = "too_short"


@dataclass(frozen=True, slots=True)
class Word:
    """`text` is normalised, never empty, and free of whitespace."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """`skipped` is the reason it is not judged. Only a skipped sentence can be without words."""

    start: int
    end: int
    words: tuple[Word, ...]
    skipped: str | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    message: str
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Document:
    sentences: tuple[Sentence, ...]
    notices: tuple[Notice, ...]
    abstained: str | None

    @property
    def judged(self) -> tuple[Sentence, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.skipped is None)

    @property
    def words(self) -> list[Word]:
        """The words of the judged sentences: all that the scorers read."""
        return [word for sentence in self.judged for word in sentence.words]
