"""Keeps web pages out. Any page can send requests to loopback, so each is checked before it is routed."""

import re

from flask import Flask, request
from flask_cors import CORS

from inktrace.errors import InktraceError

LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[a-z0-9-]+\Z")


def guard(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    CORS(app, origins=[EXTENSION_ORIGIN], expose_headers=["Retry-After"], always_send=False)


def _refuse_strangers() -> None:
    # A page whose name has been pointed at 127.0.0.1 is same-origin to the browser, and shows only here.
    if not LOOPBACK_HOST.fullmatch(request.headers.get("Host", "")):
        raise InktraceError("forbidden", "Inktrace answers only at 127.0.0.1 or localhost.")
    origin = request.headers.get("Origin")
    if origin is not None and not EXTENSION_ORIGIN.match(origin):
        raise InktraceError(
            "forbidden", "Inktrace answers browser extensions and local programs, not web pages."
        )
    # Pages can post forms and plain text without asking first, but not JSON.
    if request.method == "POST" and request.mimetype != "application/json":
        raise InktraceError("unsupported_media_type", "Send the body as Content-Type: application/json.")
