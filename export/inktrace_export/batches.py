"""Packs scored passages end to end for training, and disturbs their states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from inktrace.tagger import BLOCK, MARGIN, tagger_inputs
from inktrace_export.workshop import Example

CROP_SHARE = 0.3
UNKNOWN = -100  # the class that torch's losses pass over
MIN_CROP = 3  # sentences
MASKS = 8_000_000  # dropout draws made once: making them anew took a fifth of the training time


@dataclass(frozen=True)
class Batch:
    """`waves` has a row a word, `sentences` and `origins` one a passage, and the rest one a sentence.

    `origins` is the source of a passage's AI text, or UNKNOWN.
    """

    waves: Tensor
    states: Tensor
    lengths: Tensor
    ai_shares: Tensor
    sentences: Tensor
    origins: Tensor

    @property
    def passage_of(self) -> Tensor:
        return torch.repeat_interleave(self.sentences)


def batches(
    examples: Sequence[Example], size: int, rng: Random, sources: Sequence[str] = ()
) -> Iterator[Batch]:
    shuffled = rng.sample(examples, len(examples))
    for first in range(0, len(shuffled), size):
        crops = [
            [*_crop(example, rng), np.array([origin_of(example, sources)])]
            for example in shuffled[first : first + size]
        ]
        yield Batch(*(torch.from_numpy(np.concatenate(parts)) for parts in zip(*crops, strict=True)))


def origin_of(example: Example, sources: Sequence[str]) -> int:
    return sources.index(example.family) if example.family in sources else UNKNOWN


def mean_by(groups: Tensor, values: Tensor, weights: Tensor, count: int) -> Tensor:
    """Weighted means [count, width] of `values` [rows, width]; zero for an empty group."""
    totals = values.new_zeros(count, values.shape[1]).index_add(0, groups, values * weights[:, None])
    return totals / weights.new_zeros(count).index_add(0, groups, weights).clamp_min(1e-9)[:, None]


class Disturber:
    """Dropout, and a shift of each passage along some human text's way of differing from the rest.

    False alarms come from whole texts that are unusual, so the tagger must not hang on topic or voice.
    """

    def __init__(self, sample: Batch, standardised: Tensor, dropout: float, shift: float) -> None:
        count, passage_of, weights = len(sample.sentences), sample.passage_of, sample.lengths.float()
        human = mean_by(passage_of, sample.ai_shares[:, None], weights, count)[:, 0] == 0
        voices = mean_by(passage_of, standardised, weights, count)[human]
        self._voices = shift * (voices - voices.mean(0))
        self._dropout = dropout
        self._masks = torch.empty(0)

    def __call__(self, batch: Batch, standardised: Tensor) -> Tensor:
        count, size = len(batch.sentences), standardised.numel()
        if len(self._masks) < 2 * size:
            self._masks = (torch.rand(max(MASKS, 2 * size)) >= self._dropout) / (1 - self._dropout)
        start = int(torch.randint(len(self._masks) - size, ()))
        shifts = self._voices[torch.randint(len(self._voices), (count,))] * torch.randn(count, 1)
        return (standardised + shifts[batch.passage_of]) * self._masks[start : start + size].view_as(
            standardised
        )


def _crop(example: Example, rng: Random) -> list[np.ndarray]:
    """As many sentences as the tagger is served at once; sometimes fewer, as in a short selection."""
    available = len(example.lengths)
    count = min(available, BLOCK + 2 * MARGIN)
    if count > MIN_CROP and rng.random() < CROP_SHARE:
        count = rng.randint(MIN_CROP, count)
    first = rng.randint(0, available - count)
    inputs = tagger_inputs(example.features, example.lengths, first, first + count)
    kept = slice(first, first + count)
    return [
        inputs["waves"],
        inputs["states"],
        example.lengths[kept],
        example.ai_shares[kept],
        np.array([count]),
    ]
