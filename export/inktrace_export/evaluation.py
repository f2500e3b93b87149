"""Measures a bundle on a corpus split, through the same checker that the server calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from inktrace.bundles import Bundle, Strictness
from inktrace.checker import Checker, words_of
from inktrace.hardware import Hardware
from inktrace.result import Result
from inktrace.text import Document
from inktrace_export.baselines import baseline_scores
from inktrace_export.breakdown import Judged, breakdown, worst_errors
from inktrace_export.corpus import read_split
from inktrace_export.features import cached_scorer
from inktrace_export.progress import in_batches
from inktrace_export.rates import Rate
from inktrace_export.report import Outcome, flagged, report, table
from inktrace_export.sampling import Draft, document_plan, rewrite_plan, splice_plan
from inktrace_export.splices import Passage

SEED = 20
SPLICES_A_CONTROL = 3
READABLE_SPLITS = ("train", "dev")  # reading the errors on any other would be tuning on it


@dataclass(frozen=True)
class Sample:
    split: str
    documents: int
    splices: int
    rewrites: int

    def drafts(self, corpus: Path) -> list[Draft]:
        records = read_split(corpus, self.split)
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


def evaluate(checker: CachedChecker, corpus: Path, sample: Sample, strictness: Strictness) -> str:
    drafts = sample.drafts(corpus)
    judged = []
    abstained: Counter[str] = Counter()
    for passage, document, result in check_all(checker, drafts, strictness, sample.split):
        if result.abstained:
            abstained[passage.records[0].kind if len(passage.records) == 1 else "spliced"] += 1
            continue
        labels = [sentence.label for sentence in result.sentences if sentence.label != "skipped"]
        sources = [record.source for record in passage.records]
        outcome = Outcome(sources, result.verdict, labels, passage.ai_shares(document))
        [features] = checker.scorers[0].score([words_of(document)])
        scores = {"Inktrace": checker.excesses(document)[strictness], **baseline_scores(features)}
        judged.append(Judged(passage.records, result, outcome, scores))

    headline = [one.outcome for one in judged if len(one.records) > 1 or one.record.kind in ("human", "ai")]
    ai = flagged([one for one in headline if len(one.sources) == 1 and one.ai_shares.all()])
    more = [
        ("AI texts flagged, counting abstentions as misses", Rate(ai.count, ai.total + abstained["ai"])),
        ("abstained on", ", ".join(f"{count} {kind}" for kind, count in sorted(abstained.items())) or "none"),
    ]
    parts = [
        f"{checker.bundle.model} on `{sample.split}`, {strictness}: {len(drafts):,} texts, seed {SEED}\n",
        report(headline),
        table(["measure", "result"], more),
        *breakdown(judged),
    ]
    return "\n".join([*parts, worst_errors(judged)] if sample.split in READABLE_SPLITS else parts)
