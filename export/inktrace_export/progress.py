"""A progress bar over long lists of passages."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

AT_ONCE = 16  # enough to fill a GPU's batch, few enough to lose little when interrupted

Item = TypeVar("Item")


def in_batches(items: Sequence[Item], title: str) -> Iterator[Sequence[Item]]:
    for first in track(range(0, len(items), AT_ONCE), title, console=Console(stderr=True)):
        yield items[first : first + AT_ONCE]
