"""Reads a corpus folder: `<split>/<source>.jsonl.gz`, one document a line."""

import gzip
from pathlib import Path

from pydantic import BaseModel

from inktrace.errors import InktraceError

Span = tuple[int, int]


class Record(BaseModel, frozen=True):
    id: str
    source: str
    text: str
    kind: str  # human, ai, mixed; or a rewrite: polished, paraphrased, humanized
    group: str  # shared by documents from one prompt or one human original
    domain: str = "other"
    base: str | None = None  # whose text a rewrite started from
    ai_spans: tuple[Span, ...] | None = None
    subset: str | None = None
    writer: str | None = None
    family: str | None = None


def read_split(corpus: Path, split: str) -> list[Record]:
    files = sorted((corpus / split).glob("*.jsonl.gz"))
    if not files:
        raise InktraceError("no_corpus", f"There are no .jsonl.gz files in {corpus / split}.")
    records = []
    for file in files:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            records += [Record.model_validate_json(line) for line in lines]
    return records
