"""The slow half of a check, from words to logits: done in turns, reported on, and remembered."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from inktrace.scorers.scorer import WAVES, Advance, Features, Words
from inktrace.tagger import Tagger
from inktrace.turns import Turns

REMEMBERED_WORDS = 1_000_000  # a few megabytes of numbers; the text itself is not kept


class Scores(Protocol):
    def score(self, documents: Sequence[Words], advance: Advance) -> list[Features]: ...


@dataclass(frozen=True)
class Progress:
    """In words, counted once for each scorer."""

    done: int
    total: int
    seconds_left: float | None


OnProgress = Callable[[Progress], None]  # it may raise, which cancels the check


@dataclass(frozen=True)
class Reading:
    """`logits` and `lengths` are [sentences]; `log_p` is [words], from the first scorer.

    `origins` is [sentences, sources], with no columns unless the bundle tells sources apart.
    """

    logits: NDArray[np.float32]
    lengths: NDArray[np.int64]
    log_p: NDArray[np.float32]
    origins: NDArray[np.float32]


class Reader:
    def __init__(self, scorers: Sequence[Scores], tagger: Tagger) -> None:
        self._scorers = scorers
        self._tagger = tagger
        self._turns = Turns()
        self._lock = threading.Lock()
        self._recent = LRUCache[bytes, Reading](
            REMEMBERED_WORDS, getsizeof=lambda reading: len(reading.log_p)
        )
        self._seconds_a_word: float | None = None

    def read(self, documents: Sequence[Words], on_progress: OnProgress) -> list[Reading]:
        keys = [fingerprint(sentences) for sentences in documents]
        with self._lock:
            known = {key: self._recent[key] for key in keys if key in self._recent}
        if new := {
            key: sentences for key, sentences in zip(keys, documents, strict=True) if key not in known
        }:
            fresh = dict(zip(new, self._read(list(new.values()), on_progress), strict=True))
            with self._lock:
                self._recent.update(fresh)
            known |= fresh
        return [known[key] for key in keys]

    def _read(self, documents: Sequence[Words], on_progress: OnProgress) -> list[Reading]:
        lengths = [np.array([len(words) for words in sentences]) for sentences in documents]
        total = int(sum(map(np.sum, lengths))) * len(self._scorers)
        done, started = 0, time.monotonic()

        def report() -> None:
            # Until this check has a pace of its own, the last one's will do.
            pace = (time.monotonic() - started) / done if done else self._seconds_a_word
            on_progress(Progress(done, total, None if pace is None else round(pace * (total - done), 1)))

        report()
        with self._turns.share(report) as pass_turn:

            def advance(words: int) -> None:
                nonlocal done
                done += words
                report()
                if done < total:
                    pass_turn()

            scored = [scorer.score(documents, advance) for scorer in self._scorers]
        self._seconds_a_word = (time.monotonic() - started) / total
        return [
            Reading(
                self._tagger.tag(features, sizes),
                sizes,
                features[0].waves[:, WAVES.index("log_p")].copy(),
                self._tagger.origins(features, sizes),
            )
            for sizes, *features in zip(lengths, *scored, strict=True)
        ]


def fingerprint(sentences: Words) -> bytes:
    """Words hold no whitespace, so this joining loses nothing."""
    return hashlib.sha256("\n".join(map(" ".join, sentences)).encode()).digest()
