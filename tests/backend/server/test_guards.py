import pytest

EXTENSIONS = [
    "chrome-extension://abcdefghijklmnopabcdefghijklmnop",
    "moz-extension://0b7c1e52-93a4-4c1d-8f55-2f6a1d9e7c30",
]
PAGES = [
    "https://example.com",
    "null",
    "",
    "http://127.0.0.1:7873",
    "https://chrome-extension://abc",
    "chrome-extension://abc.example.com",
]


def refusal(response):
    return response.status_code, response.json["error"]["code"]


@pytest.mark.parametrize(
    "host", ["example.com", "127.0.0.1.example.com:7873", "localhost.example.com", "a@localhost"]
)
def test_a_foreign_host_is_refused(client, host):
    assert refusal(client.get("/v1/status", headers={"Host": host})) == (403, "forbidden")


@pytest.mark.parametrize("host", ["127.0.0.1:7873", "localhost:7873", "localhost"])
def test_loopback_with_no_origin_is_served(client, host):
    response = client.post("/v1/check", json={"text": ""}, headers={"Host": host})
    assert response.status_code == 200
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", PAGES)
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_a_web_page_is_refused_and_gets_no_cors_header(client, origin, method):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    response = client.open("/v1/check", method=method, json={"text": ""}, headers=headers)
    assert refusal(response) == (403, "forbidden")
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", EXTENSIONS)
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_an_extension_is_admitted(client, origin, method):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    response = client.open("/v1/check", method=method, json={"text": ""}, headers=headers)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, origin)


@pytest.mark.parametrize("route", ["/v1/check", "/v1/read"])
@pytest.mark.parametrize(
    "kind", [None, "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_a_body_not_sent_as_json_is_refused(client, route, kind):
    assert refusal(client.post(route, data='{"text": ""}', content_type=kind)) == (
        415,
        "unsupported_media_type",
    )
