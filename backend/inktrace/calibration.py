"""A user's own calibration: thresholds raised until essays known to be human are no longer flagged."""

import hashlib
import math
import os
from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, Field

from inktrace.bundles import TAGGER_FILE, Bundle, open_bundle
from inktrace.errors import InktraceError
from inktrace.stored import UnreadableError, read_stored, write_stored

FORMAT = 1
BOUND_STEPS = 10_000


class Calibration(BaseModel, frozen=True):
    format: int = FORMAT
    model: str
    essays: int
    raised_by: float = Field(ge=0, allow_inf_nan=False)  # in logits; it can only make flags rarer


def config_folder() -> Path:
    return Path(os.environ.get("INKTRACE_CONFIG") or user_config_path("inktrace", appauthor=False))


def calibration_file(bundle: Bundle) -> Path:
    """Essays score differently with each tagger, so each has a file of its own."""
    digest = hashlib.sha256((bundle.folder / TAGGER_FILE).read_bytes()).hexdigest()[:16]
    return _calibrations() / f"{digest}.json"


def _calibrations() -> Path:
    return config_folder() / "calibrations"


def read_calibration(bundle: Bundle) -> Calibration | None:
    """A damaged one is an error: going on without it would flag people whom its owner meant to protect."""
    file = calibration_file(bundle)
    try:
        return read_stored(file, Calibration, "calibration")
    except UnreadableError as error:
        if isinstance(error.__cause__, FileNotFoundError):
            return None
        message = f"The calibration {file} cannot be read. Save it again, or run: inktrace calibrate --forget"
        raise InktraceError("bad_calibration", message) from error


def save_calibration(bundle: Bundle, calibration: Calibration) -> Path:
    file = calibration_file(bundle)
    write_stored(file, calibration)
    return file


def forget_calibrations(bundle: Bundle) -> int:
    """Remove those of any version of this bundle, or if it has none, all others. Return how many went."""
    own = {*filter(Path.exists, [calibration_file(bundle)]), *_of_any_version(bundle)}
    files = own or set(_calibrations().glob("*.json"))
    for one in files:
        one.unlink()
    return len(files)


def _of_any_version(bundle: Bundle) -> dict[Path, Calibration]:
    found = {}
    for file in _calibrations().glob("*.json"):
        with suppress(UnreadableError, InktraceError):  # it may well be another bundle's
            found[file] = read_stored(file, Calibration, "calibration")
    return {file: one for file, one in found.items() if one.model.rpartition("-")[0] == bundle.manifest.name}


def calibrated(bundle: Bundle, warn: Callable[[str], None] = lambda _: None) -> Bundle:
    """The bundle with the user's saved calibration. One for another version of it carries over.

    That is only roughly right, but an update must not expose the writers whom it was meant to protect.
    """
    calibration = read_calibration(bundle)
    if not calibration and (others := _of_any_version(bundle).values()):
        calibration = max(others, key=lambda one: one.raised_by)
        warn(
            f"Your calibration was made with other weights, and is carried over to {bundle.model}. To fit it "
            "afresh, run inktrace calibrate --forget, then inktrace calibrate --save on your essays."
        )
    return replace(bundle, raised_by=calibration.raised_by) if calibration else bundle


def open_calibrated(folder: Path | None, warn: Callable[[str], None]) -> Bundle:
    """The bundle to judge with. A calibration that has stopped applying is not dropped in silence."""
    bundle = calibrated(open_bundle(folder), warn)
    if not bundle.raised_by and any(_calibrations().glob("*.json")):
        warn(
            f"Your saved calibration is for another model, so {bundle.model} uses its own thresholds. "
            "Run inktrace calibrate on your essays again, or inktrace calibrate --forget."
        )
    return bundle


def upper_bound(count: int, total: int) -> float:
    """The one-sided 95% Clopper-Pearson bound on a rate, rounded up."""

    def too_high(step: int) -> bool:
        rate = step / BOUND_STEPS
        logs = (
            math.log(math.comb(total, k)) + k * math.log(rate) + (total - k) * math.log1p(-rate)
            for k in range(count + 1)
        )
        return sum(map(math.exp, logs)) < 0.05

    return bisect(range(BOUND_STEPS), False, lo=1, key=too_high) / BOUND_STEPS
