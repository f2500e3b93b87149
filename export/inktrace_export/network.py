"""The tagger in torch: SeqXGPT's CNN over the waves, joined by the scorers' hidden states."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from inktrace.scorers.scorer import WAVES

CNN = ((5, 32), (3, 32))  # each layer's kernel and channels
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
    """One CNN for all scorers, over the waves named: [..., words, scorers, WAVES] to [..., words, width]."""

    def __init__(self, sample: Tensor, names: Sequence[str], cnn: Sequence[tuple[int, int]]) -> None:
        super().__init__()
        self.columns = [WAVES.index(name) for name in names]
        self.standardise = Standardise(sample[..., self.columns])
        inputs = (len(names), *(channels for _, channels in cnn))
        self.layers = nn.ModuleList(Convolution(n, c, k) for n, (k, c) in zip(inputs, cnn, strict=False))
        self.width = sample.shape[1] * inputs[-1]

    def forward(self, waves: Tensor, real: Tensor | None = None) -> Tensor:
        """`real` [passages, words] keeps a batch's padding from reaching its words."""
        x = self.standardise(waves[..., self.columns]).transpose(-3, -2)
        for layer in self.layers:
            x = layer(x if real is None else x * real[:, None, :, None]).relu()
        return cast(Tensor, x.transpose(-3, -2).flatten(-2))


def split_heads(projected: Tensor, heads: int, width: int) -> tuple[Tensor, ...]:
    """Queries, keys and values, each [passages, heads, places, width]."""
    parts = projected.reshape(projected.shape[0], projected.shape[1], 3, heads, width)
    return parts.permute(2, 0, 3, 1, 4).unbind(0)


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
        queries, keys, values = split_heads(self.project(self.norm(x)), HEADS, self.head_width)
        attention = (queries @ keys.transpose(2, 3) / self.head_width**0.5 - penalty).softmax(3)
        x = x + self.merge((attention @ values).transpose(1, 2).flatten(2))
        return cast(Tensor, x + self.feed(x))


class Network(nn.Module):
    def __init__(
        self, waves: Tensor, states: Tensor, width: int, names: Sequence[str] = WAVES, sources: int = 0
    ) -> None:
        """`waves` [words, scorers, WAVES] and `states` [sentences, values] are samples to standardise by.

        It reads the waves in `names`, and tells so many `sources` apart.
        """
        super().__init__()
        self.reader = WaveReader(waves, names, CNN)
        self.standardise = Standardise(states)
        self.states = nn.Linear(states.shape[1], width)
        self.join = nn.Linear(self.reader.width + width + 1, width)
        # A scorer's states carry over from the sentence before, so left and right must be told apart.
        self.neighbours = nn.Sequential(
            Convolution(width, 2 * width, 3), nn.GELU(), nn.Linear(2 * width, width)
        )
        self.layer = SentenceLayer(width)
        self.slopes = nn.Buffer(2.0 ** -torch.arange(HEADS).view(HEADS, 1, 1))
        self.decide = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1))
        # `decide` finds the seams, but its norm caps it, and a polished human reaches that cap. This head has
        # none, and is trained only on its mean over a writer's sentences.
        inputs = self.reader.width + states.shape[1]
        self.direct = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, 1))
        self.origin = nn.Linear(inputs, sources) if sources else None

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
        """One passage's `inktrace.tagger.tagger_inputs` to logits [AI and then each source, sentences]."""
        lengths = members.sum(1, keepdim=True)
        read, standardised = members @ self.reader(waves) / lengths, self.standardise(states)
        x, direct = self.describe(read, standardised, lengths)
        logits = (self.relate(x[None], torch.ones_like(lengths).T) + direct) / 2
        if self.origin is None:
            return logits
        return torch.cat([logits, self.origin(torch.cat([read, standardised], 1)).T])


class Ensemble(nn.Module):
    """Networks averaged: what the bundle holds."""

    def __init__(self, networks: Sequence[nn.Module], sources: int = 0) -> None:
        super().__init__()
        self.sources = sources
        self.networks = nn.ModuleList(networks)

    def forward(self, waves: Tensor, states: Tensor, members: Tensor) -> dict[str, Tensor]:
        """`logits` [sentences], and if it tells sources apart, `origins` [sentences, sources]."""
        mean = torch.stack([network(waves, states, members) for network in self.networks]).mean(0)
        origins = {"origins": mean[1:].T.reshape(-1, self.sources)} if self.sources else {}
        return {"logits": mean[0].clamp(-LIMIT, LIMIT), **origins}
