"""The same short essay, built in each format."""

import io
import textwrap
import zipfile
from collections.abc import Mapping

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from inktrace.documents import read_bytes

HEADING = "The Last Ferry"
BODY = "My grandmother\u2019s ferry left the caf\xe9 pier at six."
QUOTATION = "The sea is a road that mends itself."
EXPECTED = f"# {HEADING}\n\n{BODY}\n\n> {QUOTATION}"


def text_of(name: str, data: bytes) -> str | None:
    (essay,) = read_bytes(name, data)
    assert essay.error is None
    return essay.text


def error_of(name: str, data: bytes) -> str:
    (essay,) = read_bytes(name, data)
    assert essay.text is None and essay.error is not None
    return essay.error.code


def zipped(members: Mapping[str, bytes | str], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def word_file() -> bytes:
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running header"
    document.add_heading(HEADING)
    paragraph = document.add_paragraph("My grandmother\u2019s ")
    for change in (
        "<w:del {}><w:r><w:delText>deleted </w:delText></w:r></w:del>",
        "<w:moveFrom {}><w:r><w:t>moved</w:t></w:r></w:moveFrom>",
        "<w:ins {}><w:r><w:t>ferry</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("hidden").font.hidden = True
    document.add_comment(paragraph.add_run(" left the caf\xe9 pier at six."), text="A comment")
    document.add_paragraph(QUOTATION, style="Quote")
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def bare_word_file(body: str, prolog: str = "") -> bytes:
    return zipped(
        {"word/document.xml": f"{prolog}<w:document {nsdecls('w')}><w:body>{body}</w:body></w:document>"}
    )


def open_document() -> bytes:
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style")
    )
    content = f"""<office:document-content {spaces}>
      <office:automatic-styles>
        <style:style style:name="P1" style:parent-style-name="Quotations"/>
      </office:automatic-styles>
      <office:body><office:text>
        <text:tracked-changes><text:deletion><text:p>deleted</text:p></text:deletion></text:tracked-changes>
        <text:h>{HEADING}</text:h>
        <text:p>My grandmother\u2019s<text:s/><text:span>ferry</text:span><office:annotation>
          <text:p>A comment</text:p></office:annotation> left the caf\xe9
          pier at six.<text:note><text:p>A footnote</text:p></text:note></text:p>
        <text:p text:style-name="P1">{QUOTATION}</text:p>
      </office:text></office:body></office:document-content>"""
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rich_text() -> bytes:
    return (
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}"
        rb"{\stylesheet{\s1\b\snext0 heading 1;}{\s2\li720\snext0 Quote;}}"
        rb"{\header\pard Running header\par}\pard\s1 The Last Ferry\par"
        rb"\pard My grandmother\u8217?s {\deleted old \'e9\rquote }{\v hidden}"
        rb'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt ferry}}{\*\annotation A comment\par}'
        rb" left the caf\'e9 pier at six.{\footnote A footnote\par}\par"
        rb"\pard\s2 The sea is a road that mends itself.\par}"
    )


def web_page(encoding: str = "utf-8") -> bytes:
    return f"""<!doctype html><title>Tab title</title><style>p {{ color: red }}</style>
      <nav><a href="/">Home</a></nav><h1>{HEADING}</h1><!-- A comment -->
      <p>My grandmother\u2019s <del>old </del><b>fer</b>ry<span hidden>hidden</span> left
      the caf&eacute; pier at six.<sup><a href="#note">1</a></sup><script>alert(1)</script>
      <blockquote><p>{QUOTATION}</blockquote><footer>Page 1</footer>""".encode(encoding)


def pdf_file(paragraphs: list[tuple[str, int]], *, leading: int = 24, password: str | None = None) -> bytes:
    """A heading, then (text, left indent) paragraphs, with a running header and page numbers."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(612, 792), encrypt=password)

    def end_page() -> None:
        canvas.drawString(72, 756, "Lee, English coursework")
        canvas.drawString(300, 36, str(canvas.getPageNumber()))
        canvas.showPage()

    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(72, 700, HEADING)
    canvas.setFont("Helvetica", 12)
    height = 670
    for text, indent in paragraphs:
        for number, line in enumerate(textwrap.wrap(text, 80 - indent // 6)):
            if height < 72:
                end_page()
                height = 700
            canvas.drawString(72 + (indent or (36 if number == 0 else 0)), height, line)
            height -= leading
    end_page()
    canvas.save()
    return buffer.getvalue()


def scanned_pdf() -> bytes:
    buffer = io.BytesIO()
    Image.new("L", (200, 300), "white").save(buffer, "PDF")
    return buffer.getvalue()
