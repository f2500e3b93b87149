import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from inktrace.cli import app, checking, extensions
from inktrace.cli.marked_text import marked_text
from inktrace.server.app import create_app
from inktrace.server.service import Service
from prose import AI, HUMAN

ESSAY = f"{HUMAN}\r\n\r\n{AI}"


@pytest.fixture
def run(checker, monkeypatch):
    monkeypatch.setattr(checking, "load_checker", lambda *_: checker)
    return lambda *arguments, **options: CliRunner().invoke(app, list(map(str, arguments)), **options)


def run_for_real(*arguments, **options):
    command = [sys.executable, "-m", "inktrace", *arguments]
    return subprocess.run(command, capture_output=True, **options)


def test_the_command_line_and_the_route_give_the_same_numbers(bundle, checker):
    printed = run_for_real("check", "-", "--json", "--device", "cpu", input=ESSAY.encode(), check=True).stdout
    service = Service(bundle)
    service.load(lambda _: checker)
    served = create_app(service).test_client().post("/v1/check", json={"text": ESSAY}).json
    assert json.loads(printed) == served | {"id": "-", "text": ESSAY}


def test_json_keeps_the_order_and_goes_on_past_what_it_cannot_read(run, tmp_path):
    batch = tmp_path / "batch.jsonl"
    batch.write_text(
        "\n".join([json.dumps({"id": 7, "text": AI}), "{oops", json.dumps({"id": "b", "text": "Hi."})])
    )
    ran = run("check", "--json", tmp_path / "absent.txt", batch)
    missing, first, bad, last = map(json.loads, ran.stdout.splitlines())
    assert missing["error"]["code"] == "not_found"
    assert (first["id"], first["verdict"], last["id"], last["abstained"]) == (7, "ai", "b", "too_short")
    assert "2" in bad["error"]["message"]
    assert ran.exit_code == 1


def test_people_get_marks_a_verdict_and_its_error_rate(run):
    ran = run("check", "-", input=ESSAY)
    assert ran.exit_code == 0
    assert f"{HUMAN}\n\n[AI? In today's" in ran.stdout
    assert "Parts of this text" in ran.stdout
    assert "flagged by mistake. This is evidence, not proof." in ran.stdout


def test_colour_covers_the_flagged_sentences(checker):
    [result] = checker.judge([checker.prepare(ESSAY)])
    page = marked_text("essay", ESSAY, result, colour=True)
    marked = [page.plain[span.start : span.end] for span in page.spans if "yellow" in span.style]
    assert " ".join(marked) == f"{AI} probably AI-written"


def test_a_text_cannot_steer_the_terminal(run):
    shown = run("check", "-", input=f"{HUMAN} [bold]x[/bold] \x1b[2J\x9b\u202e end.").stdout
    assert "[bold]x[/bold]" in shown
    assert not set(shown) & set("\x1b\x9b\u202e")


def test_a_fault_is_one_line_and_no_traceback(tmp_path):
    ran = run_for_real("check", "-", "--bundle", str(tmp_path), input="", text=True)
    assert ran.returncode == 1
    assert ran.stderr.startswith(f"inktrace: {tmp_path} is not a usable bundle")
    assert ran.stderr.count("\n") == 1


def test_extension_prints_only_the_folder_and_doctor_finds_one_missing(run, tmp_path, monkeypatch):
    monkeypatch.setattr(extensions, "BUILT", tmp_path)
    (tmp_path / "chromium").mkdir()
    (tmp_path / "chromium" / "manifest.json").touch()
    assert run("extension", "chromium").stdout == f"{tmp_path / 'chromium'}\n"

    doctor = run("doctor", "--device", "cpu")
    assert "Device: cpu" in doctor.stdout
    assert "The CPU was asked for." in doctor.stdout
    assert "problem  The firefox extension has not been built" in doctor.stdout
    assert doctor.exit_code == 1
