"""Fits the paper's tagger, by the descent that its RoBERTa baselines use too."""

from collections.abc import Callable, Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from inktrace_export.batches import UNKNOWN
from inktrace_export.recipe import Training
from inktrace_export.seqxgpt.tagger import Design, WordTagger, span_tags, true_classes, waves_of
from inktrace_export.workshop import Example

WARM_UP = 0.1  # of the steps
MOST_WORDS = 1024  # of a document, as in the paper
SAMPLE = 1000  # documents that set the means and deviations
SORTED_BATCHES = 20  # are cut from one sorted run of items, so that each needs little padding

Item = tuple[Tensor, Tensor]  # inputs [places, ...] and their classes, one a place or one in all
Logits = Callable[[Tensor, Tensor], Tensor]  # from padded inputs, and which places are real


def fit_word_tagger(
    examples: Sequence[Example], design: Design, settings: Training, seed: int, device: str = "cpu"
) -> WordTagger:
    torch.manual_seed(seed)
    tags = (torch.from_numpy(span_tags(true_classes(example, design.labels))) for example in examples)
    items = [(waves_of(one)[:MOST_WORDS], own[:MOST_WORDS]) for one, own in zip(examples, tags, strict=True)]
    sample = torch.cat([waves for waves, _ in Random(seed).sample(items, min(SAMPLE, len(items)))])
    tagger = WordTagger(sample, design, settings.dropout).to(device)
    descend(tagger, tagger.tags, items, settings, seed)
    return tagger.cpu()


def descend(model: nn.Module, logits: Logits, items: Sequence[Item], settings: Training, seed: int) -> None:
    """AdamW on cross-entropy, at a rate that rises and then falls in straight lines."""
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    device, rng = parameters[0].device, Random(seed)
    batches = [batch for _ in range(settings.epochs) for batch in _batches(items, settings.batch, rng)]
    optimiser = torch.optim.AdamW(
        parameters, settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP))
    )
    model.train()
    for batch in batches:
        inputs, real = padded([one for one, _ in batch])
        wanted = pad_sequence([classes for _, classes in batch], True, UNKNOWN).flatten().to(device)
        found = logits(inputs.to(device), real.to(device)).flatten(0, -2)
        loss = cross_entropy(found, wanted, reduction="sum") / (wanted != UNKNOWN).sum().clamp_min(1)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()
    model.eval()


def padded(inputs: list[Tensor]) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor([len(one) for one in inputs])
    return pad_sequence(inputs, batch_first=True), torch.arange(int(lengths.max())) < lengths[:, None]


def _batches(items: Sequence[Item], size: int, rng: Random) -> list[list[Item]]:
    shuffled, batches = rng.sample(items, len(items)), []
    for start in range(0, len(items), size * SORTED_BATCHES):
        run = sorted(shuffled[start : start + size * SORTED_BATCHES], key=lambda item: len(item[0]))
        batches += [run[first : first + size] for first in range(0, len(run), size)]
    return rng.sample(batches, len(batches))
