"""Score, train, export, serve and evaluate, at toy size, with two scorers whose tokenizers differ."""

import gzip
import json
from random import Random

import pytest
from typer.testing import CliRunner

from inktrace.bundles import open_bundle
from inktrace.checker import load_checker
from inktrace.hardware import choose_hardware
from inktrace_export import features
from inktrace_export.__main__ import app
from toys import essay, save_toy, toy_gpt2, toy_llama

RECIPE = """
name = "toy"
version = "3"
licence = "none"
dev_documents = 20
dev_splices = 4
folds = [["one"], ["two"]]
not_chat = ["two"]
draws = [{{ passages = 170, shapes = {{ human = 5, ai = 3, "human+ai" = 2 }} }}]
scorers = [
    {{ name = {llama}, revision = "-", layers = [1] }},
    {{ name = {gpt2}, revision = "-", layers = [2] }},
]
training = {{ members = 1, fold_members = 1, epochs = 8, batch = 8 }}
"""


def run(*arguments):
    ran = CliRunner().invoke(app, [*map(str, arguments), "--device", "cpu"], catch_exceptions=False)
    assert ran.exit_code == 0, ran.output
    return ran.stdout


def test_a_recipe_and_a_corpus_become_a_bundle_that_detects(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    rng, corpus = Random(0), tmp_path / "corpus"
    for split in ("train", "dev", "test"):
        (corpus / split).mkdir(parents=True)
        for source in ("one", "two"):
            with gzip.open(corpus / split / f"{source}.jsonl.gz", "wt") as lines:
                for number, kind in enumerate(["human", "ai"] * 10):
                    names = {"id": f"{source}{number}", "source": source, "group": f"{source}{number // 2}"}
                    names["generator"] = f"model-{source}"
                    print(json.dumps(names | {"kind": kind, "text": essay(kind, rng)}), file=lines)
    models = {
        "llama": save_toy(toy_llama(), tmp_path / "l"),
        "gpt2": save_toy(toy_gpt2(), tmp_path / "g", 300),
    }
    recipe = tmp_path / "toy.toml"
    recipe.write_text(RECIPE.format(**{name: json.dumps(str(folder)) for name, folder in models.items()}))

    for shard in ("1/2", "2/2"):
        run("score", corpus, "--recipe", recipe, "--shard", shard)
    with monkeypatch.context() as patch:
        patch.setattr(features, "load_scorer", lambda *_: pytest.fail("the shards left something unscored"))
        trained = run("train", corpus, tmp_path / "bundle", "--recipe", recipe)
    rows = {cells[1]: cells[-2] for line in trained.splitlines() if (cells := line.split("|"))[1:]}
    assert (rows[" chat models "], rows[" other models "]) == (rows[" one "], rows[" two "])

    checker = load_checker(open_bundle(tmp_path / "bundle"), choose_hardware("cpu"))
    results = checker.judge([checker.prepare(essay(kind, rng)) for kind in ("human", "ai")], "sensitive")
    assert [(result.model, result.flagged) for result in results] == [("toy-3", False), ("toy-3", True)]
    assert checker.bundle.manifest.format == 1 and results[1].origin is None

    measured = run("evaluate", corpus, "--bundle", tmp_path / "bundle", "--documents", 40, "--splices", 6)
    assert "| AI texts flagged | 20 of 20:" in measured
    assert "| Inktrace | 1.000 |" in measured
