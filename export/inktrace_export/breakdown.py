"""Where a bundle does well and badly: its judgements of corpus documents, taken apart."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from sklearn.metrics import roc_auc_score

from inktrace.result import Result
from inktrace_export.corpus import Record
from inktrace_export.rates import Rate
from inktrace_export.report import Outcome, flagged, sentence_scores, table

LENGTHS = (50, 130, 260, 600)  # words
PROBABILITIES = (0, 0.1, 0.3, 0.7, 0.9, 1)
COMPARED_AT = 0.01  # the false-alarm rate at which detectors are set side by side
WORST = 10


@dataclass(frozen=True)
class Judged:
    """`records` are what the text was made from; in `scores`, by detector, higher means more like AI."""

    records: Sequence[Record]
    result: Result
    outcome: Outcome
    scores: Mapping[str, float]

    @property
    def record(self) -> Record:
        return self.records[0]


FACETS: dict[str, Callable[[Judged], str]] = {
    "genre": lambda one: one.record.domain,
    "words": lambda one: f"from {max(n for n in LENGTHS if n <= one.result.judged_words):3}",
    "family": lambda one: one.record.family or "unknown",
    "writer": lambda one: one.record.writer or "unknown",
}


def breakdown(judged: Sequence[Judged]) -> Iterator[str]:
    plain = [one for one in judged if len(one.records) == 1 and one.record.kind in ("human", "ai")]
    for name, facet in FACETS.items():
        rows = [
            (value, *(flagged([o.outcome for o in found if o.record.kind == k]) for k in ("human", "ai")))
            for value, found in _by(plain, facet)
        ]
        yield table([name, "human flagged", "AI flagged"], rows)
    yield _mixtures(
        [one for one in judged if one.outcome.ai_shares.any() and not one.outcome.ai_shares.all()]
    )
    rewrites = _by(
        [one for one in judged if one.record.base],
        lambda one: f"{one.record.source}: {one.record.base} text, {one.record.kind}",
    )
    yield table(["rewrites", "flagged"], [(k, flagged([o.outcome for o in found])) for k, found in rewrites])
    if len({one.record.kind for one in plain}) == 2:
        yield _detectors(plain)
        yield _reliability(plain)


def worst_errors(judged: Sequence[Judged]) -> str:
    plain = sorted((one for one in judged if len(one.records) == 1), key=lambda one: one.scores["Inktrace"])
    human = [one for one in reversed(plain) if one.record.kind == "human"][:WORST]
    ai = [one for one in plain if one.record.kind == "ai"][:WORST]
    rows = [(one.record.id, one.record.kind, one.result.verdict) for one in (*human, *ai)]
    return table(["most mistaken", "is", "verdict"], rows)


def _mixtures(mixed: Sequence[Judged]) -> str:
    def name(one: Judged) -> str:
        human = next((record for record in one.records if record.kind == "human"), None)
        return f"{human.source}, spliced" if human else f"{one.record.source}, as published"

    groups = [(value, [one.outcome for one in found]) for value, found in _by(mixed, name)]
    rows = [(value, flagged(found), sentence_scores(found)) for value, found in groups]
    return table(["mixed texts", "flagged", "sentence macro-F1"], rows)


def _detectors(plain: Sequence[Judged]) -> str:
    """Each gets the cut that suits these very texts, which is the best case for all alike."""
    is_ai = np.array([one.record.kind == "ai" for one in plain])
    rows = []
    for name in plain[0].scores:
        scores = np.array([one.scores[name] for one in plain])
        caught = scores[is_ai] > np.quantile(scores[~is_ai], 1 - COMPARED_AT)
        rows.append((name, f"{roc_auc_score(is_ai, scores):.3f}", Rate(int(caught.sum()), len(caught))))
    return table(["detector", "AUROC", f"AI caught at {COMPARED_AT:.0%} false alarms"], rows)


def _reliability(plain: Sequence[Judged]) -> str:
    """Weighted to equal classes, as the probabilities assume."""
    is_ai = np.array([one.record.kind == "ai" for one in plain])
    weights = np.where(is_ai, 1 / is_ai.sum(), 1 / (~is_ai).sum())
    stated = np.array([one.result.ai_probability for one in plain])
    rows = []
    for low, high in pairwise(PROBABILITIES):
        if (inside := (low < stated) & (stated <= high)).any():
            means = (f"{np.average(of[inside], weights=weights[inside]):.2f}" for of in (stated, is_ai))
            rows.append((f"{low} to {high}", inside.sum(), *means))
    return table(["probability", "texts", "mean stated", "share that is AI"], rows)


def _by(judged: Sequence[Judged], facet: Callable[[Judged], str]) -> list[tuple[str, list[Judged]]]:
    groups = defaultdict(list)
    for one in judged:
        groups[facet(one)].append(one)
    return sorted(groups.items())
