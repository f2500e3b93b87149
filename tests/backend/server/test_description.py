"""The OpenAPI file against the server. Every other test's answers are held to it too, by `client`."""

import json
from pathlib import Path

import pytest
from jsonschema import ValidationError
from openapi_spec_validator import validate

from backend.server.described import DESCRIPTION, hold_to_description, resolved
from inktrace import __version__
from inktrace.server import bodies
from inktrace.server.app import LIMITS, create_app
from inktrace.server.faults import STATUSES
from prose import AI

ROOT = Path(__file__).parents[3]
OPERATIONS = {
    (path, method): one for path, item in DESCRIPTION["paths"].items() for method, one in item.items()
}


def test_the_file_is_valid_openapi():
    validate(DESCRIPTION)
    assert DESCRIPTION["openapi"].startswith("3.1")


def test_the_backend_the_extension_and_the_file_have_one_version():
    extension = json.loads((ROOT / "package.json").read_bytes())
    assert __version__ == extension["version"] == DESCRIPTION["info"]["version"]


def test_it_has_every_route_and_no_other(service):
    rules = create_app(service).url_map.iter_rules()
    served = {(rule.rule, method.lower()) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert served == set(OPERATIONS)


@pytest.mark.parametrize(
    "route", [route for route, one in OPERATIONS.items() if "requestBody" in one], ids=str
)
def test_a_body_has_the_fields_and_defaults_described(route):
    schema = OPERATIONS[route]["requestBody"]["content"]["application/json"]["schema"]
    described, accepted = resolved(schema), getattr(bodies, schema["$ref"].split("/")[-1]).model_json_schema()
    assert set(described.get("required", ())) == set(accepted.get("required", ()))
    assert {name: field.get("default") for name, field in described["properties"].items()} == {
        name: field.get("default") for name, field in accepted["properties"].items()
    }


def test_every_status_that_a_route_can_send_is_described():
    described = {int(status) for one in OPERATIONS.values() for status in one["responses"]}
    assert set(STATUSES.values()) - {404, 405} <= described


def test_each_line_of_a_stream_is_as_described(client):
    body = {"text": f"Title\n\n{AI} A new sen\u200btence ends it.", "explain": True}
    response = client.post("/v1/check", json=body, headers={"Accept": "application/x-ndjson"})
    hold_to_description(response)
    first, *_, result = map(json.loads, response.text.splitlines())
    assert first["progress"] and result["words"] and result["notices"]


def test_a_field_that_is_not_described_is_caught(client, service, monkeypatch):
    status = service.status()
    monkeypatch.setattr(service, "status", lambda: status | {"new": 1})
    with pytest.raises(ValidationError, match="'new' was unexpected"):
        client.get("/v1/status")


def test_the_manual_states_each_limit_that_the_status_does(client):
    assert client.get("/v1/status").json["limits"] == LIMITS
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name, value in LIMITS.items() if f"| `{name}` | {value:,} |" not in manual] == []
