"""Runs any Hugging Face causal model in torch: half precision on a GPU, fp32 on the CPU."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForCausalLM

from inktrace.errors import InktraceError
from inktrace.scorers.engine import Pass, TokenScores
from inktrace.scorers.statistics import vocabulary_statistics

GPU_BATCH = 16


def load_model(folder: Path) -> Any:
    return AutoModelForCausalLM.from_pretrained(
        folder, dtype="auto", use_safetensors=True, trust_remote_code=False, local_files_only=True
    )


class TorchEngine:
    def __init__(self, model: Any, layers: Sequence[int], device: str) -> None:
        self._model = model.eval()
        self._layers = layers
        starts = (model.config.bos_token_id, model.config.eos_token_id)
        self._start = int(np.ravel(next(token for token in starts if token is not None))[0])
        self.fallback: str | None = None
        self.device = device
        self.batch_size = 1 if device == "cpu" else GPU_BATCH
        try:
            # fp16 rather than bf16, whose logits would be good to only one part in 256.
            self._place(device, "fp32" if device == "cpu" else "fp16")
        except RuntimeError as error:
            self.batch_size = 1
            self._recover(error)

    def score(self, passes: Sequence[Pass]) -> list[TokenScores]:
        scores: list[TokenScores] = []
        while len(scores) < len(passes):
            batch = passes[len(scores) : len(scores) + self.batch_size]
            try:
                found = self._score(batch)
            except RuntimeError as error:
                self.batch_size = len(batch)
                self._recover(error)
                continue
            if self.precision == "fp16" and not all(map(_finite, found)):
                self._place(self.device, "fp32")  # this model's activations overflow fp16
            else:
                scores += found
        return scores

    @torch.inference_mode()
    def _score(self, batch: Sequence[Pass]) -> list[TokenScores]:
        # Padding goes on the right, where a causal model cannot see it, so there is no mask.
        padded = np.full((len(batch), 1 + max(len(one.ids) for one in batch)), self._start)
        for row, one in enumerate(batch):
            padded[row, 1 : 1 + len(one.ids)] = one.ids
        ids = torch.from_numpy(padded).to(self.device)
        output = self._model(ids, output_hidden_states=True, use_cache=False)
        kept = [output.hidden_states[layer] for layer in self._layers]
        states = torch.stack(kept, 2) if kept else output.logits.new_zeros(*ids.shape, 0, 1)
        scores = []
        for row, one in enumerate(batch):
            scored = slice(1 + one.context, 1 + len(one.ids))
            logits: Tensor = output.logits[row, one.context : len(one.ids)]
            statistics = vocabulary_statistics(logits.float(), ids[row, scored])
            scores.append((statistics, states[row, scored].float()))
        return [TokenScores(statistics.cpu().numpy(), own.cpu().numpy()) for statistics, own in scores]

    def _place(self, device: str, precision: str) -> None:
        self._model.to(device)
        # Parameters alone: rotary frequencies are buffers, and must stay in fp32.
        for parameter in self._model.parameters():
            parameter.data = parameter.data.to(torch.float16 if precision == "fp16" else torch.float32)
        self.device, self.precision = device, precision

    def _recover(self, error: RuntimeError) -> None:
        """Out of memory halves the batch. Past that, or if the GPU cannot run the model, it is left."""
        full = "out of memory" in str(error).lower()  # MPS has no class for it
        if full and self.batch_size > 1:
            self.batch_size //= 2
        elif self.device != "cpu":
            cause = "ran out of memory" if full else f"failed ({str(error).partition(chr(10))[0]})"
            self.fallback = f"The GPU {cause}, so checks now run on the CPU, more slowly."
            self.batch_size = 1
            self._place("cpu", "fp32")
            torch.cuda.empty_cache()
        elif full:
            raise InktraceError(
                "out_of_memory", "Out of memory. Close other programs and try again."
            ) from error
        else:
            raise error


def _finite(scores: TokenScores) -> bool:
    return bool(np.isfinite(scores.statistics).all() and np.isfinite(scores.states).all())
