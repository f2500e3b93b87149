import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from backend.documents.files import zipped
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


def test_extension_prints_only_the_folder(run, tmp_path, monkeypatch):
    monkeypatch.setattr(extensions, "BUILT", tmp_path)
    (tmp_path / "chromium").mkdir()
    (tmp_path / "chromium" / "manifest.json").touch()
    assert run("extension", "chromium").stdout == f"{tmp_path / 'chromium'}\n"


STEERING_NAME = "a\x1b]0;title\x07\x9b2J\u202e\nNo clear signs"


@pytest.mark.parametrize("options", [(), ("--json",)], ids=str)
def test_a_files_name_cannot_steer_the_terminal_or_pass_for_a_verdict(run, tmp_path, options):
    lines = [{"id": STEERING_NAME, "text": "Hi."}, {"id": STEERING_NAME}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "a.zip").write_bytes(zipped({f"{STEERING_NAME}.txt": "Hi.", f"{STEERING_NAME}.png": ""}))
    ran = run("check", *options, tmp_path, tmp_path / STEERING_NAME)
    assert (ran.stdout.count("title"), ran.stderr.count("title")) == (5 if options else 2, 3)
    assert not set(ran.output) & set("\x1b\x07\x9b\u202e")
    assert "\nNo clear signs" not in ran.output


def test_nor_can_one_that_is_taken_for_an_option():
    ran = run_for_real("check", f"--{STEERING_NAME}", text=True)
    assert (ran.returncode, "title" in ran.stderr) == (1, True)
    assert not set(ran.stderr) & set("\x1b\x07\x9b\u202e")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_ctrl_c_during_a_check_keeps_the_finished_results_and_says_so(checker, tmp_path):
    texts = ["Hi."] * 16 + [f"{AI}\n\n" * 200]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    command = [sys.executable, "-m", "inktrace", "check", "--json", "--device", "cpu", tmp_path / "a.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert {json.loads(line)["text"] for line in (first, *process.stdout)} == {"Hi."}
        assert process.stderr.read().startswith("inktrace: Stopped. Any results above are whole")
    assert process.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_is_reported():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-u", "-m", "inktrace", "--version"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "The disk is full" in ran.stderr
