"""Puts the routes on a loopback port, under waitress."""

import errno
import socket
from typing import Any

from flask import Flask
from waitress import create_server

from inktrace.errors import InktraceError
from inktrace.server.app import MAX_AT_ONCE, MAX_READ_BYTES

HOST = "127.0.0.1"
SPARE_THREADS = 4  # so that status and refusals are answered while every place is taken
# Waitress reads a whole body before the routes see it. Up to here they can still refuse it in JSON.
MAX_BUFFERED_BYTES = 2 * MAX_READ_BYTES
NEVER = 1 << 62


def listen(app: Flask, port: int) -> Any:
    """Bind the port. The result's `run()` serves until its `close()`."""
    try:
        return create_server(
            app,
            # Waitress's own binding would let a second Inktrace share the port on Windows.
            sockets=[socket.create_server((HOST, port))],
            threads=MAX_AT_ONCE + SPARE_THREADS,
            channel_request_lookahead=1,  # keeps reading the socket, which is how a hang-up is noticed
            max_request_body_size=MAX_BUFFERED_BYTES,
            # Past these sizes waitress would put users' text in temporary files.
            inbuf_overflow=NEVER,
            outbuf_overflow=NEVER,
            ident="inktrace",
        )
    except OSError as error:
        cause = (
            "is taken, perhaps by another Inktrace"
            if error.errno == errno.EADDRINUSE
            else f"cannot be used ({error})"
        )
        message = f"Port {port} {cause}. Choose another with --port, and set it in the extension's settings."
        raise InktraceError("port_taken", message) from error
