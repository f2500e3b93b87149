"""The yardstick: a scorer run plainly in transformers at fp32, for log-probabilities alone."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast

from inktrace_export.benchmark.timing import best_seconds

CHUNK = 1024  # tokens in a pass, as in SeqXGPT; with no overlap, which favours this side
MULTIPLY_SHAPE = (1024, 1024, 2048)
MULTIPLY_ROUNDS = 20


def load_plain(folder: Path, device: str) -> tuple[Any, Any]:
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32).to(device)
    return PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json")), model


@torch.inference_mode()
def plain_log_ps(model: Any, ids: Sequence[int]) -> list[float]:
    log_ps: list[float] = []
    for first in range(0, len(ids), CHUNK):
        chunk = torch.tensor([model.config.bos_token_id, *ids[first : first + CHUNK]], device=model.device)
        logits = model(chunk[None]).logits[0, :-1]
        log_ps += logits.log_softmax(-1).gather(1, chunk[1:, None])[:, 0].tolist()
    return log_ps


def multiplications_a_token(model: Any) -> int:
    """In the linear layers, the output layer included. Attention comes on top."""
    return sum(layer.weight.numel() for layer in model.modules() if isinstance(layer, torch.nn.Linear))


def torch_multiply_rate(device: str, dtype: torch.dtype) -> float:
    """The best multiply-adds a second in a large matrix product."""
    rows, inner, columns = MULTIPLY_SHAPE if device == "cpu" else [4 * size for size in MULTIPLY_SHAPE]
    left, right = (
        torch.randn(shape, device=device, dtype=dtype) for shape in ((rows, inner), (inner, columns))
    )
    # Reading a value waits for a GPU.
    return rows * inner * columns / best_seconds(lambda: (left @ right)[0, 0].item(), MULTIPLY_ROUNDS)


if __name__ == "__main__":  # timed from outside, as the start-up of a plain detector
    for name in sys.argv[2:]:
        load_plain(Path(name), sys.argv[1])
    print("ready", flush=True)
