"""Writes the trained tagger as ONNX, and checks that the backend gets the same logits from it."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from inktrace.bundles import Blocks
from inktrace.errors import InktraceError
from inktrace.tagger import USUAL_BLOCKS, Tagger, tagger_inputs
from inktrace_export.network import Ensemble
from inktrace_export.training import predict
from inktrace_export.workshop import Example

OPSET = 18
TOLERANCE = 1e-3  # in logits
AXES = {
    "waves": {0: "words"},
    "states": {0: "sentences"},
    "members": {0: "sentences", 1: "words"},
    "logits": {0: "sentences"},
    "origins": {0: "sentences"},
}


def export_tagger(
    tagger: Ensemble, examples: Sequence[Example], output: Path, blocks: Blocks = USUAL_BLOCKS
) -> float:
    """Return the largest difference between torch and ONNX Runtime on the examples."""
    traced = max(examples, key=lambda example: len(example.lengths))
    inputs = tagger_inputs(traced.features, traced.lengths, 0, len(traced.lengths))
    outputs = ["logits", "origins"] if tagger.sources else ["logits"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            tagger,
            tuple(map(torch.from_numpy, inputs.values())),
            output,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=AXES,
            opset_version=OPSET,
            dynamo=False,
        )
    served = Tagger(output, blocks)
    gaps = [
        np.abs(run(example.features, example.lengths) - predict(tagger, example, blocks, name)).max()
        for name, run in zip(outputs, (served.tag, served.origins), strict=False)
        for example in examples
    ]
    gap = float(np.max(gaps))
    if not gap <= TOLERANCE:
        output.unlink()
        raise InktraceError(
            "export_failed", f"The exported tagger's logits differ from torch's by {gap:.4f}."
        )
    return gap
