"""`inktrace serve`: listens at once, and loads the models meanwhile."""

import threading
from contextlib import suppress
from pathlib import Path

from inktrace.checker import load_checker
from inktrace.cli.chosen_bundle import chosen_bundle
from inktrace.cli.extensions import extension_folder
from inktrace.cli.terminal import complain, out, showing_loading
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, choose_hardware
from inktrace.runtime import runtime_package
from inktrace.server.app import create_app
from inktrace.server.listener import HOST, listen
from inktrace.server.service import Service


def run_server(port: int, device: DeviceName, bundle_folder: Path | None) -> None:
    runtime_package()
    bundle = chosen_bundle(bundle_folder)
    service = Service(bundle)
    server = listen(create_app(service), port)
    out.print(f"Inktrace is listening on http://{HOST}:{port}. Press Ctrl-C to stop.")
    with suppress(InktraceError):
        out.print(_how_to_load())

    def load() -> None:
        with showing_loading() as show:
            service.load(lambda on_loading: load_checker(bundle, choose_hardware(device), on_loading), show)
        status = service.status()
        if status["ready"]:
            out.print(f"Ready, on {status['device']} in {status['precision']}. {status['device_reason']}")
        else:
            complain(status["error"]["message"])  # and keep serving, so that the extension can say it too

    threading.Thread(target=load, daemon=True).start()
    server.run()


def _how_to_load() -> str:
    return f"""
To load the extension:
  Chrome, Edge or Brave: open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
    {extension_folder("chromium")}
  Firefox: open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on" and choose
    {extension_folder("firefox") / "manifest.json"}
Then select some text, right-click, and choose "Check this text".
"""
