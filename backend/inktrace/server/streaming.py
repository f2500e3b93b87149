"""Answers with lines of progress and then the result, and stops the work when the client has gone."""

import json
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from inktrace.errors import InktraceError
from inktrace.reading import OnProgress, Progress
from inktrace.server.faults import as_fault

HEARTBEAT_SECONDS = 1.0  # the last progress is repeated this often, so that silence means trouble

Work = Callable[[OnProgress], dict[str, Any]]


def stop_if(gone: Callable[[], bool]) -> None:
    if gone():
        raise InktraceError("cancelled", "The connection was closed, or Inktrace was stopped.")


def stream(work: Work, gone: Callable[[], bool]) -> Iterator[str]:
    events: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    closed = threading.Event()

    def on_progress(progress: Progress) -> None:
        stop_if(lambda: closed.is_set() or gone())
        events.put({"progress": asdict(progress)})

    def run() -> None:
        try:
            events.put(work(on_progress))
        except Exception as error:
            events.put({"error": as_fault(error).to_json()})

    threading.Thread(target=run, daemon=True).start()
    try:
        event = events.get()
        while "progress" in event:
            yield json.dumps(event) + "\n"
            with suppress(queue.Empty):
                event = events.get(timeout=HEARTBEAT_SECONDS)
        yield json.dumps(event) + "\n"
    finally:
        closed.set()
