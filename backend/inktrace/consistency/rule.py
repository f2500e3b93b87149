"""Turns similarities into a probability. A rule belongs to one chat model and one method."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from pydantic import BaseModel, FiniteFloat

from inktrace.calibration import config_folder
from inktrace.consistency.method import Method
from inktrace.errors import InktraceError
from inktrace.result import Accuracy, Mask
from inktrace.stored import UnreadableError, read_stored

FORMAT = 1
SHIPPED_RULES = Path(__file__).with_name("rules")
MIN_AUROC = 0.75  # under this a probability would mislead more than it tells
LONGEST_STEM = 60


class Rule(BaseModel, frozen=True):
    """A logistic regression on the masks' mean cosine and mean BARTScore."""

    format: int = FORMAT
    model: str
    method: Method
    weights: tuple[FiniteFloat, FiniteFloat]
    bias: FiniteFloat
    measured: Accuracy

    @property
    def trusted(self) -> bool:
        return self.measured.auroc >= MIN_AUROC

    def probability(self, masks: Sequence[Mask]) -> float | None:
        found = mean_similarities(masks)
        return found and float(1 + np.tanh((np.dot(self.weights, found) + self.bias) / 2)) / 2


def mean_similarities(masks: Sequence[Mask]) -> tuple[float, float] | None:
    scores = [(m.cosine, m.bartscore) for m in masks if m.cosine is not None and m.bartscore is not None]
    return (fmean(one[0] for one in scores), fmean(one[1] for one in scores)) if scores else None


def own_rules() -> Path:
    return config_folder() / "rules"


def rule_name(model: str, method: Method) -> str:
    """The seed is left out: it changes a text's scores, but not what scores mean."""
    identity = (model, method.position, method.masks, method.prompt, method.temperature, method.samples)
    stem = re.sub(r"[^\w.]+", "-", model.rpartition("/")[2])[:LONGEST_STEM]
    return f"{stem}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}.json"


def find_rule(model: str, method: Method) -> Rule | None:
    """The user's own comes before a shipped one."""
    files = (folder / rule_name(model, method) for folder in (own_rules(), SHIPPED_RULES))
    file = next((file for file in files if file.exists()), None)
    try:
        return read_stored(file, Rule, "rule") if file else None
    except UnreadableError as cause:
        message = f"The rule {file} cannot be used. {cause}. Fit it again, or delete it."
        raise InktraceError("bad_rule", message) from cause
