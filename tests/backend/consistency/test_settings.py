from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from inktrace.consistency.settings import read_settings, settings_file
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from opinions import configure

TWO_CORES = Hardware("cpu", False, 2, "")


@pytest.mark.parametrize(
    ("change", "gigabytes", "size"),
    [
        ({}, 32, "135M"),
        ({"threads": 8}, 16, "360M"),
        ({"device": "mps"}, 16, "360M"),
        ({"threads": 8}, 8, "135M"),
    ],
)
def test_the_embedded_model_is_sized_to_the_computer(change, gigabytes, size, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))
    assert read_settings(replace(TWO_CORES, **change)).model == f"HuggingFaceTB/SmolLM2-{size}-Instruct"


@pytest.mark.parametrize(
    "server", ["http://127.0.0.1:11434/v1", "http://localhost:1234", "http://[::1]:8080/v1"]
)
def test_a_server_on_this_computer_needs_no_permission(server):
    configure(server=server, model="m")
    settings = read_settings(TWO_CORES)
    assert (settings.remote, settings.method.prompt) == (False, "instruct")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_are_read_as_people_paste_and_save_them(encoding):
    configure()
    typed = '{\r\n"server": " http://localhost:1234 ",\r\n"model": "m ",\r\n"api_key": ""\r\n}\r\n'
    settings_file().write_bytes(typed.encode(encoding))
    settings = read_settings(TWO_CORES)
    assert (settings.server, settings.model) == ("http://localhost:1234", "m")


# Only the settings are read here: nothing connects.
@pytest.mark.parametrize(
    ("server", "model", "host"),
    [
        ("https://llm.example/v1", "m", "llm.example"),
        ("http://127.0.0.1.example/v1", "m", "127.0.0.1.example"),
        ("http://localhost:11434/v1", "gpt-oss:120b-cloud", "ollama.com"),
        ("http://localhost:11434/v1", "gpt-oss:120b-Cloud ", "ollama.com"),
        ("https://llm.example/v1", "gpt-oss:120b-cloud", "llm.example"),
    ],
)
def test_any_other_is_refused_until_it_is_allowed_outright(server, model, host):
    configure(server=server, model=model)
    with pytest.raises(InktraceError, match=f"would go to {host}.*allow_remote"):
        read_settings(TWO_CORES)
    configure(server=server, model=model, allow_remote=True)
    assert read_settings(TWO_CORES).host == host


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"server": "localhost:11434", "model": "m"}, "an address like"),
        ({"server": "http://localhost@llm.example", "model": "m"}, "an address like"),
        ({"server": "http://:secret@localhost", "model": "m"}, "an address like"),
        ({"server": "http://0.0.0.0:8000", "model": "m"}, "write 127.0.0.1"),
        ({"server": "http://localhost:99999", "model": "m"}, "Port out of range"),
        ({"server": "http://localhost"}, "name of a model"),
        ({"server": "http://localhost", "model": "m", "method": {"prompt": "continue"}}, "choose instruct"),
        ({"model": "llama3"}, "must be one of"),
        ({"sever": "http://localhost"}, "sever"),
        ({"method": {"masks": 0}}, "method.masks"),
        ({"format": 2}, "newer Inktrace"),
    ],
)
def test_bad_settings_name_their_fault(settings, cause):
    configure(**settings)
    with pytest.raises(InktraceError, match=cause):
        read_settings(TWO_CORES)
