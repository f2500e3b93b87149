"""Sets thresholds and probabilities from the scores of taggers that had not met the texts' sources."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from inktrace.bundles import Band, Decision, Logistic, Pooling, Strictness, Threshold
from inktrace.calibration import upper_bound
from inktrace.errors import InktraceError
from inktrace.evidence import smoothed, strongest_evidence
from inktrace_export.workshop import Example

AIMS: dict[Strictness, float] = {"careful": 0.001, "standard": 0.005, "sensitive": 0.03}
MARGIN = 0.8  # thresholds are set for this much of each aim
UNSURE_SHARE = 0.02  # of human texts, just under the threshold
COUNTABLE = 8  # human scores; a threshold that fewer exceed comes from a model of the tail
TAIL = 16  # the highest human scores of each band, which that model is fitted to
MIN_HUMANS = 50
BANDS = (0, 130, 260, 500)  # in words


@dataclass(frozen=True)
class Tagged:
    example: Example
    logits: NDArray[np.float32]
    origins: NDArray[np.float32] | None = None  # [sentences, sources]


def calibrate(left_out: Sequence[Tagged], pooling: Pooling) -> Decision:
    scores = np.array(
        [strongest_evidence(one.logits, one.example.lengths, pooling).score for one in left_out]
    )
    words = np.array([one.example.lengths.sum() for one in left_out])
    human = np.array([not one.example.ai_shares.any() for one in left_out])
    if human.sum() < MIN_HUMANS or not any(np.ptp(one.example.ai_shares) == 1 for one in left_out):
        message = f"Thresholds need splices and {MIN_HUMANS} human passages, from sources named in `folds`."
        raise InktraceError("too_little_data", message)

    band_of = np.digitize(words, BANDS) - 1
    samples = {low: scores[human & (band_of == band)] for band, low in enumerate(BANDS)}
    # A band with too few texts takes the thresholds of the next shorter one.
    samples = {low: found for low, found in samples.items() if len(found) >= MIN_HUMANS} or {0: scores[human]}
    tails = [np.sort(found)[-TAIL - 1 :] for found in samples.values()]
    scale = float(np.mean([tail[1:] - tail[0] for tail in tails]))
    bands = [
        Band(words=low, thresholds={level: _threshold(found, aim, scale) for level, aim in AIMS.items()})
        for low, found in samples.items()
    ]

    with_ai = [one for one, clean in zip(left_out, human, strict=True) if not clean]
    odds = np.concatenate([smoothed(one.logits, pooling) for one in with_ai])
    sentence_is_ai = np.concatenate([one.example.ai_shares >= 0.5 for one in with_ai])
    return Decision(
        pooling=pooling,
        bands=tuple(bands),
        document_probability=_logistic(scores, ~human),
        sentence_probability=_logistic(odds, sentence_is_ai),
    )


def _threshold(human_scores: NDArray[np.float64], aim: float, scale: float) -> Threshold:
    def exceeded_by(share: float) -> float:
        """Past the countable scores, the tail is taken as exponential."""
        counted = max(share, COUNTABLE / len(human_scores))
        return round(float(np.quantile(human_scores, 1 - counted)) + scale * math.log(counted / share), 3)

    flag, unsure = exceeded_by(aim * MARGIN), exceeded_by(aim * MARGIN + UNSURE_SHARE)
    bound = upper_bound(int((human_scores >= flag).sum()), len(human_scores))
    return Threshold(flag=flag, unsure=unsure, false_alarm_rate=bound)


def _logistic(scores: NDArray[np.float64], positive: NDArray[np.bool_]) -> Logistic:
    """Balanced, so the probabilities assume that AI and human text are equally likely beforehand."""
    fitted = LogisticRegression(class_weight="balanced").fit(scores[:, None], positive)
    return Logistic(
        slope=round(float(fitted.coef_[0, 0]), 4), intercept=round(float(fitted.intercept_[0]), 4)
    )
