"""A benchmark's documents as the detectors get them: scored, and with their words."""

from dataclasses import dataclass
from pathlib import Path

from inktrace.checker import words_of
from inktrace.scorers.scorer import Words
from inktrace.text import prepare
from inktrace_export.corpus import Record, read_split
from inktrace_export.sampling import as_they_are
from inktrace_export.workshop import Example, Workshop


@dataclass(frozen=True)
class Text:
    example: Example
    sentences: Words


def read_texts(workshop: Workshop, benchmark: Path, split: str, *, reverse: bool = False) -> list[Text]:
    records = [reversed_record(one) if reverse else one for one in read_split(benchmark, split)]
    words = {record.id: words_of(prepare(record.text, workshop.splitter)) for record in records}
    return [Text(example, words[example.id]) for example in workshop.scored(as_they_are(records), split)]


def reversed_record(record: Record) -> Record:
    """The model's continuation first, and the human opening after it."""
    if record.kind != "mixed" or not record.ai_spans:
        return record
    start = record.ai_spans[-1][0]
    opening, continuation = record.text[:start].strip(), record.text[start:]
    return record.model_copy(
        update={"text": f"{continuation} {opening}", "ai_spans": ((0, len(continuation)),)}
    )
