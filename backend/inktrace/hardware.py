"""Chooses the device and the precision. On a machine with no GPU it imports no torch."""

import os
import platform
import shutil
import sys
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from typing import Literal, get_args

import numpy as np
import psutil

from inktrace.errors import InktraceError

DeviceName = Literal["auto", "cpu", "cuda", "mps"]
# NumPy's names for the instructions with which int8 beats fp32. NumPy 2.4 calls AVX2 X86_V3.
FAST_INT8 = {"AVX2", "X86_V3", "ASIMD"}


@dataclass(frozen=True)
class Hardware:
    device: str
    int8: bool  # whether scorers that can be converted should be
    threads: int
    reason: str


def choose_hardware(requested: DeviceName = "auto") -> Hardware:
    if requested not in get_args(DeviceName):
        choices = ", ".join(get_args(DeviceName))
        raise InktraceError("bad_device", f"There is no device {requested!r}. Choose from: {choices}.")
    if requested == "cpu":
        return _cpu("The CPU was asked for.")
    device = _likely_gpu() if requested == "auto" else requested
    if device is None:
        return _cpu("No NVIDIA or Apple GPU was found.")
    if requested == "auto" and device == "cuda" and sys.platform == "win32" and "+cu" not in version("torch"):
        return _cpu("There is an NVIDIA card, but on Windows it needs PyTorch's own CUDA build.")
    if _torch_reaches(device):
        how = "found" if requested == "auto" else "asked for"
        return Hardware(device, False, _cores(), f"A {device.upper()} GPU was {how}.")
    problem = (
        f"PyTorch cannot reach a {device.upper()} GPU: check the driver, and that PyTorch is built for it."
    )
    if requested == "auto":
        return _cpu(problem)
    raise InktraceError("no_device", f"{problem} Or use --device cpu.")


def _likely_gpu() -> str | None:
    if shutil.which("nvidia-smi"):
        return "cuda"
    return "mps" if sys.platform == "darwin" and platform.machine() == "arm64" else None


def _torch_reaches(device: str) -> bool:
    import torch

    return torch.cuda.is_available() if device == "cuda" else torch.backends.mps.is_available()


def _cpu(why: str) -> Hardware:
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    if not FAST_INT8 & {*extensions.get("baseline", ()), *extensions.get("found", ())}:
        return Hardware(
            "cpu", False, _cores(), f"{why} This processor has no fast int8, so scorers run in fp32."
        )
    if find_spec("optimum") is None:
        return Hardware("cpu", False, _cores(), f"{why} Without the cpu extra, scorers run in fp32.")
    return Hardware("cpu", True, _cores(), f"{why} This processor has fast int8.")


def _cores() -> int:
    """Physical cores that this process may use: a second thread on a core does not speed arithmetic up."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)
