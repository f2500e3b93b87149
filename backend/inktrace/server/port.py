"""The backend's port: taking it, and finding out who has it."""

import errno
import json
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from inktrace.errors import InktraceError

HOST = "127.0.0.1"
NAME = "inktrace"  # in the Server header
ANSWER_SECONDS = 3
MAX_STATUS_BYTES = 100_000


def bind(port: int, suspect: str = "perhaps by another Inktrace") -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = f"is taken, {suspect}" if error.errno == errno.EADDRINUSE else f"cannot be used ({error})"
        message = f"Port {port} {cause}. Choose another with --port, and set it in the extension's settings."
        raise InktraceError("port_taken", message) from error


def version_running_on(port: int) -> str | None:
    """That of the Inktrace which has the port, or None if it is free. Anything else there is an error."""
    try:
        bind(port, "and not by Inktrace").close()
    except InktraceError:
        with (
            suppress(OSError, HTTPException, ValueError, LookupError),
            closing(HTTPConnection(HOST, port, timeout=ANSWER_SECONDS)) as connection,
        ):
            connection.request("GET", "/v1/status")
            answer = connection.getresponse()
            if answer.getheader("Server") == NAME:
                return str(json.loads(answer.read(MAX_STATUS_BYTES))["version"])
        raise
    return None
