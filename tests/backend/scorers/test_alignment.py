import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers

from inktrace.hardware import Hardware
from inktrace.scorers.alignment import align
from inktrace.scorers.hub import fetch_model
from inktrace.scorers.load import load_scorer, load_tokenizer
from inktrace.scorers.spec import ScorerSpec, Windowing
from inktrace.scorers.torch_engine import load_model
from inktrace.scorers.windows import plan_windows

GPT2 = ScorerSpec(
    name="distilbert/distilgpt2", revision="2290a62682d06624634c1f46a6ad5be0f47f38aa", layers=(3,)
)
word_lists = st.lists(st.text(st.characters(exclude_categories=("Cs", "Cc", "Z")), min_size=1), min_size=1)


@pytest.fixture(scope="module", params=["shipped", "gpt2"])
def tokenizer(request, bundle):
    spec = GPT2 if request.param == "gpt2" else bundle.manifest.scorers[0]
    return load_tokenizer(fetch_model(spec, lambda _: None))


@given(words=word_lists)
def test_every_word_is_a_weighted_mean_of_its_own_tokens(tokenizer, words):
    links = align(words, tokenizer)
    assert links.token.tolist() == list(range(len(links.ids)))
    assert (np.diff(links.word) >= 0).all()
    assert np.bincount(links.word, links.weight, len(words)) == pytest.approx(1)
    for index, word in enumerate(words):
        alone = tokenizer.encode(" " * (index > 0) + word).ids
        assert links.ids[links.word == index].tolist() == alone


def test_tokens_weigh_by_their_bytes_and_may_reach_across_a_space():
    vocabulary = {piece: index for index, piece in enumerate(["a", "_", "b", "é", "a_", "a_b"])}
    tokenizer = Tokenizer(models.BPE(vocabulary, [("a", "_"), ("a_", "b")]))
    tokenizer.normalizer = normalizers.Replace(" ", "_")
    links = align(["éa", "bb"], tokenizer)  # é | a_b | b
    assert list(zip(links.token, links.word, strict=True)) == [(0, 0), (1, 0), (1, 1), (2, 1)]
    assert links.weight == pytest.approx([2 / 3, 1 / 3, 2 / 3, 1 / 3])


def test_a_special_token_in_an_essay_is_plain_text(tokenizer):
    assert tokenizer.token_to_id("<|endoftext|>") not in align(["<|endoftext|>"], tokenizer).ids


@given(st.integers(0, 3000), st.integers(2, 600), st.data())
def test_windows_score_every_token_once_with_full_context(tokens, size, data):
    overlap = data.draw(st.integers(0, size - 1))
    windows = plan_windows(tokens, Windowing(size=size, overlap=overlap))
    assert [token for window in windows for token in range(window.start, window.end)] == list(range(tokens))
    assert all(window.start < window.end <= window.context + size for window in windows)
    assert all(window.start - window.context == overlap for window in windows[1:])


def test_two_scorers_with_different_tokenizers_line_up(bundle, checker):
    sentences = [
        "In 1984 the naïve 🙂 committee met in the United States of America.".split(),  # noqa: SIM905
        "They thanked one another very zygote much.".split(),  # noqa: SIM905
    ]
    words = [word for sentence in sentences for word in sentence]
    windowing = bundle.manifest.windowing
    shipped = load_scorer(bundle.manifest.scorers[0], windowing, bundle.folder, checker.hardware)
    gpt2 = load_scorer(GPT2, windowing, bundle.folder, Hardware("cpu", False, 2, ""))
    assert len(align(words, shipped.tokenizer).ids) != len(align(words, gpt2.tokenizer).ids)

    for scorer in (shipped, gpt2):
        [features] = scorer.score([sentences])
        log_p = dict(zip(words, features.waves[:, 0], strict=True))
        assert len(features.states) == 2
        assert log_p["States"] > -0.7
        assert log_p["zygote"] < -5

    # And exactly: "States" is one token, whose log-probability transformers gives directly.
    ids = gpt2.tokenizer.encode("In 1984 the naïve 🙂 committee met in the United States").ids
    with torch.no_grad():
        logits = load_model(fetch_model(GPT2, print))(torch.tensor([[50256, *ids[:-1]]])).logits
    assert log_p["States"] == pytest.approx(logits[0, -1].log_softmax(0)[ids[-1]].item(), abs=1e-3)
