"""How much reading may cost."""

from inktrace.documents.essay import ReadError

MEGABYTE = 1_000_000

MAX_CHARACTERS = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_ARCHIVE_FILES = 1_000
MAX_ARCHIVE_BYTES = 500 * MEGABYTE  # unpacked
MAX_ARCHIVE_DEPTH = 2  # a learning platform's zip, and a student's zip inside it
MAX_UPLOAD_DOCUMENTS = 10_000  # an upload's essays are all held at once; those from disk are streamed
MAX_UPLOAD_CHARACTERS = 50 * MAX_CHARACTERS  # in all of them together

MAX_JSON_DEPTH = 200
MAX_JSON_VALUES = 500_000
MAX_XML_DEPTH = 256  # libxml2's own
MAX_HTML_DEPTH = 1_000  # old pages never close their tags

MAX_PARSE_SECONDS = 30
MAX_PARSE_MEMORY = 1_000 * MEGABYTE
MAX_STOPPED_PARSES = 5  # in one archive; a thousand files that each hang would take hours


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ReadError(
            "too_large",
            f"This file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB. Make it smaller, or split it.",
        )


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise ReadError(
            "too_large", f"This text is over the limit of {MAX_CHARACTERS:,} characters. Check it in parts."
        )
