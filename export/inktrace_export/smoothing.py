"""Measures the size of each linear layer's input channels, which the int8 conversion smooths by."""

import io
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForCausalLM

from inktrace.scorers.conversion.llama import smoothed_layers
from inktrace.scorers.hub import fetch_model
from inktrace.scorers.load import load_tokenizer
from inktrace.scorers.spec import ScorerSpec
from inktrace.stored import write_atomically

SMOOTHING_TEXTS, TOKENS = 32, 160  # enough to measure on, and how much of each is read


def smooth_scorer(spec: ScorerSpec, texts: Sequence[str], output: Path) -> None:
    model = fetch_model(spec, lambda _: None)
    tokenizer = load_tokenizer(model)
    measure_smoothing(model, [tokenizer.encode(text).ids[:TOKENS] for text in texts if text], output)


def measure_smoothing(model_folder: Path, passages: Iterable[list[int]], output: Path) -> None:
    """Write each channel's root mean square over the passages' tokens, the start token aside."""
    model = AutoModelForCausalLM.from_pretrained(model_folder, dtype=torch.float32, use_safetensors=True)
    squares: dict[str, list[Tensor]] = {}

    def record(name: str, _: object, inputs: tuple[Tensor]) -> None:
        squares.setdefault(name, []).append(inputs[0][0, 1:].square().mean(0))

    for name, layer in smoothed_layers(model).items():
        layer.register_forward_pre_hook(partial(record, name))
    with torch.inference_mode():
        for ids in passages:
            model(torch.tensor([[model.config.bos_token_id, *ids]]))
    sizes = {name: torch.stack(found).mean(0).sqrt().half().numpy() for name, found in squares.items()}
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **sizes)
    write_atomically(output, content.getvalue())
