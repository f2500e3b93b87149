"""Starts the backend at login, by the system's own means and with no administrator's rights."""

import sys

from inktrace.autostart.launchd import Launchd
from inktrace.autostart.starter import Starter
from inktrace.autostart.systemd import Systemd
from inktrace.autostart.windows import WindowsRun


def starter_for(system: str = sys.platform) -> Starter:
    if system == "win32":
        return WindowsRun()
    return Launchd() if system == "darwin" else Systemd()
