"""The cache of scorers that have been converted to int8."""

import errno
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from inktrace.errors import InktraceError, disk_full, is_disk_full
from inktrace.loading import Loading, OnLoading
from inktrace.scorers.integrity import checksum
from inktrace.scorers.onnx_engine import BODY_FILE, HEAD_FILE, OnnxEngine
from inktrace.scorers.spec import ScorerSpec, Windowing
from inktrace.stored import write_atomically

CONVERSION_VERSION = 1  # raise it whenever conversion/ writes a different graph
CHECKSUM_FILE = "checksum"
# A process of its own, so that torch's memory goes back to the system afterwards.
WORKER = (sys.executable, "-P", "-m", "inktrace.scorers.conversion")
QUIET_WAIT_SECONDS = 15  # longer than another Inktrace takes to open a finished conversion
LAST_BYTES = 10_000_000  # a disk with less than this left is full


def cache_folder() -> Path:
    return Path(os.environ.get("INKTRACE_CACHE") or user_cache_path("inktrace", appauthor=False))


def converted_folder(spec: ScorerSpec, windowing: Windowing, smoothing: Path) -> Path:
    identity = repr((CONVERSION_VERSION, spec.name, spec.revision, spec.layers, windowing.size)).encode()
    digest = hashlib.sha256(identity + smoothing.read_bytes()).hexdigest()[:16]
    return cache_folder() / "scorers" / f"{Path(spec.name).name}-{digest}"


def is_intact(folder: Path) -> bool:
    """A conversion with no checksum beside it is from an earlier release, and passes."""
    note = folder / CHECKSUM_FILE
    try:
        found = _checksum(folder)
        return not note.exists() or note.read_bytes() == found
    except OSError:
        return False


def open_converted(
    spec: ScorerSpec, windowing: Windowing, model: Path, smoothing: Path, threads: int, on_loading: OnLoading
) -> OnnxEngine:
    """Open the converted scorer, making it first if it is missing or damaged."""
    folder = converted_folder(spec, windowing, smoothing)
    try:
        with _alone(folder, on_loading):
            if is_intact(folder):
                try:
                    engine = OnnxEngine(folder, threads)
                except (InktraceError, MemoryError):
                    raise
                except Exception:  # ONNX Runtime's errors share no narrower class
                    pass
                else:
                    _add_checksum(folder)
                    return engine
            on_loading(Loading("converting", f"Preparing {spec.name} for this processor (first start only)"))
            _convert(spec, windowing, model, smoothing, folder)
    except (OSError, InktraceError) as error:
        if is_disk_full(error):
            raise disk_full(cache_folder(), "INKTRACE_CACHE") from error
        raise
    return OnnxEngine(folder, threads)


@contextmanager
def _alone(folder: Path, on_loading: OnLoading) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=QUIET_WAIT_SECONDS)
    except Timeout:
        on_loading(Loading("converting", "Waiting for another Inktrace, which is preparing the same model"))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _convert(spec: ScorerSpec, windowing: Windowing, model: Path, smoothing: Path, folder: Path) -> None:
    for leftover in (folder, *folder.parent.glob(f"{folder.name}.partial*")):
        shutil.rmtree(leftover, ignore_errors=True)
    # Made under a name of its own, so that an interrupted conversion is never taken for a finished one.
    partial = Path(f"{folder}.partial-{os.getpid()}")
    partial.mkdir()
    try:
        arguments = [os.getpid(), model, smoothing, partial, windowing.size, *spec.layers]
        run = subprocess.run(
            [*WORKER, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if run.returncode:
            cause = (run.stderr.strip().splitlines() or ["it was stopped, perhaps for lack of memory"])[-1]
            if shutil.disk_usage(partial).free < LAST_BYTES:  # torch's writer does not say why it failed
                raise OSError(errno.ENOSPC, cause)
            message = f"Could not prepare {spec.name} in {folder.parent}: {cause}"
            raise InktraceError("conversion_failed", message)
        (partial / CHECKSUM_FILE).write_bytes(_checksum(partial))
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _add_checksum(folder: Path) -> None:
    """To an earlier release's conversion, so that damage from now on is found."""
    if not (folder / CHECKSUM_FILE).exists():
        with suppress(InktraceError):  # a full disk need not stop a check
            write_atomically(folder / CHECKSUM_FILE, _checksum(folder))


def _checksum(folder: Path) -> bytes:
    return checksum([folder / BODY_FILE, folder / HEAD_FILE]).encode()
