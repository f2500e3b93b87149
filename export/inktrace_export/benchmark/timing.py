"""Stopwatches."""

import time
from collections.abc import Callable


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(work: Callable[[], object], rounds: int) -> float:
    return min(timed(work) for _ in range(rounds))
