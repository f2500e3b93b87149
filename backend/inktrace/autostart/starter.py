"""What each system's way of starting programs at login must offer."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from inktrace.errors import InktraceError

# A login service has no shell to set these, and without them would miss the downloads and the calibration.
FOLDER_SETTINGS = (
    "HF_HOME",
    "HF_HUB_CACHE",
    "INKTRACE_CACHE",
    "INKTRACE_CONFIG",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
)
COMMAND_SECONDS = 30


class Starter(Protocol):
    def entry(self) -> str | None:
        """Where the system is told to start Inktrace, if it is."""

    def turn_on(self, command: Sequence[str], *, now: bool) -> None: ...

    def turn_off(self) -> bool:
        """Return whether a backend that it started has been stopped too."""


def folder_settings() -> dict[str, str]:
    given = {name: os.environ.get(name) for name in FOLDER_SETTINGS}
    return {name: str(Path(value).expanduser().absolute()) for name, value in given.items() if value}


def tell_system(*command: str) -> None:
    try:
        run = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=COMMAND_SECONDS,
        )
        cause = run.returncode and (run.stderr.strip() or f"status {run.returncode}")
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    if cause:
        raise InktraceError(
            "autostart_failed",
            f"The system did not carry out `{' '.join(command)}` ({cause}). "
            "You can add `inktrace serve` to your desktop's own list of programs to start.",
        )
