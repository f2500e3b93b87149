import sys
from contextlib import closing

import psutil
import pytest

from backend.documents.files import zipped
from inktrace.documents import ReadError, limits, read_bytes, reading
from inktrace.documents.formats import Format
from inktrace.documents.isolation import IsolatedParser

# A worker that does what each file tells it to.
STAND_IN = (
    sys.executable,
    "-c",
    """
import sys, time
while request := sys.stdin.buffer.readline():
    order = sys.stdin.buffer.read(int(request.split()[1]))
    if order == b"crash":
        sys.exit(1)
    ballast = b"x" * 200_000_000 if order == b"swell" else b""
    if order != b"work":
        time.sleep(600)
    print('{"text": "Read."}', flush=True)
""",
)


@pytest.mark.parametrize(
    ("order", "code"), [(b"hang", "timeout"), (b"swell", "too_large"), (b"crash", "broken")]
)
def test_a_parser_that_fails_is_ended_and_the_next_file_is_read(
    order: bytes, code: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    children = set(psutil.Process().children())
    with closing(IsolatedParser(STAND_IN)) as parser:
        with monkeypatch.context() as patch, pytest.raises(ReadError) as failure:
            patch.setattr(limits, "MAX_PARSE_SECONDS", 0.2 if order == b"hang" else 60)
            patch.setattr(limits, "MAX_PARSE_MEMORY", 100_000_000)
            parser.parse(Format.PDF, order)
        assert failure.value.code == code
        assert parser.parse(Format.PDF, b"work") == "Read."
    assert set(psutil.Process().children()) <= children


def test_an_archive_of_files_that_hang_is_given_up(monkeypatch: pytest.MonkeyPatch) -> None:
    parser = IsolatedParser(STAND_IN)
    monkeypatch.setattr(reading, "IsolatedParser", lambda: parser)
    monkeypatch.setattr(limits, "MAX_PARSE_SECONDS", 0)
    essays = read_bytes("a.zip", zipped({f"{number}.pdf": "hang" for number in range(50)}))
    assert [essay.error and essay.error.code for essay in essays] == ["timeout"] * 50
    assert parser.stopped == limits.MAX_STOPPED_PARSES
