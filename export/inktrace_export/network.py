"""The tagger in torch: SeqXGPT's CNN over the waves, joined by the scorers' hidden states."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

KERNELS = (5, 3, 3)
HEADS, LAYERS = 4, 2
INNER_DROPOUT = 0.1
FAR = 1e4  # an attention penalty that shuts padding out


class Standardise(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.mean = nn.Buffer(sample.mean(0))
        self.scale = nn.Buffer(1 / sample.std(0).clamp_min(1e-4))

    def forward(self, x: Tensor) -> Tensor:
        return (x - self.mean) * self.scale


class WaveReader(nn.Module):
    """One CNN for all scorers: [batch, words, scorers, WAVES] to [batch, words, scorers * width]."""

    def __init__(self, waves: int, width: int) -> None:
        super().__init__()
        inputs = (waves, *[width] * (len(KERNELS) - 1))
        self.layers = nn.ModuleList(
            nn.Conv1d(n, width, k, padding=k // 2) for n, k in zip(inputs, KERNELS, strict=True)
        )

    def forward(self, waves: Tensor, real: Tensor) -> Tensor:
        read = []
        for x in waves.permute(2, 0, 3, 1).unbind(0):
            for layer in self.layers:
                x = layer(x * real).relu()  # zeroing the padding makes a padded passage equal a lone one
            read.append(x)
        return torch.cat(read, 1).transpose(1, 2)


class SentenceLayer(nn.Module):
    """A Transformer layer whose heads each have their own penalty on distance, and no positions.

    So it cannot learn that human text comes first.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.merge = nn.Sequential(nn.Linear(width, width), nn.Dropout(INNER_DROPOUT))
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.ReLU(),
            nn.Linear(2 * width, width),
            nn.Dropout(INNER_DROPOUT),
        )
        self.head_width = width // HEADS

    def forward(self, x: Tensor, penalty: Tensor) -> Tensor:
        parts = self.project(self.norm(x)).reshape(x.shape[0], x.shape[1], 3, HEADS, self.head_width)
        queries, keys, values = parts.permute(2, 0, 3, 1, 4).unbind(0)
        attention = (queries @ keys.transpose(2, 3) / self.head_width**0.5 - penalty).softmax(3)
        x = x + self.merge((attention @ values).transpose(1, 2).flatten(2))
        return cast(Tensor, x + self.feed(x))


class Network(nn.Module):
    def __init__(self, waves: Tensor, states: Tensor, width: int, dropout: float) -> None:
        """`waves` [words, scorers, WAVES] and `states` [sentences, values] are samples to standardise by."""
        super().__init__()
        self.waves = Standardise(waves)
        self.reader = WaveReader(waves.shape[2], width)
        self.states = nn.Sequential(
            Standardise(states), nn.Dropout(dropout), nn.Linear(states.shape[1], width)
        )
        self.join = nn.Linear((waves.shape[1] + 1) * width + 1, width)
        self.layers = nn.ModuleList(SentenceLayer(width) for _ in range(LAYERS))
        self.slopes = nn.Buffer(2.0 ** -torch.arange(HEADS).view(HEADS, 1, 1))
        self.decide = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))

    def forward(self, waves: Tensor, states: Tensor, members: Tensor) -> Tensor:
        """Batches of `inktrace.tagger.tagger_inputs`, padded with zeros, to logits [batch, sentences]."""
        lengths = members.sum(2, keepdim=True)
        words = self.reader(self.waves(waves), members.sum(1, keepdim=True))
        counted = lengths.clamp_min(1)
        x = self.join(torch.cat([members @ words / counted, self.states(states), counted.log() - 3], 2))
        places = torch.ones_like(lengths).cumsum(1)
        padding = (lengths.transpose(1, 2) == 0).float()
        penalty = (places - places.transpose(1, 2)).abs()[:, None] * self.slopes + FAR * padding[:, None]
        for layer in self.layers:
            x = layer(x, penalty)
        return cast(Tensor, self.decide(x).squeeze(2))


class Ensemble(nn.Module):
    """Networks averaged, for one passage at a time: what the bundle holds."""

    def __init__(self, networks: Sequence[Network]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, waves: Tensor, states: Tensor, members: Tensor) -> Tensor:
        return torch.cat(
            [network(waves[None], states[None], members[None]) for network in self.networks]
        ).mean(0)
