"""Fits the tagger to scored passages."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from inktrace.tagger import BLOCK, MARGIN, Inputs, tag_in_blocks, tagger_inputs
from inktrace_export.network import Ensemble, Network
from inktrace_export.recipe import Training
from inktrace_export.workshop import Example

SAMPLE = 1000  # passages that set the means and deviations
SORTED_BATCHES = 20  # batches sorted by length together, which spares most of the padding
CROP_SHARE = 0.3
MIN_CROP = 3  # sentences
WORDS_COUNTED = 40  # a sentence weighs in the loss by its words, up to this many


def fit(examples: Sequence[Example], settings: Training, seed: int) -> Ensemble:
    networks = [_fit_one(examples, settings, seed * settings.members + n) for n in range(settings.members)]
    return Ensemble(networks).eval()


@torch.inference_mode()
def predict(tagger: Ensemble, example: Example) -> NDArray[np.float32]:
    def run(inputs: Inputs) -> NDArray[np.float32]:
        return np.asarray(tagger(**{name: torch.from_numpy(array) for name, array in inputs.items()}).numpy())

    return tag_in_blocks(run, example.features, example.lengths)


def _fit_one(examples: Sequence[Example], settings: Training, seed: int) -> Network:
    torch.manual_seed(seed)
    rng = Random(seed)
    sample = [_crop(example, rng) for example in examples[:SAMPLE]]
    waves, states = (torch.cat([crop[name] for crop in sample]) for name in ("waves", "states"))
    network = Network(waves, states, settings.width, settings.dropout).train()

    steps = settings.epochs * -(-len(examples) // settings.batch)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.learning_rate, total_steps=steps)
    for _ in range(settings.epochs):
        for batch in _batches(examples, settings.batch, rng):
            logits = network(batch["waves"], batch["states"], batch["members"])
            weights = batch["members"].sum(2).clamp_max(WORDS_COUNTED)
            loss = binary_cross_entropy_with_logits(logits, batch["ai_shares"], weights, reduction="sum")
            optimiser.zero_grad()
            (loss / weights.sum()).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    return network.eval()


def _batches(examples: Sequence[Example], size: int, rng: Random) -> Iterator[dict[str, Tensor]]:
    shuffled = rng.sample(examples, len(examples))
    for first in range(0, len(shuffled), size * SORTED_BATCHES):
        crops = [_crop(example, rng) for example in shuffled[first : first + size * SORTED_BATCHES]]
        crops.sort(key=lambda crop: len(crop["waves"]))
        starts = range(0, len(crops), size)
        for start in rng.sample(starts, len(starts)):
            yield _padded(crops[start : start + size])


def _crop(example: Example, rng: Random) -> dict[str, Tensor]:
    """As many sentences as the tagger is served at once; sometimes fewer, as in a short selection."""
    available = len(example.lengths)
    count = min(available, BLOCK + 2 * MARGIN)
    if count > MIN_CROP and rng.random() < CROP_SHARE:
        count = rng.randint(MIN_CROP, count)
    first = rng.randint(0, available - count)
    arrays = tagger_inputs(example.features, example.lengths, first, first + count)
    arrays["ai_shares"] = example.ai_shares[first : first + count]
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _padded(crops: Sequence[dict[str, Tensor]]) -> dict[str, Tensor]:
    batch = {
        name: pad_sequence([crop[name] for crop in crops], True) for name in ("waves", "states", "ai_shares")
    }
    batch["members"] = torch.zeros(len(crops), batch["states"].shape[1], batch["waves"].shape[1])
    for members, crop in zip(batch["members"], crops, strict=True):
        members[: len(crop["states"]), : len(crop["waves"])] = crop["members"]
    return batch
