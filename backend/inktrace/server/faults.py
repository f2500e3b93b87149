"""Turns whatever went wrong into an error that can be sent."""

import logging
import traceback

from flask import Response, jsonify
from werkzeug.exceptions import HTTPException

from inktrace.errors import InktraceError

STATUSES = {
    "bad_request": 400,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "unsupported_media_type": 415,
    "busy": 429,
    "cancelled": 499,
    "not_ready": 503,
    "load_failed": 503,
    "out_of_memory": 503,
}
WORTH_RETRYING = ("busy", "not_ready")
RETRY_SECONDS = 2


def as_fault(error: Exception) -> InktraceError:
    if isinstance(error, InktraceError):
        return error
    if isinstance(error, HTTPException):
        code = next((code for code, status in STATUSES.items() if status == error.code), "bad_request")
        return InktraceError(code, error.description or error.name)
    # The place and the kind only: an exception's message can quote the user's text.
    kind, frames = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("inktrace").error("Unexpected %s\n%s", kind, frames)
    return InktraceError("internal", f"Inktrace hit an unexpected {kind}. Its terminal shows where.")


def fault_response(error: Exception) -> Response:
    fault = as_fault(error)
    response = jsonify(error=fault.to_json())
    response.status_code = STATUSES.get(fault.code, 500)
    if fault.code in WORTH_RETRYING:
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response
