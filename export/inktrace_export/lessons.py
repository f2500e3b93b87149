"""What a tagger is taught, and the taggers that a recipe makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from inktrace.bundles import origins_of
from inktrace.evidence import strongest_evidence
from inktrace_export.network import Ensemble
from inktrace_export.recipe import Recipe, Training
from inktrace_export.seqxgpt.tagger import Design
from inktrace_export.seqxgpt.training import fit_word_tagger
from inktrace_export.training import fit, predict
from inktrace_export.workshop import Example


@dataclass(frozen=True)
class Lessons:
    general: Sequence[Example]
    specialist: Sequence[Example] = ()

    def without(self, sources: set[str]) -> Self:
        kept = [
            [e for e in part if sources.isdisjoint(e.sources)] for part in (self.general, self.specialist)
        ]
        return type(self)(*kept)


def teach(lessons: Lessons, recipe: Recipe, device: str, *, for_fold: bool = False) -> Ensemble:
    def sized(settings: Training) -> Training:
        return settings.model_copy(update={"members": settings.fold_members}) if for_fold else settings

    networks = _fit(lessons.general, recipe, sized(recipe.training), device)
    if not (recipe.specialist and lessons.specialist):
        return networks
    humans = [example for example in lessons.general if not example.ai_shares.any()]
    settings = sized(recipe.specialist.training)
    specialist = fit([*humans, *lessons.specialist], settings, recipe.seed, recipe.waves)
    return Ensemble(list(networks.networks), networks.sources, specialist, recipe.specialist.handicap).eval()


def hardest(
    humans: Sequence[Example], train: Sequence[Example], recipe: Recipe, device: str
) -> list[Example]:
    """Those of `humans` that look most like AI to one network taught on `train`."""
    if not recipe.mining:
        return []
    scout = _fit(train, recipe, recipe.training.model_copy(update={"members": 1}), device)

    def evidence(example: Example) -> float:
        return strongest_evidence(
            predict(scout, example, recipe.blocks), example.lengths, recipe.pooling
        ).score

    return sorted(humans, key=evidence, reverse=True)[: recipe.mining.keep]


def _fit(examples: Sequence[Example], recipe: Recipe, settings: Training, device: str) -> Ensemble:
    sources = origins_of(recipe.labels)
    if recipe.tagger == "shipped":
        return fit(examples, settings, recipe.seed, recipe.waves, sources)
    design = Design(recipe.labels, recipe.waves)
    networks = [
        fit_word_tagger(examples, design, settings, seed, device) for seed in settings.seeds(recipe.seed)
    ]
    return Ensemble(networks, len(sources)).eval()
