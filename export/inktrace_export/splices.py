"""Cuts corpus documents into runs of sentences, and joins runs into passages with known AI spans."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

import numpy as np
from numpy.typing import NDArray

from inktrace.text import Document, Splitter, prepare
from inktrace_export.corpus import Record, Span

# Anonymisers left these in human text only; a tagger would learn them in place of the writing.
RESIDUE = re.compile(r"@[A-Z]{3,}|Generic_|[A-Z]+_NAME|\b\d+:\d+ [A-Z]")
TYPO_RATE = 0.03
DROPPED_ARTICLE_RATE = 0.25


@dataclass(frozen=True)
class Passage:
    text: str
    ai_spans: tuple[Span, ...]
    records: tuple[Record, ...]  # what it was made from

    def ai_shares(self, document: Document) -> NDArray[np.float32]:
        """For each judged sentence, the share of its words that a model wrote."""
        shares = [_ai_share([word.start for word in one.words], self.ai_spans) for one in document.judged]
        return np.array(shares, np.float32)


@dataclass(frozen=True)
class Side:
    """The sentences of a record that are wholly human, or wholly AI."""

    record: Record
    ai: bool

    @property
    def words(self) -> int:
        text = self.record.text
        if self.record.kind != "mixed":
            return len(text.split())
        by_model = sum(len(text[start:end].split()) for start, end in self.record.ai_spans or ())
        return by_model if self.ai else len(text.split()) - by_model

    def sentences(self, splitter: Splitter) -> list[str]:
        record = self.record
        found = []
        for sentence in prepare(record.text, splitter).judged:
            starts = [word.start for word in sentence.words]
            if record.kind == "mixed" and _ai_share(starts, record.ai_spans or ()) != self.ai:
                continue
            text = " ".join(word.text for word in sentence.words)
            if not RESIDUE.search(text):
                found.append(text)
        return found


def whole(record: Record) -> Passage:
    spans = ((0, len(record.text)),) if record.kind == "ai" else record.ai_spans or ()
    return Passage(record.text, spans, (record,))


def splice(
    sides: Sequence[Side],
    words: int,
    runs: Sequence[tuple[int, int]],
    splitter: Splitter,
    rng: Random,
    *,
    errors: bool = False,
) -> Passage:
    """Take runs of sentences from each side in turn, up to about `words`. One side gives a plain excerpt.

    `runs` has the fewest and most sentences of a run, for all sides or for each.
    With `errors`, AI text gets a learner's slips, so that "clean means AI" stops paying.
    """
    queues = [_excerpt(side.sentences(splitter), words // len(sides), rng) for side in sides]
    text, spans, count = "", [], 0
    for side, queue, run in cycle(zip(sides, queues, cycle(runs), strict=False)):
        if count >= words or not queue:
            break
        start = len(text)
        for _ in range(rng.randint(*run)):
            if queue and count < words:
                sentence = queue.pop(0)
                count += len(sentence.split())
                text += (_with_errors(sentence, rng) if errors and side.ai else sentence) + " "
        if side.ai:
            spans.append((start, len(text) - 1))
    return Passage(text.rstrip(), tuple(spans), tuple(side.record for side in sides))


def _excerpt(sentences: list[str], words: int, rng: Random) -> list[str]:
    """From the beginning half of the time; else from anywhere that leaves enough words."""
    left = np.cumsum([len(sentence.split()) for sentence in reversed(sentences)])
    latest = max(0, int((left >= words).sum()) - 1)
    return sentences[rng.choice([0, rng.randint(0, latest)]) :]


def _ai_share(starts: Sequence[int], spans: Sequence[Span]) -> float:
    return sum(any(first <= start < last for first, last in spans) for start in starts) / len(starts)


def _with_errors(sentence: str, rng: Random) -> str:
    words = []
    for word in sentence.split():
        if word in ("a", "an", "the") and rng.random() < DROPPED_ARTICLE_RATE:
            continue
        if len(word) > 4 and word.isalpha() and rng.random() < TYPO_RATE:
            at = rng.randrange(1, len(word) - 1)
            word = word[:at] + rng.choice([word[at + 1], word[at + 1] + word[at]]) + word[at + 2 :]
        words.append(word)
    return " ".join(words)
