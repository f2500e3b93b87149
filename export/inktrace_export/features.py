"""Keeps scorers' features on disk, so that scoring is resumable, shardable and done once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from inktrace.hardware import Hardware
from inktrace.scorers.converted import cache_folder, converted_folder
from inktrace.scorers.load import load_scorer
from inktrace.scorers.scorer import WAVES, Advance, Features, Scorer, Words
from inktrace.scorers.spec import ScorerSpec, Windowing

LOCK_SECONDS = 120  # shards share one file


class CachedScorer:
    """A scorer that remembers its answers, by the exact words asked about. It loads only if it must.

    The scorer may give more layers than `keep`, so that another choice of layers costs no second scoring.
    """

    def __init__(
        self, file: Path, load: Callable[[], Scorer], layers: Sequence[int], keep: Sequence[int]
    ) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(file, timeout=LOCK_SECONDS, isolation_level=None)
        self._store.execute("PRAGMA journal_mode = WAL")
        self._store.execute("PRAGMA synchronous = NORMAL")
        self._store.execute(
            "CREATE TABLE IF NOT EXISTS features (key BLOB PRIMARY KEY, waves BLOB, states BLOB)"
        )
        self._scorer = cache(load)
        self._layers = len(layers)
        self._keep = [layers.index(layer) for layer in keep]

    def has(self, sentences: Words) -> bool:
        return bool(self._store.execute("SELECT 1 FROM features WHERE key = ?", [_key(sentences)]).fetchone())

    def score(self, documents: Sequence[Words], advance: Advance = lambda words: None) -> list[Features]:
        if missing := [sentences for sentences in documents if not self.has(sentences)]:
            for sentences, found in zip(missing, self._scorer().score(missing, advance), strict=True):
                row = [_key(sentences), found.waves.tobytes(), found.states.astype(np.float16).tobytes()]
                self._store.execute("INSERT OR REPLACE INTO features VALUES (?, ?, ?)", row)
        return [self._read(sentences) for sentences in documents]

    def _read(self, sentences: Words) -> Features:
        query = "SELECT waves, states FROM features WHERE key = ?"
        waves, states = self._store.execute(query, [_key(sentences)]).fetchone()
        shape = (len(sentences), self._layers, -1 if self._layers else 1)
        kept = np.frombuffer(states, np.float16).reshape(shape)[:, self._keep]
        return Features(
            np.frombuffer(waves, np.float32).reshape(-1, len(WAVES)).copy(), kept.astype(np.float32)
        )


def cached_scorer(
    spec: ScorerSpec,
    windowing: Windowing,
    bundle_folder: Path,
    hardware: Hardware,
    more_layers: Sequence[int] = (),
) -> CachedScorer:
    """Each scorer, engine and windowing has a file of its own."""
    wide = spec.model_copy(update={"layers": tuple(sorted({*spec.layers, *more_layers}))})
    engine = hardware.device
    if hardware.int8 and spec.smoothing:
        engine = converted_folder(wide, windowing, bundle_folder / spec.smoothing).name
    identity = repr((spec.name, spec.revision, wide.layers, windowing, WAVES, engine)).encode()
    file = cache_folder() / "features" / f"{hashlib.sha256(identity).hexdigest()[:16]}.sqlite"
    return CachedScorer(
        file, partial(load_scorer, wide, windowing, bundle_folder, hardware), wide.layers, spec.layers
    )


def _key(sentences: Words) -> bytes:
    return hashlib.sha256(json.dumps(sentences).encode()).digest()
