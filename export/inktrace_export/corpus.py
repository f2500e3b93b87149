"""Reads and writes a corpus folder: `<split>/<source>.jsonl.gz`, one document a line."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from inktrace.errors import InktraceError
from inktrace.stored import write_atomically

Span = tuple[int, int]


class Record(BaseModel, frozen=True):
    id: str
    source: str
    text: str
    kind: str  # human, ai, mixed; or a rewrite: polished, paraphrased, humanized
    group: str  # shared by documents from one prompt or one human original
    domain: str = "other"
    base: str | None = None  # whose text a rewrite started from
    degree: str | None = None  # of a rewrite
    ai_spans: tuple[Span, ...] | None = None
    subset: str | None = None
    writer: str | None = None
    family: str | None = None
    generator: str | None = None


def read_split(corpus: Path, split: str) -> list[Record]:
    files = sorted((corpus / split).glob("*.jsonl.gz"))
    if not files:
        raise InktraceError("no_corpus", f"There are no .jsonl.gz files in {corpus / split}.")
    records = []
    for file in files:
        try:
            with gzip.open(file, "rt", encoding="utf-8-sig") as lines:
                records += [
                    _parse(line, file, number) for number, line in enumerate(lines, 1) if line.strip()
                ]
        except (OSError, EOFError, UnicodeError, zlib.error) as error:
            raise InktraceError("bad_corpus", f"{file} cannot be read: {error}") from error
    return records


def write_source(file: Path, records: Iterable[Record]) -> None:
    lines = "".join(f"{record.model_dump_json(exclude_none=True)}\n" for record in records)
    write_atomically(file, gzip.compress(lines.encode(), mtime=0))


def _parse(line: str, file: Path, number: int) -> Record:
    try:
        return Record.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(map(str, [*first["loc"], first["msg"]]))
        raise InktraceError("bad_corpus", f"{file}, line {number}: {cause}") from error
