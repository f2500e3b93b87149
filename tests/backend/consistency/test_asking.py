"""Asking for a second opinion over HTTP, on the command line and from Python."""

import json
import subprocess
import sys
import weakref

import pytest
from typer.testing import CliRunner

from backend.server.described import client_of, hold_to_description
from inktrace import Detector, detector
from inktrace.checker import Checker
from inktrace.cli import app, checking
from inktrace.consistency import opinion
from inktrace.server.app import create_app
from inktrace.server.service import Service
from opinions import GUESS, configure, says
from prose import AI

NDJSON = {"Accept": "application/x-ndjson"}
LAST = (AI.index("Ultimately"), len(AI))


@pytest.fixture(autouse=True)
def scripted(chat, small_bart):
    configure(server=chat.url, model="m")


@pytest.fixture
def service(bundle, checker):
    service = Service(bundle)
    service.load(lambda _: Checker(bundle, checker.hardware, checker._reader._scorers, checker.engines))
    return service


@pytest.fixture
def client(service):
    return client_of(create_app(service))


def test_a_passages_opinion_streams_its_stages_and_then_the_result(client):
    response = client.post(
        "/v1/check", json={"text": AI, "consistency": True, "passage": LAST}, headers=NDJSON
    )
    hold_to_description(response)
    *progress, result = map(json.loads, response.text.splitlines())
    assert "guessing" in [line["progress"].get("stage") for line in progress]
    [mask] = result["consistency"]["masks"]
    assert (mask["start"], mask["end"], mask["completion"]) == (*LAST, GUESS)


def test_a_request_cannot_name_the_server_or_the_model(client, chat):
    asked = {"text": AI, "consistency": True, "server": f"{chat.url}/other", "model": "other"}
    assert client.post("/v1/check", json=asked).json["consistency"]["model"] == "m"
    assert {(path, body["model"]) for path, _, body in chat.requests} == {("/v1/chat/completions", "m")}


def test_closing_the_stream_hangs_up_on_the_chat_server(client, chat):
    chat.answers = [None]
    response = client.post("/v1/check", json={"text": AI, "consistency": True}, headers=NDJSON)
    next(line for line in response.response if chat.requests)
    response.close()
    assert chat.hung_up.wait(30)


def test_bad_settings_show_in_the_status_and_stop_no_check(client):
    assert client.get("/v1/status").json["consistency"]["model"] == "m"
    configure(model="nonsense")
    assert client.get("/v1/status").json["consistency"]["error"]["code"] == "bad_settings"
    result = client.post("/v1/check", json={"text": AI, "consistency": True}).json
    assert (result["verdict"], result["notices"][-1]["code"]) == ("ai", "consistency_failed")


def test_an_idle_backend_lets_go_of_the_models_and_still_makes_its_offer(service):
    bart = weakref.ref(service.second_opinion(service.checker()).similarities(lambda _: None)[1])
    assert bart() is not None
    service.rest_if_idle(0)
    assert bart() is None
    assert service.status()["consistency"]["model"] == "m"


def test_the_command_announces_its_download_and_prints_the_guess_as_text(checker, chat, monkeypatch):
    monkeypatch.setattr(checking, "load_checker", lambda *_: checker)
    monkeypatch.setattr(opinion, "local_model", lambda _: None)
    monkeypatch.setattr(opinion, "BART", opinion.HubModel(opinion.BART.name, "toy", 1_626_600_000))
    chat.answers = [says("Pupils \x1b[2J like to study at home.")]
    run = CliRunner().invoke(app, ["check", "-", "--consistency"], input=AI)
    assert "first downloads 1.7 GB" in run.stderr
    assert "Guess:  Pupils \ufffd[2J like to study at home." in run.stdout
    assert "No probability: this chat model has not been measured." in run.stdout


def test_python_gets_one_only_when_it_asks(checker, chat, monkeypatch):
    monkeypatch.setattr(detector, "load_checker", lambda *_: checker)
    assert (Detector().check(AI).consistency, chat.requests) == (None, [])
    assert Detector().check(AI, consistency=True, passage=LAST).consistency.masks[0].start == LAST[0]


def test_making_the_offer_imports_no_torch():
    program = (
        "import sys; from inktrace.server.service import _offer, Hardware; "
        "print(_offer(Hardware('cpu', True, 2, ''))['model'], 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["m", "False"]
