"""`inktrace calibrate`: shows how essays known to be human fare, and can raise the thresholds to fit them."""

import math
from collections.abc import Sequence
from pathlib import Path

from inktrace.bundles import STRICTNESS, Bundle, Strictness
from inktrace.calibration import Calibration, calibrated, forget_calibrations, save_calibration, upper_bound
from inktrace.checker import Checker, load_checker, words_of
from inktrace.cli.terminal import complain, one_line, out, printable, progress_bar, showing_loading
from inktrace.documents import read_path
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, choose_hardware
from inktrace.reading import fingerprint

HEADROOM = 0.25  # in logits: a little over the highest essay, and over the engines' rounding
CONFIRMING_ESSAYS = 600  # with none flagged, this many bound the rate at 0.5%

Excesses = dict[Strictness, float]  # how far an essay's evidence is over each threshold


def calibrate_on(paths: Sequence[Path], bundle: Bundle, device: DeviceName, *, save: bool) -> bool:
    """Return whether every essay could be read. Counts are for the bundle's own thresholds."""
    with showing_loading() as show:
        checker = load_checker(bundle, choose_hardware(device), show)
    essays, all_read = _measure(paths, checker)
    if not essays:
        raise InktraceError(
            "no_essays", "None of these essays could be judged, so there is nothing to count."
        )

    total = len(essays)
    out.print(f"Essays judged, taken to be human: {total:,}")
    for level in STRICTNESS:
        count = sum(excesses[level] >= 0 for _, excesses in essays)
        bound = math.ceil(1000 * upper_bound(count, total)) / 10
        out.print(f"  {level:<9}  {count:,} flagged; for such writers the rate could be up to {bound}%")
    if total < CONFIRMING_ESSAYS:
        out.print(
            "So few essays can reveal a problem, but cannot show that there is none: "
            f"confirming a rate of 0.5% takes {CONFIRMING_ESSAYS} with no flag."
        )
    flagged = [name for name, excesses in essays if excesses["standard"] >= 0]
    for name in flagged:
        out.print(f"Flagged at standard strictness: {one_line(name)}")

    highest = max(excesses["standard"] for _, excesses in essays)
    if not flagged:
        out.print("The standard threshold flags none of them, so there is no stricter one to save.")
    elif save:
        raised_by = max(round(highest + HEADROOM, 3), _raised_before(bundle))
        calibration = Calibration(model=bundle.model, essays=total, raised_by=raised_by)
        out.print(
            f"Saved {printable(str(save_calibration(bundle, calibration)))}\n"
            "Every strictness is now stricter, and standard flags none of these essays. A further essay like "
            f"them has at most a 1 in {total + 1:,} chance of a flag. More AI writing will be missed.\n"
            "Restart the backend to use it. To undo it, run: inktrace calibrate --forget"
        )
    else:
        out.print("If you are sure of these essays, add --save to raise the thresholds above them.")
    return all_read


def forget(bundle: Bundle) -> None:
    removed = forget_calibrations(bundle)
    out.print("Forgotten. Restart the backend if it is running." if removed else "No calibration is saved.")


def _raised_before(bundle: Bundle) -> float:
    """Saving for a second class must not expose the first again. A damaged file is simply replaced."""
    try:
        return calibrated(bundle).raised_by
    except InktraceError as error:
        if error.code != "bad_calibration":
            raise
        return 0.0


def _measure(paths: Sequence[Path], checker: Checker) -> tuple[list[tuple[str, Excesses]], bool]:
    essays = [essay for path in paths for essay in read_path(path)]
    measured, seen, all_read = [], set(), True
    with progress_bar() as bar:
        for essay in bar.track(essays, description="Checking"):
            if essay.error:
                all_read = False
                complain(f"{essay.name}: {essay.error.message}")
                continue
            document = checker.prepare(essay.text or "")
            words = fingerprint(words_of(document))
            if document.abstained or words in seen:
                why = (document.abstained or "a copy of another").replace("_", " ")
                complain(f"{essay.name}: not counted ({why}).")
                continue
            seen.add(words)
            measured.append((essay.name, checker.excesses(document)))
    return measured, all_read
