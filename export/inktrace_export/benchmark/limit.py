"""This machine's matrix-multiply rate in the served precision, which bounds any engine."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from inktrace.hardware import Hardware
from inktrace.runtime import open_session
from inktrace_export.benchmark.plain import MULTIPLY_ROUNDS, MULTIPLY_SHAPE, torch_multiply_rate
from inktrace_export.benchmark.timing import best_seconds


def served_multiply_rate(hardware: Hardware) -> float:
    if not hardware.int8:
        return torch_multiply_rate(
            hardware.device, torch.float32 if hardware.device == "cpu" else torch.float16
        )
    rows, inner, columns = MULTIPLY_SHAPE
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["left", "right"], ["product"])],
        "multiply",
        [helper.make_tensor_value_info("left", TensorProto.UINT8, [rows, inner])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, [rows, columns])],
        [numpy_helper.from_array(np.ones((inner, columns), np.int8), "right")],
    )
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "multiply.onnx")
        onnx.save(helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 18)]), file)
        session = open_session(file, threads=hardware.threads)
    left = np.ones((rows, inner), np.uint8)
    return rows * inner * columns / best_seconds(lambda: session.run(None, {"left": left}), MULTIPLY_ROUNDS)
