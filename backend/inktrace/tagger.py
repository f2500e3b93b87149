"""Runs the ONNX tagger: from the scorers' features to one logit a sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inktrace.bundles import Blocks
from inktrace.errors import InktraceError
from inktrace.runtime import open_session
from inktrace.scorers.scorer import Features

USUAL_BLOCKS = Blocks()
BLOCK, MARGIN = USUAL_BLOCKS.size, USUAL_BLOCKS.margin

Inputs = dict[str, NDArray[np.float32]]


def tagger_inputs(features: Sequence[Features], lengths: NDArray[np.int64], first: int, last: int) -> Inputs:
    """Sentences `first:last` as the tagger reads them, given every sentence's length in words.

    `waves` is [words, scorers, WAVES]; `states` is [sentences, all scorers' layers side by side];
    `members` is [sentences, words], one where the word is in the sentence.
    """
    start, kept = lengths[:first].sum(), lengths[first:last]
    return {
        "waves": np.stack([one.waves[start : start + kept.sum()] for one in features], 1),
        "states": np.concatenate([one.states[first:last].reshape(len(kept), -1) for one in features], 1),
        "members": np.repeat(np.eye(len(kept), dtype=np.float32), kept, axis=1),
    }


def tag_in_blocks(
    run: Callable[[Inputs], NDArray[np.float32]],
    features: Sequence[Features],
    lengths: NDArray[np.int64],
    blocks: Blocks = USUAL_BLOCKS,
) -> NDArray[np.float32]:
    logits = []
    for start in range(0, len(lengths), blocks.size):
        first = max(0, start - blocks.margin)
        found = run(tagger_inputs(features, lengths, first, start + blocks.size + blocks.margin))
        logits.append(found[start - first :][: blocks.size])
    return np.concatenate(logits)


class Tagger:
    def __init__(self, model: Path, blocks: Blocks = USUAL_BLOCKS, *, cuda: bool = False) -> None:
        try:
            self._session = open_session(model, threads=1, cuda=cuda)
        except InktraceError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise InktraceError("bad_bundle", f"The tagger {model} cannot be loaded: {error}") from error
        self.provider: str = self._session.get_providers()[0]
        self._blocks = blocks
        self._inputs = [one.name for one in self._session.get_inputs()]  # the paper's tagger takes no states
        shapes = {one.name: one.shape for one in self._session.get_outputs()}
        self.sources: int = shapes["origins"][1] if "origins" in shapes else 0  # how many it tells apart

    def tag(self, features: Sequence[Features], lengths: NDArray[np.int64]) -> NDArray[np.float32]:
        return tag_in_blocks(partial(self._run, "logits"), features, lengths, self._blocks)

    def origins(self, features: Sequence[Features], lengths: NDArray[np.int64]) -> NDArray[np.float32]:
        """Logits [sentences, sources] of which model wrote a sentence, if any did."""
        if not self.sources:
            return np.zeros((len(lengths), 0), np.float32)
        return tag_in_blocks(partial(self._run, "origins"), features, lengths, self._blocks)

    def _run(self, output: str, inputs: Inputs) -> NDArray[np.float32]:
        return np.asarray(self._session.run([output], {name: inputs[name] for name in self._inputs})[0])
