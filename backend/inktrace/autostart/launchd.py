"""macOS: a launchd agent."""

import os
import plistlib
from collections.abc import Sequence
from pathlib import Path

from inktrace.autostart.starter import folder_settings, tell_system
from inktrace.errors import InktraceError
from inktrace.stored import write_atomically

LABEL = "local.inktrace"


class Launchd:
    def __init__(self) -> None:
        self._file = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        self._session = f"gui/{os.getuid()}"

    def entry(self) -> str | None:
        return str(self._file) if self._file.exists() else None

    def turn_on(self, command: Sequence[str], *, now: bool) -> None:
        agent = {
            "Label": LABEL,
            "ProgramArguments": list(command),
            "EnvironmentVariables": folder_settings(),
            "RunAtLoad": True,
            "KeepAlive": {"Crashed": True},
            "ProcessType": "Interactive",  # others are slowed, and somebody is waiting for each check
        }
        write_atomically(self._file, plistlib.dumps(agent))
        if now:
            self._unload()
            tell_system("launchctl", "bootstrap", self._session, str(self._file))

    def turn_off(self) -> bool:
        self._file.unlink(missing_ok=True)
        return self._unload()

    def _unload(self) -> bool:
        try:
            tell_system("launchctl", "bootout", f"{self._session}/{LABEL}")
        except InktraceError:  # it was not loaded
            return False
        return True
