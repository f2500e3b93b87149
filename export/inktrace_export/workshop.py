"""All that comes before training: Punkt's parameters, the smoothing, the passages and their features."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from inktrace.checker import words_of
from inktrace.hardware import Hardware
from inktrace.scorers.converted import cache_folder
from inktrace.scorers.scorer import Features
from inktrace.stored import write_stored
from inktrace.text import PunktParameters, Splitter, prepare
from inktrace_export.corpus import Record, read_split
from inktrace_export.features import cached_scorer
from inktrace_export.progress import in_batches
from inktrace_export.punkt import fit_punkt, sample_texts
from inktrace_export.recipe import Recipe
from inktrace_export.sampling import (
    Draft,
    as_they_are,
    document_plan,
    splice_plan,
    training_plan,
    undrawn_plan,
)
from inktrace_export.splices import Passage


@dataclass(frozen=True)
class Example:
    """A scored passage. `lengths` (in words) and `ai_shares` are [sentences].

    `ai_words` is [words]. `family` is the model family of its AI text, if that is known and is one, and
    `generator` likewise the model.
    """

    features: Sequence[Features]
    lengths: NDArray[np.int64]
    ai_shares: NDArray[np.float32]
    sources: tuple[str, ...]
    id: str
    family: str | None = None
    ai_words: NDArray[np.bool_] | None = None
    generator: str | None = None


class Workshop:
    """A recipe's folder in the cache. What is in it is made once, by whichever shard comes first."""

    def __init__(self, recipe: Recipe, corpus: Path, hardware: Hardware) -> None:
        self.recipe = recipe
        self.folder = cache_folder() / "workshops" / _folder_name(recipe)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.device = hardware.device
        self.plans = _plans(recipe, corpus)
        self.lock = FileLock(self.folder / "lock")
        with self.lock:
            punkt = self.folder / "punkt.json"
            if not punkt.exists():
                write_stored(punkt, fit_punkt(sample_texts(corpus / "train")))
            self.punkt = PunktParameters.model_validate_json(punkt.read_bytes())
            self.splitter = Splitter(self.punkt)
            for spec in recipe.scorers:
                if spec.smoothing and not (self.folder / spec.smoothing).exists():
                    from inktrace_export.smoothing import SMOOTHING_TEXTS, smooth_scorer  # it loads torch

                    texts = [draft(self.splitter).text for draft in self.plans["train"][:SMOOTHING_TEXTS]]
                    smooth_scorer(spec, texts, self.folder / spec.smoothing)
        self._scorers = [
            cached_scorer(spec, recipe.windowing, self.folder, hardware, recipe.cached_layers)
            for spec in recipe.scorers
        ]

    def examples(self, plan: str, shard: slice = slice(None)) -> Iterator[Example]:
        """The plan's passages, scored or read from the cache. Those the detector abstains on are left out."""
        return self.scored(self.plans.get(plan, [])[shard], plan)

    def scored(self, drafts: Sequence[Draft], title: str) -> Iterator[Example]:
        for some in in_batches(drafts, title):
            yield from self._examples(some)

    def _examples(self, drafts: Sequence[Draft]) -> Iterator[Example]:
        passages = [draft(self.splitter) for draft in drafts]
        prepared = [(passage, prepare(passage.text, self.splitter)) for passage in passages]
        prepared = [(passage, document) for passage, document in prepared if not document.abstained]
        words = [words_of(document) for _, document in prepared]
        scored = [scorer.score(words) for scorer in self._scorers]
        for (passage, document), *features in zip(prepared, *scored, strict=True):
            lengths = np.array([len(sentence.words) for sentence in document.judged])
            sources = tuple(record.source for record in passage.records)
            ai_words = np.array([any(a <= w.start < b for a, b in passage.ai_spans) for w in document.words])
            first, shares = passage.records[0], passage.ai_shares(document)
            family, generator = _model(passage, lambda r: r.family), _model(passage, lambda r: r.generator)
            yield Example(features, lengths, shares, sources, first.id, family, ai_words, generator)


def _folder_name(recipe: Recipe) -> str:
    """A smoothing suits one model only, so a recipe whose scorers change starts afresh."""
    models = repr([(spec.name, spec.revision) for spec in recipe.scorers]).encode()
    return f"{recipe.name}-{recipe.version}-{hashlib.sha256(models).hexdigest()[:8]}"


def _plans(recipe: Recipe, corpus: Path) -> dict[str, list[Draft]]:
    train, dev = read_split(corpus, "train"), read_split(corpus, "dev")
    if recipe.draws:
        plans = {
            "train": training_plan(train, recipe.weights, recipe.draws, recipe.seed),
            "dev documents": document_plan(dev, recipe.dev_documents, recipe.seed),
            "dev splices": splice_plan(dev, recipe.dev_splices, recipe.seed),
        }
    else:
        plans = {"train": as_they_are(train), "dev documents": as_they_are(dev), "dev splices": []}
    if recipe.mining:
        plans["undrawn"] = undrawn_plan(train, recipe.mining.sources, plans["train"])
    return plans


def _model(passage: Passage, name: Callable[[Record], str | None]) -> str | None:
    """A rewrite of AI text has had two hands on it."""
    machines = [record for record in passage.records if record.kind != "human" and record.base != "human"]
    names = {None if record.base else name(record) for record in machines}
    return names.pop() if len(names) == 1 else None
