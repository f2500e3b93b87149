"""Linux: a systemd user service."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs.unix import Unix

from inktrace.autostart.starter import folder_settings, tell_system
from inktrace.errors import InktraceError
from inktrace.stored import write_atomically

UNIT = "inktrace.service"
TEMPLATE = """\
# Written by `inktrace autostart on`, and removed by `inktrace autostart off`.
[Unit]
Description=Inktrace backend

[Service]
ExecStart=:{command}
Environment={settings}
# After a crash. A taken port is not cured by trying again.
Restart=on-abnormal

[Install]
WantedBy=default.target
"""


class Systemd:
    def __init__(self) -> None:
        self._file: Path = Unix().user_config_path / "systemd" / "user" / UNIT

    def entry(self) -> str | None:
        return str(self._file) if self._file.exists() else None

    def turn_on(self, command: Sequence[str], *, now: bool) -> None:
        _systemctl("daemon-reload")  # where there is no systemd, this fails before anything is written
        settings = (f"{name}={value}" for name, value in folder_settings().items())
        unit = TEMPLATE.format(command=" ".join(map(_word, command)), settings=" ".join(map(_word, settings)))
        write_atomically(self._file, unit.encode(errors="surrogateescape"))
        try:
            _systemctl("enable", UNIT)
        except InktraceError:
            self._file.unlink()
            raise
        if now:
            _systemctl("restart", UNIT)

    def turn_off(self) -> bool:
        stopped = False
        with suppress(InktraceError):  # without its file it cannot start again, whatever systemd says
            _systemctl("disable", "--now", UNIT)
            stopped = True
        self._file.unlink(missing_ok=True)
        return stopped


def _systemctl(*arguments: str) -> None:
    tell_system("systemctl", "--user", *arguments)


def _word(text: str) -> str:
    """Systemd reads C's escapes inside quotes, and expands % even there. The colon in TEMPLATE disarms $."""
    return json.dumps(text, ensure_ascii=False).replace("%", "%%")
