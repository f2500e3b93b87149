"""Sums judgements up as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score, precision_score, recall_score

from inktrace.result import FLAGGED
from inktrace_export.grouping import grouped
from inktrace_export.rates import Rate

SOURCE_MINIMUM = 10  # texts; a source with fewer stays out of the means over sources


@dataclass(frozen=True)
class Outcome:
    """One judged text. `labels` and `ai_shares`, the truth, have one entry a judged sentence."""

    sources: Sequence[str]
    verdict: str
    labels: Sequence[str]
    ai_shares: NDArray[np.float32]

    @property
    def unspliced_ai(self) -> bool:
        return len(self.sources) == 1 and bool(self.ai_shares.all())


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def flagged(outcomes: Sequence[Outcome]) -> Rate:
    return Rate(sum(one.verdict in FLAGGED for one in outcomes), len(outcomes))


def sentence_scores(outcomes: Sequence[Outcome]) -> str:
    """`ai` against all else: a sentence marked `unsure`, or in a text that is not flagged, is not found."""
    truth = np.concatenate([one.ai_shares >= 0.5 for one in outcomes])
    found = [label == "ai" for one in outcomes for label in one.labels]
    macro = f1_score(truth, found, average="macro", zero_division=0)
    precision, recall = (score(truth, found, zero_division=0) for score in (precision_score, recall_score))
    return f"{macro:.3f} (precision {precision:.3f}, recall {recall:.3f})"


def report(outcomes: Sequence[Outcome]) -> str:
    human = [one for one in outcomes if len(one.sources) == 1 and not one.ai_shares.any()]
    ai = [one for one in outcomes if one.unspliced_ai]
    joined = [one for one in outcomes if len(one.sources) > 1 and not one.ai_shares.all()]
    spliced = [one for one in joined if one.ai_shares.any()]
    sources = sorted({one.sources[0] for one in (*human, *ai)})
    by_source = [
        [flagged([one for one in kind if one.sources[0] == source]) for source in sources]
        for kind in (human, ai)
    ]
    labels = [label for one in human for label in one.labels]
    headline: list[tuple[str, object]] = [
        ("AI texts flagged", flagged(ai)),
        ("human texts flagged", flagged(human)),
        ("AI texts flagged, mean over sources", _mean(by_source[1])),
        ("human texts flagged, mean over sources", _mean(by_source[0])),
        ("human texts called unsure", Rate(sum(one.verdict == "unsure" for one in human), len(human))),
        ("sentences of human texts labelled `ai`", Rate(labels.count("ai"), len(labels))),
        ("sentences of human texts with any mark", Rate(len(labels) - labels.count("human"), len(labels))),
    ]
    if spliced:
        headline += [
            ("splices flagged", flagged(spliced)),
            ("splices of two humans flagged", flagged([one for one in joined if not one.ai_shares.any()])),
            ("sentence macro-F1 on splices", sentence_scores(spliced)),
        ]
    rows = zip(sources, *by_source, strict=True)
    return "\n".join(
        [
            table(["measure", "result (95% interval)"], headline),
            table(["source", "human flagged", "AI flagged"], rows),
        ]
    )


def model_kinds(
    outcomes: Sequence[Outcome], generators: Sequence[str | None], not_chat: Sequence[str]
) -> str:
    """Wholly AI texts by who wrote them."""
    named = [(one, name) for one, name in zip(outcomes, generators, strict=True) if one.unspliced_ai]
    kinds = grouped(named, lambda pair: _model_kind(pair[1], not_chat))
    rows = [(kind, flagged([one for one, _ in kinds[kind]])) for kind in sorted(kinds)]
    return table(["AI text", "flagged"], rows)


def _model_kind(generator: str | None, not_chat: Sequence[str]) -> str:
    if not generator:
        return "rewritten or unknown"
    return "other models" if any(part in generator for part in not_chat) else "chat models"


def _mean(rates: Sequence[Rate]) -> str:
    shares = [rate.count / rate.total for rate in rates if rate.total >= SOURCE_MINIMUM]
    return f"{mean(shares):.1%} over {len(shares)}" if shares else "-"
