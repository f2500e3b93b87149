import base64
import json

import pytest

from backend.server.described import client_of
from inktrace.errors import InktraceError
from inktrace.loading import Loading
from inktrace.server.app import MAX_AT_ONCE, create_app
from inktrace.server.service import Service
from prose import AI, HUMAN

STREAM = {"Accept": "application/x-ndjson"}


def test_a_result_has_a_verdict_and_a_span_for_each_sentence(client):
    result = client.post("/v1/check", json={"text": f"Introduction\n\n{AI}"}).json
    assert (result["verdict"], result["ai_share"], result["judged_words"]) == ("ai", 1, len(AI.split()))
    assert result["sentences"][0] == {
        "start": 0,
        "end": 12,
        "label": "skipped",
        "ai_probability": None,
        "reason": "heading",
    }


def test_a_stream_has_progress_and_then_the_same_result(client):
    body = {"text": f"{HUMAN} Nobody has checked this one before."}
    *progress, result = map(json.loads, client.post("/v1/check", json=body, headers=STREAM).text.splitlines())
    assert progress[0]["progress"]["done"] == 0
    assert progress[-1]["progress"]["done"] == result["judged_words"]
    assert result == client.post("/v1/check", json=body).json


def test_another_strictness_costs_no_second_scoring(client, checker, monkeypatch):
    client.post("/v1/check", json={"text": AI})
    monkeypatch.setattr(checker.engines[0], "score", None)
    result = client.post("/v1/check", json={"text": AI, "strictness": "sensitive", "explain": True}).json
    assert (result["strictness"], len(result["words"])) == ("sensitive", len(AI.split()))


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("", 400, "not valid JSON"),
        (b'{"text": "\xff"}', 400, "not valid JSON"),
        ("[]", 400, "JSON object"),
        ("[" * 100_000, 400, "nested too deeply"),
        ('{"text": "", "more": ' + "[" * 200 + "]" * 200 + "}", 400, "limit is 200 levels"),
        ('{"text": "", "more": [' + "[]," * 250_000 + "0]}", 413, "500,000 values"),
        ("{}", 400, "text: Field required"),
        ('{"text": 7}', 400, "text: Input should be a valid string"),
        ('{"text": "", "strictness": "harsh"}', 400, "'careful', 'standard' or 'sensitive'"),
        ('{"text": "abc", "leave_out": [[2, 9]]}', 400, "leave_out"),
        ('{"text": "One.", "passage": [0, 4]}', 400, "set consistency too"),
        ('{"text": "One.", "consistency": true, "passage": [0, 5]}', 400, "not a span"),
        (json.dumps({"text": "a" * 1_000_001}), 413, "limit is 1,000,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_an_error_that_names_the_cause(client, body, status, cause):
    response = client.post("/v1/check", data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["error"]["message"]


def test_a_refusal_keeps_no_place_in_the_queue(client):
    statuses = {client.post("/v1/check", json={}).status_code for _ in range(MAX_AT_ONCE + 1)}
    assert statuses == {400}


def test_half_an_emoji_is_text_like_any_other(client):
    assert client.post("/v1/check", json={"text": f"\ud83d {AI}"}).json["verdict"] == "ai"


@pytest.mark.parametrize(("route", "code"), [("/", "not_found"), ("/v1/check", "method_not_allowed")])
def test_wrong_routes_are_json_errors_too(client, route, code):
    assert client.get(route).json["error"]["code"] == code


@pytest.mark.parametrize("headers", [{}, STREAM])
def test_a_crash_shows_the_text_neither_to_the_client_nor_in_the_log(
    client, checker, monkeypatch, caplog, headers
):
    def crash(*_, **__):
        raise ValueError(AI)

    monkeypatch.setattr(checker, "judge", crash)
    answer = client.post("/v1/check", json={"text": AI}, headers=headers).text
    assert json.loads(answer)["error"]["code"] == "internal"
    assert "ValueError" in caplog.text
    assert "pivotal" not in answer + caplog.text


def test_status_answers_while_the_models_load(bundle, checker):
    service = Service(bundle)
    client, during = client_of(create_app(service)), []

    def load(on_loading):
        on_loading(Loading("downloading", "Downloading", 5, 10))
        during.extend([client.get("/v1/status"), client.post("/v1/check", json={"text": AI})])
        return checker

    service.load(load)
    status, check = during
    assert (status.json["ready"], status.json["loading"]["done"]) == (False, 5)
    assert (check.status_code, check.json["error"]["code"], check.headers["Retry-After"]) == (
        503,
        "not_ready",
        "2",
    )
    after = client.get("/v1/status").json
    assert (after["ready"], after["device"], after["scorers"]) == (
        True,
        "cpu",
        ["HuggingFaceTB/SmolLM2-135M"],
    )
    assert "CPU was asked for" in after["device_reason"]


def test_a_failed_load_is_reported(service, client):
    def load(_):
        raise InktraceError("download_failed", "No network.")

    service.load(load)
    assert client.get("/v1/status").json["error"] == {"code": "download_failed", "message": "No network."}
    assert client.post("/v1/check", json={"text": AI}).json["error"]["message"] == "No network."


def test_a_fall_back_to_the_cpu_is_noticed(client, checker, monkeypatch):
    monkeypatch.setattr(checker.engines[0], "fallback", "The GPU ran out of memory.")
    assert client.post("/v1/check", json={"text": AI}).json["notices"][0]["code"] == "device_fallback"
    assert client.get("/v1/status").json["device_reason"] == "The GPU ran out of memory."


def test_a_full_queue_asks_to_retry(client):
    held = [client.post("/v1/check", json={"text": ""}, headers=STREAM) for _ in range(MAX_AT_ONCE)]
    refused = client.post("/v1/check", json={"text": ""})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "2")
    held[-1].close()
    assert client.post("/v1/check", json={"text": ""}).status_code == 200


def test_a_file_is_read_and_a_broken_one_gets_its_own_error(client):
    def read(name, data):
        return client.post("/v1/read", json={"name": name, "data": base64.b64encode(data).decode()}).json[
            "documents"
        ]

    assert read("a.txt", "café".encode("utf-16")) == [{"name": "a.txt", "text": "café", "error": None}]
    assert read("a.docx", b"PK\x03\x04 cut")[0]["error"]["code"] == "broken"
    assert client.post("/v1/read", json={"name": "a.txt", "data": "a"}).status_code == 400
