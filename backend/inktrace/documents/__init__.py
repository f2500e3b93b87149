"""Files, folders and archives become essays. A bad file is an essay with an error, never an exception."""

from inktrace.documents.decoding import decode_text
from inktrace.documents.essay import Essay, ReadError
from inktrace.documents.formats import SUFFIXES
from inktrace.documents.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_FILES,
    MAX_CHARACTERS,
    MAX_FILE_BYTES,
    MAX_PARSE_SECONDS,
)
from inktrace.documents.reading import read_bytes, read_path

__all__ = [
    "MAX_ARCHIVE_BYTES",
    "MAX_ARCHIVE_FILES",
    "MAX_CHARACTERS",
    "MAX_FILE_BYTES",
    "MAX_PARSE_SECONDS",
    "SUFFIXES",
    "Essay",
    "ReadError",
    "decode_text",
    "read_bytes",
    "read_path",
]
