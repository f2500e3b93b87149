"""`inktrace check`: reads essays and prints their results, in the order given."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from inktrace.bundles import Strictness
from inktrace.calibration import open_calibrated
from inktrace.checker import Checker, load_checker
from inktrace.cli.marked_text import marked_text
from inktrace.cli.second_opinion import announced_opinion, with_opinion
from inktrace.cli.terminal import complain, one_line, out, progress_bar, showing_loading
from inktrace.consistency.opinion import SecondOpinion
from inktrace.documents import MAX_FILE_BYTES, Essay, read_bytes, read_path
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, choose_hardware
from inktrace.result import Result


def check_files(
    files: Sequence[Path],
    as_json: bool,
    strictness: Strictness,
    device: DeviceName,
    bundle: Path | None,
    *,
    consistency: bool = False,
) -> bool:
    """Return whether every essay could be checked. One that cannot does not stop the rest."""
    with showing_loading() as show:
        checker = load_checker(open_calibrated(bundle, complain), choose_hardware(device), show)
    opinion = announced_opinion(checker.hardware) if consistency else None
    essays, all_read = _essays(files), True
    while batch := list(islice(essays, checker.engines[0].batch_size)):
        for essay, outcome in zip(batch, _check(batch, checker, strictness, opinion), strict=True):
            if isinstance(outcome, InktraceError):
                all_read = False
                complain(f"{essay.name}: {outcome.message}")
            if as_json:
                fields = outcome.to_json() if isinstance(outcome, Result) else {"error": outcome.to_json()}
                known_as = essay.name if essay.id is None else essay.id
                line = json.dumps({"id": known_as, **fields, "text": essay.text})
                print(f"{line}\n", end="", flush=True)  # in one write, which Ctrl-C cannot split
            elif isinstance(outcome, Result):
                colour = out.color_system is not None and not out.no_color
                out.print(marked_text(one_line(essay.name), essay.text or "", outcome, colour=colour))
    return all_read


def _essays(files: Sequence[Path]) -> Iterator[Essay]:
    for file in files:
        if str(file) == "-":
            yield from read_bytes("-", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        else:
            yield from read_path(file)


def _check(
    essays: Sequence[Essay], checker: Checker, strictness: Strictness, opinion: SecondOpinion | None
) -> list[Result | InktraceError]:
    errors: list[InktraceError | None] = []
    documents = []
    for essay in essays:
        try:
            if essay.error:
                raise essay.error
            documents.append(checker.prepare(essay.text or ""))
            errors.append(None)
        except InktraceError as error:
            errors.append(error)
    with progress_bar() as bar:
        task = bar.add_task("Checking", total=None)
        judged = checker.judge(
            documents,
            strictness,
            on_progress=lambda now: bar.update(task, completed=now.done, total=now.total),
        )
    if opinion:
        judged = [with_opinion(opinion, *pair) for pair in zip(judged, documents, strict=True)]
    results = iter(judged)
    return [error or next(results) for error in errors]
