"""Decides which passages to train and measure on. Plans are seeded; lengthening one keeps its start."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import cycle
from random import Random

from inktrace.text import Splitter
from inktrace_export.corpus import Record
from inktrace_export.grouping import grouped
from inktrace_export.recipe import Draw
from inktrace_export.splices import Passage, Side, splice, whole

USUAL_WORDS, LONG_WORDS, LONG_SHARE = (70, 260), (350, 800), 0.05
SPLICE_WORDS = (110, 280)
RUNS = [(1, 3), (2, 5), (2, 5), (3, 8)]  # sentences between seams
EVALUATION_RUN = (2, 5)
EVALUATION_WORDS = 240
EVALUATION_SIDE = 100  # words; a shorter side cannot fill its runs
ERROR_SHARE = 0.1
NEAR_VERBATIM = 0.85  # a rewrite that keeps this much of a human's wording is what grammar tools make


@dataclass(frozen=True)
class Draft:
    """Cutting a passage means splitting sentences, so a plan holds drafts: a shard cuts only its own."""

    records: Sequence[Record]
    cut: Callable[[Splitter], Passage]

    def __call__(self, splitter: Splitter) -> Passage:
        return self.cut(splitter)


def training_plan(
    records: Sequence[Record], weights: Mapping[str, float], draws: Sequence[Draw], seed: int
) -> list[Draft]:
    rng = Random(seed)
    pools = {ai: _Pool(_sides(records, ai), weights, rng) for ai in (False, True)}
    mixed = _Pool([Side(record, True) for record in records if record.kind == "mixed"], weights, rng)
    plan: list[Draft] = []
    for draw in (one for one in draws for _ in range(one.passages)):
        [shape] = rng.choices(list(draw.shapes), list(draw.shapes.values()))
        if shape == "mixed" and mixed:
            plan.append(uncut(mixed.draw().record))
            continue
        classes = [part != "human" for part in shape.split("+")]
        sides = [pools[classes[0]].draw()]
        sides += [pools[ai].partner(sides[0]) for ai in classes[1:]]
        rng.shuffle(sides)
        low, high = draw.words or (
            SPLICE_WORDS if len(sides) > 1 else LONG_WORDS if rng.random() < LONG_SHARE else USUAL_WORDS
        )
        words = round(math.exp(rng.uniform(math.log(low), math.log(high))))
        runs = rng.sample(draw.runs, 2) if draw.runs else [rng.choice(RUNS)]
        plan.append(_spliced(sides, words, runs, rng.random(), rng.random() < ERROR_SHARE))
    return plan


def document_plan(records: Iterable[Record], count: int, seed: int) -> list[Draft]:
    """A simple random sample of the wholly human and wholly AI documents, as they are."""
    plain = [record for record in records if record.kind in ("human", "ai")]
    Random(seed).shuffle(plain)
    return [uncut(record) for record in plain[:count]]


def rewrite_plan(records: Iterable[Record], each: int, seed: int) -> list[Draft]:
    """Up to `each` of every source's mixed documents, and of each kind of its rewrites."""
    kinds = grouped((record for record in records if record.kind not in ("human", "ai")), rewrite_kind)
    for found in kinds.values():
        Random(seed).shuffle(found)
    return [uncut(record) for found in kinds.values() for record in found[:each]]


def rewrite_kind(record: Record) -> str:
    """A degree is spelt either way: `slight_major`, `slightly major`."""
    degree = f" ({re.sub('(ly)?[_ ]', ' ', record.degree)})" if record.degree else ""
    return f"{record.source}: {record.base} text, {record.kind}{degree}"


def second_language_plan(records: Iterable[Record]) -> list[Draft]:
    """Every human document by a non-native writer."""
    return [uncut(one) for one in records if one.kind == "human" and one.writer == "non-native"]


def splice_plan(records: Sequence[Record], count: int, seed: int, *, control: bool = False) -> list[Draft]:
    """Human and AI runs from one group, in either order, with the human sources taking turns.

    A `control` has the seams without the AI: its other side is a second human document of the same source.
    """
    rng = Random(seed)
    humans, machines = (
        [side for side in _sides(records, ai) if side.record.base is None and side.words >= EVALUATION_SIDE]
        for ai in (False, True)
    )
    by_group = _grouped(machines, lambda record: record.group)
    by_source = _grouped([one for one in humans if one.record.group in by_group], lambda r: r.source)
    plan: list[Draft] = []
    for _, source in zip(range(count), cycle(sorted(by_source)), strict=False):
        human = rng.choice(by_source[source])
        others = (
            [one for one in by_source[source] if one != human] if control else by_group[human.record.group]
        )
        if others:
            sides = [human, rng.choice(others)]
            rng.shuffle(sides)
            plan.append(_spliced(sides, EVALUATION_WORDS, [EVALUATION_RUN], rng.random(), False))
    return plan


def undrawn_plan(records: Iterable[Record], sources: Sequence[str], plan: Sequence[Draft]) -> list[Draft]:
    """The human documents of these sources that the plan takes nothing from."""
    drawn = {record.id for draft in plan for record in draft.records}
    humans = [record for record in records if record.kind == "human" and record.source in sources]
    return [uncut(record) for record in humans if record.id not in drawn]


def as_they_are(records: Iterable[Record]) -> list[Draft]:
    """Every document whose words have known writers, which a rewrite's have not."""
    return [uncut(record) for record in records if record.kind in ("human", "ai", "mixed")]


def uncut(record: Record) -> Draft:
    return Draft([record], lambda _: whole(record))


def _spliced(sides: list[Side], words: int, runs: list[tuple[int, int]], seed: float, errors: bool) -> Draft:
    return Draft(
        [side.record for side in sides],
        lambda splitter: splice(sides, words, runs, splitter, Random(seed), errors=errors),
    )


def _sides(records: Sequence[Record], ai: bool) -> list[Side]:
    if ai:
        return [Side(r, True) for r in records if r.kind in ("ai", "mixed") or r.base == "ai"]
    humans = [Side(record, False) for record in records if record.kind == "human"]
    originals = _grouped(humans, lambda record: record.group)
    rewrites = [r for r in records if r.base == "human" and len(originals.get(r.group, ())) == 1]
    return humans + [Side(r, False) for r in rewrites if _near_verbatim(r, originals[r.group][0].record)]


def _near_verbatim(rewrite: Record, original: Record) -> bool:
    matcher = SequenceMatcher(None, original.text.split(), rewrite.text.split(), autojunk=False)
    return matcher.quick_ratio() >= NEAR_VERBATIM and matcher.ratio() >= NEAR_VERBATIM


def _grouped(sides: Iterable[Side], key: Callable[[Record], str]) -> dict[str, list[Side]]:
    return grouped(sides, lambda side: key(side.record))


class _Pool:
    """Draws a source by its weight and the root of its size, then its documents without repeats."""

    def __init__(self, sides: Sequence[Side], weights: Mapping[str, float], rng: Random) -> None:
        self._rng = rng
        sources = _grouped(sides, lambda record: record.source)
        self._source_weights = weights
        self._weights = self._weigh(sources)
        self._queues: list[Iterator[Side]] = [
            cycle(rng.sample(found, len(found))) for found in sources.values()
        ]
        by_domain = _grouped(sides, lambda record: record.domain)
        self._by_domain = {
            name: _grouped(found, lambda record: record.source) for name, found in by_domain.items()
        }
        self._by_group = _grouped(sides, lambda record: record.group)

    def __bool__(self) -> bool:
        return bool(self._queues)

    def draw(self) -> Side:
        return next(self._rng.choices(self._queues, self._weights)[0])

    def partner(self, first: Side) -> Side:
        """Another document on the same topic if there is one, else in the same genre."""
        if same_group := [side for side in self._by_group.get(first.record.group, ()) if side != first]:
            return self._rng.choice(same_group)
        if sources := self._by_domain.get(first.record.domain):
            return self._rng.choice(self._rng.choices(list(sources.values()), self._weigh(sources))[0])
        return self.draw()

    def _weigh(self, sources: Mapping[str, Sequence[Side]]) -> list[float]:
        return [self._source_weights.get(name, 1) * math.sqrt(len(found)) for name, found in sources.items()]
