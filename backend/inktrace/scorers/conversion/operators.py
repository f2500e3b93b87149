"""ONNX Runtime's fused operators, as torch functions that the exporter can trace.

Tracing needs only each result's shape, so `forward` computes nothing; `symbolic` writes the operator.
"""

from typing import Any

import torch
from torch import Tensor

ZERO_POINT = 128  # activations are unsigned bytes, which is what x86 multiplies fastest
CORE = "core"  # stands in for the default domain, where the exporter would reject this operator as unknown


class Int8MatMul(torch.autograd.Function):
    """Rounds `x` [tokens, in] to `steps` (one, or one a token), and multiplies by int8 `weight` [in, out]."""

    @staticmethod
    def forward(_: Any, x: Tensor, steps: Tensor, zeros: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        return x.new_zeros(x.shape[0], weight.shape[1])

    @staticmethod
    def symbolic(graph: Any, x: Any, steps: Any, zeros: Any, weight: Any, scales: Any) -> Any:
        rounded = graph.op("QuantizeLinear", x, steps, zeros, axis_i=0)
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(ZERO_POINT, dtype=torch.uint8))
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, weight, one, scales, zero)
        return product.setType(x.type().with_sizes([None, weight.type().sizes()[1]]))


class RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, x: Tensor, gain: Tensor, epsilon: float) -> Tensor:
        return x.clone()

    @staticmethod
    def symbolic(graph: Any, x: Any, gain: Any, epsilon: float) -> Any:
        return graph.op(f"{CORE}::SimplifiedLayerNormalization", x, gain, epsilon_f=epsilon).setType(x.type())


class Rotary(torch.autograd.Function):
    """Turns `x` [1, tokens, heads * width] by its positions, counted from zero."""

    @staticmethod
    def forward(_: Any, x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        return x.clone()

    @staticmethod
    def symbolic(graph: Any, x: Any, cos: Any, sin: Any) -> Any:
        first = graph.op("Constant", value_t=torch.tensor([0]))
        return graph.op("com.microsoft::RotaryEmbedding", x, first, cos, sin).setType(x.type())
