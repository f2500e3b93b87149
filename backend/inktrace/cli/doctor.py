"""`inktrace doctor`: looks the installation over. It downloads and changes nothing."""

import json
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

from inktrace import __version__
from inktrace.autostart import starter_for
from inktrace.bundles import TAGGER_FILE, Bundle
from inktrace.calibration import open_calibrated
from inktrace.cli.extensions import extension_folder
from inktrace.cli.terminal import complain, one_line, out
from inktrace.consistency.opinion import SecondOpinion, models_for
from inktrace.documents.limits import MEGABYTE
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, Hardware, choose_hardware
from inktrace.runtime import load_runtime, runtime_package
from inktrace.scorers.converted import cache_folder, converted_folder, is_intact
from inktrace.scorers.hub import bytes_here, damaged_files, hub_folder, local_model
from inktrace.scorers.spec import ScorerSpec
from inktrace.server.port import version_running_on
from inktrace.tagger import Tagger

ROOM_TO_CONVERT = 2  # times the download: the int8 model is written whole, and then in two parts

Look = Callable[[], Iterator[str]]  # yields what is well, and raises what is not


def examine(port: int, device: DeviceName, bundle_folder: Path | None) -> bool:
    """Print a line for each part, and return whether all is well."""
    out.print(f"Inktrace {__version__}")
    looks: list[Look] = [
        _runtime,
        partial(_models, device, bundle_folder),
        partial(_second_opinion, device),
        *(partial(_extension, browser) for browser in ("chromium", "firefox")),
        partial(_port, port),
        _autostart,
    ]
    findings = [_report(look) for look in looks]
    return all(findings)


def _report(look: Look) -> bool:
    try:
        for line in look():
            out.print(f"ok       {one_line(line)}")
    except (InktraceError, OSError) as error:
        out.print(f"problem  {one_line(str(error))}", style="bold")
        return False
    return True


def _runtime() -> Iterator[str]:
    load_runtime()
    yield f"Runtime: {runtime_package()} {version(runtime_package())}"


def _models(device: DeviceName, bundle_folder: Path | None) -> Iterator[str]:
    hardware = choose_hardware(device)
    yield f"Device: {hardware.device}, {hardware.threads} threads. {hardware.reason}"
    bundle = open_calibrated(bundle_folder, complain)
    yield f"Bundle: {bundle.model} in {bundle.folder}"
    yield f"Calibration: {f'thresholds raised by {bundle.raised_by}' if bundle.raised_by else 'none'}"
    yield f"Tagger: on {Tagger(bundle.folder / TAGGER_FILE, cuda=hardware.device == 'cuda').provider}"
    for spec in bundle.manifest.scorers:
        yield f"Scorer: {spec.name}, {_download(spec)}; {_engine(spec, bundle, hardware)}"


def _download(spec: ScorerSpec) -> str:
    own_folder = Path(spec.name).is_absolute()
    if damaged := damaged_files(spec):
        remedy = "Replace it." if own_folder else "The next start downloads it again, and needs the internet."
        raise InktraceError("damaged", f"{damaged[0]} is damaged. {remedy}")
    if local_model(spec):
        return "whole"
    if own_folder:
        raise InktraceError("bad_model", f"The model in {spec.name} is incomplete. Put its files back.")
    here = bytes_here(spec)
    _require_room(hub_folder(), (spec.download_bytes or 0) - here, "HF_HOME")
    state = f"partly downloaded ({here // MEGABYTE} MB)" if here else "not downloaded"
    return f"{state}, so the next start needs the internet"


def _engine(spec: ScorerSpec, bundle: Bundle, hardware: Hardware) -> str:
    if not (hardware.int8 and spec.smoothing):
        return f"in torch, {'fp32' if hardware.device == 'cpu' else 'fp16'}"
    folder = converted_folder(spec, bundle.manifest.windowing, bundle.folder / spec.smoothing)
    if is_intact(folder):
        return f"in ONNX Runtime, int8, from {folder}"
    if folder.exists():
        raise InktraceError("damaged", f"{folder} is damaged. The next start makes it again.")
    _require_room(cache_folder(), ROOM_TO_CONVERT * (spec.download_bytes or 0), "INKTRACE_CACHE")
    return "in ONNX Runtime, int8, to be converted on the next start"


def _require_room(folder: Path, needed: int, setting: str) -> None:
    nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
    if (free := shutil.disk_usage(nearest).free) < needed:
        raise InktraceError(
            "disk_full",
            f"{folder} needs {needed // MEGABYTE} MB, and its disk has {free // MEGABYTE} MB left. "
            f"Free some space, or set {setting} to a folder on another disk.",
        )


def _second_opinion(device: DeviceName) -> Iterator[str]:
    opinion = SecondOpinion(choose_hardware(device))
    for model in models_for(opinion.settings()):
        if damaged := damaged_files(model):
            remedy = "The next second opinion downloads it again, and needs the internet."
            raise InktraceError("damaged", f"{damaged[0]} is damaged. {remedy}")
    offer = opinion.offer()
    place = f"at {offer.sent_to}" if offer.sent_to else "on this computer"
    first_use = f"; its first use downloads {offer.download_bytes // MEGABYTE:,} MB" * bool(
        offer.download_bytes
    )
    yield f"Second opinion: {offer.model}, {place}{first_use}"


def _extension(browser: str) -> Iterator[str]:
    folder = extension_folder(browser)
    try:
        built = json.loads((folder / "manifest.json").read_bytes())["version"]
    except (ValueError, LookupError):
        built = "unknown"
    if built != __version__:
        raise InktraceError(
            "version_mismatch",
            f"The {browser} extension is version {built}, and the backend {__version__}. "
            "Run npm start or install Inktrace again, then reload the extension in the browser.",
        )
    yield f"Extension: {folder}"


def _port(port: int) -> Iterator[str]:
    running = version_running_on(port)
    if running not in (None, __version__):
        message = (
            f"Inktrace {running} is running on port {port}. Stop it, and start this one ({__version__})."
        )
        raise InktraceError("version_mismatch", message)
    yield f"Port {port}: {'Inktrace is running' if running else 'free; the backend is not running'}"


def _autostart() -> Iterator[str]:
    yield f"Autostart: {starter_for().entry() or 'off'}"
