"""The interface that the torch and ONNX Runtime engines share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

STATISTICS = ("log_p", "entropy", "variance", "rank", "top_log_p")


@dataclass(frozen=True)
class Pass:
    """One window's tokens, of which the first `context` are read but not scored.

    The engine puts the model's start token before them.
    """

    ids: NDArray[np.int64]
    context: int = 0


@dataclass(frozen=True)
class TokenScores:
    """For the scored tokens: `statistics` is [tokens, STATISTICS] and `states` is [tokens, layers, width]."""

    statistics: NDArray[np.float32]
    states: NDArray[np.float32]


class Engine(Protocol):
    device: str
    precision: str
    batch_size: int  # passes worth handing over at once
    fallback: str | None  # why the engine left the device it started on

    def score(self, passes: Sequence[Pass]) -> list[TokenScores]: ...
