"""Windows: the user's Run key, which Task Manager lists under Startup apps."""

import subprocess
from collections.abc import Sequence
from importlib import import_module
from pathlib import PureWindowsPath

from inktrace.errors import InktraceError

KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
NAME = "Inktrace"
MAX_COMMAND = 260  # characters; Windows skips a longer one
DETACHED_PROCESS = 0x8


class WindowsRun:
    def __init__(self) -> None:
        self._registry = import_module("winreg")

    def entry(self) -> str | None:
        try:
            with self._registry.OpenKey(self._registry.HKEY_CURRENT_USER, KEY) as key:
                self._registry.QueryValueEx(key, NAME)
        except FileNotFoundError:
            return None
        return rf"HKEY_CURRENT_USER\{KEY}\{NAME}"

    def turn_on(self, command: Sequence[str], *, now: bool) -> None:
        windowless = [str(PureWindowsPath(command[0]).with_name("pythonw.exe")), *command[1:]]
        line = subprocess.list2cmdline(windowless)
        if len(line) > MAX_COMMAND:
            message = f"Windows starts no command over {MAX_COMMAND} characters. Use shorter folders: {line}"
            raise InktraceError("autostart_failed", message)
        try:
            with self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, KEY) as key:
                self._registry.SetValueEx(key, NAME, 0, self._registry.REG_SZ, line)
            if now:
                subprocess.Popen(windowless, creationflags=DETACHED_PROCESS)
        except OSError as error:
            message = f"Windows refused ({error}). You can put this in a shortcut in shell:startup: {line}"
            raise InktraceError("autostart_failed", message) from error

    def turn_off(self) -> bool:
        with self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, KEY) as key:
            self._registry.DeleteValue(key, NAME)
        return False
