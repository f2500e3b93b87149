"""The worker: reads a line `FORMAT SIZE` and that many bytes, answers with a line of JSON, and repeats."""

import faulthandler
import json
import sys
from importlib import import_module

from inktrace.documents.essay import ReadError, broken, too_deep
from inktrace.documents.formats import Format
from inktrace.documents.limits import MAX_HTML_DEPTH, MAX_PARSE_SECONDS, check_length
from inktrace.documents.parsers.outline import render

# Imported on demand, so that a Word file does not wait for the PDF library.
_MODULES = {Format.OFFICE: "office", Format.PDF: "pdf", Format.RTF: "rtf", Format.HTML: "webpage"}


def parse(kind: Format, data: bytes) -> str:
    try:
        text = render(import_module(f"{__package__}.{_MODULES[kind]}").read(data))
    except ReadError:
        raise
    except RecursionError:
        raise too_deep() from None
    except ImportError as error:
        raise ReadError("internal", f"The package {error.name} is missing. Install Inktrace again.") from None
    except Exception:
        # The libraries raise anything at all on a damaged file.
        raise broken(kind) from None
    if not text:
        raise ReadError("empty", f"This {kind} holds no text.")
    check_length(len(text))
    return text


def serve() -> None:
    sys.setrecursionlimit(3 * MAX_HTML_DEPTH)  # walking a tree takes two calls a level
    while request := sys.stdin.buffer.readline():
        name, size = request.decode().split()
        data = sys.stdin.buffer.read(int(size))
        # Ends a stuck worker whose parent was killed and can no longer do it.
        faulthandler.dump_traceback_later(2 * MAX_PARSE_SECONDS, exit=True)
        try:
            answer = json.dumps({"text": parse(Format[name], data)})
        except ReadError as error:
            answer = json.dumps({"error": error.to_json()})
        faulthandler.cancel_dump_traceback_later()
        print(answer, flush=True)


if __name__ == "__main__":
    serve()
