"""`inktrace autostart`: whether the backend starts at login."""

import sys
from pathlib import Path

from inktrace.autostart import starter_for
from inktrace.bundles import open_bundle
from inktrace.cli.terminal import one_line, out
from inktrace.hardware import DeviceName
from inktrace.runtime import runtime_package
from inktrace.server.port import version_running_on


def turn_on(port: int, device: DeviceName, bundle: Path | None) -> None:
    # What would stop the backend is found now, while there is a terminal to say it in.
    runtime_package()
    open_bundle(bundle)
    running = version_running_on(port)
    # -P keeps the working folder off the import path.
    command = [sys.executable, "-P", "-m", "inktrace", "serve", "--port", str(port), "--device", device]
    starter_for().turn_on(
        [*command, "--bundle", str(bundle.absolute())] if bundle else command, now=not running
    )
    when = "One is running already, and is left as it is." if running else "It is starting now, too."
    out.print(f"The backend will start on port {port} whenever you log in. {when}")


def turn_off() -> None:
    starter = starter_for()
    if not starter.entry():
        out.print("Autostart was not on.")
    elif starter.turn_off():
        out.print("Autostart is off, and the backend that it started has stopped.")
    else:
        out.print("Autostart is off. A backend that is running goes on until you log out.")


def show() -> None:
    entry = starter_for().entry()
    out.print(f"Autostart is on: {one_line(entry)}" if entry else "Autostart is off.")
