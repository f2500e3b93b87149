"""Parse in another process, which can be stopped when a file makes it hang or swell."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil

from inktrace.documents import limits
from inktrace.documents.essay import ReadError, broken
from inktrace.documents.formats import Format

# -P keeps the working folder, which may be full of students' files, off the import path.
WORKER = (sys.executable, "-P", "-m", "inktrace.documents.parsers")
_WATCH_SECONDS = 0.05


class IsolatedParser:
    """One worker serves a run of files: it starts with the first, and again after it is stopped."""

    def __init__(self, command: Sequence[str] = WORKER) -> None:
        self._command = command
        self._worker: subprocess.Popen[bytes] | None = None
        self.stopped = 0

    def parse(self, kind: Format, data: bytes) -> str:
        if self._worker is None:
            # Parsers complain on standard error, and quote the text when they do.
            self._worker = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        deadline = time.monotonic() + limits.MAX_PARSE_SECONDS
        with ThreadPoolExecutor(max_workers=1) as thread:
            exchange = thread.submit(_exchange, self._worker, kind, data)
            try:
                while not wait([exchange], _WATCH_SECONDS).done:
                    self._check_cost(deadline)
            except BaseException:
                # Also on Ctrl-C: leaving the pool waits for its thread, which waits for the worker.
                self.stopped += 1
                self.close()
                raise
        if not (line := exchange.result()).endswith(b"\n"):
            self.close()
            raise broken(kind)
        answer = json.loads(line)
        if "error" in answer:
            raise ReadError(**answer["error"])
        return str(answer["text"])

    def close(self) -> None:
        if self._worker is None:
            return
        for process in self._processes():
            with suppress(psutil.Error):
                process.kill()
        # Leaving a Popen closes its pipes and collects the process.
        with suppress(OSError), self._worker:
            self._worker = None

    def _processes(self) -> list[psutil.Process]:
        """On Windows a virtual environment's python is a launcher, and the worker is its child."""
        if self._worker is not None and self._worker.poll() is None:
            with suppress(psutil.Error):
                worker = psutil.Process(self._worker.pid)
                return [worker, *(worker.children() if sys.platform == "win32" else ())]
        return []

    def _check_cost(self, deadline: float) -> None:
        advice = "Save the essay again, or as plain text."
        if time.monotonic() > deadline:
            raise ReadError("timeout", f"Reading this took over {limits.MAX_PARSE_SECONDS} seconds. {advice}")
        with suppress(psutil.Error):
            if sum(process.memory_info().rss for process in self._processes()) > limits.MAX_PARSE_MEMORY:
                raise ReadError("too_large", f"Reading this takes too much memory. {advice}")


def _exchange(worker: subprocess.Popen[bytes], kind: Format, data: bytes) -> bytes:
    """The worker's one-line answer, or nothing if it died."""
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(f"{kind.name} {len(data)}\n".encode())
        worker.stdin.write(data)
        worker.stdin.flush()
        return worker.stdout.readline()
    except (OSError, ValueError):
        return b""
