"""The HTTP client: against `transformers serve`, and against a scripted server for the faults."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from inktrace.consistency import served
from inktrace.consistency.chat import Prompt
from inktrace.consistency.method import Method
from inktrace.consistency.models import SMALL
from inktrace.consistency.served import ServedChat
from inktrace.consistency.settings import Settings
from inktrace.errors import InktraceError
from inktrace.scorers.hub import HubModel, fetch_model
from opinions import GUESS, chat_server, says

START_SECONDS = 300
HALF_A_REPLY = b'data: {"choices": [{"delta": {"content": "They give"}, "finish_reason": null}]}\n\n'


def ask(url, on_share=lambda _: None, samples=1, request="Go on.", **settings):
    chat = ServedChat(Settings(**{"server": url, "model": "m", **settings}))
    return chat.reply([Prompt(request)], Method(samples=samples, temperature=0.1), on_share)[0]


def events(*parts):
    return (
        200,
        b"".join(b"data: %s\n\n" % json.dumps(part).encode() for part in parts) + b"data: [DONE]\n\n",
        {},
    )


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(served, "RETRY_SECONDS", (0, 0, 0))


def test_a_real_server_answers(monkeypatch):
    with_template = HubModel(
        SMALL.name, SMALL.revision, needs=("tokenizer_config.json", "generation_config.json")
    )
    folder = fetch_model(with_template, lambda _: None)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = [shutil.which("transformers", path=Path(sys.executable).parent), "serve"]
    command = [*program, "--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    monkeypatch.setattr(served, "REPLY_TOKENS", 12)
    with subprocess.Popen(command, env=os.environ | {"HF_HUB_OFFLINE": "1"}) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listening(port):
                assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.2)
            [reply] = ask(
                f"http://127.0.0.1:{port}", request="What is the capital of France?", model=str(folder)
            )
        finally:
            process.kill()
    assert "Paris" in reply


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_each_sample_is_a_seeded_request_with_the_key(chat):
    assert ask(chat.url, samples=2, api_key="secret") == [GUESS, GUESS]
    assert [(path, body["seed"]) for path, _, body in chat.requests] == [
        ("/v1/chat/completions", n) for n in (0, 1)
    ]
    assert chat.requests[0][1]["Authorization"] == "Bearer secret"


def test_a_stream_is_joined_without_its_thinking(chat):
    deltas = [
        {"role": "assistant", "content": None},
        {"reasoning": "Hm."},
        {"content": "One "},
        {"content": "two."},
    ]
    chat.answers = [
        events(*({"choices": [{"delta": delta}]} for delta in deltas), {"choices": [], "usage": {}})
    ]
    assert ask(chat.url) == ["One two."]


def test_a_stream_may_end_with_its_reason_alone(chat):
    chat.answers = [(200, HALF_A_REPLY + b'data: {"choices": [{"finish_reason": "stop"}]}\n\n', {})]
    assert ask(chat.url) == ["They give"]


def test_a_servers_small_talk_is_dropped(chat):
    chat.answers = [says(f"Sure, here you go!\n\n{GUESS}")]
    assert ask(chat.url) == [GUESS]


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_given_in_any_usual_form(chat, path):
    ask(chat.url.removesuffix("/v1") + path)
    assert chat.requests[0][0] == "/v1/chat/completions"


def test_https_to_a_plain_server_is_named(chat):
    with pytest.raises(InktraceError, match="Does it serve https"):
        ask(chat.url.replace("http", "https"))


def test_a_server_that_is_loading_or_busy_is_asked_again(chat):
    loading = 503, {"error": {"code": 503, "message": "Loading model", "type": "unavailable_error"}}, {}
    chat.answers = [loading, (429, b"", {"Retry-After": "0"}), says(GUESS)]
    assert ask(chat.url) == [GUESS]


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        ((404, {"error": {"message": 'model "m" not found'}}, {}), 'not found. Check "model"', 1),
        ((401, {"error": "Unauthorized"}, {}), 'Check "api_key"', 1),
        ((422, {"detail": "Unexpected keys"}, {}), "Unexpected keys", 1),
        ((500, {"error": {"message": "Context size has been exceeded."}}, {}), "context is too short", 1),
        (
            (400, {"object": "error", "message": "The maximum context length is 512"}, {}),
            "context is too short",
            1,
        ),
        (events({"error": "n_keep is greater than the context length"}), "context is too short", 1),
        (
            (400, {"error": {"message": "max_tokens is over max_model_len=512"}}, {}),
            "context is too short",
            1,
        ),
        ((200, {"error": "Unexpected endpoint or method. (POST /api)"}, {}), '"server" in the settings', 1),
        ((200, HALF_A_REPLY, {}), "broke off", 4),
        ((200, HALF_A_REPLY + b'data: {"choi', {}), "broke off", 4),
        ((200, b"<html>Hello</html>", {}), "not that of an OpenAI-compatible", 1),
        ((200, {"choices": [{"message": {"content": 5}}]}, {}), "not that of an OpenAI-compatible", 1),
        ((200, b"x" * 4_000_001, {}), "far too long", 1),
        ((502, b"<html>Bad gateway</html>", {}), "kept failing: status 502", 4),
        ((200, b"9\r\ndata:", {"Transfer-Encoding": "chunked"}), "broke off", 4),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_fault_is_named_and_only_a_passing_one_is_retried(chat, answer, message, requests):
    chat.answers = [answer]
    with pytest.raises(InktraceError, match=message):
        ask(chat.url)
    assert len(chat.requests) == requests


def test_neither_a_redirect_nor_a_proxy_takes_the_text_elsewhere(chat, monkeypatch):
    with chat_server() as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        chat.answers = [(307, b"", {"Location": f"{other.url}/chat/completions"})]
        with pytest.raises(InktraceError, match="redirect"):
            ask(chat.url)
        assert other.requests == []


def test_a_server_that_is_off_is_named():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(InktraceError, match="Is it running"):
            ask(f"http://127.0.0.1:{held.getsockname()[1]}")


def test_a_silent_server_times_out(chat):
    chat.answers = [None]
    with pytest.raises(InktraceError, match=r"no whole reply in 0\.3 seconds"):
        ask(chat.url, timeout=0.3)


def test_a_cancel_hangs_up_on_the_server(chat):
    def cancel(_):
        if chat.requests:
            raise KeyboardInterrupt

    chat.answers = [None]
    with pytest.raises(KeyboardInterrupt):
        ask(chat.url, cancel)
    assert chat.hung_up.wait(30)
