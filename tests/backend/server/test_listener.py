"""Under waitress, on a real loopback port."""

import json
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from inktrace import __version__
from inktrace.errors import InktraceError
from inktrace.reading import Progress
from inktrace.server.app import create_app
from inktrace.server.listener import listen
from inktrace.server.port import version_running_on
from prose import HUMAN

PATIENCE = 30  # seconds


@pytest.fixture
def server(service):
    server = listen(create_app(service), 0)
    threading.Thread(target=server.run, daemon=True).start()
    yield server
    server.trigger.pull_trigger(server.close)  # on its own thread, which is in select()


@pytest.mark.parametrize("accept", ["application/json", "application/x-ndjson"])
def test_a_closed_connection_cancels_the_work(server, checker, monkeypatch, accept):
    began, cancelled = threading.Event(), threading.Event()

    def endless(*_, on_progress, **__):
        began.set()
        try:
            for step in range(PATIENCE * 20):
                on_progress(Progress(step, 10_000, None))
                cancelled.wait(0.05)
        except InktraceError:
            cancelled.set()
            raise

    monkeypatch.setattr(checker, "judge", endless)
    connection = HTTPConnection(server.effective_host, server.effective_port, timeout=PATIENCE)
    connection.request(
        "POST", "/v1/check", '{"text": ""}', {"Content-Type": "application/json", "Accept": accept}
    )
    assert began.wait(PATIENCE)
    if "ndjson" in accept:
        with connection.getresponse() as response:  # progress arrives while the work goes on
            assert json.loads(response.readline())["progress"]["total"] == 10_000
    assert not cancelled.is_set()
    connection.close()
    assert cancelled.wait(PATIENCE)


def test_stopping_cancels_the_work(service, client):
    service.stopping.set()
    answer = client.post("/v1/check", json={"text": f"{HUMAN} This one is never scored."})
    assert answer.json["error"]["code"] == "cancelled"


def test_a_huge_body_is_refused_in_json_before_it_is_sent(server):
    with closing(
        HTTPConnection(server.effective_host, server.effective_port, timeout=PATIENCE)
    ) as connection:
        connection.request("POST", "/v1/read", headers={"Content-Length": str(10**10)})
        response = connection.getresponse()
        assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")


def test_a_port_tells_which_inktrace_has_it(server):
    assert version_running_on(int(server.effective_port)) == __version__


def test_it_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_says_what_to_do(service):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InktraceError, match=r"is taken.*--port"),
    ):
        listen(create_app(service), taken.getsockname()[1])
