"""Causal grouped-query attention from plain matrix products.

ONNX Runtime's fused GroupQueryAttention is no faster on AVX2, and takes three times as long on AVX-512.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

BANDS = 4  # of queries; each reads only the keys up to its end, which spares 3/8 of the arithmetic
# Added to later keys' scores, which pass the visible ones' by under 10: they weigh far less than fp32 can
# show. Minus infinity would give denormal weights on AVX-512, and slow the whole model by an eighth.
HIDDEN = -50.0


@dataclass(frozen=True)
class Band:
    """Rows `first:last` of the queries, the number of keys they read, and their mask [rows, keys]."""

    first: Tensor
    last: Tensor
    keys: Tensor
    mask: Tensor


def causal_bands(tokens: Tensor, sharing: int) -> list[Band]:
    """For `tokens` that follow the start token, when `sharing` heads read the same keys."""
    bands = []
    for band in range(BANDS):
        first, last = (tokens * edge // BANDS for edge in (band, band + 1))
        rows, keys = torch.arange(first * sharing, last * sharing), torch.arange(last + 1)  # type: ignore[call-overload]
        later = keys[None] > rows[:, None] // sharing + 1
        bands.append(Band(first * sharing, last * sharing, last + 1, torch.where(later, HIDDEN, 0.0)))
    return bands


def attend(queries: Tensor, keys: Tensor, values: Tensor, bands: list[Band]) -> Tensor:
    """Scaled queries are [groups, tokens * sharing, width], as is the result.

    Keys are [groups, width, 1 + tokens], and values [groups, 1 + tokens, width].
    """
    mixed = []
    for band in bands:
        scores = queries[:, band.first : band.last] @ keys[:, :, : band.keys] + band.mask
        mixed.append(scores.softmax(-1) @ values[:, : band.keys])
    return torch.cat(mixed, 1)
