"""A user's own calibration: thresholds raised until essays known to be human are no longer flagged."""

import hashlib
import json
import math
import os
from bisect import bisect
from dataclasses import replace
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, Field

from inktrace.bundles import TAGGER_FILE, Bundle
from inktrace.errors import InktraceError

FORMAT = 1
BOUND_STEPS = 10_000


class Calibration(BaseModel, frozen=True):
    format: int = FORMAT
    model: str
    essays: int
    raised_by: float = Field(ge=0, allow_inf_nan=False)  # in logits; it can only make flags rarer


def calibration_file(bundle: Bundle) -> Path:
    """Scores mean nothing to another tagger, so each has a file of its own."""
    folder = os.environ.get("INKTRACE_CONFIG") or user_config_path("inktrace", appauthor=False)
    digest = hashlib.sha256((bundle.folder / TAGGER_FILE).read_bytes()).hexdigest()[:16]
    return Path(folder, "calibrations", f"{digest}.json")


def read_calibration(bundle: Bundle) -> Calibration | None:
    """A damaged one is an error: going on without it would flag people whom its owner meant to protect."""
    file = calibration_file(bundle)
    try:
        content = json.loads(file.read_bytes())
        found = content.get("format") if isinstance(content, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise InktraceError("newer_calibration", f"{file} is from a newer Inktrace. Update Inktrace.")
        return Calibration.model_validate(content)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        message = f"The calibration {file} cannot be read. Save it again, or run: inktrace calibrate --forget"
        raise InktraceError("bad_calibration", message) from error


def only_for_other_bundles(bundle: Bundle) -> bool:
    """As after an update, when a saved calibration has stopped applying."""
    file = calibration_file(bundle)
    return not file.exists() and any(file.parent.glob("*.json"))


def save_calibration(bundle: Bundle, calibration: Calibration) -> Path:
    file = calibration_file(bundle)
    partial = file.with_suffix(f".{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(calibration.model_dump_json(indent=1) + "\n", "utf-8")
        partial.replace(file)
    except OSError as error:
        raise InktraceError("not_saved", f"The calibration could not be saved: {error}") from error
    return file


def forget_calibrations(bundle: Bundle) -> int:
    """Remove this bundle's, or if it has none, those left by other bundles. Return how many went."""
    file = calibration_file(bundle)
    files = [file] if file.exists() else list(file.parent.glob("*.json"))
    for one in files:
        one.unlink()
    return len(files)


def calibrated(bundle: Bundle) -> Bundle:
    """The bundle with the user's saved calibration, if there is one for it."""
    calibration = read_calibration(bundle)
    return replace(bundle, raised_by=calibration.raised_by) if calibration else bundle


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
