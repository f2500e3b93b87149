"""Draws the essays that rules are fitted and measured on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from random import Random

from inktrace.bundles import open_bundle
from inktrace.errors import InktraceError
from inktrace.text import Sentence, Splitter, prepare
from inktrace_export.corpus import Record, read_split

MIN_WORDS = 150


@dataclass(frozen=True)
class Essay:
    record: Record
    sentences: tuple[Sentence, ...]  # the judged ones

    @property
    def ai(self) -> bool:
        return self.record.kind == "ai"


def draw_essays(corpus: Path, split: str, count: int) -> list[Essay]:
    """Human and AI by turns, each from its sources by turns. A smaller draw is the start of a larger one."""
    records = [
        one
        for one in read_split(corpus, split)
        if one.domain == "essay" and len(one.text.split()) >= MIN_WORDS
    ]
    if not {"human", "ai"} <= {one.kind for one in records}:
        wanted = f'human and AI texts of {MIN_WORDS} words or more, with "domain": "essay"'
        raise InktraceError("too_few", f"{corpus / split} needs {wanted}.")
    Random(0).shuffle(records)
    splitter = Splitter(open_bundle().manifest.punkt)
    kinds = (_judged([one for one in records if one.kind == kind], splitter) for kind in ("human", "ai"))
    return list(islice((essay for pair in zip(*kinds, strict=False) for essay in pair), count))


def _judged(records: Sequence[Record], splitter: Splitter) -> Iterator[Essay]:
    sources = defaultdict(list)
    for record in records:
        sources[record.source].append(record)
    for turn in zip_longest(*sources.values()):
        for record in filter(None, turn):
            document = prepare(record.text, splitter)
            if not document.abstained and len(document.judged) > 1:
                yield Essay(record, document.judged)
