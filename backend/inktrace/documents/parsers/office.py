"""Word and OpenDocument files are both zips of XML: open one, and see which it is."""

import posixpath
import zipfile

from lxml import etree
from lxml.etree import _Element as Element

from inktrace.documents.archive import open_archive, read_member
from inktrace.documents.essay import encrypted, scanned, too_deep
from inktrace.documents.formats import Format, unsupported
from inktrace.documents.parsers.docx import read_docx
from inktrace.documents.parsers.odt import read_odt
from inktrace.documents.parsers.outline import Paragraph

_PICTURE_FOLDERS = ("word/media/", "Pictures/")


def read(data: bytes) -> list[Paragraph]:
    archive = open_archive(data, Format.OFFICE)
    paragraphs = _read_package(archive)
    if not paragraphs and any(name.startswith(_PICTURE_FOLDERS) for name in archive.namelist()):
        raise scanned()
    return paragraphs


def _read_package(archive: zipfile.ZipFile) -> list[Paragraph]:
    if _part(archive, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise encrypted()
    if (text := _part(archive, "content.xml").find("{*}body/{*}text")) is not None:
        return read_odt(text, _part(archive, "styles.xml"))
    main = _main_part(archive)
    if (body := _part(archive, main).find("{*}body")) is not None:
        return read_docx(body, _part(archive, posixpath.join(posixpath.dirname(main), "styles.xml")))
    raise unsupported()


def _main_part(archive: zipfile.ZipFile) -> str:
    """Word's web version does not always use the usual name."""
    for relationship in _part(archive, "_rels/.rels"):
        if relationship.get("Type", "").endswith("/officeDocument"):
            return str(relationship.get("Target", "")).lstrip("/")
    return "word/document.xml"


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    """An empty element if there is no such part."""
    if name not in archive.namelist():
        return etree.Element("missing")
    # Entities stay unread; libxml2 itself refuses more than MAX_XML_DEPTH levels.
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(read_member(archive, archive.getinfo(name)), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise too_deep() from None
        raise
