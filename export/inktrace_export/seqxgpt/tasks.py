"""The paper's three tasks, and how a detector's answers to them are marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from inktrace.bundles import Labels
from inktrace_export.seqxgpt.tagger import Classes, majority, true_classes
from inktrace_export.seqxgpt.texts import Text

Answer = Callable[[Text], Classes]  # a class of the task for each word


@dataclass(frozen=True)
class Task:
    """`classes` has, for each of the task's classes, the labels that fall in it. The human's is first.

    `scorer` is the known model's place among the scorers.
    """

    name: str
    labels: Labels
    classes: tuple[tuple[int, ...], ...]
    scorer: int | None = None

    @property
    def binary(self) -> bool:
        return len(self.classes) == 2

    def among(self, texts: Sequence[Text]) -> list[Text]:
        """The documents by the task's writers."""
        return [text for text in texts if (self.truth(text) >= 0).all()]

    def truth(self, text: Text) -> Classes:
        """For each word; -1 where its writer is not in the task."""
        labels = true_classes(text.example, self.labels)
        return np.select([np.isin(labels, own) for own in self.classes], range(len(self.classes)), -1)

    def sentence_truth(self, texts: Sequence[Text]) -> Classes:
        return np.concatenate([majority(self.truth(text), text.example.lengths) for text in texts])

    def choose(self, logits: NDArray[np.float32]) -> Classes:
        """From logits [words, labels], each word's likeliest class."""
        return np.asarray(np.argmax([np.logaddexp.reduce(logits[:, own], 1) for own in self.classes], 0))

    def mark(self, answer: Answer, texts: Sequence[Text], *, whole: bool = False) -> float:
        """Macro-F1 over sentences, or over `whole` documents. Each takes its words' majority."""
        truth, found = [], []
        for text in self.among(texts):
            lengths = [int(text.example.lengths.sum())] if whole else text.example.lengths.tolist()
            truth += majority(self.truth(text), lengths).tolist()
            found += majority(answer(text), lengths).tolist()
        return macro_f1(np.array(truth), np.array(found))


def list_tasks(labels: Labels, scorer_of: dict[str, int]) -> list[Task]:
    """A model is known if it is a scorer: `scorer_of` gives its place, by its label."""
    models = tuple(range(1, len(labels)))
    known = [
        Task(f"{labels[model]} or human", labels, ((0,), (model,)), scorer_of[labels[model]])
        for model in models
        if labels[model] in scorer_of
    ]
    each = tuple((label,) for label in range(len(labels)))
    return [*known, Task("any model or human", labels, ((0,), models)), Task("which model", labels, each)]


def macro_f1(truth: Classes, found: Classes) -> float:
    return float(f1_score(truth, found, average="macro", zero_division=0))


def best_cut(scores: NDArray[np.float64], truth: Classes) -> float:
    """The threshold with the best macro-F1, of those between neighbouring percentiles."""
    cuts = np.percentile(scores, range(1, 100))
    return float(max(cuts, key=lambda cut: macro_f1(truth, (scores > cut).astype(np.int64))))
