"""The tagger in torch: SeqXGPT's CNN over the waves, joined by the scorers' hidden states."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

KERNELS, CHANNELS = (5, 3), 32
HEADS = 4
INNER_DROPOUT = 0.1
LIMIT = 10.0  # on logits, so that one freak sentence cannot carry a text
FAR = 1e4  # an attention penalty that shuts padding out


class Standardise(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.mean = nn.Buffer(sample.mean(0))
        self.scale = nn.Buffer(1 / sample.std(0).clamp_min(1e-4))

    def forward(self, x: Tensor) -> Tensor:
        return (x - self.mean) * self.scale


class Convolution(nn.Module):
    """Over [..., places, inputs]. At these sizes one matrix product trains faster than nn.Conv1d."""

    def __init__(self, inputs: int, outputs: int, kernel: int) -> None:
        super().__init__()
        self.kernel = kernel
        self.linear = nn.Linear(kernel * inputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        padded = pad(x, (0, 0, self.kernel // 2, self.kernel // 2))
        shifted = [padded[..., shift : shift + 1 - self.kernel or None, :] for shift in range(self.kernel)]
        return cast(Tensor, self.linear(torch.cat(shifted, -1)))


class WaveReader(nn.Module):
    """One CNN for all scorers: [words, scorers, WAVES] to [words, scorers * CHANNELS]."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.standardise = Standardise(sample)
        inputs = (sample.shape[2], *[CHANNELS] * (len(KERNELS) - 1))
        self.layers = nn.ModuleList(Convolution(n, CHANNELS, k) for n, k in zip(inputs, KERNELS, strict=True))

    def forward(self, waves: Tensor) -> Tensor:
        x = self.standardise(waves).transpose(0, 1)
        for layer in self.layers:
            x = layer(x).relu()
        return cast(Tensor, x.transpose(0, 1).flatten(1))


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
    def __init__(self, waves: Tensor, states: Tensor, width: int) -> None:
        """`waves` [words, scorers, WAVES] and `states` [sentences, values] are samples to standardise by."""
        super().__init__()
        self.reader = WaveReader(waves)
        self.standardise = Standardise(states)
        self.states = nn.Linear(states.shape[1], width)
        self.join = nn.Linear(waves.shape[1] * CHANNELS + width + 1, width)
        # A scorer's states carry over from the sentence before, so left and right must be told apart.
        self.neighbours = nn.Sequential(
            Convolution(width, 2 * width, 3), nn.GELU(), nn.Linear(2 * width, width)
        )
        self.layer = SentenceLayer(width)
        self.slopes = nn.Buffer(2.0 ** -torch.arange(HEADS).view(HEADS, 1, 1))
        self.decide = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))
        # `decide` finds the seams, but its norm caps it, and a polished human reaches that cap. This head has
        # none, and is trained only on its mean over a writer's sentences.
        inputs = waves.shape[1] * CHANNELS + states.shape[1]
        self.direct = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, 1))

    def describe(self, read: Tensor, standardised: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Each sentence's description and direct logit, from its words' mean `read`, states and length."""
        described = self.join(torch.cat([read, self.states(standardised), lengths.log() - 3], 1))
        return described, self.direct(torch.cat([read, standardised], 1))[:, 0]

    def relate(self, x: Tensor, real: Tensor) -> Tensor:
        """Descriptions [passages, sentences, width], zero where `real` is, to a logit for each."""
        places = torch.ones_like(real).cumsum(1)
        distances = (places[:, None, :, None] - places[:, None, None]).abs()
        penalty = distances * self.slopes + FAR * (1 - real[:, None, None])
        return cast(Tensor, self.decide(self.layer(x + self.neighbours(x), penalty)).squeeze(2))

    def forward(self, waves: Tensor, states: Tensor, members: Tensor) -> Tensor:
        """One passage's `inktrace.tagger.tagger_inputs` to logits [1, sentences]."""
        lengths = members.sum(1, keepdim=True)
        x, direct = self.describe(members @ self.reader(waves) / lengths, self.standardise(states), lengths)
        return (self.relate(x[None], torch.ones_like(lengths).T) + direct) / 2


class Ensemble(nn.Module):
    """Networks averaged: what the bundle holds."""

    def __init__(self, networks: Sequence[Network]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, waves: Tensor, states: Tensor, members: Tensor) -> Tensor:
        logits = torch.cat([network(waves, states, members) for network in self.networks]).mean(0)
        return logits.clamp(-LIMIT, LIMIT)
