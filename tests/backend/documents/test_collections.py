import zipfile
from collections.abc import Iterable
from pathlib import Path

import pytest

from backend.documents import files
from backend.documents.files import EXPECTED, error_of, zipped
from inktrace.documents import Essay, limits, read_bytes, read_path

CLASS = {
    "ann/essay.docx": files.word_file(),
    "bob/essay.pdf": b"%PDF-1.7 cut short",
    "cat/essay.odt": files.open_document(),
    "cat/photo.jpg": b"not an essay",
    "cat/~$essay.docx": b"lock",
    "__MACOSX/ann/._essay.docx": b"fork",
    ".DS_Store": b"view",
    "zo\xeb/more.zip": zipped({"essay.txt": "Mine."}),
}
OUTCOMES = [
    ("ann/essay.docx", EXPECTED),
    ("bob/essay.pdf", "broken"),
    ("cat/essay.odt", EXPECTED),
    ("cat/photo.jpg", "unsupported"),
    ("zo\xeb/more.zip/essay.txt", "Mine."),
]


def outcomes(essays: Iterable[Essay], root: Path | str) -> list[tuple[str, str | None]]:
    return [
        (Path(essay.name).relative_to(root).as_posix(), essay.error.code if essay.error else essay.text)
        for essay in essays
    ]


def test_a_zip_gives_each_file_its_own_outcome() -> None:
    assert outcomes(read_bytes("class.zip", zipped(CLASS)), "class.zip") == OUTCOMES


def test_a_folder_reads_like_its_zip(tmp_path: Path) -> None:
    for name, data in CLASS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert outcomes(read_path(tmp_path), tmp_path) == OUTCOMES


def test_nothing_to_read_is_an_error_and_not_silence(tmp_path: Path) -> None:
    assert outcomes(read_path(tmp_path), tmp_path) == [(".", "empty")]
    assert outcomes(read_path(tmp_path / "gone.txt"), tmp_path) == [("gone.txt", "not_found")]
    assert error_of("a.zip", zipped({})) == error_of("a.jsonl", b"\n") == "empty"


def test_members_never_reach_the_disk(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("TMPDIR", str(work))
    essays = read_bytes("a.zip", zipped({"../out.txt": "Mine.", "in.docx": files.word_file()}))
    assert [essay.text for essay in essays] == ["Mine.", EXPECTED]
    assert list(tmp_path.rglob("*")) == [work]


def test_an_archive_may_hold_a_thousand_files_and_no_more() -> None:
    members = {f"{number}.txt": "Mine." for number in range(1000)}
    assert len(read_bytes("a.zip", zipped(members))) == 1000
    assert error_of("a.zip", zipped({**members, "more.txt": ""})) == "too_large"


def test_the_unpacked_limit_counts_archives_inside_archives(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", 10_000)
    inner = zipped({"a.txt": "a" * 6000})
    essays = read_bytes("a.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert outcomes(essays, "a.zip") == [("1.zip/a.txt", "a" * 6000), ("2.zip", "too_large")]


def test_archives_nest_only_two_deep() -> None:
    assert error_of("1.zip", zipped({"2.zip": zipped({"3.zip": zipped({"a.txt": "Mine."})})})) == "too_deep"


@pytest.mark.parametrize(("code", "field", "value"), [("encrypted", 8, 1), ("broken", 24, 2)])
def test_a_member_with_a_password_or_a_false_size_is_refused(code: str, field: int, value: int) -> None:
    data = bytearray(zipped({"a.txt": "Longer than it says."}))
    data[data.index(b"PK\x01\x02") + field] = value
    assert error_of("a.zip", bytes(data)) == code


def test_a_compression_whose_output_cannot_be_bounded_is_refused() -> None:
    assert error_of("a.zip", zipped({"a.txt": "Mine."}, zipfile.ZIP_BZIP2)) == "unsupported"
