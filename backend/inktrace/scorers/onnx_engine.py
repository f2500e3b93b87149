"""Runs a converted scorer in int8 on the CPU. Imports no torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inktrace.runtime import open_session
from inktrace.scorers.engine import Pass, TokenScores

BODY_FILE = "body.onnx"
HEAD_FILE = "head.onnx"
HEAD_ROWS = 64  # tokens whose logits exist at one time: 13 MB, where a whole window's would be 100 MB


class OnnxEngine:
    device = "cpu"
    precision = "int8"
    batch_size = 1  # one window already fills the processor
    fallback: str | None = None

    def __init__(self, folder: Path, threads: int) -> None:
        self._body = open_session(folder / BODY_FILE, threads=threads)
        self._head = open_session(folder / HEAD_FILE, threads=threads)

    def score(self, passes: Sequence[Pass]) -> list[TokenScores]:
        return [self._score(one) for one in passes]

    def _score(self, one: Pass) -> TokenScores:
        final, states = self._body.run(["final", "states"], {"ids": one.ids})
        blocks = [slice(row, row + HEAD_ROWS) for row in range(one.context, len(one.ids), HEAD_ROWS)]
        statistics = [
            self._head.run(["statistics"], {"final": final[block], "ids": one.ids[block]})[0]
            for block in blocks
        ]
        return TokenScores(np.concatenate(statistics), states[one.context :])
