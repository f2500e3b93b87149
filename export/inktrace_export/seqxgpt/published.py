"""Measures any bundle on the paper's own documents: AI or human, by sentence, for each generator."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from inktrace.checker import words_of
from inktrace.errors import InktraceError
from inktrace_export.corpus import read_split
from inktrace_export.evaluation import SEED, CachedChecker, check_all
from inktrace_export.grouping import grouped
from inktrace_export.rates import Rate
from inktrace_export.report import table
from inktrace_export.sampling import as_they_are
from inktrace_export.seqxgpt.tasks import macro_f1

SPLIT, SOURCE = "challenge", "seqxgpt"


@dataclass(frozen=True)
class Checked:
    """The arrays say, for each sentence, whether it is AI: in truth, as served, and by its logit's sign."""

    generator: str
    flagged: bool
    truth: NDArray[np.bool_]
    served: NDArray[np.bool_]
    leaning: NDArray[np.bool_]


def report_published(checker: CachedChecker, corpus: Path, each: int, all_of: Sequence[str]) -> str:
    """On `each` documents of every generator in each of the paper's two sets, and on `all_of` some."""
    records = [record for record in read_split(corpus, SPLIT) if record.source == SOURCE]
    if not records:
        raise InktraceError("no_corpus", f"There is no source {SOURCE} in {corpus / SPLIT}.")
    generators = sorted({str(record.generator) for record in records})
    if not set(all_of) <= set(generators):
        raise InktraceError("bad_request", f"The generators are: {', '.join(generators)}.")
    chosen = []
    for group in grouped(records, lambda record: f"{record.generator} {record.subset}").values():
        Random(SEED).shuffle(group)
        chosen += group if group[0].generator in all_of else group[:each]

    checked = []
    for passage, document, result in check_all(checker, as_they_are(chosen), "standard", SOURCE):
        if not result.abstained:
            features = [scorer.score([words_of(document)])[0] for scorer in checker.scorers]
            logits = checker.tagger.tag(features, np.array([len(one.words) for one in document.judged]))
            served = np.array([one.label == "ai" for one in result.sentences if one.label != "skipped"])
            truth = passage.ai_shares(document) >= 0.5
            checked.append(
                Checked(str(passage.records[0].generator), result.flagged, truth, served, logits > 0)
            )
    title = f"{checker.bundle.model} on `{SPLIT}/{SOURCE}`: {len(checked):,} judged of {len(chosen):,}\n\n"
    return title + _table(checked)


def _table(checked: Sequence[Checked]) -> str:
    groups = grouped(checked, lambda one: one.generator)
    humans = groups.pop("human", [])
    groups = {**dict(sorted(groups.items())), "all models": [one for own in groups.values() for one in own]}
    rows = [(name, _flagged(own), *_marks(own), *_marks(own + humans)) for name, own in groups.items() if own]
    header = ["generator", "flagged", "sentence macro-F1", "by logit", "with the human documents", "by logit"]
    return table(header, [*rows, ("human", _flagged(humans), "-", "-", "-", "-")])


def _flagged(checked: Sequence[Checked]) -> Rate:
    return Rate(sum(one.flagged for one in checked), len(checked))


def _marks(checked: Sequence[Checked]) -> list[str]:
    truth, *answers = (
        np.concatenate(parts).astype(np.int64)
        for parts in zip(*((one.truth, one.served, one.leaning) for one in checked), strict=True)
    )
    return [f"{100 * macro_f1(truth, answer):.1f}" for answer in answers]
