"""The torch engine on SmolLM2-135M's architecture with random weights: it runs on any GPU, offline."""

import copy

import numpy as np
import torch
from transformers import LlamaConfig, LlamaForCausalLM

from inktrace.scorers.engine import STATISTICS, Pass
from inktrace.scorers.spec import Windowing
from inktrace.scorers.torch_engine import TorchEngine
from inktrace_export.benchmark.plain import plain_log_ps
from inktrace_export.benchmark.timing import best_seconds
from inktrace_export.report import table

ARCHITECTURE = LlamaConfig(
    vocab_size=49152,
    hidden_size=576,
    intermediate_size=1536,
    num_hidden_layers=30,
    num_attention_heads=9,
    num_key_value_heads=3,
    tie_word_embeddings=True,
)
LAYERS = (15,)
ROUNDS = 3


def run_benchmark(device: str) -> str:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    model = LlamaForCausalLM(ARCHITECTURE).eval()
    engine = TorchEngine(copy.deepcopy(model), LAYERS, device)
    model.to(device)
    size = Windowing().size
    lengths = rng.integers(size // 2, size, 2 * engine.batch_size)  # unequal, so that batches are padded
    passes = [Pass(rng.integers(ARCHITECTURE.vocab_size, size=length)) for length in lengths]

    def served() -> list[float]:
        return [
            log_p
            for found in engine.score(passes)
            for log_p in found.statistics[:, STATISTICS.index("log_p")]
        ]

    def plain() -> list[float]:
        return [log_p for one in passes for log_p in plain_log_ps(model, one.ids.tolist())]

    errors = np.abs(np.subtract(served(), plain()))  # which also warms both up
    rows = [
        ("engine", f"{engine.device}, {engine.precision}, batches of {engine.batch_size}"),
        ("tokens a second", f"{lengths.sum() / best_seconds(served, ROUNDS):,.0f}"),
        (
            "tokens a second, plain transformers at fp32",
            f"{lengths.sum() / best_seconds(plain, ROUNDS):,.0f}",
        ),
        ("error in log p: mean, largest", f"{errors.mean():.1e}, {errors.max():.1e}"),
    ]
    return table(["measure", "result"], rows)
