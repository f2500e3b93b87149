"""Runs the ONNX tagger: from the scorers' features to one logit a sentence."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inktrace.errors import InktraceError
from inktrace.runtime import open_session
from inktrace.scorers.scorer import Features

# The tagger is trained on passages of up to about BLOCK + 2 * MARGIN sentences, so it is given no more.
BLOCK, MARGIN = 24, 6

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
    run: Callable[[Inputs], NDArray[np.float32]], features: Sequence[Features], lengths: NDArray[np.int64]
) -> NDArray[np.float32]:
    logits = []
    for start in range(0, len(lengths), BLOCK):
        first = max(0, start - MARGIN)
        found = run(tagger_inputs(features, lengths, first, start + BLOCK + MARGIN))
        logits.append(found[start - first :][:BLOCK])
    return np.concatenate(logits)


class Tagger:
    def __init__(self, model: Path, *, cuda: bool = False) -> None:
        try:
            self._session = open_session(model, threads=1, cuda=cuda)
        except InktraceError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise InktraceError("bad_bundle", f"The tagger {model} cannot be loaded: {error}") from error
        self.provider: str = self._session.get_providers()[0]

    def tag(self, features: Sequence[Features], lengths: NDArray[np.int64]) -> NDArray[np.float32]:
        return tag_in_blocks(lambda inputs: self._session.run(["logits"], inputs)[0], features, lengths)
