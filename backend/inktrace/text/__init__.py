"""Text as sent becomes sentences of normalised words, each pointing back at its own characters."""

from inktrace.text.document import Document, Notice, Sentence, Span, Word
from inktrace.text.pipeline import MIN_WORDS, prepare
from inktrace.text.splitter import PunktParameters, Splitter

__all__ = [
    "MIN_WORDS",
    "Document",
    "Notice",
    "PunktParameters",
    "Sentence",
    "Span",
    "Splitter",
    "Word",
    "prepare",
]
