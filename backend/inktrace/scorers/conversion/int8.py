"""A linear layer in int8 that keeps the log-probabilities.

Rounded as it comes, a small language model is ruined by a few channels far larger than the rest. Here each
input channel is first scaled so that activations and weights share its size (SmoothQuant's idea), and the
channels are then mixed in blocks by a Hadamard matrix, which spreads what outliers remain (QuaRot's).
The weights undo both, so only the rounding changes the result.
"""

from typing import cast

import torch
from torch import Tensor, nn

from inktrace.scorers.conversion.operators import ZERO_POINT, Int8MatMul

BLOCK = 16  # channels mixed together; larger blocks cost more time than they save error
LEVELS = 127
CLIP = 4.5  # a fixed range reaches this many times the loudest block's root mean square


def hadamard(size: int) -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return cast(Tensor, matrix / size**0.5)


def smoothing(activation_rms: Tensor, weight: Tensor) -> Tensor:
    """What to divide each input channel by, given its size and the weights [out, in] that read it."""
    return (activation_rms / weight.square().mean(0).sqrt()).clamp_min(1e-8).sqrt()


class Rounder(nn.Module):
    """Mixes an input that has been divided by its smoothing, and says which steps to round it to."""

    def __init__(self, smoothed_rms: Tensor | None) -> None:
        """Given the channels' sizes, as after a norm, one step serves all tokens. Else each has its own."""
        super().__init__()
        self.mixer = nn.Buffer(hadamard(BLOCK))
        self.step = None
        if smoothed_rms is not None:
            self.step = float(smoothed_rms.square().view(-1, BLOCK).mean(1).max().sqrt() * CLIP / LEVELS)

    def mix(self, x: Tensor, width: int) -> Tensor:
        return (x.reshape(-1, BLOCK) @ self.mixer).reshape(-1, width)


class Int8Linear(nn.Module):
    """`weight` [out, in] applied to an input [tokens, in] whose channels were divided by `divisors`."""

    def __init__(self, weight: Tensor, divisors: Tensor, rounder: Rounder) -> None:
        super().__init__()
        self.rounder = rounder
        self.width = weight.shape[1]
        mixed = rounder.mix(weight * divisors, self.width)
        # Without VNNI, x86 adds the products of two neighbours in 16 bits. That cannot overflow while the two
        # weights' sum is a byte too, which allows finer steps than the usual seven-bit weights.
        peaks = torch.maximum(mixed.abs().amax(1), (mixed[:, ::2] + mixed[:, 1::2]).abs().amax(1))
        scales = peaks.clamp_min(1e-12) / LEVELS
        self.weight = nn.Buffer((mixed / scales[:, None]).round().to(torch.int8).T.contiguous())
        self.scales = nn.Buffer(scales * (rounder.step or 1.0))

    def forward(self, x: Tensor) -> Tensor:
        x = self.rounder.mix(x, self.width)
        if self.rounder.step is not None:
            step, zero = torch.tensor(self.rounder.step), torch.tensor(ZERO_POINT, dtype=torch.uint8)
            return cast(Tensor, Int8MatMul.apply(x, step, zero, self.weight, self.scales))
        steps = torch.maximum(x.amax(1), -x.amin(1)) / LEVELS + 1e-12
        zeros = torch.full_like(steps, ZERO_POINT, dtype=torch.uint8)
        return cast(Tensor, Int8MatMul.apply(x, steps, zeros, self.weight, self.scales)) * steps[:, None]
