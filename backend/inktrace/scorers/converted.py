"""The cache of scorers that have been converted to int8."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from inktrace.errors import InktraceError
from inktrace.loading import Loading, OnLoading
from inktrace.scorers.onnx_engine import OnnxEngine
from inktrace.scorers.spec import ScorerSpec, Windowing

CONVERSION_VERSION = 1  # raise it whenever conversion/ writes a different graph


def cache_folder() -> Path:
    return Path(os.environ.get("INKTRACE_CACHE") or user_cache_path("inktrace", appauthor=False))


def converted_folder(spec: ScorerSpec, windowing: Windowing, smoothing: Path) -> Path:
    identity = repr((CONVERSION_VERSION, spec.name, spec.revision, spec.layers, windowing.size)).encode()
    digest = hashlib.sha256(identity + smoothing.read_bytes()).hexdigest()[:16]
    return cache_folder() / "scorers" / f"{Path(spec.name).name}-{digest}"


def open_converted(
    spec: ScorerSpec, windowing: Windowing, model: Path, smoothing: Path, threads: int, on_loading: OnLoading
) -> OnnxEngine:
    """Open the converted scorer, making it first if it is missing or damaged."""
    folder = converted_folder(spec, windowing, smoothing)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.exists():
            try:
                return OnnxEngine(folder, threads)
            except InktraceError:
                raise
            except Exception:  # ONNX Runtime's errors share no narrower class
                shutil.rmtree(folder)
        on_loading(Loading("converting", f"Preparing {spec.name} for this processor (first start only)"))
        # Made under another name, so that an interrupted conversion is never taken for a finished one.
        partial = Path(f"{folder}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        arguments = [model, smoothing, partial, windowing.size, *spec.layers]
        # In its own process, so that torch's memory goes back to the system afterwards.
        command = [sys.executable, "-P", "-m", "inktrace.scorers.conversion", *map(str, arguments)]
        run = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
        if run.returncode:
            shutil.rmtree(partial, ignore_errors=True)
            cause = (run.stderr.strip().splitlines() or ["it was stopped, perhaps for lack of memory"])[-1]
            raise InktraceError(
                "conversion_failed", f"Could not prepare {spec.name} in {folder.parent}: {cause}"
            )
        partial.rename(folder)
    return OnnxEngine(folder, threads)
