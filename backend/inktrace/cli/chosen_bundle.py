"""The bundle that a command judges with."""

from pathlib import Path

from inktrace.bundles import Bundle, open_bundle
from inktrace.calibration import calibrated, only_for_other_bundles
from inktrace.cli.terminal import complain


def chosen_bundle(folder: Path | None) -> Bundle:
    """With the user's calibration; one that has stopped applying is not dropped in silence."""
    bundle = open_bundle(folder)
    if only_for_other_bundles(bundle):
        complain(
            f"Your saved calibration is for another model, so {bundle.model} uses its own thresholds. "
            "Run inktrace calibrate on your essays again, or inktrace calibrate --forget."
        )
    return calibrated(bundle)
