"""Send each file to its reader, and go on when one fails."""

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from inktrace.documents import limits
from inktrace.documents.archive import member_name, open_archive, read_member, too_many_bytes, too_many_files
from inktrace.documents.batch import read_batch
from inktrace.documents.decoding import decode_text
from inktrace.documents.essay import Essay, ReadError
from inktrace.documents.formats import Format, identify, is_clutter, unsupported
from inktrace.documents.isolation import IsolatedParser

# In any encoding, this many hold more characters than the limit, so the rest need not be decoded.
_ENOUGH_BYTES = 4 * (limits.MAX_CHARACTERS + 2)


@dataclass
class _Allowance:
    """What is left to one archive, shared with the archives inside it."""

    files: int
    unpacked: int
    stopped_before: int
    depth: int = 0


def read_bytes(name: str, data: bytes) -> list[Essay]:
    """One essay for a document, many for a batch or an archive; never none."""
    essays, characters = [], 0
    with closing(IsolatedParser()) as parser:
        for essay in _read(name, data, parser):
            essays.append(essay)
            characters += len(essay.text or "")
            if len(essays) > limits.MAX_UPLOAD_DOCUMENTS or characters > limits.MAX_UPLOAD_CHARACTERS:
                most = (
                    f"{limits.MAX_UPLOAD_DOCUMENTS:,} essays or {limits.MAX_UPLOAD_CHARACTERS:,} characters"
                )
                message = f"This file holds over {most}. Split it in parts."
                return [Essay(name, error=ReadError("too_large", message))]
    return essays


def read_path(path: Path) -> Iterator[Essay]:
    """The essays in a file, or in a folder and those below it, in order of name."""
    with closing(IsolatedParser()) as parser:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this answers False)
            yield from _or_empty(str(path), _read_folder(path, parser))
        else:
            yield from _read_file(path, parser, chosen=True)


def _unreadable(path: object, error: OSError) -> Essay:
    code = "not_found" if isinstance(error, FileNotFoundError) else "unreadable"
    return Essay(str(path), error=ReadError(code, f"This cannot be opened: {error.strerror}."))


def _read_folder(folder: Path, parser: IsolatedParser) -> Iterator[Essay]:
    failures: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=failures.append):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (Path(parent, name) for name in sorted(files) if not is_clutter(name)):
            # Opening a pipe or a device would wait for ever.
            if os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
                yield from _read_file(path, parser, chosen=False)
    yield from (_unreadable(error.filename, error) for error in failures)


def _read_file(path: Path, parser: IsolatedParser, *, chosen: bool) -> Iterator[Essay]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        yield _unreadable(path, error)
    else:
        yield from _read(str(path), data, parser, chosen=chosen)


def _read(
    name: str,
    data: bytes,
    parser: IsolatedParser,
    *,
    chosen: bool = True,
    allowance: _Allowance | None = None,
) -> Iterator[Essay]:
    """A file that was `chosen` by name may be text under any extension; one that was merely found may not."""
    try:
        limits.check_file_size(len(data))
        kind = identify(name, data)
        if kind is Format.ARCHIVE:
            allowance = allowance or _Allowance(
                limits.MAX_ARCHIVE_FILES, limits.MAX_ARCHIVE_BYTES, parser.stopped
            )
            yield from _or_empty(name, _read_archive(name, data, parser, allowance))
        elif kind is Format.BATCH:
            yield from _or_empty(name, read_batch(name, decode_text(data)))
        elif kind is None and not chosen:
            raise unsupported()
        elif kind is None or kind is Format.TEXT:
            yield Essay(name, _plain_text(data, kind))
        else:
            yield Essay(name, parser.parse(kind, data))
    except ReadError as error:
        # A new error, without the traceback that would keep the file's bytes alive.
        yield Essay(name, error=ReadError(error.code, error.message))


def _plain_text(data: bytes, kind: Format | None) -> str:
    try:
        text = decode_text(data[:_ENOUGH_BYTES])
    except ReadError:
        if kind is None:
            raise unsupported() from None
        raise
    limits.check_length(len(text))
    return text


def _read_archive(name: str, data: bytes, parser: IsolatedParser, allowance: _Allowance) -> Iterator[Essay]:
    if allowance.depth >= limits.MAX_ARCHIVE_DEPTH:
        raise ReadError("too_deep", "This zip file is inside two others. Unzip it and check it again.")
    archive = open_archive(data, Format.ARCHIVE)
    members = [(member_name(member), member) for member in archive.infolist()]
    members = [(path, member) for path, member in members if not path.endswith("/") and not is_clutter(path)]
    unpacked = sum(member.file_size for _, member in members)
    if len(members) > allowance.files:
        raise too_many_files()
    if unpacked > allowance.unpacked:
        raise too_many_bytes()
    allowance.files -= len(members)
    allowance.unpacked -= unpacked
    allowance.depth += 1
    for path, member in members:
        try:
            if parser.stopped - allowance.stopped_before >= limits.MAX_STOPPED_PARSES:
                raise ReadError("timeout", "Too many files in this archive got stuck. Check this one alone.")
            content = read_member(archive, member)
        except ReadError as error:
            yield Essay(f"{name}/{path}", error=error)
        else:
            yield from _read(f"{name}/{path}", content, parser, chosen=False, allowance=allowance)
    allowance.depth -= 1


def _or_empty(name: str, essays: Iterator[Essay]) -> Iterator[Essay]:
    yield next(essays, Essay(name, error=ReadError("empty", "There are no essays in this.")))
    yield from essays
