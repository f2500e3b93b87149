"""From sentences to features. Training and serving both come through here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from inktrace.scorers.alignment import Alignment, align
from inktrace.scorers.engine import Engine, Pass, TokenScores
from inktrace.scorers.spec import Windowing
from inktrace.scorers.windows import Window, plan_windows

WAVES = ("log_p", "entropy", "variance", "log_rank", "top_log_p", "standardised_log_p")
VARIANCE_FLOOR = 0.01  # keeps the standardised wave finite where the model is certain

Words = Sequence[Sequence[str]]  # one document: its sentences' words
Advance = Callable[[int], None]  # is told how many words were just scored; it may block or raise


@dataclass(frozen=True)
class Features:
    """One scorer's view of a document: `waves` is [words, WAVES], `states` is [sentences, layers, width]."""

    waves: NDArray[np.float32]
    states: NDArray[np.float32]


class Scorer:
    def __init__(self, tokenizer: Tokenizer, engine: Engine, windowing: Windowing) -> None:
        self.tokenizer = tokenizer
        self.engine = engine
        self.windowing = windowing

    def score(self, documents: Sequence[Words], advance: Advance = lambda words: None) -> list[Features]:
        """Score every window of every document, in batches of similar length."""
        pools = [_Pool(sentences, self.tokenizer) for sentences in documents]
        jobs = [(pool, window) for pool in pools for window in plan_windows(len(pool.ids), self.windowing)]
        jobs.sort(key=lambda job: job[1].context - job[1].end)
        while jobs:
            batch, jobs = jobs[: self.engine.batch_size], jobs[self.engine.batch_size :]
            passes = [Pass(pool.ids[w.context : w.end], w.start - w.context) for pool, w in batch]
            scores = self.engine.score(passes)
            advance(sum(pool.add(w, found) for (pool, w), found in zip(batch, scores, strict=True)))
        return [pool.features() for pool in pools]


class _Pool:
    """Averages tokens into words and sentences as windows arrive, so token states are never all in memory."""

    def __init__(self, sentences: Words, tokenizer: Tokenizer) -> None:
        self._lengths = np.array([len(words) for words in sentences])
        self._sentence_of = np.repeat(np.arange(len(sentences)), self._lengths)
        self._links: Alignment = align([word for words in sentences for word in words], tokenizer)
        self._waves = np.zeros((len(self._sentence_of), len(WAVES)), np.float32)
        self._states: NDArray[np.float32] | None = None
        self.ids = self._links.ids

    def add(self, window: Window, scores: TokenScores) -> int:
        """Take a window's scores in, and return how many words began in it."""
        first, last = np.searchsorted(self._links.token, [window.start, window.end])
        rows = self._links.token[first:last] - window.start
        words, weights = self._links.word[first:last], self._links.weight[first:last]
        np.add.at(self._waves, words, _waves(scores.statistics)[rows] * weights[:, None])

        if self._states is None:
            self._states = np.zeros((len(self._lengths), *scores.states.shape[1:]), np.float32)
        # A few tokens' states are hundreds of times the size of the rest, and would swamp a plain mean.
        sizes = np.sqrt(np.square(scores.states).mean(-1, keepdims=True) + 1e-6)
        shares = (weights / self._lengths[self._sentence_of[words]]).astype(np.float32)
        sentences, starts = np.unique(self._sentence_of[words], return_index=True)
        weighted = scores.states[rows] * (shares[:, None, None] / sizes[rows])
        self._states[sentences] += np.add.reduceat(weighted, starts)
        return int(words[-1] - (self._links.word[first - 1] if first else -1))

    def features(self) -> Features:
        if self._states is None:
            raise ValueError("a document to score needs at least one word")
        return Features(self._waves, self._states)


def _waves(statistics: NDArray[np.float32]) -> NDArray[np.float32]:
    log_p, entropy, variance, rank, top_log_p = statistics.T
    standardised = (log_p + entropy) / np.sqrt(np.maximum(variance, 0) + VARIANCE_FLOOR)
    return np.stack([log_p, entropy, variance, np.log(rank), top_log_p, standardised], 1, dtype=np.float32)
