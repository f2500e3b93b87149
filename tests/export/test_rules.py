"""Fitting and measuring a second opinion's rule for another chat model."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from inktrace.consistency import opinion
from inktrace.consistency.method import Method
from inktrace.consistency.rule import find_rule, own_rules, rule_name
from inktrace.errors import InktraceError
from inktrace_export.consistency.__main__ import app
from opinions import chat_server, configure, toy_bart
from prose import HUMAN, OTHER_HUMAN

METHOD = {"prompt": "instruct", "samples": 1}
# Its sentences are close in meaning to the scripted server's one guess, and the human ones are not.
NEAR = "Every student can now learn at home in new ways with a computer, says teacher number {}."


def write_corpus(folder: Path, domain="essay"):
    for split in ("dev", "test", "challenge"):
        (folder / split).mkdir(parents=True)
        with gzip.open(folder / split / "essays.jsonl.gz", "wt") as file:
            for number in range(12):
                ai = " ".join(NEAR.format(number + line) for line in range(10))
                for kind, text in (("ai", ai), ("human", f"{HUMAN} {OTHER_HUMAN} So{' on' * number}.")):
                    record = {"id": f"{kind}{number}", "source": "s", "group": "g", "domain": domain}
                    print(json.dumps(record | {"kind": kind, "text": text}), file=file)


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_one_command_fits_a_rule_that_checks_then_find_and_nothing_is_asked_twice(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(opinion, "BART", toy_bart(tmp_path / "bart"))
    write_corpus(tmp_path / "corpus")
    with chat_server() as chat:
        configure(server=chat.url, model="other", method=METHOD)
        own_rules().mkdir()
        (own_rules() / rule_name("other", Method(**METHOD))).write_text("{damaged")
        run("fit", tmp_path / "corpus", "--essays", 24)
        asked = len(chat.requests)
        table = run("evaluate", tmp_path / "corpus", "--test", 24, "--challenge", 4)
        shutil.rmtree(tmp_path / "corpus" / "challenge")
        assert "| all | 24 of 24" in run("evaluate", tmp_path / "corpus", "--test", 24, "--challenge", 0)
        assert len(chat.requests) == asked > 0
    rule = find_rule("other", Method(**METHOD))
    assert rule.measured.auroc == pytest.approx(1, abs=0.05)
    assert rule.weights[0] > 0
    assert "| all | 28 of 28 | 1.00" in table


def test_a_fit_first_announces_its_download_and_names_what_the_corpus_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(opinion, "local_model", lambda _: None)
    configure(model="HuggingFaceTB/SmolLM2-135M-Instruct")
    write_corpus(tmp_path / "corpus", domain="news")
    result = CliRunner().invoke(app, ["fit", str(tmp_path / "corpus")])
    assert "first downloads 1.9 GB" in result.stderr
    assert isinstance(result.exception, InktraceError)
    assert '"domain": "essay"' in result.exception.message
