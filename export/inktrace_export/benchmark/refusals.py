"""What it costs a real backend to refuse input past each of its limits."""

import base64
import io
import json
import time
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from inktrace.documents import limits
from inktrace.documents.limits import MEGABYTE
from inktrace_export.benchmark.server import POLL_SECONDS, RunningServer, running_server
from inktrace_export.report import table

Request = tuple[str, bytes]  # a route and a body


def run_refusals() -> str:
    with running_server() as server:
        rows = [(name, *_cost(server, *request)) for name, request in _cases()]
    return table(["input", "error", "time", "extra memory"], rows)


def _cost(server: RunningServer, route: str, body: bytes) -> tuple[str, str, str]:
    def ask() -> str:
        with server.sending(route, body) as connection:
            answer = json.load(connection.getresponse())
        error = answer.get("documents", [answer])[0].get("error")
        return f"`{error['code']}`" if error else "NOT REFUSED"

    before = peak = server.memory()
    started = time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(ask)
        while not wait([asking], POLL_SECONDS).done:
            peak = max(peak, server.memory())
    return asking.result(), f"{time.perf_counter() - started:.1f} s", f"{(peak - before) // MEGABYTE} MB"


def _cases() -> Iterator[tuple[str, Request]]:
    longest, largest = b"a" * limits.MAX_CHARACTERS, b"a" * limits.MAX_FILE_BYTES
    yield "One character too many", ("/v1/check", b'{"text": "a%s"}' % longest)
    yield "JSON nested a million deep", ("/v1/check", b"[" * 1_000_000)
    yield "JSON of 8 million values", ("/v1/check", b"[%s0]" % (b"[]," * 8_000_000))
    yield "A zip of 1,001 files", _upload("a.zip", _zip((f"{n}.txt", b"") for n in range(1001)))
    yield "A zip that unpacks to 550 MB", _upload("a.zip", _zip((f"{n}.txt", largest) for n in range(11)))
    yield "A zip of 100 million characters", _upload("a.zip", _zip((f"{n}.txt", longest) for n in range(100)))
    yield "HTML nested 100,000 deep", _upload("a.html", b"<div>" * 100_000)
    yield "XML nested 100,000 deep", _word_file(b"<p>" * 100_000 + b"</p>" * 100_000)
    yield "A Word file of 12 million paragraphs", _word_file(b"<p/>" * 12_000_000)
    yield "A file one byte too large", _upload("a.txt", largest + b"a")


def _upload(name: str, data: bytes) -> Request:
    return "/v1/read", json.dumps({"name": name, "data": base64.b64encode(data).decode()}).encode()


def _word_file(body: bytes) -> Request:
    return _upload("a.docx", _zip([("word/document.xml", b"<document><body>%s</body></document>" % body)]))


def _zip(members: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return buffer.getvalue()
