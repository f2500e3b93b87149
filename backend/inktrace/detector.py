"""Inktrace from Python."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from inktrace.bundles import Strictness
from inktrace.calibration import open_calibrated
from inktrace.checker import load_checker
from inktrace.consistency.masks import require_passage
from inktrace.consistency.opinion import SecondOpinion
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName, choose_hardware
from inktrace.result import Result
from inktrace.text import Span

_SPANS = TypeAdapter(list[Span])
_PASSAGE: TypeAdapter[Span | None] = TypeAdapter(Span | None)

Value = TypeVar("Value")


class Detector:
    """Loads the models once, downloading them on first use. Safe to share between threads.

    `bundle` is a bundle's folder, in place of the shipped one. A saved calibration applies.
    """

    def __init__(self, *, device: DeviceName = "auto", bundle: str | PathLike[str] | None = None) -> None:
        chosen = open_calibrated(None if bundle is None else Path(bundle), warnings.warn)
        self._checker = load_checker(chosen, choose_hardware(device))
        self._opinion = SecondOpinion(self._checker.hardware)

    def check(
        self,
        text: str,
        *,
        strictness: Strictness = "standard",
        leave_out: Sequence[tuple[int, int]] = (),
        assignment: str = "",
        explain: bool = False,
        consistency: bool = False,
        passage: tuple[int, int] | None = None,
    ) -> Result:
        """Judge one text. The options and the result's fields are those of `POST /v1/check`."""
        for name, value in (("text", text), ("assignment", assignment)):
            if not isinstance(value, str):
                raise InktraceError("bad_request", f"The {name} must be a str, not {type(value).__name__}.")
        leave_out = _valid("leave_out", leave_out, _SPANS, "a list of (start, end) pairs")
        passage = _valid("passage", passage, _PASSAGE, "a (start, end) pair")
        require_passage(passage, text, consistency)
        document = self._checker.prepare(text, leave_out=leave_out, assignment=assignment)
        [result] = self._checker.judge([document], strictness, explain=explain)
        return self._opinion.add_to(result, document, passage) if consistency else result


def _valid(name: str, given: object, shape: TypeAdapter[Value], wanted: str) -> Value:
    try:
        return shape.validate_python(given)
    except ValidationError:
        raise InktraceError("bad_request", f"{name} must be {wanted} of whole numbers.") from None
