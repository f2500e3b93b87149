"""Sets detectors' scores side by side, and stated probabilities beside the truth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from inktrace_export.rates import Rate
from inktrace_export.report import table

COMPARED_AT = 0.01  # the false-alarm rate at which detectors are set side by side
PROBABILITIES = (0, 0.1, 0.3, 0.7, 0.9, 1)


@dataclass(frozen=True)
class Comparison:
    """Arrays are [texts]. In `scores`, by detector, higher means more like AI."""

    is_ai: NDArray[np.bool_]
    scores: Mapping[str, NDArray[np.float64]]

    def __str__(self) -> str:
        """Each gets the cut that suits these very texts, which is the best case for all alike."""
        rows = []
        for name, scores in self.scores.items():
            caught = scores[self.is_ai] > np.quantile(scores[~self.is_ai], 1 - COMPARED_AT)
            area = roc_auc_score(self.is_ai, scores)
            rows.append((name, f"{area:.3f}", Rate(int(caught.sum()), len(caught))))
        return table(["detector", "AUROC", f"AI caught at {COMPARED_AT:.0%} false alarms"], rows)


@dataclass(frozen=True)
class Reliability:
    """The texts whose stated probability is over `low`, up to `high`."""

    low: float
    high: float
    texts: int
    stated: float
    ai_share: float


def reliability(is_ai: NDArray[np.bool_], stated: NDArray[np.float64]) -> list[Reliability]:
    """Weighted to equal classes, as the probabilities assume."""
    weights = np.where(is_ai, 1 / is_ai.sum(), 1 / (~is_ai).sum())
    bins = []
    for low, high in pairwise(PROBABILITIES):
        if (inside := (low < stated) & (stated <= high)).any():
            means = (float(np.average(of[inside], weights=weights[inside])) for of in (stated, is_ai))
            bins.append(Reliability(low, high, int(inside.sum()), *means))
    return bins


def reliability_table(bins: Sequence[Reliability]) -> str:
    rows = [
        (f"{one.low} to {one.high}", one.texts, f"{one.stated:.2f}", f"{one.ai_share:.2f}") for one in bins
    ]
    return table(["probability", "texts", "mean stated", "share that is AI"], rows)
