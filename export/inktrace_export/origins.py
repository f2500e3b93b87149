"""Measures a tagger's guess at which model wrote a text, and softens it to what left-out sources bear out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.metrics import f1_score

from inktrace_export.batches import origin_of
from inktrace_export.calibration import Tagged
from inktrace_export.rates import Rate
from inktrace_export.report import table

TEMPERATURES = (1.0, 100.0)  # a guess is never made to look surer than the tagger is


def fit_temperature(left_out: Sequence[Tagged], sources: Sequence[str]) -> float:
    logits, truth = _guesses(left_out, sources)
    if not len(truth):
        return TEMPERATURES[0]
    weights = 1 / np.bincount(truth)[truth]

    def loss(temperature: float) -> float:
        return -float(weights @ log_softmax(logits / temperature, 1)[np.arange(len(truth)), truth])

    return round(float(minimize_scalar(loss, bounds=TEMPERATURES).x), 3)


def origin_report(tagged: Sequence[Tagged], sources: Sequence[str]) -> str:
    logits, truth = _guesses(tagged, sources)
    if not len(truth):
        return ""
    named = logits.argmax(1)
    rows = [
        (
            source,
            *(
                Rate(int((named == truth)[among == index].sum()), int((among == index).sum()))
                for among in (truth, named)
            ),
        )
        for index, source in enumerate(sources)
    ]
    macro = f1_score(truth, named, average="macro", zero_division=0)
    overall = ("all", Rate(int((named == truth).sum()), len(truth)), f"macro-F1 {macro:.3f}")
    return "\n" + table(["origin", "its passages named rightly", "right when it is named"], [*rows, overall])


def _guesses(
    tagged: Sequence[Tagged], sources: Sequence[str]
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Logits [passages, sources] over the AI sentences of each passage by one of the sources, and which."""
    logits, truth = [], []
    for one in tagged:
        words = one.example.lengths * (one.example.ai_shares > 0.5)
        if one.origins is not None and one.example.family in sources and words.any():
            logits.append(np.average(one.origins, 0, words))
            truth.append(origin_of(one.example, sources))
    return np.array(logits), np.array(truth, np.int64)
