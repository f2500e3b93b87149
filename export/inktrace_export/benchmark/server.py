"""A real `inktrace serve` process, seen from outside."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

import psutil

from inktrace.errors import InktraceError

POLL_SECONDS = 0.02
PATIENCE_SECONDS = 900


@dataclass(frozen=True)
class RunningServer:
    port: int
    process: psutil.Process

    @contextmanager
    def sending(
        self, route: str, body: bytes | None, headers: Mapping[str, str] = {}
    ) -> Iterator[HTTPConnection]:
        """Leaving it hangs up."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(
                "POST" if body else "GET", route, body, {"Content-Type": "application/json", **headers}
            )
            yield connection

    def ask(self, route: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        with self.sending(route, json.dumps(body).encode() if body else None) as connection:
            answer: dict[str, Any] = json.load(connection.getresponse())
        if answer.get("error"):
            raise InktraceError(**answer["error"])
        return answer

    def memory(self) -> int:
        """In bytes, with that of any parser it has started."""
        total = 0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def peak_memory(self) -> int:
        """In bytes. macOS keeps no peak, so there it is the present size."""
        if sys.platform == "linux":
            with open(f"/proc/{self.process.pid}/status") as status:  # noqa: PTH123
                return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
        memory = self.process.memory_info()
        return int(getattr(memory, "peak_wset", memory.rss))


@contextmanager
def running_server(*options: str) -> Iterator[RunningServer]:
    """Yield once it is ready."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "inktrace", "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            server = RunningServer(port, psutil.Process(process.pid))
            while not _ready(server):
                if process.poll() is not None:
                    raise InktraceError("server_stopped", "The server stopped before it was ready.")
                time.sleep(POLL_SECONDS)
            yield server
        finally:
            process.terminate()


def _ready(server: RunningServer) -> bool:
    with suppress(ConnectionError):
        return bool(server.ask("/v1/status")["ready"])
    return False
