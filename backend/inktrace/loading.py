"""How far the start-up has come, for whoever is waiting on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Loading:
    stage: Literal["starting", "downloading", "converting", "loading"]
    message: str
    done: int | None = None  # bytes
    total: int | None = None


OnLoading = Callable[[Loading], None]
