"""The Binoculars baseline (Hans et al., 2024), with the shipped scorer and its Instruct twin, in int8."""

import shelve
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from inktrace.reading import fingerprint
from inktrace.runtime import open_session
from inktrace.scorers.converted import cache_folder, converted_folder, open_converted
from inktrace.scorers.hub import fetch_model
from inktrace.scorers.load import load_tokenizer
from inktrace.scorers.onnx_engine import BODY_FILE, HEAD_FILE, HEAD_ROWS
from inktrace.scorers.scorer import Words
from inktrace.scorers.spec import ScorerSpec, Windowing
from inktrace_export.progress import in_batches
from inktrace_export.smoothing import SMOOTHING_TEXTS, smooth_scorer

OBSERVER = ScorerSpec(
    name="HuggingFaceTB/SmolLM2-135M", revision="93efa2f097d58c2a74874c7e644dbc9b0cee75a2", layers=(0,)
)
PERFORMER = ScorerSpec(
    name="HuggingFaceTB/SmolLM2-135M-Instruct",
    revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
    layers=(0,),
)
WINDOW = Windowing(size=512)  # the authors read no further either

Logits = NDArray[np.float32]


def surprise_and_expected(observer: Logits, performer: Logits, ids: NDArray[np.int64]) -> tuple[float, float]:
    """Summed over tokens: the performer's surprise at them, and at what the observer would have written."""
    log_ps = torch.from_numpy(performer).log_softmax(1)
    expected = torch.linalg.vecdot(torch.from_numpy(observer).softmax(1), log_ps)
    return -float(log_ps[np.arange(len(ids)), ids].sum()), -float(expected.sum())


class _Model:
    def __init__(self, spec: ScorerSpec, cache: Path, texts: Sequence[str], threads: int) -> None:
        smoothing = cache / f"{Path(spec.name).name}.npz"
        if not smoothing.exists():
            smooth_scorer(spec, texts[:SMOOTHING_TEXTS], smoothing)
        folder = fetch_model(spec, lambda _: None)
        open_converted(spec, WINDOW, folder, smoothing, 1, lambda _: None)
        graphs = converted_folder(spec, WINDOW, smoothing)
        self.tokenizer = load_tokenizer(folder)
        self._body, self._head = (open_session(graphs / f, threads=threads) for f in (BODY_FILE, HEAD_FILE))

    def logits(self, ids: NDArray[np.int64]) -> Iterator[Logits]:
        [final] = self._body.run(["final"], {"ids": ids})
        for row in range(0, len(ids), HEAD_ROWS):
            yield self._head.run(["logits"], {"final": final[row : row + HEAD_ROWS]})[0]


def binoculars_scores(documents: Sequence[Words], threads: int) -> list[float]:
    """The published ratio, negated so that higher means more like AI. Scores are kept on disk."""
    folder = cache_folder() / "binoculars"
    folder.mkdir(parents=True, exist_ok=True)
    texts = [" ".join(word for words in sentences for word in words) for sentences in documents]
    keys = [fingerprint(sentences).hex() for sentences in documents]
    with shelve.open(str(folder / "scores")) as scores:
        if missing := [(key, text) for key, text in zip(keys, texts, strict=True) if key not in scores]:
            observer, performer = (_Model(spec, folder, texts, threads) for spec in (OBSERVER, PERFORMER))
            for batch in in_batches(missing, "Binoculars"):
                scores.update({key: -_ratio(text, observer, performer) for key, text in batch})
                scores.sync()
        return [scores[key] for key in keys]


def _ratio(text: str, observer: _Model, performer: _Model) -> float:
    ids = np.array(observer.tokenizer.encode(text, add_special_tokens=False).ids[: WINDOW.size])
    blocks = np.split(ids, range(HEAD_ROWS, len(ids), HEAD_ROWS))
    sums = map(surprise_and_expected, observer.logits(ids), performer.logits(ids), blocks)
    surprise, expected = np.sum(list(sums), 0)
    return float(surprise / expected)
