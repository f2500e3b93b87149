"""Generate, score, train, export, serve and mark the paper's tagger, at toy size."""

import json
import shutil

from transformers import (
    RobertaConfig,
    RobertaModel,
    RobertaTokenizerFast,
    T5Config,
    T5ForConditionalGeneration,
)
from typer.testing import CliRunner

from inktrace import cli
from inktrace_export import __main__ as export
from inktrace_export.corpus import read_split
from inktrace_export.seqxgpt import __main__ as seqxgpt
from toys import VOCABULARY, save_toy, toy_llama

PLAN = """
documents = 70
sampling = {{ temperature = 0.7, top_p = 0.9, words = 45 }}
generators = [{{ family = "toy", name = {writer} }}, {{ family = "chat", name = "any", server = {url} }}]
"""
RECIPE = """
name = "toy-paper"
version = "1"
licence = "none"
tagger = "paper"
waves = ["log_p"]
labels = ["human", "toy", "chat"]
folds = [["one"], ["two"]]
blocks = {{ size = 4, margin = 2 }}
scorers = [{{ name = {writer}, revision = "-" }}, {{ name = {llama}, revision = "-" }}]
training = {{ members = 1, fold_members = 1, epochs = 3, batch = 4, learning_rate = 1e-3, dropout = 0 }}
"""


def run(app, *arguments):
    options = ["--device", "cpu", *["--threads", "1"] * (app is not cli.app)]  # toys gain nothing from more
    ran = CliRunner().invoke(app, [*map(str, arguments), *options], catch_exceptions=False)
    assert ran.exit_code == 0, ran.output
    return ran.stdout


def toy_baselines(folder):
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    models = {
        "roberta": RobertaModel(RobertaConfig(vocab_size=VOCABULARY + 8, **sizes)),
        "t5": T5ForConditionalGeneration(
            T5Config(VOCABULARY + 8, d_model=16, d_kv=8, d_ff=16, num_layers=1, decoder_start_token_id=0)
        ),
    }
    for name, model in models.items():
        file = save_toy(model, folder / name) / "tokenizer.json"
        RobertaTokenizerFast(tokenizer_file=str(file)).save_pretrained(folder / name)
    return [part for name in models for part in (f"--{name}", folder / name)]


def test_human_texts_become_a_served_bundle_and_a_table(originals, writer, chat, tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    names = {"writer": writer, "llama": save_toy(toy_llama(), tmp_path / "llama"), "url": chat.url}
    plan, recipe, benchmark, bundle = (
        tmp_path / name for name in ("p.toml", "r.toml", "benchmark", "bundle")
    )
    for file, content in ((plan, PLAN), (recipe, RECIPE)):
        file.write_text(content.format(**{name: json.dumps(str(value)) for name, value in names.items()}))

    run(seqxgpt.app, "generate", originals, benchmark, "--plan", plan)
    assert "| origin |" in run(export.app, "train", benchmark, bundle, "--recipe", recipe)
    assert json.loads((bundle / "bundle.json").read_bytes())["format"] == 2

    documents = {record.family: record for record in read_split(benchmark, "test")}
    (tmp_path / "written.txt").write_text(documents["toy"].text)
    (tmp_path / "human.txt").write_text(documents["human"].text)
    options = ["--bundle", bundle, "--strictness", "standard"]
    lines = run(cli.app, "check", tmp_path / "written.txt", tmp_path / "human.txt", "--json", *options)
    mixed, human = map(json.loads, lines.splitlines())
    assert list(mixed["origin"]) == ["toy", "chat"]
    assert [one["label"] for one in mixed["sentences"]][:: len(mixed["sentences"]) - 1] == ["human", "ai"]
    assert (human["ai_share"], human["origin"]) == (0, None)

    small = ["--roberta-frozen", 1, "--roberta-documents", 20, "--detectgpt-sentences", 8]
    lines = run(seqxgpt.app, "tasks", benchmark, "--recipe", recipe, *toy_baselines(tmp_path), *small)
    header, _, *rows = (line.strip("| ").split(" | ") for line in lines.splitlines() if line.startswith("|"))
    marks = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert len(marks) == 9 and all(float(row["toy or human"]) > 0 for row in marks.values())
    assert float(marks["SeqXGPT"]["toy or human"]) > 90 > float(marks["position alone"]["toy or human"])

    shutil.copytree(benchmark / "test", benchmark / "challenge")
    monkeypatch.setattr("inktrace_export.seqxgpt.published.SOURCE", "one")
    assert f"| {writer} | 2 of 2:" in run(
        seqxgpt.app, "published", benchmark, "--bundle", bundle, "--each", 2
    )
