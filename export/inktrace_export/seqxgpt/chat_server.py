"""Lets a chat model behind an OpenAI-compatible server continue openings."""

import json
from collections.abc import Sequence
from http.client import HTTPException
from urllib.request import ProxyHandler, Request, build_opener

from inktrace.errors import InktraceError
from inktrace_export.seqxgpt.plan import Generator, Opening, Sampling, chat_request

TIMEOUT_SECONDS = 600  # a large model on a CPU may have to load first


class ChatServer:
    def __init__(self, generator: Generator, sampling: Sampling) -> None:
        self._url = f"{str(generator.server).rstrip('/')}/chat/completions"
        self._settings = {
            "model": generator.name,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "max_tokens": sampling.most_tokens,
        }
        self._opener = build_opener(ProxyHandler({}))  # the texts go to the server named, and nowhere else

    def __call__(self, openings: Sequence[Opening]) -> list[str]:
        return [self._ask(opening) for opening in openings]

    def _ask(self, opening: Opening) -> str:
        body = {**self._settings, "messages": chat_request(opening), "seed": opening.seed}
        request = Request(self._url, json.dumps(body).encode(), {"Content-Type": "application/json"})
        try:
            with self._opener.open(request, timeout=TIMEOUT_SECONDS) as answer:
                return str(json.load(answer)["choices"][0]["message"]["content"] or "")
        except (OSError, HTTPException) as error:
            cause = str(error)
        except (ValueError, LookupError, TypeError):
            cause = "its answer is not a chat completion"
        message = f"{self._url} failed: {cause}. Run the same command again to go on from here."
        raise InktraceError("server_failed", message)
