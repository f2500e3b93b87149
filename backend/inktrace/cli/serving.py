"""`inktrace serve`: listens at once, and loads the models meanwhile."""

import signal
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from inktrace.bundles import Bundle
from inktrace.calibration import open_calibrated
from inktrace.checker import Checker, load_checker
from inktrace.cli.extensions import extension_folder
from inktrace.cli.terminal import complain, leave_at_once, out, showing_loading
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, choose_hardware
from inktrace.loading import Loading, OnLoading
from inktrace.runtime import runtime_package
from inktrace.server.app import create_app
from inktrace.server.listener import listen
from inktrace.server.port import HOST
from inktrace.server.service import Service

LOOKS_AN_IDLE_SPELL = 10  # so memory goes back at most a tenth late


def run_server(port: int, device: DeviceName, bundle_folder: Path | None, idle_minutes: float) -> None:
    runtime_package()
    bundle = open_calibrated(bundle_folder, complain)
    service = Service(bundle)
    server = listen(create_app(service), port)

    def tend() -> None:
        service.load(partial(_load, bundle, device))
        while idle_minutes and not service.stopping.wait(60 * idle_minutes / LOOKS_AN_IDLE_SPELL):
            service.rest_if_idle(60 * idle_minutes)

    def stop(*_: object) -> None:
        service.stopping.set()
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        out.print(f"Inktrace is listening on http://{HOST}:{port}. Press Ctrl-C to stop.")
        with suppress(InktraceError):
            out.print(_how_to_load())
        threading.Thread(target=tend, daemon=True).start()
        server.run()
    leave_at_once("Stopped. Any check that was under way must be run again.", 0)


def _load(bundle: Bundle, device: DeviceName, on_loading: OnLoading) -> Checker:
    try:
        with showing_loading() as show:

            def report(loading: Loading) -> None:
                on_loading(loading)
                show(loading)

            checker = load_checker(bundle, choose_hardware(device), report)
    except InktraceError as error:
        # The server stays up, so that the extension can say it too.
        complain(f"{error.message} (The next check tries again, with no restart.)")
        raise
    engine = checker.engines[0]
    out.print(
        f"Ready, on {engine.device} in {engine.precision}. {checker.fallback or checker.hardware.reason}"
    )
    return checker


def _how_to_load() -> str:
    return f"""
To load the extension:
  Chrome, Edge or Brave: open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
    {extension_folder("chromium")}
  Firefox: open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on" and choose
    {extension_folder("firefox") / "manifest.json"}
Then select some text, right-click, and choose "Check this text".
"""
