"""Cuts a long run of tokens into overlapping windows, so that each token is scored exactly once."""

import math
from dataclasses import dataclass
from itertools import pairwise

from inktrace.scorers.spec import Windowing


@dataclass(frozen=True)
class Window:
    """Tokens `start:end` are scored; `context:start` are only read."""

    context: int
    start: int
    end: int


def plan_windows(tokens: int, windowing: Windowing) -> list[Window]:
    """As few windows as will do, of equal length: attention costs least so, and batches need no padding."""
    if tokens == 0:
        return []
    overlap = windowing.overlap
    count = max(1, math.ceil((tokens - overlap) / (windowing.size - overlap)))
    cuts = [0, *(overlap + (tokens - overlap) * i // count for i in range(1, count)), tokens]
    return [Window(max(0, start - overlap), start, end) for start, end in pairwise(cuts)]
