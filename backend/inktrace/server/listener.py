"""Puts the routes on a loopback port, under waitress."""

import json
import logging
from typing import Any

from flask import Flask
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from inktrace.errors import InktraceError
from inktrace.server.app import MAX_AT_ONCE, MAX_READ_BYTES
from inktrace.server.faults import STATUSES
from inktrace.server.port import NAME, bind

SPARE_THREADS = 4  # so that status and refusals are answered while every place is taken
# Waitress reads a whole body before the routes see it. Past this it refuses unread, which a client that is
# still sending may not hear.
MAX_BUFFERED_BYTES = 2 * MAX_READ_BYTES
NEVER = 1 << 62


class _JsonRefusal(ErrorTask):  # type: ignore[misc]
    """What waitress refuses by itself, in the routes' own form."""

    def execute(self) -> None:
        refusal = self.request.error
        fault = (
            InktraceError("too_large", f"The body is over the limit of {MAX_READ_BYTES:,} bytes.")
            if refusal.code == STATUSES["too_large"]
            else InktraceError("bad_request" if refusal.code != 500 else "internal", f"{refusal.reason}.")
        )
        body = json.dumps({"error": fault.to_json()}).encode()
        self.status = f"{refusal.code} {refusal.reason}"
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _JsonRefusal


def listen(app: Flask, port: int) -> Any:
    """Bind the port. The result's `run()` serves until its `close()`."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short wait for a thread is no news
    server = create_server(
        app,
        sockets=[bind(port)],  # waitress's own binding would let a second Inktrace share the port on Windows
        threads=MAX_AT_ONCE + SPARE_THREADS,
        channel_request_lookahead=1,  # keeps reading the socket, which is how a hang-up is noticed
        max_request_body_size=MAX_BUFFERED_BYTES,
        # Past these sizes waitress would put users' text in temporary files.
        inbuf_overflow=NEVER,
        outbuf_overflow=NEVER,
        ident=NAME,
    )
    server.channel_class = _Channel
    return server
