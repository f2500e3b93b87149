"""A PDF's lines of text and their places, by PDFium."""

import re
from collections.abc import Iterator
from statistics import median

import pypdfium2
from pypdfium2 import raw

from inktrace.documents.essay import encrypted, scanned
from inktrace.documents.limits import check_length
from inktrace.documents.parsers.outline import Paragraph
from inktrace.documents.parsers.page_layout import Line, Page, rebuild_paragraphs

_WRAP_HYPHENS = "\x02\ufffe"  # PDFium's stand-ins for a hyphen and the line break after it
_SYMBOL_FONT_BULLET = re.compile("^[\ue000-\uf8ff]")
_SAME_LINE = 0.4  # of a line's height that a piece must share with it; a raised number shares about half
_RAISED_HEIGHT = 0.85
_MIN_PAGE_CHARACTERS = 100  # a scan can still carry a page number or a scanner app's stamp

Box = tuple[float, float, float, float]  # left, bottom, right, top
Glyph = tuple[str, Box]


def read(data: bytes) -> list[Paragraph]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise encrypted() from None
        raise
    pages: list[Page] = []
    characters = pictures = 0
    with document:
        for page in document:
            lines = [_line(glyphs) for glyphs in _rows(page.get_textpage())]
            on_page = sum(len(line.text) for line in lines)
            characters += on_page
            check_length(characters)
            if on_page < _MIN_PAGE_CHARACTERS:
                pictures += any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
            _, bottom, _, top = page.get_bbox()
            pages.append(Page(lines, bottom, top))
            page.close()
    if 2 * pictures > len(pages):
        raise scanned()
    return rebuild_paragraphs(pages)


def _pieces(text: pypdfium2.PdfTextPage) -> Iterator[list[Glyph]]:
    """The runs between PDFium's line breaks."""
    piece: list[Glyph] = []
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        if not character.isspace():
            piece.append(
                ("-" if character in _WRAP_HYPHENS else character, text.get_charbox(index, loose=True))
            )
        elif piece and character not in "\r\n":
            # A space that PDFium inferred has no box of its own.
            piece.append((" ", piece[-1][1]))
        if piece and character in f"\n{_WRAP_HYPHENS}":
            yield piece
            piece = []
    if piece:
        yield piece


def _rows(text: pypdfium2.PdfTextPage) -> list[list[Glyph]]:
    """PDFium also breaks the line at a raised number; this joins it again."""
    rows: list[list[Glyph]] = []
    for piece in _pieces(text):
        if rows:
            before, after = rows[-1][-1][1], piece[0][1]
            shared = min(before[3], after[3]) - max(before[1], after[1])
            if shared > _SAME_LINE * min(_height(before), _height(after)) and after[0] >= before[0]:
                gap = after[0] - before[2] > _height(after) / 10
                rows[-1] += [(" ", before), *piece] if gap else piece
                continue
        rows.append(piece)
    return rows


def _height(box: Box) -> float:
    return box[3] - box[1]


def _line(glyphs: list[Glyph]) -> Line:
    height = median(_height(box) for _, box in glyphs)
    middle = median((box[1] + box[3]) / 2 for _, box in glyphs)

    def is_note_marker(character: str, box: Box) -> bool:
        return character.isdigit() and _height(box) < _RAISED_HEIGHT * height and box[1] + box[3] > 2 * middle

    text = "".join(character for character, box in glyphs if not is_note_marker(character, box))
    # PDFium can give an emoji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _SYMBOL_FONT_BULLET.sub("\u2022", text)
    numbered = glyphs[0][0].isdigit()
    return Line(" ".join(text.split()), glyphs[0][1][0], glyphs[-1][1][2], middle, height, numbered)
