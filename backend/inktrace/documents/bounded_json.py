"""Parses JSON from outside, after measuring its shape: parsed, it can take thirty times its size."""

import json
import re
from typing import Any

from inktrace.documents.essay import ReadError
from inktrace.documents.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES

_TOKEN = re.compile(r'"[^"]*"?|(?P<opens>[\[{])|(?P<closes>[\]}])|(?P<comma>,)')
_TOKENS_A_VALUE = 4  # at most: its name, two brackets and a comma


def parse_json(text: str, *, strict: bool = True) -> Any:
    """Raises ReadError past a limit, and ValueError for what is not JSON."""
    depth = values = 0
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    for seen, token in enumerate(_TOKEN.finditer(unescaped)):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        values += token.lastgroup in ("opens", "comma")
        if depth > MAX_JSON_DEPTH:
            raise ReadError(
                "too_deep", f"The JSON is nested too deeply. The limit is {MAX_JSON_DEPTH} levels."
            )
        if values > MAX_JSON_VALUES:
            raise ReadError("too_large", f"The JSON is over the limit of {MAX_JSON_VALUES:,} values.")
        if seen > _TOKENS_A_VALUE * (values + 1):
            break  # it has stopped being JSON, and the parser says where
    return json.loads(text, strict=strict)
