"""Asks an OpenAI-compatible server for replies.

It uses http.client, which follows no redirect and reads no proxy from the environment, so the text goes only
to the address in the settings. Samples are separate requests, as Ollama and others ignore or refuse `n`.
"""

import socket
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from json import dumps
from ssl import SSLError
from urllib.parse import urlsplit

from inktrace.consistency.chat import OnShare, Prompt
from inktrace.consistency.chatter import without_chatter
from inktrace.consistency.method import Method
from inktrace.consistency.served_answer import BusyError, read_answer
from inktrace.consistency.settings import Settings, is_loopback
from inktrace.errors import InktraceError

REPLY_TOKENS = 1024  # for one sentence, and the thinking that some models do first
CONNECT_SECONDS = 10
POLL_SECONDS = 0.25
RETRY_SECONDS = (1, 3, 9)
LONGEST_RETRY_SECONDS = 30


class ServedChat:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._address = urlsplit(settings.server or "")

    def reply(self, prompts: Sequence[Prompt], method: Method, on_share: OnShare) -> list[list[str]]:
        replies: list[str] = []
        for prompt in prompts:
            for sample in range(method.samples):
                body = {
                    "model": self._settings.model,
                    "messages": [{"role": "user", "content": prompt.request}],
                    "temperature": method.temperature,
                    "seed": method.seed + sample,
                    "max_tokens": max(prompt.room or 0, REPLY_TOKENS),
                    "stream": True,  # so that the server notices a cancel, and stops
                }
                replies.append(
                    self._insist(dumps(body), lambda: on_share(len(replies) / len(prompts) / method.samples))
                )
        return [replies[first : first + method.samples] for first in range(0, len(replies), method.samples)]

    def _insist(self, body: str, poll: Callable[[], None]) -> str:
        for pause in RETRY_SECONDS:
            try:
                return self._ask(body, poll)
            except BusyError as busy:
                _wait(Future(), min(busy.retry_after or pause, LONGEST_RETRY_SECONDS), poll)
        return self._ask(body, poll)

    def _ask(self, body: str, poll: Callable[[], None]) -> str:
        """The exchange has a thread of its own, so that this one can take a cancel and keep the time."""
        answer: Future[str] = Future()
        sockets: list[socket.socket] = []

        def exchange() -> None:
            try:
                answer.set_result(self._exchange(body, sockets, answer.cancelled))
            except Exception as error:
                with suppress(InvalidStateError):  # nobody is waiting any more
                    answer.set_exception(error)

        poll()
        threading.Thread(target=exchange, daemon=True).start()
        try:
            if _wait(answer, self._settings.timeout, poll):
                return answer.result()
            raise InktraceError(
                "chat_timeout",
                f"The chat server gave no whole reply in {self._settings.timeout:g} seconds. "
                'If its model is slow, raise "timeout" in the settings.',
            )
        finally:
            answer.cancel()
            for opened in sockets:
                with suppress(OSError):
                    opened.shutdown(socket.SHUT_RDWR)

    def _exchange(self, body: str, sockets: list[socket.socket], given_up: Callable[[], bool]) -> str:
        kind = HTTPSConnection if self._address.scheme == "https" else HTTPConnection
        headers = {"Content-Type": "application/json"}
        if self._settings.api_key:
            headers["Authorization"] = f"Bearer {self._settings.api_key}"
        path = self._address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        try:
            with closing(kind(self._address.netloc, timeout=CONNECT_SECONDS)) as connection:
                connection.connect()
                sockets.append(connection.sock)
                if not (self._settings.allow_remote or is_loopback(connection.sock.getpeername()[0])):
                    raise InktraceError("remote_refused", "The chat server's name leads off this computer.")
                if given_up():
                    return ""
                connection.sock.settimeout(None)
                connection.request("POST", f"{path}/chat/completions", body.encode(), headers)
                with connection.getresponse() as response:
                    return without_chatter(read_answer(response))
        except (OSError, HTTPException) as error:
            if sockets:
                raise BusyError("it broke off the connection") from error
            advice = "Does it serve https?" if isinstance(error, SSLError) else "Is it running?"
            message = f"The chat server at {self._address.netloc} cannot be reached ({error}). {advice}"
            raise InktraceError("chat_unreachable", message) from error


def _wait(answer: Future[str], seconds: float, poll: Callable[[], None]) -> bool:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        if wait([answer], min(left, POLL_SECONDS)).done:
            return True
        poll()
    return False
