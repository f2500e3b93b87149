"""The paper's first similarity: the cosine of two sentences' Word2Vec vectors."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VECTORS_FILE = Path(__file__).with_name("vectors.npz")
FORMAT = 1
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


class WordVectors:
    def __init__(self, file: Path = VECTORS_FILE) -> None:
        with np.load(file) as stored:
            self._rows = {word: row for row, word in enumerate(str(stored["words"]).split())}
            self._vectors = stored["directions"] * stored["scales"].astype(np.float32)[:, None]

    def cosine(self, first: str, second: str) -> float:
        """Zero if either has no known word."""
        return float(self._direction(first) @ self._direction(second))

    def _direction(self, text: str) -> NDArray[np.float32]:
        rows = [self._rows[word] for word in split_words(text) if word in self._rows]
        total: NDArray[np.float32] = self._vectors[rows].sum(0)
        return total / (np.linalg.norm(total) or 1.0)
