"""Each limit on nesting and size lets through what it states, and no more."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.documents.files import bare_word_file, error_of, text_of, zipped
from inktrace.documents import ReadError, limits, read_bytes
from inktrace.documents.bounded_json import parse_json

TRICKY = st.text('"\\[]{},u ')
VALUES = st.recursive(TRICKY | st.integers(), lambda one: st.lists(one) | st.dictionaries(TRICKY, one))


def depth_of(value):
    inner = value.values() if isinstance(value, dict) else value
    return 0 if isinstance(value, str | int) else 1 + max(map(depth_of, inner), default=0)


@given(VALUES, TRICKY)
def test_json_depth_is_measured_exactly_whatever_its_strings_hold(value, before):
    def nested(levels):
        return f"[{json.dumps(before)},{'[' * (levels - 1)}{json.dumps(value)}{']' * levels}"

    room = limits.MAX_JSON_DEPTH - depth_of(value)
    assert parse_json(nested(room)) == json.loads(nested(room))
    with pytest.raises(ReadError, match="nested too deeply"):
        parse_json(nested(room + 1))


def test_a_batch_line_of_endless_values_is_refused_and_a_text_of_brackets_is_not():
    lines = [{"text": "", "more": [0] * limits.MAX_JSON_VALUES}, {"text": "[," * 500_000}]
    bad, good = read_bytes("a.jsonl", "\n".join(map(json.dumps, lines)).encode())
    assert (bad.error.code, len(good.text)) == ("too_large", 1_000_000)


def test_html_nests_to_its_limit():
    def page(levels):
        return b"<html><body>" + b"<font>" * (levels - 2) + b"Mine."

    assert text_of("a.html", page(limits.MAX_HTML_DEPTH)) == "Mine."
    assert error_of("a.html", page(limits.MAX_HTML_DEPTH + 1)) == "too_deep"


def test_xml_nests_to_its_limit():
    def file(levels):
        around = levels - 5  # document, body, p, r and t
        return bare_word_file(
            f"{'<w:sdt>' * around}<w:p><w:r><w:t>Mine.</w:t></w:r></w:p>{'</w:sdt>' * around}"
        )

    assert text_of("a.docx", file(limits.MAX_XML_DEPTH)) == "Mine."
    assert (
        error_of("a.docx", file(limits.MAX_XML_DEPTH + 2)) == "too_deep"
    )  # libxml2's releases differ by one


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_the_widest_characters_reach_the_limit_and_are_never_cut_off(encoding):
    assert text_of("a.txt", ("🙂" * 1_000_000).encode(encoding)) == "🙂" * 1_000_000
    assert error_of("a.txt", ("🙂" * 1_000_009).encode(encoding)) == "too_large"


def test_an_upload_holds_only_so_much_text_in_all(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_CHARACTERS", 10)
    assert len(read_bytes("a.zip", zipped({"a.txt": "Mine.", "b.txt": "Mine."}))) == 2
    assert error_of("a.zip", zipped({"a.txt": "Mine.", "b.txt": "Yours."})) == "too_large"
