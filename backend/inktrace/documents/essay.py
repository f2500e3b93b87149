"""What reading a file gives."""

from dataclasses import dataclass

from inktrace.errors import InktraceError


class ReadError(InktraceError):
    """Why one file, or one line of a batch, has no text. Its message never quotes the contents."""


@dataclass(frozen=True)
class Essay:
    """Either `text` or `error` is set. `id` is a batch line's own, with the JSON type it had."""

    name: str
    text: str | None = None
    error: ReadError | None = None
    id: str | int | float | None = None


def broken(kind: str) -> ReadError:
    return ReadError("broken", f"This {kind} is damaged or incomplete. Save or download it again.")


def encrypted() -> ReadError:
    return ReadError("encrypted", "This file is protected by a password. Save a copy without one.")


def scanned() -> ReadError:
    return ReadError(
        "scanned",
        "This file holds pictures of pages, not text. Ask for the original, or run text recognition on it.",
    )


def too_deep() -> ReadError:
    return ReadError("too_deep", "This is nested too deeply to read. Save the essay as plain text.")
