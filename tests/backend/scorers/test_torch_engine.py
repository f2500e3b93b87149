import math

import numpy as np
import pytest
import torch

from inktrace.errors import InktraceError
from inktrace.scorers.engine import Pass
from inktrace.scorers.load import load_tokenizer
from inktrace.scorers.scorer import Scorer
from inktrace.scorers.spec import Windowing
from inktrace.scorers.statistics import vocabulary_statistics
from inktrace.scorers.torch_engine import TorchEngine
from prose import AI, HUMAN
from toys import VOCABULARY, save_toy, toy_gpt2, toy_llama

rng = np.random.default_rng(0)
PASSES = [
    Pass(rng.integers(VOCABULARY, size=size), context)
    for size, context in ((30, 0), (1, 0), (17, 5), (24, 23))
]


def assert_same(found, expected, tolerance=1e-4):
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_allclose(one.statistics[:, :3], other.statistics[:, :3], atol=tolerance)
        np.testing.assert_allclose(one.states, other.states, atol=tolerance)


def singly(make=toy_llama):
    return TorchEngine(make(), [1, 2], "cpu").score(PASSES)


def test_statistics_of_a_distribution_worked_by_hand():
    logits = torch.tensor([[0.5, 0.25, 0.25]]).log() + 7
    bit = math.log(2)
    found = vocabulary_statistics(logits, torch.tensor([2]))
    assert found[0].tolist() == pytest.approx([-2 * bit, 1.5 * bit, 0.25 * bit**2, 2, -bit], abs=1e-5)


@pytest.mark.parametrize("make", [toy_llama, toy_gpt2])
def test_a_padded_batch_equals_single_passes(make):
    engine = TorchEngine(make(), [1, 2], "cpu")
    engine.batch_size = len(PASSES)
    found = engine.score(PASSES)
    assert [len(scores.statistics) for scores in found] == [30, 1, 12, 1]
    assert_same(found, singly(make))


def test_log_p_is_the_loss_that_transformers_gives():
    ids = torch.tensor([[toy_llama().config.bos_token_id, *PASSES[0].ids]])
    assert -singly()[0].statistics[:, 0].mean() == pytest.approx(
        toy_llama()(ids, labels=ids).loss.item(), abs=1e-4
    )


def test_documents_batched_across_windows_equal_documents_alone(tmp_path):
    engine = TorchEngine(toy_llama(), [2], "cpu")
    scorer = Scorer(load_tokenizer(save_toy(toy_llama(), tmp_path)), engine, Windowing(size=64, overlap=8))
    documents = [
        [sentence.split() for sentence in text.split(". ")] for text in (AI, "Short one. Yes", HUMAN)
    ]
    alone = [scorer.score([document])[0] for document in documents]
    engine.batch_size, counted = 5, []
    for found, expected in zip(scorer.score(documents, counted.append), alone, strict=True):
        np.testing.assert_allclose(found.waves[:, :3], expected.waves[:, :3], atol=1e-4)
        np.testing.assert_allclose(found.states, expected.states, atol=1e-4)
        assert (found.waves[:, 0] < 0).all()
    assert sum(counted) == len(f"{AI} Short one. Yes {HUMAN}".split())


def engine_that_fails(when, error):
    """A stand-in for a GPU: the device "cpu:0" is not "cpu" to the engine, and is to torch."""
    model = toy_llama()
    engine = TorchEngine(model, [1, 2], "cpu:0")

    def check(_, inputs):
        if when(engine, len(inputs[0])):
            raise error

    model.register_forward_pre_hook(check)
    return engine


def test_half_precision_stays_close_to_fp32():
    engine = TorchEngine(toy_llama(), [1, 2], "cpu:0")
    assert_same(engine.score(PASSES), singly(), tolerance=0.03)
    assert engine.precision == "fp16"


def test_a_model_that_overflows_half_precision_goes_on_in_fp32():
    model = toy_llama()
    model.model.layers[0].mlp.register_forward_hook(lambda _, __, output: output * 1e6)
    engine = TorchEngine(model, [1], "cpu:0")
    assert all(np.isfinite(scores.states).all() for scores in engine.score(PASSES))
    assert engine.precision == "fp32"


def test_out_of_memory_halves_the_batch():
    engine = engine_that_fails(lambda _, rows: rows > 2, torch.OutOfMemoryError("CUDA out of memory"))
    assert_same(engine.score(PASSES), singly(), tolerance=0.03)
    assert (engine.batch_size, engine.device, engine.fallback) == (2, "cpu:0", None)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        ("MPS backend out of memory", "ran out of memory"),
        ("no kernel image\nmore", "failed (no kernel image)"),
    ],
)
def test_a_gpu_that_cannot_run_one_window_gives_way_to_the_cpu_and_says_so(error, said):
    engine = engine_that_fails(lambda engine, _: engine.device != "cpu", RuntimeError(error))
    assert_same(engine.score(PASSES), singly(), tolerance=0.03)
    assert (engine.device, engine.precision) == ("cpu", "fp32")
    assert said in engine.fallback


@pytest.mark.parametrize(("message", "raised"), [("out of memory", InktraceError), ("other", RuntimeError)])
def test_faults_with_no_way_out_are_raised(message, raised):
    with pytest.raises(raised):
        engine_that_fails(lambda *_: True, RuntimeError(message)).score(PASSES)
