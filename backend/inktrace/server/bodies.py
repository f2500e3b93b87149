"""What the routes accept."""

import json
from typing import TypeVar

from flask import request
from pydantic import Base64Bytes, BaseModel, StrictBool, StrictInt, ValidationError

from inktrace.bundles import Strictness
from inktrace.documents import ReadError
from inktrace.documents.bounded_json import parse_json
from inktrace.errors import InktraceError

Body = TypeVar("Body", bound=BaseModel)


class CheckBody(BaseModel):
    text: str
    strictness: Strictness = "standard"
    consistency: StrictBool = False
    passage: tuple[StrictInt, StrictInt] | None = None
    leave_out: list[tuple[StrictInt, StrictInt]] = []
    assignment: str = ""
    explain: StrictBool = False


class ReadBody(BaseModel):
    name: str
    data: Base64Bytes


def parse_body(shape: type[Body], max_bytes: int) -> Body:
    if (request.content_length or 0) > max_bytes:
        raise InktraceError(
            "too_large", f"The body has {request.content_length:,} bytes; the limit is {max_bytes:,}."
        )
    try:
        content = parse_json(_decoded(request.get_data(cache=False)))
    except ReadError as error:
        raise InktraceError(
            "bad_request" if error.code == "too_deep" else error.code, error.message
        ) from error
    except ValueError as error:
        raise InktraceError("bad_request", f"The body is not valid JSON in UTF-8: {error}.") from error
    if not isinstance(content, dict):
        raise InktraceError("bad_request", "The body must be a JSON object.")
    try:
        return shape.model_validate({name: value for name, value in content.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InktraceError("bad_request", f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def _decoded(body: bytes) -> str:
    return body.decode(json.detect_encoding(body), "surrogatepass")
