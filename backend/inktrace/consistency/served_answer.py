"""Reads a chat server's answer: a stream of events, one JSON object, or an error in any server's shape."""

import json
import re
from http import HTTPStatus
from http.client import HTTPResponse
from typing import Any

from inktrace.errors import InktraceError

MAX_BYTES = 4_000_000  # a streamed token takes about 250
LONGEST_CAUSE = 300
PASSING = {408, 429, 500, 502, 503, 504}  # 503 is llama.cpp loading its model, or Ollama's full queue
_CONTEXT = re.compile(r"context[ _](?:size|length|window)|max_model_len", re.IGNORECASE)
_FINISHED = re.compile(rb'"finish_reason":\s*"\w')
_WRONG_PATH = "Unexpected endpoint"  # LM Studio's 404, which it sends as a 200
_ADVICE = {
    401: ' Check "api_key" in the settings.',
    403: ' Check "api_key" in the settings.',
    404: ' Check "model" and "server" in the settings.',
}


class BusyError(InktraceError):
    """A fault that may pass."""

    def __init__(self, cause: str, retry_after: int | None = None) -> None:
        super().__init__("chat_failed", f"The chat server kept failing: {cause}.")
        self.retry_after = retry_after


def read_answer(response: HTTPResponse) -> str:
    if HTTPStatus.MULTIPLE_CHOICES <= response.status < HTTPStatus.BAD_REQUEST:
        message = "The chat server answered with a redirect, which is never followed. Set its final address."
        raise InktraceError("chat_redirect", message)
    body = response.read(MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise InktraceError("chat_failed", "The chat server's answer was far too long.")
    lines = body.splitlines()
    # Older llama.cpp names a failed stream's last event "error".
    events = [line.partition(b":")[2].strip() for line in lines if line.startswith((b"data:", b"error:"))]
    parts = [_parsed(event) for event in events or [body] if event != b"[DONE]"]
    # LM Studio and llama.cpp can report a fault under status 200.
    cause = next(filter(None, map(_cause, parts)), None)
    if cause or response.status != HTTPStatus.OK:
        raise _fault(response, cause or f"status {response.status}")
    # Over a connection that ends by closing, a server that died looks like one that finished.
    if events and b"[DONE]" not in events and not _FINISHED.search(body):
        raise BusyError("it broke off its reply")
    try:
        choices = [choice for part in parts for choice in part["choices"][:1]]
        # Thinking comes in fields of its own, which are passed over.
        said = [(choice.get("delta") or choice.get("message") or {}).get("content") for choice in choices]
        return "".join(filter(None, said)).encode(errors="replace").decode()
    except (TypeError, KeyError, AttributeError) as error:
        message = 'The answer is not that of an OpenAI-compatible server. Check "server" in the settings.'
        raise InktraceError("chat_failed", message) from error


def _parsed(event: bytes) -> Any:
    try:
        return json.loads(event)
    except (ValueError, RecursionError):
        return None


def _cause(part: Any) -> str | None:
    """From {"error": {"message"}}, {"error": text}, older vLLM's {"message"} or FastAPI's {"detail"}."""
    while isinstance(part, dict):
        part = part.get("error") or part.get("message") or part.get("detail")
    return (
        " ".join(str(part).encode(errors="replace").decode().split())[:LONGEST_CAUSE].rstrip(".")
        if part
        else None
    )


def _fault(response: HTTPResponse, cause: str) -> InktraceError:
    if _CONTEXT.search(cause):
        message = f"The chat model's context is too short: give it 4,096 tokens. The server said: {cause}."
        return InktraceError("chat_context", message)
    if response.status in PASSING:
        asked = response.getheader("Retry-After", "")
        return BusyError(cause, int(asked) if asked.isdecimal() else None)
    advice = _ADVICE.get(HTTPStatus.NOT_FOUND if cause.startswith(_WRONG_PATH) else response.status, "")
    return InktraceError("chat_failed", f"The chat server refused: {cause}.{advice}")
