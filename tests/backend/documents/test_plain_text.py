import json

import pytest

from backend.documents.files import error_of, text_of
from inktrace.documents import read_bytes

TEXT = "She said \u201cit\u2019s late\u201d \u2014 and left the caf\xe9.\r\nThen it rained.\rIt  stopped.\n"


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-32-le",
        "cp1252",
        "mac_roman",
        "gb18030",
    ],
)
def test_any_common_encoding_gives_the_characters_as_written(encoding: str) -> None:
    assert text_of("a.txt", TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "text", ["It\u2019s late.", "A caf\xe9.", "It cost \xa35.", "1914\u20131918", "Se\xf1or \xc1lvarez"]
)
def test_one_windows_character_is_enough_to_go_on(text: str) -> None:
    padded = f"{text} The rest of this essay is in plain letters."
    assert text_of("a.md", padded.encode("cp1252")) == padded


def test_a_stray_byte_does_not_spoil_a_utf8_file() -> None:
    assert text_of("a.txt", TEXT.encode() + b"It\x92s over.") == f"{TEXT}It\u2019s over."


def test_an_empty_file_and_one_without_an_extension_are_text() -> None:
    assert text_of("a.txt", b"") == ""
    assert text_of("essay", TEXT.encode()) == TEXT


def test_text_is_refused_only_past_the_limits() -> None:
    assert text_of("a.txt", "\xe9".encode() * 1_000_000) == "\xe9" * 1_000_000
    assert error_of("a.txt", b"a" * 1_000_001) == "too_large"
    assert error_of("a.pdf", bytes(50_000_001)) == "too_large"


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_batch_gives_one_essay_a_line(encoding: str, ending: str) -> None:
    records = [{"id": "ann", "text": "One\u2028two."}, {"id": 7, "text": TEXT}, {"text": ""}]
    data = ending.join(json.dumps(record, ensure_ascii=False) for record in records).encode(encoding)
    assert [(essay.name, essay.id, essay.text) for essay in read_bytes("a.jsonl", data)] == [
        ("ann", "ann", "One\u2028two."),
        ("7", 7, TEXT),
        ("a.jsonl:3", None, ""),
    ]


@pytest.mark.parametrize(
    "line",
    [
        '{"text": "private',
        '"private"',
        '{"text": 5}',
        '{"body": "private"}',
        '{"id": [], "text": ""}',
        "[" * 100_000,
    ],
    ids=lambda line: line[:20],
)
def test_a_bad_line_is_reported_by_its_number_and_the_rest_go_on(line: str) -> None:
    first, bad, last = read_bytes("a.jsonl", f'{{"text": "One."}}\n\n{line}\n{{"text": "Two."}}\n'.encode())
    assert (first.text, last.text) == ("One.", "Two.")
    assert bad.error is not None
    assert bad.error.message.startswith("Line 3 of a.jsonl:")
    assert "private" not in bad.error.message


def test_an_upload_of_endless_lines_is_refused() -> None:
    assert error_of("a.jsonl", b"{}\n" * 1_000_000) == "too_large"
