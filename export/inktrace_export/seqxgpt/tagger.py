"""The paper's tagger: a CNN over each scorer's wave, a Transformer over the words, and a tag a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from inktrace.bundles import Labels, origins_of
from inktrace_export.batches import UNKNOWN, origin_of
from inktrace_export.network import WaveReader, split_heads
from inktrace_export.workshop import Example

CNN = ((5, 64), (3, 128), (3, 128), (3, 128), (3, 64))  # each layer's kernel and channels
NO_CNN = ((1, 64),)  # each word by itself, at the width that the Transformer needs
LAYERS, HEADS, FEED_WIDTH = 2, 16, 512
LONGEST_WAVELENGTH = 10_000.0  # of the sinusoidal positions
PLACES = "BMES"  # a word begins a span, is in its middle, ends it, or is all of it

Classes = NDArray[np.int64]  # indices into the labels


@dataclass(frozen=True)
class Design:
    """Leaving out the `cnn` or the `transformer` gives the paper's two ablations."""

    labels: Labels
    waves: Sequence[str] = ("log_p",)
    cnn: bool = True
    transformer: bool = True


class WordLayer(nn.Module):
    """The original Transformer's layer. torch's own is exported for one length of text only."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * width)
        self.merge = nn.Sequential(nn.Linear(width, width), nn.Dropout(dropout))
        self.feed = nn.Sequential(
            nn.Linear(width, FEED_WIDTH), nn.ReLU(), nn.Linear(FEED_WIDTH, width), nn.Dropout(dropout)
        )
        self.norms = nn.ModuleList([nn.LayerNorm(width), nn.LayerNorm(width)])
        self.head_width = width // HEADS

    def forward(self, x: Tensor, visible: Tensor | None) -> Tensor:
        queries, keys, values = split_heads(self.project(x), HEADS, self.head_width)
        attended = scaled_dot_product_attention(queries, keys, values, visible)
        x = self.norms[0](x + self.merge(attended.transpose(1, 2).flatten(2)))
        return cast(Tensor, self.norms[1](x + self.feed(x)))


class WordTagger(nn.Module):
    def __init__(self, sample: Tensor, design: Design, dropout: float) -> None:
        """`sample` [words, scorers, WAVES] is to standardise by."""
        super().__init__()
        self.design = design
        self.reader = WaveReader(sample, design.waves, CNN if design.cnn else NO_CNN)
        # With torch's own start, five layers shrink a wave until the positions drown it.
        for weights in (one for one in self.reader.parameters() if one.dim() > 1):
            nn.init.kaiming_normal_(weights)
        width = self.reader.width
        self.rates = nn.Buffer(LONGEST_WAVELENGTH ** -(torch.arange(0, width, 2) / width))
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(WordLayer(width, dropout) for _ in range(LAYERS * design.transformer))
        self.classify = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, len(design.labels) * len(PLACES)))

    def tags(self, waves: Tensor, real: Tensor | None = None) -> Tensor:
        """From [passages, words, scorers, WAVES], logits [passages, words, labels * PLACES]."""
        x = self.reader(waves, real)
        if self.design.transformer:
            angles = (torch.ones_like(x[0, :, :1]).cumsum(0) - 1) * self.rates
            x = self.norm(x + torch.stack([angles.sin(), angles.cos()], 2).flatten(1))
        for layer in self.layers:
            x = layer(x, None if real is None else real[:, None, None])
        return cast(Tensor, self.classify(x))

    def forward(self, waves: Tensor, _states: Tensor, members: Tensor) -> Tensor:
        """As `Network.forward`. Words' log-odds are averaged: votes are too coarse for a threshold."""
        by_label = self._by_label(waves)
        odds = by_label[:, 1:].logsumexp(1, keepdim=True) - by_label[:, :1]
        columns = torch.cat([odds, by_label[:, 1:]], 1) if origins_of(self.design.labels) else odds
        return (members @ columns / members.sum(1, keepdim=True)).T

    @torch.inference_mode()
    def read(self, example: Example) -> NDArray[np.float32]:
        """A whole document's logits [words, labels]."""
        return np.asarray(self._by_label(waves_of(example)).numpy())

    def _by_label(self, waves: Tensor) -> Tensor:
        return self.tags(waves[None])[0].reshape(-1, len(self.design.labels), len(PLACES)).logsumexp(2)


def waves_of(example: Example) -> Tensor:
    """[words, scorers, WAVES]"""
    return torch.from_numpy(np.stack([one.waves for one in example.features], 1))


def true_classes(example: Example, labels: Labels) -> Classes:
    """Each word's writer; UNKNOWN for a model that the labels do not name."""
    source = origin_of(example, origins_of(labels)) if origins_of(labels) else 0
    return np.where(np.asarray(example.ai_words), UNKNOWN if source == UNKNOWN else 1 + source, 0)


def span_tags(classes: Classes) -> Classes:
    """Each word's class and its place in its writer's span, as one index."""
    changes = np.diff(classes) != 0
    begins, ends = np.r_[True, changes], np.r_[changes, True]
    places = np.select([begins & ends, begins, ends], [PLACES.index(one) for one in "SBE"], PLACES.index("M"))
    return np.where(classes == UNKNOWN, UNKNOWN, classes * len(PLACES) + places)


def majority(classes: Classes, lengths: Sequence[int] | NDArray[np.int64]) -> Classes:
    """The commonest class in each run of `lengths` words. A tie goes to the human."""
    return np.array([np.bincount(part).argmax() for part in np.split(classes, np.cumsum(lengths)[:-1])])
