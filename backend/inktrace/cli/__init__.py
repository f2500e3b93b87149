"""The command line. Each command imports what it needs when it runs, so that the quick ones stay quick."""

import io
import signal
import sys
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from inktrace import __version__
from inktrace.errors import InktraceError, is_disk_full

DEFAULT_PORT = 7873
IDLE_MINUTES = 15
INTERRUPTED = 130  # as shells report Ctrl-C

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"
    mps = "mps"


class Level(StrEnum):
    careful = "careful"
    standard = "standard"
    sensitive = "sensitive"


class Browser(StrEnum):
    chromium = "chromium"
    firefox = "firefox"


class Switch(StrEnum):
    on = "on"
    off = "off"


PortOption = Annotated[int, typer.Option(min=1, max=65535, help="The backend's port on 127.0.0.1.")]
DeviceOption = Annotated[Device, typer.Option(help="Where the scorers run.")]
BundleOption = Annotated[Path | None, typer.Option(help="A bundle's folder, in place of the shipped one.")]


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Shows which sentences a language model probably wrote. It gives evidence, never proof."""
    if version:
        print(__version__)
        raise typer.Exit


@app.command()
def serve(
    port: PortOption = DEFAULT_PORT,
    device: DeviceOption = Device.auto,
    bundle: BundleOption = None,
    idle_minutes: Annotated[
        float, typer.Option(min=0, max=100_000, help="Give the memory back after this long; 0 for never.")
    ] = IDLE_MINUTES,
) -> None:
    """Run the backend that the browser extension talks to."""
    from inktrace.cli.serving import run_server

    run_server(port, device.value, bundle, idle_minutes)


@app.command()
def check(
    files: Annotated[
        list[Path], typer.Argument(help="Files, folders or zips; - for standard input.", readable=False)
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line.")] = False,
    strictness: Annotated[Level, typer.Option(help="How much evidence a flag needs.")] = Level.standard,
    consistency: Annotated[
        bool, typer.Option("--consistency", help="Add a second opinion. Slow, and weak.")
    ] = False,
    device: DeviceOption = Device.auto,
    bundle: BundleOption = None,
) -> None:
    """Check texts. Exits with 1 if any could not be read, whatever the verdicts."""
    from inktrace.cli.checking import check_files

    all_read = check_files(files, as_json, strictness.value, device.value, bundle, consistency=consistency)
    raise typer.Exit(0 if all_read else 1)


@app.command()
def calibrate(
    essays: Annotated[
        list[Path] | None, typer.Argument(help="Folders, files or zips of human essays.", readable=False)
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Raise the thresholds above these essays.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the saved calibration.")] = False,
    device: DeviceOption = Device.auto,
    bundle: BundleOption = None,
) -> None:
    """Count how many essays known to be human, such as those from before 2023, would be flagged."""
    from inktrace.bundles import open_bundle
    from inktrace.cli import calibrating

    if forget and not (essays or save):
        calibrating.forget(open_bundle(bundle))
    elif essays and not forget:
        raise typer.Exit(
            0 if calibrating.calibrate_on(essays, open_bundle(bundle), device.value, save=save) else 1
        )
    else:
        raise typer.BadParameter("give a folder of essays, or --forget alone")


@app.command()
def extension(browser: Browser) -> None:
    """Print the folder of the built extension."""
    from inktrace.cli.extensions import extension_folder

    print(extension_folder(browser.value))


@app.command()
def autostart(
    switch: Annotated[Switch | None, typer.Argument(help="Leave it out to see which it is.")] = None,
    port: PortOption = DEFAULT_PORT,
    device: DeviceOption = Device.auto,
    bundle: BundleOption = None,
) -> None:
    """Start the backend whenever you log in."""
    from inktrace.cli import autostarting

    if switch is Switch.on:
        autostarting.turn_on(port, device.value, bundle)
    elif switch is Switch.off:
        autostarting.turn_off()
    else:
        autostarting.show()


@app.command("doctor")  # a function of that name would hide the module
def look_for_faults(
    port: PortOption = DEFAULT_PORT, device: DeviceOption = Device.auto, bundle: BundleOption = None
) -> None:
    """Look for faults, and say what a check would run on and why. Exits with 1 if it finds any."""
    from inktrace.cli.doctor import examine

    raise typer.Exit(0 if examine(port, device.value, bundle) else 1)


def main() -> None:
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(errors="replace")  # an essay can hold characters that this terminal cannot
    signal.signal(signal.SIGINT, _interrupt)
    try:
        _refuse_steering(sys.argv[1:])
        app(prog_name="inktrace")
    except (InktraceError, OSError, _Interrupted) as error:
        from inktrace.cli.terminal import complain, leave_at_once

        if isinstance(error, _Interrupted):
            leave_at_once("Stopped. Any results above are whole; run it again for the rest.", INTERRUPTED)
        if isinstance(error, InktraceError):
            complain(error.message)
            sys.exit(1)
        if is_disk_full(error):
            leave_at_once(
                "The disk is full, so the output is cut short. Free some space and run this again.", 1
            )
        raise


def _refuse_steering(words: list[str]) -> None:
    """`inktrace check *` can pass a file's name as an option, and Typer would repeat it as it is."""
    for word in takewhile(lambda word: word != "--", words):
        if word.startswith("-") and not word.partition("=")[0].isprintable():
            raise InktraceError(
                "bad_request", f"There is no option {word}. If it is a file, put -- before it."
            )


class _Interrupted(BaseException):
    """Ctrl-C. Typer would end a KeyboardInterrupt in silence."""


def _interrupt(*_: object) -> None:
    raise _Interrupted
