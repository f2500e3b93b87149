"""The routes. They only translate between HTTP and the checker."""

import threading
from typing import Any

from flask import Flask, Response, after_this_request, jsonify, request

from inktrace.consistency.masks import require_passage
from inktrace.documents import MAX_CHARACTERS, MAX_FILE_BYTES, limits, read_bytes
from inktrace.errors import InktraceError
from inktrace.reading import OnProgress
from inktrace.server.bodies import CheckBody, ReadBody, parse_body
from inktrace.server.faults import fault_response
from inktrace.server.guards import guard
from inktrace.server.service import Service
from inktrace.server.streaming import stop_if, stream
from inktrace.text import MIN_WORDS

NDJSON = "application/x-ndjson"
MAX_AT_ONCE = 8
MAX_CHECK_BYTES = 25 * MAX_CHARACTERS  # a text and an assignment, at twelve bytes an escaped emoji
MAX_READ_BYTES = MAX_FILE_BYTES * 3 // 2  # base64, with room to spare
LIMITS = {
    "max_characters": MAX_CHARACTERS,
    "min_words": MIN_WORDS,
    "max_file_bytes": MAX_FILE_BYTES,
    "max_archive_files": limits.MAX_ARCHIVE_FILES,
    "max_archive_bytes": limits.MAX_ARCHIVE_BYTES,
    "max_archive_depth": limits.MAX_ARCHIVE_DEPTH,
    "max_upload_documents": limits.MAX_UPLOAD_DOCUMENTS,
    "max_upload_characters": limits.MAX_UPLOAD_CHARACTERS,
    "max_json_depth": limits.MAX_JSON_DEPTH,
    "max_json_values": limits.MAX_JSON_VALUES,
    "max_xml_depth": limits.MAX_XML_DEPTH,
    "max_html_depth": limits.MAX_HTML_DEPTH,
    "max_parse_seconds": limits.MAX_PARSE_SECONDS,
    "max_parse_memory_bytes": limits.MAX_PARSE_MEMORY,
    "max_requests_at_once": MAX_AT_ONCE,
}


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_READ_BYTES
    app.register_error_handler(Exception, fault_response)
    guard(app)
    places = threading.BoundedSemaphore(MAX_AT_ONCE)

    def take_a_place() -> None:
        if not places.acquire(blocking=False):
            raise InktraceError(
                "busy", f"Inktrace is already working on {MAX_AT_ONCE} requests. Try again shortly."
            )

        @after_this_request
        def give_back(response: Response) -> Response:
            if response.is_streamed:
                response.call_on_close(places.release)
            else:
                places.release()
            return response

    @app.get("/v1/status")
    def status() -> Response:
        return jsonify(service.status() | {"limits": LIMITS})

    @app.post("/v1/check")
    def check() -> Response:
        take_a_place()
        body = parse_body(CheckBody, MAX_CHECK_BYTES)
        require_passage(body.passage, body.text, body.consistency)
        checker = service.checker()
        document = checker.prepare(body.text, leave_out=body.leave_out, assignment=body.assignment)
        hung_up = request.environ.get("waitress.client_disconnected", lambda: False)

        def gone() -> bool:
            return service.stopping.is_set() or hung_up()

        def work(on_progress: OnProgress) -> dict[str, Any]:
            [result] = checker.judge(
                [document], body.strictness, explain=body.explain, on_progress=on_progress
            )
            if body.consistency:
                result = service.second_opinion(checker).add_to(result, document, body.passage, on_progress)
            return result.to_json()

        if any(kind == NDJSON and quality for kind, quality in request.accept_mimetypes):
            return Response(stream(work, gone), mimetype=NDJSON)
        return jsonify(work(lambda _: stop_if(gone)))

    @app.post("/v1/read")
    def read() -> Response:
        take_a_place()
        body = parse_body(ReadBody, MAX_READ_BYTES)
        documents = [
            {"name": essay.name, "text": essay.text, "error": essay.error and essay.error.to_json()}
            for essay in read_bytes(body.name, body.data)
        ]
        return jsonify(documents=documents)

    return app
