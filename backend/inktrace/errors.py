"""The one exception whose message is meant for people."""

import errno
import os
from pathlib import Path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class InktraceError(Exception):
    """A fault with a stable `code` for programs and a `message` that names its cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[type[Exception], tuple[str, str]]:
        """So that it can come back from a process pool."""
        return InktraceError, (self.code, self.message)

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


def is_disk_full(cause: object) -> bool:
    """Also by its words, which are all that native libraries and other processes pass on."""
    words = str(cause)
    return getattr(cause, "errno", None) in _NO_ROOM or any(os.strerror(code) in words for code in _NO_ROOM)


def disk_full(folder: Path, setting: str | None = None) -> InktraceError:
    elsewhere = f", or set {setting} to a folder on another disk" if setting else ""
    return InktraceError(
        "disk_full", f"The disk that holds {folder} is full. Free some space{elsewhere}, then try again."
    )
