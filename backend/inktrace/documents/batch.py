"""JSON Lines: one essay a line, as `text` with an optional `id`."""

import io
import json
import math
from collections.abc import Iterator

from inktrace.documents.bounded_json import parse_json
from inktrace.documents.essay import Essay, ReadError
from inktrace.documents.limits import check_length


def read_batch(name: str, text: str) -> Iterator[Essay]:
    """A line without an id is named by its file and number."""
    # Not splitlines(): it also breaks at U+2028, which JSON allows inside a string.
    for number, raw in enumerate(io.StringIO(text, newline=None), start=1):
        # Files joined end to end keep their byte-order marks.
        if line := raw.strip().strip("\ufeff\x1a"):
            yield _read_line(line, name, number)


def _read_line(line: str, file_name: str, number: int) -> Essay:
    name, identifier = f"{file_name}:{number}", None
    try:
        record = _parse(line)
        identifier = _identifier(record.get("id"))
        if identifier is not None:
            name = str(identifier)
        if not isinstance(text := record.get("text"), str):
            raise ReadError("bad_line", 'It needs a "text" field that holds a string.')
        check_length(len(text))
    except ReadError as error:
        message = f"Line {number} of {file_name}: {error.message}"
        return Essay(name, error=ReadError(error.code, message), id=identifier)
    return Essay(name, text, id=identifier)


def _parse(line: str) -> dict[str, object]:
    try:
        record = parse_json(line, strict=False)
    except ValueError as error:
        place = f" (column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise ReadError(
            "bad_line", f"It is not valid JSON{place}. Put one whole object on each line."
        ) from None
    if not isinstance(record, dict):
        raise ReadError("bad_line", 'It must be an object, such as {"text": "..."}.')
    return record


def _identifier(value: object) -> str | int | float | None:
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise ReadError("bad_line", 'Its "id" must be a string or a number.')
