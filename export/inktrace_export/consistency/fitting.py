"""Scores essays as a check would, fits a rule to them, and measures one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from inktrace.consistency.comparison import compare, guess, hide
from inktrace.consistency.method import Method
from inktrace.consistency.rule import Rule, mean_similarities
from inktrace.consistency.vectors import WordVectors
from inktrace.errors import InktraceError
from inktrace.result import Accuracy, Mask
from inktrace_export.consistency.essays import Essay
from inktrace_export.consistency.remembering import Remembering

FOLDS = 5
FEWEST_OF_A_KIND = 10
DECIMALS = 3


@dataclass(frozen=True)
class Scored:
    essay: Essay
    masks: tuple[Mask, ...]


def score_essays(
    essays: Sequence[Essay], models: Remembering, method: Method, *, swapped: bool = False
) -> list[Scored]:
    """`swapped` is a control: each mask is compared with the guesses made for another essay."""
    hidden = [hide(essay.sentences, method) for essay in essays]
    flat = [one for masks in hidden for one in masks]
    guesses = guess(flat, models, method, lambda _: None)
    if swapped:
        # At random: essays are human and AI by turns, so any fixed step would follow the label.
        guesses = Random(0).sample(guesses, len(guesses))
    masks = iter(compare(flat, guesses, WordVectors(), models))
    return [Scored(essay, tuple(islice(masks, len(own)))) for essay, own in zip(essays, hidden, strict=True)]


def answered(scored: Sequence[Scored]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Similarities [essays, 2] and labels [essays], of the essays with a usable guess."""
    rows = [(found, one.essay.ai) for one in scored if (found := mean_similarities(one.masks))]
    return np.array([found for found, _ in rows]).reshape(-1, 2), np.array([ai for _, ai in rows], bool)


def fit_rule(model: str, method: Method, scored: Sequence[Scored]) -> Rule:
    """Its accuracy is cross-validated."""
    similarities, labels = answered(scored)
    if min(labels.sum(), (~labels).sum()) < FEWEST_OF_A_KIND:
        message = (
            f"A rule needs usable guesses for {FEWEST_OF_A_KIND} human and {FEWEST_OF_A_KIND} AI essays."
        )
        raise InktraceError("too_few", message)
    scaler, regression = StandardScaler(), LogisticRegression(class_weight="balanced")
    pipeline = make_pipeline(scaler, regression).fit(similarities, labels)
    left_out = cross_val_predict(pipeline, similarities, labels, cv=FOLDS, method="predict_proba")[:, 1]
    weights = regression.coef_[0] / scaler.scale_
    return Rule(
        model=model,
        method=method,
        weights=tuple(weights.round(DECIMALS)),
        bias=round(regression.intercept_[0] - weights @ scaler.mean_, DECIMALS),
        measured=_accuracy(left_out, labels),
    )


def probabilities(rule: Rule, scored: Sequence[Scored]) -> NDArray[np.float64]:
    """Of the essays with a usable guess, as in `answered`."""
    return np.array([found for one in scored if (found := rule.probability(one.masks)) is not None])


def _accuracy(probabilities: NDArray[np.float64], labels: NDArray[np.bool_]) -> Accuracy:
    flagged = probabilities > 0.5
    return Accuracy(
        auroc=round(float(roc_auc_score(labels, probabilities)), DECIMALS),
        accuracy=round(float((flagged == labels).mean()), DECIMALS),
        false_alarm_rate=round(float(flagged[~labels].mean()), DECIMALS),
        essays=len(labels),
    )
