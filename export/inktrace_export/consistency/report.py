"""Measures a rule on essays from test and challenge, and repeats the paper's comparisons."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

from inktrace.consistency.masks import LONG_WORDS
from inktrace.consistency.rule import Rule
from inktrace_export.consistency.essays import Essay
from inktrace_export.consistency.fitting import Scored, answered, probabilities, score_essays
from inktrace_export.consistency.remembering import Remembering
from inktrace_export.rates import Rate

RESAMPLES = 500
HEADER = (
    "| | essays with a guess | AUROC (95% interval) | accuracy | human essays called AI "
    "| AUROC, cosine | AUROC, BARTScore |\n|---|---|---|---|---|---|---|"
)
# Each differs in one thing from one random mask. The paper's prompt is left out: its long replies would
# cost more than all the rest.
VARIANTS: dict[str, dict[str, Any]] = {
    "one random mask": {},
    "left": {"position": "left"},
    "centre": {"position": "centre"},
    "right": {"position": "right"},
    "three masks": {"masks": 3},
    "temperature 0.1": {"temperature": 0.1},
    "instruct prompt, one sample": {"prompt": "instruct", "samples": 1},
}


def report_rows(rule: Rule, splits: dict[str, list[Scored]]) -> Iterator[str]:
    scored = [one for split in splits.values() for one in split]
    yield HEADER
    for name, part in {"all": scored, **splits}.items():
        yield _row(name, rule, part)
    yield _row(f"under {LONG_WORDS} words", rule, [one for one in scored if not _long(one.essay)])
    yield _row(f"from {LONG_WORDS} words", rule, [one for one in scored if _long(one.essay)])


def comparison_rows(rule: Rule, essays: Sequence[Essay], models: Remembering) -> Iterator[str]:
    yield HEADER
    base = rule.method.model_copy(update={"masks": 1, "position": "random"})
    for name, change in VARIANTS.items():
        yield _row(name, rule, score_essays(essays, models, base.model_copy(update=change)))
    yield _row("control: another essay's guesses", rule, score_essays(essays, models, base, swapped=True))


def _long(essay: Essay) -> bool:
    return sum(len(sentence.words) for sentence in essay.sentences) >= LONG_WORDS


def _row(name: str, rule: Rule, scored: Sequence[Scored]) -> str:
    similarities, labels = answered(scored)
    cells = [name, f"{len(labels)} of {len(scored)}"]
    if min(labels.sum(), (~labels).sum()) > 1:
        found = probabilities(rule, scored)
        flagged = found > 0.5
        cells += [
            _auroc_with_interval(found, labels),
            f"{(flagged == labels).mean():.1%}",
            str(Rate(int(flagged[~labels].sum()), int((~labels).sum()))),
            *(f"{roc_auc_score(labels, column):.2f}" for column in similarities.T),
        ]
    return f"| {' | '.join(cells)} |"


def _auroc_with_interval(scores: NDArray[np.float64], labels: NDArray[np.bool_]) -> str:
    def auroc(human: NDArray[np.float64], ai: NDArray[np.float64]) -> float:
        return float(roc_auc_score([False] * len(human) + [True] * len(ai), [*human, *ai]))

    kinds = scores[~labels], scores[labels]
    low, high = bootstrap(
        kinds, auroc, n_resamples=RESAMPLES, method="percentile", random_state=0
    ).confidence_interval
    return f"{auroc(*kinds):.2f} ({low:.2f} to {high:.2f})"
