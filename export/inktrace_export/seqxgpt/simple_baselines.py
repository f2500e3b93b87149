"""The baselines that judge a sentence by a few numbers: its position, its mean log p, and Sniffer's."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from inktrace.scorers.scorer import WAVES
from inktrace_export.seqxgpt.tasks import Answer, Task, best_cut
from inktrace_export.seqxgpt.texts import Text

POSITIONS = 8  # later sentences count as one

Numbers = NDArray[np.float64]  # [sentences, ...]


def position_alone(task: Task, train: Sequence[Text]) -> Answer:
    def places(text: Text) -> Numbers:
        return np.eye(POSITIONS).take(range(len(text.sentences)), 0, mode="clip")

    return _linear(places, task, train)


def log_p(task: Task, train: Sequence[Text]) -> Answer | None:
    """Under the known model, or else the mean over the scorers. A threshold cannot say which model."""
    if not task.binary:
        return None

    def scores(text: Text) -> Numbers:
        means = _by_sentence(_log_ps(text), text)
        return np.asarray(means.mean(1) if task.scorer is None else means[:, task.scorer])

    cut = best_cut(np.concatenate([scores(text) for text in train]), task.sentence_truth(train))
    return lambda text: np.repeat((scores(text) > cut).astype(np.int64), text.example.lengths)


def sniffer(task: Task, train: Sequence[Text]) -> Answer:
    return _linear(sniffer_features, task, train)


def sniffer_features(text: Text) -> Numbers:
    """Each scorer's log perplexity, and for each pair, the share of words that the first finds likelier."""
    log_ps = _log_ps(text)
    wins = [first > second for first, second in combinations(log_ps.T, 2)]
    return _by_sentence(np.column_stack([-log_ps, *wins]), text)


def _linear(describe: Callable[[Text], Numbers], task: Task, train: Sequence[Text]) -> Answer:
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=1000))
    model.fit(np.concatenate([describe(text) for text in train]), task.sentence_truth(train))
    return lambda text: np.repeat(model.predict(describe(text)), text.example.lengths)


def _log_ps(text: Text) -> Numbers:
    """[words, scorers]"""
    return np.stack(
        [one.waves[:, WAVES.index("log_p")] for one in text.example.features], 1, dtype=np.float64
    )


def _by_sentence(values: Numbers, text: Text) -> Numbers:
    lengths = text.example.lengths
    return np.asarray(np.add.reduceat(values, lengths.cumsum() - lengths) / lengths[:, None])
