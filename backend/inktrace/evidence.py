"""Pools sentences' logits over runs of sentences. One sentence alone is too little to go on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inktrace.bundles import Pooling

Logits = NDArray[np.floating]
Lengths = NDArray[np.int64]


@dataclass(frozen=True)
class Run:
    """Sentences `first:last`."""

    first: int
    last: int
    score: float


def strongest_run(logits: Logits, lengths: Lengths, pooling: Pooling) -> Run:
    """The run that looks most like AI. Its score is the document's."""
    words = np.concatenate([[0], np.cumsum(lengths)])
    totals = np.concatenate([[0], np.cumsum(logits.astype(np.float64) * lengths)])
    best = Run(0, len(logits), -np.inf)
    for count in range(1, len(logits) + 1):
        sizes = words[count:] - words[:-count]
        scores = (totals[count:] - totals[:-count]) / sizes
        scores -= pooling.short_run_penalty / np.sqrt(np.minimum(sizes, pooling.max_words))
        scores[sizes < min(pooling.min_words, words[-1])] = -np.inf
        first = int(scores.argmax())
        if scores[first] > best.score:
            best = Run(first, first + count, float(scores[first]))
        if sizes.min() >= pooling.max_words:
            break
    return best


def smoothed(logits: Logits, pooling: Pooling) -> NDArray[np.float64]:
    """Each sentence's log-odds given its neighbours too: forward-backward over a human-or-AI chain."""

    def carried(values: Logits) -> NDArray[np.float64]:
        messages = np.zeros(len(values))
        for index in range(1, len(values)):
            belief = messages[index - 1] + values[index - 1]
            cost = pooling.switch_cost
            messages[index] = np.logaddexp(belief, -cost) - np.logaddexp(belief - cost, 0)
        return messages

    return np.asarray(logits + carried(logits) + carried(logits[::-1])[::-1], np.float64)


def leaning_runs(odds: Logits, logits: Logits, lengths: Lengths) -> list[Run]:
    """The unbroken runs whose smoothed `odds` lean to AI, each scored by its word-weighted mean logit."""
    edges = np.flatnonzero(np.diff(np.concatenate([[False], odds > 0, [False]]))).reshape(-1, 2).tolist()
    return [Run(a, b, float(np.average(logits[a:b], weights=lengths[a:b]))) for a, b in edges]
