"""Lines a tokenizer's tokens up with whitespace-separated words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer


@dataclass(frozen=True)
class Alignment:
    """Tokens, and the links that give each word a weighted mean of its tokens.

    `token`, `word` and `weight` are [links], ordered by token. A word's weights sum to one. There is one
    link a token, unless a tokenizer lets a token reach across a space.
    """

    ids: NDArray[np.int64]
    token: NDArray[np.int64]
    word: NDArray[np.int64]
    weight: NDArray[np.float32]


def align(words: Sequence[str], tokenizer: Tokenizer) -> Alignment:
    """Tokenize the words, joined by spaces, and weigh each token by the bytes it covers, as SeqXGPT does."""
    text = " ".join(words)
    encoding = tokenizer.encode(text, add_special_tokens=False)
    # A space belongs to the word after it, as it does in most tokenizers.
    lengths = [len(word) + (index > 0) for index, word in enumerate(words)]
    owner = np.repeat(np.arange(len(words)), lengths).tolist()
    edges = [0, *np.cumsum(lengths).tolist()]

    links: list[tuple[int, int, int]] = []
    for token, (start, end) in enumerate(encoding.offsets):
        # Tokenizers that trim offsets give a lone space no width.
        start = min(start, len(text) - 1)
        end = max(end, start + 1)
        for word in range(owner[start], owner[end - 1] + 1):
            covered = text[max(start, edges[word]) : min(end, edges[word + 1])]
            links.append((token, word, len(covered.encode())))

    tokens, owners, sizes = np.array(links, dtype=np.int64).reshape(-1, 3).T
    weights = sizes / np.bincount(owners, sizes, len(words))[owners]
    return Alignment(np.array(encoding.ids, dtype=np.int64), tokens, owners, weights.astype(np.float32))
