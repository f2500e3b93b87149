"""Measures a bundle on a corpus split, through the same checker that the server calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inktrace.bundles import Bundle, Strictness
from inktrace.checker import Checker, words_of
from inktrace.hardware import Hardware
from inktrace.result import Result
from inktrace.scorers.scorer import Words
from inktrace.text import Document
from inktrace_export.baselines import baseline_scores
from inktrace_export.binoculars import binoculars_scores
from inktrace_export.breakdown import Judged, breakdown, worst_errors
from inktrace_export.comparison import Comparison, reliability, reliability_table
from inktrace_export.corpus import Record, read_split
from inktrace_export.features import cached_scorer
from inktrace_export.plots import draw_plots
from inktrace_export.progress import in_batches
from inktrace_export.rates import Rate
from inktrace_export.report import Outcome, flagged, report, table
from inktrace_export.sampling import Draft, document_plan, rewrite_plan, second_language_plan, splice_plan
from inktrace_export.splices import Passage

SEED = 20
SPLICES_A_CONTROL = 3
COMPARED = 1000  # documents on which the baselines are set beside us
READABLE_SPLITS = ("train", "dev")  # reading the errors on any other would be tuning on it


@dataclass(frozen=True)
class Sample:
    split: str
    documents: int
    splices: int
    rewrites: int
    second_language: bool = False
    binoculars: bool = False

    def drafts(self, records: Sequence[Record]) -> list[Draft]:
        return [
            *document_plan(records, self.documents, SEED),
            *splice_plan(records, self.splices, SEED),
            *splice_plan(records, self.splices // SPLICES_A_CONTROL, SEED, control=True),
            *rewrite_plan(records, self.rewrites, SEED),
        ]


class CachedChecker(Checker):
    """The served checker, with its scorers' answers kept on disk so that a run can be resumed."""

    def __init__(self, bundle: Bundle, hardware: Hardware) -> None:
        manifest = bundle.manifest
        self.scorers = [
            cached_scorer(spec, manifest.windowing, bundle.folder, hardware) for spec in manifest.scorers
        ]
        super().__init__(bundle, hardware, self.scorers)


def check_all(
    checker: Checker, drafts: Sequence[Draft], strictness: Strictness, title: str
) -> Iterator[tuple[Passage, Document, Result]]:
    for batch in in_batches(drafts, title):
        passages = [draft(checker.splitter) for draft in batch]
        documents = [checker.prepare(passage.text) for passage in passages]
        yield from zip(passages, documents, checker.judge(documents, strictness), strict=True)


def evaluate(
    checker: CachedChecker, corpus: Path, sample: Sample, strictness: Strictness, plots: Path | None = None
) -> str:
    records = read_split(corpus, sample.split)
    drafts = sample.drafts(records)
    judged: list[Judged] = []
    plain: list[tuple[Judged, Words]] = []
    abstained: Counter[str] = Counter()
    for passage, document, result in check_all(checker, drafts, strictness, sample.split):
        if result.abstained:
            abstained[passage.records[0].kind if len(passage.records) == 1 else "spliced"] += 1
            continue
        labels = [sentence.label for sentence in result.sentences if sentence.label != "skipped"]
        sources = [record.source for record in passage.records]
        outcome = Outcome(sources, result.verdict, labels, passage.ai_shares(document))
        judged.append(Judged(passage.records, result, outcome, checker.excesses(document)[strictness]))
        if judged[-1].plain:
            plain.append((judged[-1], words_of(document)))

    headline = [one.outcome for one in judged if len(one.records) > 1 or one.plain]
    ai = flagged([one.outcome for one, _ in plain if one.record.kind == "ai"])
    more = [
        ("AI texts flagged, counting abstentions as misses", Rate(ai.count, ai.total + abstained["ai"])),
        ("abstained on", ", ".join(f"{count} {kind}" for kind, count in sorted(abstained.items())) or "none"),
    ]
    if sample.second_language:
        checked = check_all(checker, second_language_plan(records), strictness, "second language")
        flags = [result.flagged for _, _, result in checked]
        more.append(("all non-native writers' texts flagged", Rate(sum(flags), len(flags))))
    title = f"{checker.bundle.model} on `{sample.split}`, {strictness}"
    parts = [
        f"{title}: {len(drafts):,} texts, seed {SEED}\n",
        report(headline),
        table(["measure", "result"], more),
        *breakdown(judged),
    ]
    if len({one.record.kind for one, _ in plain[:COMPARED]}) == 2:
        comparison = _compare(checker, plain[:COMPARED], sample.binoculars)
        is_ai = np.array([one.record.kind == "ai" for one, _ in plain])
        bins = reliability(is_ai, np.array([one.result.ai_probability for one, _ in plain]))
        parts += [str(comparison), reliability_table(bins)]
        if plots:
            draw_plots(comparison, bins, title.replace("`", ""), plots)
    return "\n".join([*parts, worst_errors(judged)] if sample.split in READABLE_SPLITS else parts)


def _compare(checker: CachedChecker, plain: Sequence[tuple[Judged, Words]], binoculars: bool) -> Comparison:
    rows = [
        {"Inktrace": one.excess, **baseline_scores(checker.scorers[0].score([words])[0])}
        for one, words in plain
    ]
    scores = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    if binoculars:
        texts = [words for _, words in plain]
        scores["Binoculars"] = np.array(binoculars_scores(texts, checker.hardware.threads))
    return Comparison(np.array([one.record.kind == "ai" for one, _ in plain]), scores)
