"""Sums judgements up as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from inktrace.result import FLAGGED
from inktrace_export.rates import Rate


@dataclass(frozen=True)
class Outcome:
    """One judged text. `labels` and `ai_shares`, the truth, have one entry a judged sentence."""

    sources: Sequence[str]
    verdict: str
    labels: Sequence[str]
    ai_shares: NDArray[np.float32]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def flagged(outcomes: Sequence[Outcome]) -> Rate:
    return Rate(sum(one.verdict in FLAGGED for one in outcomes), len(outcomes))


def macro_f1(outcomes: Sequence[Outcome]) -> float:
    """Over sentences, `ai` against all else: a sentence marked `unsure` counts as not found."""
    truth = np.concatenate([one.ai_shares >= 0.5 for one in outcomes])
    return float(
        f1_score(truth, [label == "ai" for one in outcomes for label in one.labels], average="macro")
    )


def report(outcomes: Sequence[Outcome]) -> str:
    human = [one for one in outcomes if not one.ai_shares.any()]
    ai = [one for one in outcomes if one.ai_shares.all()]
    spliced = [
        one for one in outcomes if len(one.sources) > 1 and one.ai_shares.any() and not one.ai_shares.all()
    ]
    human_labels = [label for one in human for label in one.labels]
    headline: list[tuple[str, object]] = [
        ("AI texts flagged", flagged(ai)),
        ("human texts flagged", flagged(human)),
        ("human texts called unsure", Rate(sum(one.verdict == "unsure" for one in human), len(human))),
        ("sentences of human texts labelled `ai`", Rate(human_labels.count("ai"), len(human_labels))),
    ]
    if spliced:
        headline += [
            ("splices flagged", flagged(spliced)),
            ("sentence macro-F1 on splices", f"{macro_f1(spliced):.3f}"),
        ]
    by_source = [
        (source, *(flagged([one for one in kind if set(one.sources) == {source}]) for kind in (human, ai)))
        for source in sorted({one.sources[0] for one in (*human, *ai)})
    ]
    return "\n".join(
        [
            table(["measure", "result (95% interval)"], headline),
            table(["source", "human flagged", "AI flagged"], by_source),
        ]
    )
