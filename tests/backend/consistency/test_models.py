"""The embedded chat model, the word vectors and BART."""

from pathlib import Path

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, BartForConditionalGeneration

from inktrace.consistency.bartscore import BartScorer
from inktrace.consistency.chat import Prompt
from inktrace.consistency.embedded import EmbeddedChat
from inktrace.consistency.method import Method
from inktrace.consistency.models import BART, SMALL
from inktrace.consistency.vectors import WordVectors
from inktrace.scorers.hub import HubModel, fetch_model
from inktrace.scorers.load import load_tokenizer

SENTENCE = "The pupils enjoyed their lessons at school."
ALIKE, UNLIKE = "Students liked the classes in their school.", "Copper prices fell on the stock market."


@pytest.fixture(scope="module")
def folder():
    return fetch_model(HubModel(SMALL.name, SMALL.revision, needs=("tokenizer_config.json",)), lambda _: None)


@pytest.fixture(scope="module")
def chat(folder):
    return EmbeddedChat(folder, "cpu")


def test_padded_prompts_with_shared_keys_get_the_replies_that_transformers_gives(chat, folder):
    requests = ["Name a colour.", "Here is a list: " + "apples, pears, " * 12 + "and plums. What is on it?"]
    nearly_greedy = Method(temperature=1e-4, samples=2)
    replies = chat.reply([Prompt(request, room=6) for request in requests], nearly_greedy, lambda _: None)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    for request, samples in zip(requests, replies, strict=True):
        messages = [{"role": "user", "content": request}]
        given = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        tokens = model.generate(**given, max_new_tokens=6, min_new_tokens=4, do_sample=False)
        assert samples == [tokenizer.decode(tokens[0, given["input_ids"].shape[1] :], True)] * 2


def test_samples_differ_from_each_other_but_not_between_runs(chat):
    prompt = Prompt("Write an essay.", SENTENCE, room=5)
    first, second = (chat.reply([prompt], Method(), lambda _: None)[0] for _ in range(2))
    assert first == second
    assert len(set(first)) > 1


def test_the_cosine_follows_meaning():
    vectors = WordVectors()
    assert vectors.cosine(SENTENCE, SENTENCE.upper()) == pytest.approx(1)
    assert vectors.cosine(SENTENCE, ALIKE) > vectors.cosine(SENTENCE, UNLIKE) + 0.4
    assert vectors.cosine(SENTENCE, "zzqx 123") == 0


def test_bartscore_is_the_models_own_loss_whatever_is_in_the_batch(bart_model):
    folder = Path(bart_model.name)
    given, target = (torch.tensor([load_tokenizer(folder).encode(text).ids]) for text in (ALIKE, SENTENCE))
    loss = BartForConditionalGeneration.from_pretrained(folder)(given, labels=target).loss.item()
    scores = BartScorer(folder, "cpu").score([(ALIKE, SENTENCE), (UNLIKE * 3, UNLIKE * 2)])
    assert scores[0] == pytest.approx(-loss, abs=1e-4)


@pytest.mark.full
def test_the_real_bartscore_follows_meaning():
    bart = BartScorer(fetch_model(BART, lambda _: None), "cpu")
    same, alike, unlike = bart.score([(given, SENTENCE) for given in (SENTENCE, ALIKE, UNLIKE)])
    assert 0 > same > alike > unlike
