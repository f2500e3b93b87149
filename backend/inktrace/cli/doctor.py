"""`inktrace doctor`: looks the installation over. It downloads and changes nothing."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from inktrace import __version__
from inktrace.bundles import TAGGER_FILE, Bundle
from inktrace.cli.chosen_bundle import chosen_bundle
from inktrace.cli.extensions import extension_folder
from inktrace.cli.terminal import out, printable
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, Hardware, choose_hardware
from inktrace.runtime import runtime_package
from inktrace.scorers.converted import converted_folder
from inktrace.scorers.hub import local_model
from inktrace.scorers.spec import ScorerSpec
from inktrace.tagger import Tagger


def examine(device: DeviceName, bundle_folder: Path | None) -> bool:
    """Print a line for each part, and return whether all is well."""
    out.print(f"Inktrace {__version__}")

    def runtime() -> list[str]:
        return [f"Runtime: {runtime_package()} {version(runtime_package())}"]

    def models() -> list[str]:
        hardware, bundle = choose_hardware(device), chosen_bundle(bundle_folder)
        tagger = Tagger(bundle.folder / TAGGER_FILE, cuda=hardware.device == "cuda")
        return [
            f"Device: {hardware.device}, {hardware.threads} threads. {hardware.reason}",
            f"Bundle: {bundle.model} in {bundle.folder}",
            f"Calibration: {f'thresholds raised by {bundle.raised_by}' if bundle.raised_by else 'none'}",
            f"Tagger: on {tagger.provider}",
            *(
                f"Scorer: {spec.name}, {_scorer_state(spec, bundle, hardware)}"
                for spec in bundle.manifest.scorers
            ),
        ]

    def extensions() -> list[str]:
        return [f"Extension: {extension_folder(browser)}" for browser in ("chromium", "firefox")]

    findings = [_report(look) for look in (runtime, models, extensions)]
    return all(findings)


def _report(look: Callable[[], list[str]]) -> bool:
    try:
        for line in look():
            out.print(f"ok       {printable(line)}")
    except InktraceError as error:
        out.print(f"problem  {printable(error.message)}", style="bold")
        return False
    return True


def _scorer_state(spec: ScorerSpec, bundle: Bundle, hardware: Hardware) -> str:
    if not local_model(spec):
        return "to be downloaded on the first start"
    if not (hardware.int8 and spec.smoothing):
        return f"in torch, {'fp32' if hardware.device == 'cpu' else 'fp16'}"
    folder = converted_folder(spec, bundle.manifest.windowing, bundle.folder / spec.smoothing)
    place = f"from {folder}" if folder.exists() else "to be converted on the next start"
    return f"in ONNX Runtime, int8, {place}"
