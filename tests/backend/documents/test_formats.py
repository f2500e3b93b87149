import zipfile
from pathlib import Path

import pytest

from backend.documents import files
from backend.documents.files import EXPECTED, HEADING, error_of, text_of, zipped
from backend.text.samples import FIRST, SECOND, judged, skipped


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("essay.docx", files.word_file()),
        ("essay.odt", files.open_document()),
        ("essay.rtf", files.rich_text()),
        ("essay.html", files.web_page()),
        ("windows.HTM", files.web_page("cp1252")),
        ("wide.html", files.web_page("utf-16")),
        ("really-rtf.doc", files.rich_text()),
        ("really-docx.pdf", files.word_file()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_the_essay_is_read_with_its_heading_and_quotation_marked(name: str, data: bytes) -> None:
    assert text_of(name, data) == EXPECTED


def test_the_text_stage_skips_what_the_format_marked() -> None:
    assert [reason for reason, _ in skipped(EXPECTED)] == ["heading", "quotation"]


def test_a_word_paragraph_indented_by_hand_is_a_quotation_unless_most_are() -> None:
    plain = f"<w:p><w:r><w:t>{SECOND}</w:t></w:r></w:p>"
    inset = plain.replace("<w:r>", '<w:pPr><w:ind w:left="720"/></w:pPr><w:r>')
    assert text_of("a.docx", files.bare_word_file(plain * 2 + inset)) == f"{SECOND}\n\n{SECOND}\n\n> {SECOND}"
    assert text_of("a.docx", files.bare_word_file(plain + inset * 2)) == "\n\n".join([SECOND] * 3)


def test_a_data_table_is_skipped_and_a_layout_table_is_judged() -> None:
    page = f"<table><tr><td>Year<td>Boats sold<tr><td>Answer<td><p>{FIRST}<p>{SECOND}</table>"
    assert text_of("a.html", page.encode()) == f"| Year | Boats sold |\n\nAnswer\n\n{FIRST}\n\n{SECOND}"


def test_text_after_a_stray_closing_tag_is_kept() -> None:
    assert text_of("a.html", b"<html><body><p>One.</p></body></html><p>Two.</p>") == "One.\n\nTwo."


@pytest.mark.parametrize("leading", [14, 24])
def test_a_pdf_gives_its_paragraphs_without_headers_or_page_numbers(leading: int) -> None:
    paragraphs = [(FIRST, 0), (SECOND, 0)] * 9
    text = text_of("a.pdf", files.pdf_file(paragraphs, leading=leading)) or ""
    assert skipped(text) == [("heading", f"# {HEADING}")]
    assert judged(text) == judged("\n\n".join(paragraph for paragraph, _ in paragraphs))


def test_an_indented_block_in_a_pdf_is_a_quotation() -> None:
    quotation = " ".join([files.QUOTATION] * 5)
    text = text_of("a.pdf", files.pdf_file([(FIRST, 0), (quotation, 72), (SECOND, 0)])) or ""
    assert skipped(text)[1:] == [("quotation", f"> {quotation}")]


@pytest.mark.parametrize(
    ("code", "name", "data"),
    [
        ("scanned", "a.pdf", files.scanned_pdf()),
        (
            "scanned",
            "a.docx",
            zipped({"word/document.xml": "<document><body/></document>", "word/media/1.png": ""}),
        ),
        ("encrypted", "a.pdf", files.pdf_file([(FIRST, 0)], password="secret")),
        ("encrypted", "a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")),
        ("encrypted", "a.odt", zipped({"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"})),
        ("broken", "a.pdf", b"%PDF-1.7 and nothing more"),
        ("broken", "a.docx", files.word_file()[:2000]),
        ("broken", "a.docx", b""),
        ("broken", "a.docx", files.bare_word_file("<w:p>")),
        ("broken", "a.rtf", files.rich_text()[:-30]),
        ("broken", "a.zip", b"PK\x03\x04"),
        ("broken", "a.txt", bytes(range(256))),
        ("empty", "a.docx", files.bare_word_file("<w:p/>")),
        ("empty", "a.html", b""),
        ("unsupported", "a.doc", b"\xd0\xcf\x11\xe0 an old Word file"),
        ("unsupported", "a.pages", zipped({"Index/Document.iwa": ""})),
        ("unsupported", "a.png", bytes(range(256))),
        ("too_deep", "a.docx", files.bare_word_file("<w:p>" * 5000 + "</w:p>" * 5000)),
        ("too_deep", "a.html", b"<div>" * 5000 + b"Lost."),
        ("too_large", "a.html", b"<p>" + b"word " * 200_001),
        ("too_large", "a.docx", zipped({"word/document.xml": bytes(50_000_001)}, zipfile.ZIP_DEFLATED)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_an_error_that_names_the_cause(code: str, name: str, data: bytes) -> None:
    assert error_of(name, data) == code


def test_an_xml_entity_cannot_read_another_file(tmp_path: Path) -> None:
    (tmp_path / "other.txt").write_text("private")
    prolog = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    data = files.bare_word_file("<w:p><w:r><w:t>Mine.&other;</w:t></w:r></w:p>", prolog)
    assert text_of("a.docx", data) == "Mine."
