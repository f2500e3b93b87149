"""One real backend, watched from its start to its Ctrl-C, with a home and a temporary folder of its own."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from backend.documents.files import bare_word_file, zipped
from inktrace.consistency.opinion import models_for
from inktrace.consistency.settings import read_settings
from inktrace.scorers.converted import cache_folder
from inktrace.scorers.hub import fetch_model, hub_folder
from prose import AI

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it relies on Linux's signals and folders")

MARKER = "quillwort"
ESSAY = f"{AI} The {MARKER} hums beneath the viaduct."
PATIENCE = 180  # seconds
# Native libraries get past Python's audit hook, so where strace runs it refuses and notes their connections.
STRACE = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect", "-e", "inject=connect:error=ENETUNREACH"]


def can_trace():
    return (
        bool(shutil.which("strace")) and not subprocess.run([*STRACE, "true"], capture_output=True).returncode
    )


def send(port, route, body=None, accept="application/json"):
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    headers = {"Content-Type": "application/json", "Accept": accept}
    connection.request("POST" if body else "GET", f"/v1/{route}", body and json.dumps(body), headers)
    return connection


def ask(*request):
    with closing(send(*request)) as connection:
        return json.load(connection.getresponse())


def wait_for_status(port, field):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if ask(port, "status")[field]:
                return
        time.sleep(0.2)
    pytest.fail(f"the backend never became {field}")


def use(port, process, seen):
    """Each way in which text reaches it, the refusals too, and a check after it has gone idle."""
    wait_for_status(port, "ready")
    word_file = bare_word_file(f"<w:p><w:r><w:t>{ESSAY}</w:t></w:r></w:p>")
    # Large enough that a server would usually put it in a temporary file.
    files = {"a.docx": word_file, f"{MARKER}.pdf": f"%PDF-1.7 {ESSAY}", "b.txt": ESSAY * 1000}
    upload = {"name": "class.zip", "data": base64.b64encode(zipped(files, 0)).decode()}
    seen.read = ask(port, "read", upload)["documents"]
    seen.refusal = ask(port, "check", {"text": ESSAY, "strictness": MARKER})
    seen.first = ask(port, "check", {"text": ESSAY})
    wait_for_status(port, "idle")
    seen.after_idling = ask(port, "check", {"text": ESSAY})
    with closing(send(port, "check", {"text": f"{ESSAY}\n\n" * 200}, "application/x-ndjson")) as connection:
        response = connection.getresponse()
        while not json.loads(response.readline())["progress"]["done"]:
            pass
        process.send_signal(signal.SIGINT)
        seen.exit_status = seen.launched.wait(PATIENCE)


def watched(own, records):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ORT_"))}
    return inherited | {
        **dict.fromkeys(("HOME", "TMPDIR", "INKTRACE_CONFIG"), str(own)),
        "HF_HUB_CACHE": str(hub_folder()),
        "INKTRACE_CACHE": str(cache_folder()),
        "PYTHONPATH": str(Path(__file__).parent / "watched"),
        "PYTHONDONTWRITEBYTECODE": "1",
        "WATCH_NOTES": str(records / "notes"),
    }


@pytest.fixture(scope="module")
def seen(checker, tmp_path_factory):
    """`checker` has made the first download."""
    own, records = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("records")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    tracer = [*STRACE, "-o", records / "trace"] if can_trace() else []
    serve = ["-m", "inktrace", "serve", "--port", str(port), "--device", "cpu", "--idle-minutes", "0.03"]
    seen = SimpleNamespace(own=own, trace=records / "trace")
    with (records / "output").open("w") as output:
        seen.launched = subprocess.Popen(
            [*tracer, sys.executable, *serve],
            env=watched(own, records),
            cwd=own,
            stdout=output,
            stderr=output,
        )
    launched = psutil.Process(seen.launched.pid)
    try:
        wait_for_status(port, "version")
        use(port, launched.children()[0] if tracer else launched, seen)
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in (*launched.children(recursive=True), launched):
                process.kill()
    seen.output = (records / "output").read_text()
    seen.notes = [json.loads(line) for line in (records / "notes").read_text().splitlines()]
    return seen


def test_the_backend_and_its_parser_were_watched_at_real_work(seen):
    assert ["started", "inktrace.documents.parsers"] in seen.notes
    assert [MARKER in (one["text"] or "") for one in seen.read] == [True, False, True]
    assert (seen.first["verdict"], seen.refusal["error"]["code"]) == ("ai", "bad_request")


def test_a_start_and_a_check_open_no_connection_and_look_up_no_name(seen):
    assert [note for note in seen.notes if note[0] == "reached out"] == []


def test_nor_does_any_native_library(seen):
    if not seen.trace.exists():
        pytest.skip("strace does not run here")
    assert "SIGINT" in seen.trace.read_text()
    assert "connect(" not in seen.trace.read_text()


def test_nothing_is_written_but_a_lock_so_no_file_holds_the_essay(seen):
    written = {Path(note[1]) for note in seen.notes if note[0] == "wrote"} - {Path(os.devnull)}
    assert {file.suffix for file in written} <= {".lock"}
    assert all(MARKER.encode() not in file.read_bytes() for file in written if file.exists())
    assert list(seen.own.rglob("*")) == []  # where telemetry would keep its identifier, too


def test_the_essay_is_in_nothing_that_it_prints(seen):
    assert "Ready, on cpu" in seen.output
    assert MARKER not in seen.output


def test_the_answer_is_the_same_after_an_idle_spell(seen):
    assert seen.after_idling == seen.first


@pytest.mark.parametrize("opinion", [False, pytest.param(True, marks=pytest.mark.full)])
def test_the_command_line_reaches_no_one_and_keeps_nothing(checker, opinion, tmp_path_factory):
    for model in models_for(read_settings(checker.hardware, None)) if opinion else ():
        fetch_model(model, lambda _: None)
    own, records = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("records")
    check = [
        sys.executable,
        "-m",
        "inktrace",
        "check",
        "-",
        "--json",
        "--device",
        "cpu",
        *["--consistency"] * opinion,
    ]
    ran = subprocess.run(
        check, input=ESSAY, env=watched(own, records), cwd=own, capture_output=True, text=True
    )
    result = json.loads(ran.stdout)
    assert (result["verdict"], bool(result["consistency"])) == ("ai", opinion)
    notes = [json.loads(line) for line in (records / "notes").read_text().splitlines()]
    assert notes and [note for note in notes if note[0] == "reached out"] == []
    written = [*(Path(note[1]) for note in notes if note[0] == "wrote"), *own.rglob("*")]
    assert all(MARKER.encode() not in file.read_bytes() for file in written if file.is_file())
    assert MARKER not in ran.stderr


def test_ctrl_c_during_a_check_stops_it_cleanly(seen):
    assert seen.exit_status == 0
    assert seen.output.endswith("Any check that was under way must be run again.\n")
    assert "Traceback" not in seen.output
