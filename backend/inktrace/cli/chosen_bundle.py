"""The bundle that a command judges with."""

from pathlib import Path

from inktrace.bundles import Bundle, open_bundle
from inktrace.calibration import any_calibration, calibrated
from inktrace.cli.terminal import complain


def chosen_bundle(folder: Path | None) -> Bundle:
    """With the user's calibration; one that has stopped applying is not dropped in silence."""
    bundle = calibrated(open_bundle(folder))
    if not bundle.raised_by and any_calibration():
        complain(
            f"Your saved calibration is for another model, so {bundle.model} uses its own thresholds. "
            "Run inktrace calibrate on your essays again, or inktrace calibrate --forget."
        )
    return bundle
