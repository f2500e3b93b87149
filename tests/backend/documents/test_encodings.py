"""However an essay was saved, the scorer is given the same words, and the same ones are skipped."""

import html
import json
import textwrap
from itertools import product

import pytest

from backend.documents.files import BODY, zipped
from backend.text.samples import FIRST, SECOND, read
from inktrace.checker import words_of
from inktrace.documents import read_bytes

PARAGRAPHS = [f"{FIRST} \u201cIt\u2019s late\u201d \u2014 so she said.", f"{BODY} {SECOND}"]
WRAPPED = [textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS]
PAGE = "".join(f"<p>\n{html.escape(paragraph)}\n</p>\n" for paragraph in WRAPPED)
LINE = json.dumps({"text": "\n\n".join(PARAGRAPHS)}, ensure_ascii=False)
SAVED = {
    "txt": "\n\n".join(WRAPPED) + "\n",
    "html": f"<!doctype html>\n<title>Essay</title>\n{PAGE}",
    "jsonl": f"{LINE}\n{LINE}\n",
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
ENDINGS = {"lf": "\n", "crlf": "\r\n", "cr": "\r"}


def seen_by_the_scorer(text):
    document = read(text)
    return words_of(document), [sentence.skipped for sentence in document.sentences], document.abstained


@pytest.mark.parametrize("suffix", SAVED)
def test_encoding_and_line_ending_change_nothing(suffix):
    files = {
        f"{encoding}-{name}.{suffix}": SAVED[suffix].replace("\n", ending).encode(encoding)
        for encoding, (name, ending) in product(ENCODINGS, ENDINGS.items())
    }
    essays = read_bytes("all.zip", zipped(files))  # so that one parser serves them all
    expected = seen_by_the_scorer("\n\n".join(PARAGRAPHS))
    assert len(essays) == len(files) * (2 if suffix == "jsonl" else 1)
    assert expected[0] and expected[2] is None
    assert [essay.name for essay in essays if seen_by_the_scorer(essay.text) != expected] == []
