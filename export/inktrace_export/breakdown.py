"""Where a bundle does well and badly: its judgements of corpus documents, taken apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from inktrace.result import Result
from inktrace_export.corpus import Record
from inktrace_export.grouping import grouped
from inktrace_export.report import Outcome, flagged, sentence_scores, table
from inktrace_export.sampling import rewrite_kind

LENGTHS = (50, 130, 260, 600)  # words
WORST = 10


@dataclass(frozen=True)
class Judged:
    """`records` are what the text was made from; `excess` is its evidence over the threshold."""

    records: Sequence[Record]
    result: Result
    outcome: Outcome
    excess: float

    @property
    def record(self) -> Record:
        return self.records[0]

    @property
    def plain(self) -> bool:
        return len(self.records) == 1 and self.record.kind in ("human", "ai")


FACETS: dict[str, Callable[[Judged], str]] = {
    "genre": lambda one: one.record.domain,
    "words": lambda one: f"from {max(n for n in LENGTHS if n <= one.result.judged_words):3}",
    "family": lambda one: one.record.family or "unknown",
    "writer": lambda one: one.record.writer or "unknown",
}


def breakdown(judged: Sequence[Judged]) -> Iterator[str]:
    plain = [one for one in judged if one.plain]
    for name, facet in FACETS.items():
        rows = [
            (value, *(flagged([o.outcome for o in found if o.record.kind == k]) for k in ("human", "ai")))
            for value, found in _by(plain, facet)
        ]
        yield table([name, "human flagged", "AI flagged"], rows)
    yield _mixtures(
        [one for one in judged if one.outcome.ai_shares.any() and not one.outcome.ai_shares.all()]
    )
    rewrites = _by([one for one in judged if one.record.base], lambda one: rewrite_kind(one.record))
    yield table(["rewrites", "flagged"], [(k, flagged([o.outcome for o in found])) for k, found in rewrites])


def worst_errors(judged: Sequence[Judged]) -> str:
    plain = sorted((one for one in judged if one.plain), key=lambda one: one.excess)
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


def _by(judged: Sequence[Judged], facet: Callable[[Judged], str]) -> list[tuple[str, list[Judged]]]:
    return sorted(grouped(judged, facet).items())
