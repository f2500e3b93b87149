"""Usage: PARENT_PID MODEL_FOLDER SMOOTHING_FILE OUTPUT_FOLDER WINDOW LAYER..."""

import os
import sys
import threading
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import psutil
import torch
from onnx.utils import Extractor
from optimum.exporters.onnx import OnnxConfig, export
from optimum.utils import NormalizedTextConfig
from transformers import AutoModelForCausalLM

from inktrace.scorers.conversion.llama import Int8Llama
from inktrace.scorers.conversion.operators import CORE
from inktrace.scorers.onnx_engine import BODY_FILE, HEAD_FILE

OPSET = 18


class ScorerConfig(OnnxConfig):  # type: ignore[misc]
    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig

    @property
    def inputs(self) -> dict[str, dict[int, str]]:
        return {"ids": {0: "tokens"}}

    @property
    def outputs(self) -> dict[str, dict[int, str]]:
        return {name: {0: "tokens"} for name in ("final", "states", "logits")}

    def generate_dummy_inputs(self, **_: Any) -> dict[str, torch.Tensor]:
        return {"ids": torch.arange(4)}

    def patch_model_for_export(self, *_: Any, **__: Any) -> AbstractContextManager[None]:
        return nullcontext()  # the patches are for transformers' own forward pass, which is not traced


def convert(source: Path, smoothing: Path, output: Path, window: int, layers: Sequence[int]) -> None:
    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32, use_safetensors=True)
    with np.load(smoothing) as sizes, torch.no_grad():
        rms = {name: torch.from_numpy(sizes[name]).float() for name in sizes}
        fused = Int8Llama(model, rms, layers, window)
    del model
    whole = output / "whole.onnx"
    with warnings.catch_warnings(action="ignore"):
        export(fused, ScorerConfig(fused.config), whole, OPSET, disable_dynamic_axes_fix=True)

    graph = onnx.load(whole)
    whole.unlink()
    for node in graph.graph.node:
        if node.domain == CORE:
            node.domain = ""
    # Two graphs, so that the engine can run the head on a few tokens at a time.
    parts = Extractor(graph)
    onnx.save(parts.extract_model(["ids"], ["final", "states"]), output / BODY_FILE)
    onnx.save(parts.extract_model(["final"], ["logits"]), output / HEAD_FILE)


def end_with(parent: int) -> None:
    """Nobody would use the result."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


if __name__ == "__main__":
    parent, source, smoothing, output, window, *layers = sys.argv[1:]
    threading.Thread(target=end_with, args=(int(parent),), daemon=True).start()
    convert(Path(source), Path(smoothing), Path(output), int(window), [int(layer) for layer in layers])
