"""Runs a converted scorer in int8 on the CPU. Imports no torch."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inktrace.runtime import open_session
from inktrace.scorers.engine import Pass, TokenScores

BODY_FILE = "body.onnx"
HEAD_FILE = "head.onnx"
HEAD_ROWS = 64  # tokens whose logits a thread holds: 13 MB, where a whole window's would be 100 MB
CACHED_ROWS = 2  # tokens whose logits fit a core's own cache
HEAD_THREADS = 8  # at most, to bound memory
MOST_SIDE_BY_SIDE = 4  # windows; with more cores than this, an essay has too few windows to fill them


class OnnxEngine:
    """A core for each window is a fifth faster than all cores on one window after another."""

    device = "cpu"
    precision = "int8"
    fallback: str | None = None

    def __init__(self, folder: Path, threads: int) -> None:
        self.batch_size = threads if threads <= MOST_SIDE_BY_SIDE else 1
        self._workers = ThreadPoolExecutor(min(threads, HEAD_THREADS))
        self._head = open_session(folder / HEAD_FILE, threads=1)
        self._wide_body = self._narrow_body = open_session(folder / BODY_FILE, threads=threads)
        if self.batch_size > 1:
            self._narrow_body = open_session(folder / BODY_FILE, threads=1)

    def score(self, passes: Sequence[Pass]) -> list[TokenScores]:
        if len(passes) == self.batch_size > 1:
            read = list(self._workers.map(partial(_read, self._narrow_body), passes))
        else:
            read = [_read(self._wide_body, one) for one in passes]
        blocks = [
            [
                self._workers.submit(self._statistics, final[row:][:HEAD_ROWS], one.ids[row:][:HEAD_ROWS])
                for row in range(one.context, len(one.ids), HEAD_ROWS)
            ]
            for one, (final, _) in zip(passes, read, strict=True)
        ]
        return [
            TokenScores(np.concatenate([block.result() for block in own]), states[one.context :])
            for one, own, (_, states) in zip(passes, blocks, read, strict=True)
        ]

    def _statistics(self, final: NDArray[np.float32], ids: NDArray[np.int64]) -> NDArray[np.float32]:
        return vocabulary_statistics(self._head.run(["logits"], {"final": final})[0], ids)


def _read(body: Any, one: Pass) -> Any:
    return body.run(["final", "states"], {"ids": one.ids})


def vocabulary_statistics(logits: NDArray[np.float32], targets: NDArray[np.int64]) -> NDArray[np.float32]:
    """The engine's STATISTICS as [tokens, 5], overwriting `logits` [tokens, vocabulary].

    Inside the graph, each step would go through main memory and take three times as long.
    """
    actual = logits[np.arange(len(targets)), targets]
    ranks, top, total, first, second = np.empty((5, len(targets)), np.float32)
    for start in range(0, len(targets), CACHED_ROWS):
        rows = slice(start, start + CACHED_ROWS)
        shifted = logits[rows]
        ranks[rows] = [1 + np.count_nonzero(above) for above in shifted > actual[rows, None]]
        top[rows] = shifted.max(1)
        shifted -= top[rows, None]
        weights = np.exp(shifted)
        total[rows] = weights.sum(1)
        weights *= shifted
        first[rows], second[rows] = weights.sum(1), np.vecdot(weights, shifted)
    top_log_p, mean = -np.log(total), first / total
    statistics = [actual - top + top_log_p, -top_log_p - mean, second / total - mean**2, ranks, top_log_p]
    return np.array(statistics, np.float32).T
