import errno
import os

import pytest
from pydantic import BaseModel

from inktrace.errors import InktraceError
from inktrace.stored import UnreadableError, read_stored, write_stored


class Note(BaseModel):
    format: int = 2
    size: int


def test_what_is_written_carries_its_format_and_reads_back(tmp_path):
    write_stored(file := tmp_path / "new" / "note.json", Note(size=3))
    assert '"format": 2' in file.read_text()
    assert read_stored(file, Note, "note").size == 3


@pytest.mark.parametrize(
    ("fault", "raised", "advice"),
    [
        (OSError(errno.ENOSPC, "full"), InktraceError, "Free some space"),
        (OSError(errno.EIO, "Bad disk"), InktraceError, "could not be saved: Bad disk"),
        (KeyboardInterrupt("Ctrl-C"), KeyboardInterrupt, "Ctrl-C"),
    ],
)
def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(
    tmp_path, monkeypatch, fault, raised, advice
):
    write_stored(file := tmp_path / "note.json", Note(size=3))

    def fail(_):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised, match=advice):
        write_stored(file, Note(size=4))
    assert (read_stored(file, Note, "note").size, list(tmp_path.iterdir())) == (3, [file])


@pytest.mark.parametrize(
    ("content", "raised", "cause"),
    [
        ('{"format": 3}', InktraceError, "format 3, from a newer Inktrace. Update"),
        ('{"format": 1}', UnreadableError, "size: Field required"),
        ('{"form', UnreadableError, "note.json cannot be read"),
        ("[" * 100_000, UnreadableError, "note.json cannot be read"),
    ],
    ids=["newer", "incomplete", "cut", "deep"],
)
def test_a_file_that_cannot_be_used_names_the_cause(tmp_path, content, raised, cause):
    (file := tmp_path / "note.json").write_text(content)
    with pytest.raises(raised, match=cause):
        read_stored(file, Note, "note")
