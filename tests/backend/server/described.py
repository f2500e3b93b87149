"""A test client that holds every answer to docs/openapi.yaml."""

import json
from pathlib import Path

import yaml
from flask.testing import FlaskClient
from jsonschema import Draft202012Validator

DESCRIPTION = yaml.safe_load((Path(__file__).parents[3] / "docs" / "openapi.yaml").read_bytes())


def _closed(node):
    """The file lets later releases add fields. This release may send none that it leaves out."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    closing = {"additionalProperties": False} if "properties" in node else {}
    return closing | {name: _closed(value) for name, value in node.items()}


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return DESCRIPTION["components"][kind][name]


def hold_to_description(response):
    """Reads a stream to its end."""
    operation = DESCRIPTION["paths"].get(response.request.path, {}).get(response.request.method.lower())
    if operation is None:
        return
    described = resolved(operation["responses"][str(response.status_code)])
    for name, header in described.get("headers", {}).items():
        assert name in response.headers or not header.get("required")
    schema = described["content"][response.mimetype]["schema"]
    validator = Draft202012Validator(_closed(schema | {"components": DESCRIPTION["components"]}))
    for line in response.text.splitlines():
        validator.validate(json.loads(line))


class DescribedClient(FlaskClient):
    def open(self, *arguments, **options):
        response = super().open(*arguments, **options)
        if response.is_json:  # a stream is left for the test to read, or to hold open
            hold_to_description(response)
        return response


def client_of(app):
    app.test_client_class = DescribedClient
    return app.test_client()
