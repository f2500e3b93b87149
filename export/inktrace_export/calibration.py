"""Sets thresholds and probabilities from the scores of taggers that had not met the texts' sources."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from inktrace.bundles import Band, Decision, Logistic, Pooling, Strictness, Threshold
from inktrace.errors import InktraceError
from inktrace.evidence import smoothed, strongest_evidence
from inktrace_export.rates import Rate
from inktrace_export.workshop import Example

AIMS: dict[Strictness, float] = {"careful": 0.001, "standard": 0.005, "sensitive": 0.03}
MARGIN = 0.8  # thresholds are set for this much of each aim
UNSURE_SHARE = 0.02  # of human texts, just under the threshold
COUNTABLE = 8  # human scores; a threshold that fewer exceed comes from a model of the tail
TAIL = 40  # the highest human scores, which that model is fitted to
MIN_HUMANS = 50
MEASURED_BANDS = ((0, 130), (130, 260), (260, 500), (500, 1300))  # in words
ESTIMATED_BANDS = ((1300, 3000), (3000, 10_000), (10_000, 30_000))  # past the corpus's lengths


@dataclass(frozen=True)
class Tagged:
    example: Example
    logits: NDArray[np.float32]


def calibrate(left_out: Sequence[Tagged], pooling: Pooling) -> Decision:
    scores = np.array(
        [strongest_evidence(one.logits, one.example.lengths, pooling).score for one in left_out]
    )
    words = np.array([one.example.lengths.sum() for one in left_out])
    human = np.array([not one.example.ai_shares.any() for one in left_out])
    if human.sum() < MIN_HUMANS or not any(np.ptp(one.example.ai_shares) == 1 for one in left_out):
        message = f"Thresholds need splices and {MIN_HUMANS} human passages, from sources named in `folds`."
        raise InktraceError("too_little_data", message)

    bands, measured = [], human
    for low, high in (*MEASURED_BANDS, *ESTIMATED_BANDS):
        inside = human & (words >= low) & (words < high)
        if (low, high) in MEASURED_BANDS and inside.sum() >= MIN_HUMANS:
            measured, chances = inside, 1.0
        else:
            # A long text is many of the longest measured ones, each with its own chance of a false alarm.
            chances = max(1.0, math.sqrt(low * high) / words[measured].mean())
        sample = scores[measured]
        bands.append(
            Band(
                words=low, thresholds={level: _threshold(sample, aim, chances) for level, aim in AIMS.items()}
            )
        )

    with_ai = [one for one, clean in zip(left_out, human, strict=True) if not clean]
    odds = np.concatenate([smoothed(one.logits, pooling) for one in with_ai])
    sentence_is_ai = np.concatenate([one.example.ai_shares >= 0.5 for one in with_ai])
    return Decision(
        pooling=pooling,
        bands=tuple(bands),
        document_probability=_logistic(scores, ~human),
        sentence_probability=_logistic(odds, sentence_is_ai),
    )


def score_exceeded_by(share: float, scores: NDArray[np.float64]) -> float:
    """The score that this share of texts exceeds. Past the countable ones, the tail is exponential."""
    countable = COUNTABLE / len(scores)
    if share >= countable:
        return float(np.quantile(scores, 1 - share))
    tail = np.sort(scores)[-TAIL - 1 :]
    scale = float((tail[1:] - tail[0]).mean())
    return float(np.quantile(scores, 1 - countable)) + scale * math.log(countable / share)


def _threshold(human_scores: NDArray[np.float64], aim: float, chances: float) -> Threshold:
    flag = score_exceeded_by(aim * MARGIN / chances, human_scores)
    unsure = score_exceeded_by((aim * MARGIN + UNSURE_SHARE) / chances, human_scores)
    bound = Rate(int((human_scores >= flag).sum()), len(human_scores)).upper
    rate = 1 - (1 - bound) ** chances
    return Threshold(
        flag=round(flag, 3), unsure=round(unsure, 3), false_alarm_rate=math.ceil(rate * 1e4) / 1e4
    )


def _logistic(scores: NDArray[np.float64], positive: NDArray[np.bool_]) -> Logistic:
    """Balanced, so the probabilities assume that AI and human text are equally likely beforehand."""
    fitted = LogisticRegression(class_weight="balanced").fit(scores[:, None], positive)
    return Logistic(
        slope=round(float(fitted.coef_[0, 0]), 4), intercept=round(float(fitted.intercept_[0]), 4)
    )
