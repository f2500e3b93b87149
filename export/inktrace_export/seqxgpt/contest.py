"""Sets the paper's tagger, its ablations and its baselines the same tasks, and tabulates their marks."""

import hashlib
import io
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray

from inktrace.bundles import origins_of
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.scorers.load import load_scorer
from inktrace.stored import write_atomically
from inktrace_export.corpus import read_split
from inktrace_export.recipe import Recipe
from inktrace_export.report import table
from inktrace_export.seqxgpt.detectgpt import DetectGpt
from inktrace_export.seqxgpt.roberta import Roberta
from inktrace_export.seqxgpt.simple_baselines import log_p, position_alone, sniffer
from inktrace_export.seqxgpt.tagger import Design
from inktrace_export.seqxgpt.tasks import Answer, Task, best_cut, list_tasks, macro_f1
from inktrace_export.seqxgpt.texts import Text, read_texts
from inktrace_export.seqxgpt.training import fit_word_tagger
from inktrace_export.workshop import Workshop

Values = NDArray[np.float32]
Row = list[float | None]


@dataclass(frozen=True)
class RobertaSettings:
    name: str
    documents: int
    epochs: int
    frozen: int


@dataclass(frozen=True)
class DetectGptSettings:
    filler: str
    sentences: int
    rewordings: int


class Contest:
    """What is slow is kept in the recipe's workshop, so a run goes on from the detector it was stopped at."""

    def __init__(self, recipe: Recipe, benchmark: Path, split: str, hardware: Hardware) -> None:
        if recipe.tagger != "paper" or not origins_of(recipe.labels):
            message = (
                'The tasks need a recipe with tagger = "paper" and a label for each of several generators.'
            )
            raise InktraceError("bad_recipe", message)
        self._recipe, self._hardware = recipe, hardware
        self._workshop = workshop = Workshop(recipe, benchmark, hardware)
        self._train = read_texts(workshop, benchmark, "train")
        self._test = read_texts(workshop, benchmark, split)
        self._reversed = read_texts(workshop, benchmark, split, reverse=True)
        places = {spec.name: place for place, spec in enumerate(recipe.scorers)}
        known = {
            r.family or "": places[r.generator] for r in read_split(benchmark, split) if r.generator in places
        }
        self._tasks = list_tasks(recipe.labels, known)
        if not all(task.among(texts) for task in self._tasks for texts in (self._train, self._test)):
            raise InktraceError("too_little_data", f"{benchmark} lacks documents with the recipe's labels.")

    def detectors(
        self, roberta: RobertaSettings, detectgpt: DetectGptSettings
    ) -> dict[str, Callable[[], Row]]:
        design = Design(self._recipe.labels, self._recipe.waves)
        return {
            "SeqXGPT": partial(self._seqxgpt, design),
            "no CNN": partial(self._seqxgpt, replace(design, cnn=False)),
            "no Transformer": partial(self._seqxgpt, replace(design, transformer=False)),
            "position alone": partial(self._fitted, position_alone),
            "log p": partial(self._fitted, log_p),
            "DetectGPT": partial(self._detectgpt, detectgpt),
            "Sniffer": partial(self._fitted, sniffer),
            "Sent-RoBERTa": partial(self._roberta, roberta, True),
            "Seq-RoBERTa": partial(self._roberta, roberta, False),
        }

    def report(self, detectors: dict[str, Callable[[], Row]]) -> Iterator[str]:
        """Markdown, a line as soon as it is known."""
        sentences = sum(len(text.sentences) for text in self._test)
        yield f"Macro-F1 on {len(self._test):,} documents of {sentences:,} sentences; "
        yield f"trained on {len(self._train):,}.\n\n"
        names = [task.name for task in self._tasks]
        controls = [f"reversed: {name}" for name in names[-2:]]
        yield table(["detector", *names, f"documents: {names[-1]}", *controls, "CPU seconds"], [])
        for name, run in detectors.items():
            started = time.process_time()
            marks = ["-" if mark is None else f"{100 * mark:.1f}" for mark in run()]
            yield f"| {name} | {' | '.join(marks)} | {time.process_time() - started:.0f} |\n"

    def _row(self, answers: Sequence[Answer | None]) -> Row:
        pairs = list(zip(self._tasks, answers, strict=True))
        columns = [
            *((*pair, self._test, False) for pair in pairs),
            (*pairs[-1], self._test, True),
            *((*pair, self._reversed, False) for pair in pairs[-2:]),
        ]
        return [
            task.mark(answer, texts, whole=whole) if answer else None
            for task, answer, texts, whole in columns
        ]

    def _fitted(self, fit: Callable[[Task, Sequence[Text]], Answer | None]) -> Row:
        return self._row([fit(task, task.among(self._train)) for task in self._tasks])

    def _trained(self, settings: object, train: Callable[[], Callable[[Text], Values]]) -> Row:
        """One network learns all the labels, and each task's answers are read off its logits."""
        texts = [*self._test, *self._reversed]
        words = [text.sentences for text in (*self._train, *texts)]
        found = self._kept((settings, words), lambda: np.concatenate(list(map(train(), texts))))
        ends = np.cumsum([text.example.lengths.sum() for text in texts])
        logits = dict(zip(map(id, texts), np.split(found, ends[:-1]), strict=True))

        def answer(task: Task) -> Answer:
            return lambda text: task.choose(logits[id(text)])

        return self._row([answer(task) for task in self._tasks])

    def _seqxgpt(self, design: Design) -> Row:
        recipe = self._recipe

        def train() -> Callable[[Text], Values]:
            examples = [text.example for text in self._train]
            [seed, *_] = recipe.training.seeds(recipe.seed)
            tagger = fit_word_tagger(examples, design, recipe.training, seed, self._hardware.device)
            return lambda text: tagger.read(text.example)

        return self._trained((design, recipe.training, recipe.scorers, recipe.windowing), train)

    def _roberta(self, settings: RobertaSettings, by_sentence: bool) -> Row:
        recipe, device = self._recipe, self._hardware.device

        def train() -> Callable[[Text], Values]:
            torch.manual_seed(recipe.seed)
            model = Roberta(settings.name, recipe.labels, settings.frozen, device, by_sentence=by_sentence)
            texts = Random(recipe.seed).sample(self._train, min(settings.documents, len(self._train)))
            model.fit(texts, settings.epochs, recipe.seed)
            return model.read

        return self._trained((settings, by_sentence), train)

    def _detectgpt(self, settings: DetectGptSettings) -> Row:
        """With the first scorer. Its threshold is the best for the sentences tested, which flatters it."""
        recipe, hardware = self._recipe, self._hardware

        @cache
        def detector() -> DetectGpt:
            scorer = load_scorer(recipe.scorers[0], recipe.windowing, self._workshop.folder, hardware)
            return DetectGpt(scorer, settings.filler, settings.rewordings, hardware.device)

        def z_score(words: Sequence[str]) -> float:
            key = (settings.filler, settings.rewordings, recipe.scorers[0], words)
            return float(self._kept(key, lambda: np.array(detector()(words), np.float32)))

        row = self._row([None] * len(self._tasks))
        for column, task in enumerate(self._tasks):
            if task.binary and task.scorer in (0, None):
                texts = task.among(self._test)
                sentences = [words for text in texts for words in text.sentences]
                chosen = Random(recipe.seed).sample(
                    range(len(sentences)), min(settings.sentences, len(sentences))
                )
                scores = np.array([z_score(sentences[index]) for index in chosen])
                truth = task.sentence_truth(texts)[chosen]
                row[column] = macro_f1(truth, (scores > best_cut(scores, truth)).astype(np.int64))
        return row

    def _kept(self, key: object, compute: Callable[[], Values]) -> Values:
        name = hashlib.sha256(repr((self._recipe.seed, self._recipe.labels, key)).encode()).hexdigest()[:24]
        file = self._workshop.folder / "answers" / f"{name}.npy"
        if not file.exists():
            content = io.BytesIO()
            np.save(content, compute())
            write_atomically(file, content.getvalue())
        return np.asarray(np.load(file))
