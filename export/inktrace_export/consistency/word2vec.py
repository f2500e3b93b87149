"""Trains the word vectors that ship with the second opinion."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inktrace.consistency.vectors import FORMAT, split_words
from inktrace.errors import InktraceError
from inktrace_export.corpus import read_split

WORDS, WIDTH, WINDOW, EPOCHS = 24_000, 96, 8, 4
SUBSAMPLING = 1e-4
HALF_WEIGHT_SHARE = 1e-3  # a word this frequent counts half in a sentence (smooth inverse frequency)
LEVELS = 127


def train_vectors(corpus: Path, output: Path) -> None:
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise InktraceError("missing_extra", 'Training vectors needs: pip install ".[vectors]"') from error
    records = [record for record in read_split(corpus, "train") if record.kind in ("human", "ai")]
    texts = [[sys.intern(word) for word in split_words(record.text)] for record in records]
    trained = Word2Vec(
        texts,
        vector_size=WIDTH,
        window=WINDOW,
        max_final_vocab=WORDS,
        sample=SUBSAMPLING,
        epochs=EPOCHS,
        workers=1,  # more would not be repeatable
        seed=0,
    ).wv
    save_vectors(trained.index_to_key, trained.vectors, trained.expandos["count"], output)


def save_vectors(
    words: list[str], vectors: NDArray[np.float32], counts: NDArray[np.int64], output: Path
) -> None:
    steps = np.abs(vectors).max(1) / LEVELS
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / counts.sum())
    np.savez_compressed(
        output,
        format=FORMAT,
        words=np.array(" ".join(words)),
        directions=(vectors / steps[:, None]).round().astype(np.int8),
        scales=(steps * weights).astype(np.float16),
    )
