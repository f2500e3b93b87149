"""Which format a file is in. Its first bytes outrank its name, which is often wrong."""

from enum import StrEnum
from pathlib import PurePosixPath

from inktrace.documents.essay import ReadError, encrypted


class Format(StrEnum):
    """The value is what an error message calls it."""

    TEXT = "text file"
    BATCH = "JSON Lines file"
    ARCHIVE = "zip file"
    OFFICE = "document"
    PDF = "PDF"
    RTF = "RTF file"
    HTML = "web page"


_BY_SUFFIX = {
    ".docx": Format.OFFICE,
    ".odt": Format.OFFICE,
    ".pdf": Format.PDF,
    ".rtf": Format.RTF,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".xhtml": Format.HTML,
    ".md": Format.TEXT,
    ".markdown": Format.TEXT,
    ".txt": Format.TEXT,
    ".jsonl": Format.BATCH,
    ".ndjson": Format.BATCH,
    ".zip": Format.ARCHIVE,
}
SUFFIXES = tuple(_BY_SUFFIX)

_ZIP = b"PK\x03\x04"
# Old Word files, and new ones once they have a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_SYSTEM_FILES = frozenset({"__macosx", "thumbs.db", "desktop.ini"})


def unsupported() -> ReadError:
    return ReadError(
        "unsupported",
        "This kind of file cannot be read. Save it as .docx, .pdf, .odt, .rtf, .html, .md or .txt.",
    )


def identify(name: str, data: bytes) -> Format | None:
    """None when neither the name nor the bytes say."""
    named = _BY_SUFFIX.get(PurePosixPath(name).suffix.lower())
    if data.startswith(b"%PDF-"):
        return Format.PDF
    if data.startswith(b"{\\rtf"):
        return Format.RTF
    if data.startswith(_COMPOUND_FILE):
        raise encrypted() if _ENCRYPTED_STREAM in data else unsupported()
    if data.startswith(_ZIP) and named is not Format.ARCHIVE:
        return Format.OFFICE
    return named


def is_clutter(name: str) -> bool:
    """Hidden files, Word's lock files and what file managers leave behind."""
    return any(
        part != ".." and (part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES)
        for part in PurePosixPath(name).parts
    )
