"""Fits the kind of tagger that a recipe asks for, and finds the human text that it has most to learn from."""

from collections.abc import Sequence

from inktrace.bundles import origins_of
from inktrace.evidence import strongest_evidence
from inktrace_export.network import Ensemble
from inktrace_export.recipe import Recipe
from inktrace_export.seqxgpt.tagger import Design
from inktrace_export.seqxgpt.training import fit_word_tagger
from inktrace_export.training import fit, predict
from inktrace_export.workshop import Example


def teach(examples: Sequence[Example], recipe: Recipe, members: int, device: str) -> Ensemble:
    settings = recipe.training.model_copy(update={"members": members})
    sources = origins_of(recipe.labels)
    if recipe.tagger == "shipped":
        return fit(examples, settings, recipe.seed, recipe.waves, sources)
    design = Design(recipe.labels, recipe.waves)
    networks = [
        fit_word_tagger(examples, design, settings, seed, device) for seed in settings.seeds(recipe.seed)
    ]
    return Ensemble(networks, len(sources)).eval()


def hardest(
    humans: Sequence[Example], train: Sequence[Example], recipe: Recipe, device: str
) -> list[Example]:
    """Those of `humans` that look most like AI to one network taught on `train`."""
    if not recipe.mining:
        return []
    scout = teach(train, recipe, 1, device)

    def evidence(example: Example) -> float:
        logits = predict(scout, example, recipe.blocks)
        return strongest_evidence(logits, example.lengths, recipe.pooling).score

    return sorted(humans, key=evidence, reverse=True)[: recipe.mining.keep]
