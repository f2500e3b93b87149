"""Measures a bundle on a corpus split, through the same checker that the server calls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from inktrace.bundles import Bundle, Strictness
from inktrace.checker import Checker
from inktrace.hardware import Hardware
from inktrace.result import Result
from inktrace.text import Document
from inktrace_export.corpus import read_split
from inktrace_export.features import cached_scorer
from inktrace_export.progress import in_batches
from inktrace_export.rates import Rate
from inktrace_export.report import Outcome, flagged, report, table
from inktrace_export.sampling import Draft, document_plan, splice_plan
from inktrace_export.splices import Passage

SEED = 20


def cached_checker(bundle: Bundle, hardware: Hardware) -> Checker:
    """The served checker, with its scorers' answers kept on disk so that a run can be resumed."""
    manifest = bundle.manifest
    scorers = [cached_scorer(spec, manifest.windowing, bundle.folder, hardware) for spec in manifest.scorers]
    return Checker(bundle, hardware, scorers)


def check_all(
    checker: Checker, drafts: Sequence[Draft], strictness: Strictness, title: str
) -> Iterator[tuple[Passage, Document, Result]]:
    for batch in in_batches(drafts, title):
        passages = [draft(checker.splitter) for draft in batch]
        documents = [checker.prepare(passage.text) for passage in passages]
        yield from zip(passages, documents, checker.judge(documents, strictness), strict=True)


def evaluate(
    checker: Checker, corpus: Path, split: str, documents: int, splices: int, strictness: Strictness
) -> str:
    records = read_split(corpus, split)
    drafts = [*document_plan(records, documents, SEED), *splice_plan(records, splices, SEED)]
    outcomes, second_language = [], []
    abstained: Counter[str] = Counter()
    for passage, document, result in check_all(checker, drafts, strictness, split):
        first = passage.records[0]
        if result.abstained:
            abstained[first.kind if len(passage.records) == 1 else "splice"] += 1
            continue
        labels = [sentence.label for sentence in result.sentences if sentence.label != "skipped"]
        sources = [record.source for record in passage.records]
        outcomes.append(Outcome(sources, result.verdict, labels, passage.ai_shares(document)))
        if not passage.ai_spans and first.writer == "non-native":
            second_language.append(outcomes[-1])
    ai = flagged([one for one in outcomes if one.ai_shares.all()])
    more = [
        ("AI texts flagged, counting abstentions as misses", Rate(ai.count, ai.total + abstained["ai"])),
        ("second-language writers flagged", flagged(second_language)),
        ("abstained on", ", ".join(f"{count} {kind}" for kind, count in sorted(abstained.items())) or "none"),
    ]
    title = (
        f"{checker.bundle.model} on `{split}`, {strictness} strictness: {len(drafts):,} texts, seed {SEED}"
    )
    return f"{title}\n\n{report(outcomes)}\n{table(['measure', 'result'], more)}"
