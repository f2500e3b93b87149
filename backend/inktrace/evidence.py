"""Pools the logits of sentences that stand near each other. One sentence alone is too little to go on."""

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


@dataclass(frozen=True)
class Evidence:
    """The sentences that look most like AI, by index. Their score is the document's.

    `nearby` has, for every sentence, the best score of the stretches that it lies in.
    """

    sentences: NDArray[np.int64]
    score: float
    nearby: NDArray[np.float64]


def strongest_evidence(logits: Logits, lengths: Lengths, pooling: Pooling) -> Evidence:
    """In each stretch, the highest sentences are pooled: a model's may alternate with a person's."""
    least = min(pooling.min_words, lengths.sum())
    last_start = max(0, len(logits) - pooling.stretch)
    stretches, nearby = [], np.full(len(logits), -np.inf)
    for start in range(last_start + 1):
        # Very short sentences, as in dialogue, widen the stretch.
        end = max(
            start + pooling.stretch, start + 1 + np.searchsorted(lengths[start:][:least].cumsum(), least)
        )
        order = start + np.argsort(-logits[start:end], kind="stable")
        words = lengths[order].cumsum()
        scores = (logits[order].astype(np.float64) * lengths[order]).cumsum() / words
        scores -= pooling.few_words_penalty / np.sqrt(np.minimum(words, pooling.max_words))
        scores[words < least] = -np.inf
        count = int(scores.argmax()) + 1
        stretches.append((scores[count - 1], order[:count]))
        nearby[start:end] = np.maximum(nearby[start:end], scores[count - 1])
    best, sentences = max(stretches, key=lambda stretch: stretch[0])
    # A long text has more chances of one odd stretch, but no more of being odd throughout.
    chances = max(1.0, lengths.sum() / pooling.measured_words)
    typical = np.median([score for score, _ in stretches])
    return Evidence(sentences, float(max(best - pooling.length_penalty * np.log(chances), typical)), nearby)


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
