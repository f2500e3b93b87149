from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from inktrace.errors import InktraceError
from inktrace.text import Splitter
from inktrace_export.corpus import read_split
from inktrace_export.seqxgpt import local_model
from inktrace_export.seqxgpt.builder import build_benchmark, tidy
from inktrace_export.seqxgpt.local_model import LocalModel, draw_token
from inktrace_export.seqxgpt.plan import Generator, Opening, Plan, Sampling
from toys import VOCABULARY

SAMPLING = Sampling(temperature=0.7, top_p=0.9, words=40)


def plan(chat, documents=20, **changes):
    generators = [Generator(family="chat", name="any", server=chat.url)]
    return Plan(documents=documents, sampling=SAMPLING, generators=generators, **changes)


def build(plan, originals, folder):
    build_benchmark(plan, originals, folder, "cpu", 8)
    return {split.name: read_split(folder, split.name) for split in folder.iterdir() if split.is_dir()}


def test_a_document_is_a_human_opening_and_a_marked_continuation(chat, originals, tmp_path):
    splits = build(plan(chat), originals, tmp_path)
    texts = {record.id: record.text for record in read_split(originals, "train")}
    records = [record for split in splits.values() for record in split]
    assert Counter(record.family for record in records) == {"human": 20, "chat": 20}
    openings = []
    for record in records:
        [(start, end)] = record.ai_spans or [(len(record.text), len(record.text))]
        assert texts[record.id.split("+")[0]].startswith(record.text[:start])
        assert end == len(record.text) and record.text.endswith(".")
        openings += [record.text[:start].strip()] * (record.kind == "mixed")
    assert {opening.count(".") for opening in openings} == {1, 2, 3}
    instruction = "Please provide a continuation for the following content to make it coherent: "
    assert {body["messages"][0]["content"] for body in chat.asked} == {instruction + one for one in openings}
    assert {(body["temperature"], body["top_p"]) for body in chat.asked} == {(0.7, 0.9)}


def test_no_group_of_originals_is_in_two_splits(chat, originals, tmp_path):
    groups = [
        {record.group for record in split} for split in build(plan(chat, 60), originals, tmp_path).values()
    ]
    assert len(groups) == 3 and sum(map(len, groups)) == len(set().union(*groups))


def test_a_run_cut_short_goes_on_to_the_same_benchmark(chat, originals, tmp_path):
    chat.limit = 7
    with pytest.raises(InktraceError, match=r"503.*go on from here"):
        build(plan(chat), originals, tmp_path / "cut")
    with (tmp_path / "cut" / "written.jsonl").open("a") as file:
        file.write('["half a li')
    chat.limit = None
    resumed = build(plan(chat), originals, tmp_path / "cut")
    assert len(chat.asked) == 20
    assert resumed == build(plan(chat), originals, tmp_path / "whole")


def test_asking_for_more_documents_writes_only_the_new_ones(chat, originals, tmp_path):
    for documents in (5, 8):
        build(plan(chat, documents), originals, tmp_path)
    assert len(chat.asked) == 8


def test_a_folder_that_holds_something_else_is_left_alone(chat, originals, tmp_path):
    build(plan(chat, 2), originals, tmp_path)
    for folder in (tmp_path, originals):
        with pytest.raises(InktraceError, match="new or empty folder"):
            build(plan(chat, seed=2), originals, folder)
    assert [file.name for file in originals.iterdir()] == ["train"]


def test_too_few_originals_or_a_strange_answer_is_named(chat, originals, tmp_path):
    with pytest.raises(InktraceError, match="needs 2,000 human originals; only 300"):
        build(plan(chat, 1000), originals, tmp_path)
    chat.answer = b'{"choices": []}'
    with pytest.raises(InktraceError, match="not a chat completion"):
        build(plan(chat), originals, tmp_path)


def test_a_preamble_an_echo_and_an_unfinished_end_are_dropped(bundle):
    opening = "The tide came in over the flats at noon."
    written = f"Here is a continuation:\n\n{opening} By one the boats were afloat. And then the"
    splitter = Splitter(bundle.manifest.punkt)
    assert tidy(written, opening, splitter, chat=True) == "By one the boats were afloat."


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Certainly. By one the boats were afloat.", "By one the boats were afloat."),
        ("Certainly. Here's a continuation: By one the boats were afloat.", "By one the boats were afloat."),
        ("I'm sorry, but I don't have the ability to do that. Please ask again.", ""),
        ("I appreciate your interest. However, I cannot provide a continuation for it.", ""),
        ("Sorry for any confusion, but as a text-based AI model, I have no tides.", ""),
    ],
)
def test_a_chat_models_small_talk_and_refusals_are_not_continuations(written, kept, bundle):
    assert tidy(written, "The tide came in at noon.", Splitter(bundle.manifest.punkt), chat=True) == kept


def test_tokens_are_drawn_from_the_nucleus_in_proportion():
    logits, rng = 2 * torch.tensor([0.1, 0.5, 0.3, 0.06, 0.04]).log(), Random(0)
    drawn = Counter(
        draw_token(logits, Sampling(temperature=2, top_p=0.85, words=1), rng) for _ in range(3000)
    )
    assert {token: count / 3000 for token, count in drawn.items()} == pytest.approx(
        {0: 1 / 9, 1: 5 / 9, 2: 3 / 9}, abs=0.03
    )


def test_a_batch_is_written_as_each_opening_would_be_alone(writer):
    first = Opening(None, "toy", "The heap is in it.", "", 0)
    openings = [replace(first, text=first.text + " The end of it." * n, seed=n) for n in range(8)]
    model = LocalModel(Generator(family="toy", name=str(writer)), SAMPLING, "cpu")
    together = model(openings)
    assert together == [model([opening])[0] for opening in openings]
    assert len(set(together)) == len(openings)


SIZES = {"hidden_size": 32, "num_attention_heads": 2, "vocab_size": VOCABULARY + 1, "initializer_range": 0.3}
ARCHITECTURES = {
    "gpt2": {"n_layer": 2},
    "gpt_neo": {"num_layers": 2, "attention_types": [[["global", "local"], 1]]},
    "llama": {"num_hidden_layers": 2, "intermediate_size": 32},
    # It has a cache of its own, and scales its logits.
    "granitemoehybrid": {
        "num_hidden_layers": 2,
        "layer_types": ["attention"] * 2,
        "num_local_experts": 0,
        "shared_intermediate_size": 32,
        "position_embedding_type": "rope",
        "mamba_n_heads": 2,
        "logits_scaling": 4,
    },
}


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_tokens_are_drawn_from_the_logits_of_one_plain_pass(kind, writer, tmp_path, monkeypatch):
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, **SIZES, **ARCHITECTURES[kind]))
    tokenizer = AutoTokenizer.from_pretrained(writer)
    for part in (model.eval(), tokenizer):
        part.save_pretrained(tmp_path)
    drawn, word = [], tokenizer.encode("a")[0]
    monkeypatch.setattr(local_model, "draw_token", lambda logits, *_: drawn.append(logits) or word)
    openings = [Opening(None, "toy", text, "", 0) for text in ("The heap.", "The heap is in it, at the end.")]
    LocalModel(Generator(family="toy", name=str(tmp_path)), SAMPLING, "cpu")(openings)

    ordinary = [token for token in range(VOCABULARY) if token not in tokenizer.all_special_ids]
    for row, opening in enumerate(openings):
        ids = torch.tensor([tokenizer.encode(opening.text) + [word] * 4])
        expected = model(ids, use_cache=False).logits[0, -5:, ordinary]
        torch.testing.assert_close(torch.stack(drawn[row::2][:5])[:, ordinary], expected, atol=1e-3, rtol=0)
