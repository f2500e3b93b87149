"""Fits the tagger to scored passages."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from inktrace.bundles import Blocks
from inktrace.scorers.scorer import WAVES
from inktrace.tagger import USUAL_BLOCKS, Inputs, tag_in_blocks
from inktrace_export.batches import UNKNOWN, Batch, Disturber, batches, mean_by
from inktrace_export.network import Ensemble, Network
from inktrace_export.recipe import Training
from inktrace_export.workshop import Example

SAMPLE = 4000  # passages that set the means and deviations, and lend their voices
WORDS_COUNTED = 40  # a sentence weighs in the loss by its words, up to this many


def fit(
    examples: Sequence[Example],
    settings: Training,
    seed: int,
    waves: Sequence[str] = WAVES,
    sources: Sequence[str] = (),
) -> Ensemble:
    networks = [_fit_one(examples, settings, one, waves, sources) for one in settings.seeds(seed)]
    return Ensemble(networks, len(sources)).eval()


@torch.inference_mode()
def predict(
    tagger: Ensemble, example: Example, blocks: Blocks = USUAL_BLOCKS, output: str = "logits"
) -> NDArray[np.float32]:
    def run(inputs: Inputs) -> NDArray[np.float32]:
        found = tagger(**{name: torch.from_numpy(array) for name, array in inputs.items()})
        return np.asarray(found[output].numpy())

    return tag_in_blocks(run, example.features, example.lengths, blocks)


def _fit_one(
    examples: Sequence[Example], settings: Training, seed: int, waves: Sequence[str], sources: Sequence[str]
) -> Network:
    torch.manual_seed(seed)
    rng = Random(seed)
    sample = next(batches(examples, SAMPLE, rng))
    network = Network(sample.waves, sample.states, settings.width, waves, len(sources)).train()
    rarity = _rarity(examples, sources)
    disturb = Disturber(sample, network.standardise(sample.states), settings.dropout, settings.voice_shift)
    alone = nn.Linear(settings.width, 1)  # judges each sentence without its neighbours; for training only

    parameters = [*network.parameters(), *alone.parameters()]
    steps = settings.epochs * -(-len(examples) // settings.batch)
    optimiser = torch.optim.AdamW(parameters, weight_decay=settings.weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.learning_rate, total_steps=steps)
    for _ in range(settings.epochs):
        for batch in batches(examples, settings.batch, rng, sources):
            read, states = _read(network, batch), disturb(batch, network.standardise(batch.states))
            described, direct = network.describe(read, states, batch.lengths[:, None].float())
            real = torch.arange(int(batch.sentences.max())) < batch.sentences[:, None]
            padded = described.new_zeros(*real.shape, settings.width).index_put((real,), described)
            related = network.relate(padded, real.float())[real]
            loss = _loss([related, alone(described)[:, 0]], [related, direct], batch, settings)
            if network.origin:
                loss = loss + _origin_loss(network.origin(torch.cat([read, states], 1)), batch, rarity)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
            optimiser.step()
            schedule.step()
    return network.eval()


def _read(network: Network, batch: Batch) -> Tensor:
    sentence_of = torch.repeat_interleave(batch.lengths)
    return mean_by(sentence_of, network.reader(batch.waves), torch.ones(len(sentence_of)), len(batch.lengths))


def _rarity(examples: Sequence[Example], sources: Sequence[str]) -> Tensor:
    """Weights that give every source an equal say, so that none is named for being common in the corpus."""
    counts = torch.tensor([sum(example.family == source for example in examples) for source in sources])
    return counts.sum() / len(counts) / counts.clamp_min(1)


def _origin_loss(logits: Tensor, batch: Batch, rarity: Tensor) -> Tensor:
    """Cross-entropy of the mean over a passage's AI sentences, which is what a check reports."""
    words, count = batch.lengths * (batch.ai_shares > 0.5), len(batch.sentences)
    pooled = mean_by(batch.passage_of, logits, words.float(), count)
    wanted = batch.origins.where(torch.bincount(batch.passage_of, words, count) > 0, UNKNOWN)
    return cross_entropy(pooled, wanted, rarity, reduction="sum") / count


def _loss(by_sentence: list[Tensor], by_writer: list[Tensor], batch: Batch, settings: Training) -> Tensor:
    """Cross-entropy of logits as they are, and of each writer's mean in a passage, which flags rest on."""
    truth, passage_of = batch.ai_shares, batch.passage_of
    writer_of, writers = 2 * passage_of + (truth > 0.5), 2 * len(batch.sentences)
    spliced = torch.bincount(writer_of, minlength=writers).view(-1, 2).all(1)[passage_of]
    weights = batch.lengths.clamp_max(WORDS_COUNTED) * torch.where(spliced, settings.splice_weight, 1.0)
    weights = weights * (truth + settings.human_weight * (1 - truth))
    weights = weights / weights.sum()

    pooled = mean_by(writer_of, torch.stack(by_writer, 1), weights, writers)[writer_of]
    logits = torch.cat([torch.stack(by_sentence, 1), pooled], 1)
    wanted = truth[:, None].expand_as(logits)
    return binary_cross_entropy_with_logits(logits, wanted, weights[:, None], reduction="sum")
