"""Inktrace's own files: JSON with a `format` number, written whole or not at all."""

import json
import os
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from inktrace.errors import InktraceError, disk_full, is_disk_full

Stored = TypeVar("Stored", bound=BaseModel)


class UnreadableError(Exception):
    """Its text is the cause, as a clause. Only the caller knows what the user should do about it."""


def read_stored(file: Path, shape: type[Stored], kind: str, newest: int | None = None) -> Stored:
    """A format past `newest`, or else past the default of `shape.format`, is refused as `newer_<kind>`."""
    try:
        content = json.loads(file.read_bytes())
        found = content.get("format") if isinstance(content, dict) else None
        if isinstance(found, int) and found > (newest or shape.model_fields["format"].default):
            message = f"The {kind} {file} has format {found}, from a newer Inktrace. Update Inktrace."
            raise InktraceError(f"newer_{kind}", message)
        return shape.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise UnreadableError(f"{'.'.join(map(str, first['loc'])) or file.name}: {first['msg']}") from error
    except (OSError, ValueError, RecursionError) as error:
        raise UnreadableError(f"{file.name} cannot be read ({error})") from error


def write_stored(file: Path, content: BaseModel) -> None:
    write_atomically(file, f"{content.model_dump_json(indent=1)}\n".encode())


def write_atomically(file: Path, content: bytes) -> None:
    """Whatever happens, the file holds either all of its old content or all of the new."""
    partial = file.with_name(f"{file.name}.{uuid.uuid4().hex}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as output:
            output.write(content)
            output.flush()
            os.fsync(output.fileno())
        partial.replace(file)
    except OSError as error:
        if is_disk_full(error):
            raise disk_full(file.parent) from error
        raise InktraceError("not_saved", f"{file} could not be saved: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
