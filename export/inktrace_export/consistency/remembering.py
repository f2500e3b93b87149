"""Keeps replies and BARTScores on disk, so that a run can resume and a rule can be refitted for free."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, TypeVar

from inktrace.consistency.chat import OnShare, Prompt
from inktrace.consistency.method import Method
from inktrace.consistency.models import BART
from inktrace.consistency.opinion import SecondOpinion
from inktrace.scorers.converted import cache_folder
from inktrace_export.progress import in_batches

VERSION = 1  # raise it whenever sampling or scoring changes

Item = TypeVar("Item")


class Remembering:
    """Stands in for the chat model and for BART, and loads each only if something is not on disk."""

    def __init__(self, opinion: SecondOpinion) -> None:
        self._opinion = opinion
        self.settings = opinion.settings()

    def reply(self, prompts: Sequence[Prompt], method: Method, on_share: OnShare) -> list[list[str]]:
        asked = (self.settings.server, self.settings.model, method.temperature, method.samples, method.seed)
        return _remembered(
            "Guessing",
            asked,
            prompts,
            lambda batch: self._opinion.chat(self.settings, lambda _: None).reply(batch, method, on_share),
        )

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return _remembered(
            "Comparing",
            BART.revision,
            pairs,
            lambda batch: self._opinion.similarities(lambda _: None)[1].score(batch),
        )


def _remembered(
    title: str, terms: object, items: Sequence[Item], work: Callable[[Sequence[Item]], Sequence[Any]]
) -> list[Any]:
    def key(item: Item) -> str:
        return hashlib.sha256(repr((VERSION, terms, item)).encode()).hexdigest()

    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "second-opinion.sqlite")) as store:
        store.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT)")
        known = dict(store.execute("SELECT key, answer FROM answers"))
        # By length, so that a batch has little padding.
        missing = sorted({item for item in items if key(item) not in known}, key=lambda item: len(repr(item)))
        for batch in in_batches(missing, title) if missing else ():
            found = dict(zip(map(key, batch), map(json.dumps, work(batch)), strict=True))
            with store:
                store.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", found.items())
            known |= found
    return [json.loads(known[key(item)]) for item in items]
