"""DetectGPT (Mitchell et al., 2023) on a sentence: a model's own wording is likelier than any rewording."""

import re
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from inktrace.scorers.scorer import WAVES, Scorer

MASKED_SHARE, SPAN = 0.15, 2  # of the words, and how many in a row, as its authors had them
TOKENS_A_SPAN = 6
TOP_P = 0.96
SENTINEL = re.compile(r"<extra_id_\d+>")
MOST_SPANS = 99  # T5 has a hundred sentinels
DEVIATION_FLOOR = 1e-3


class DetectGpt:
    def __init__(self, scorer: Scorer, filler: str, rewordings: int, device: str) -> None:
        self._scorer, self._rewordings, self._device = scorer, rewordings, device
        self._tokenizer = AutoTokenizer.from_pretrained(filler)
        self._filler = AutoModelForSeq2SeqLM.from_pretrained(filler, use_safetensors=True).to(device).eval()
        scorer.engine.batch_size = rewordings + 1  # sentences are short: even a CPU gains from a batch

    def __call__(self, words: Sequence[str]) -> float:
        """The z-score of the sentence's mean log p among its rewordings'."""
        scored = self._scorer.score([[sentence] for sentence in (words, *self._reword(words))])
        own, *others = (float(one.waves[:, WAVES.index("log_p")].mean()) for one in scored)
        return float((own - np.mean(others)) / max(float(np.std(others)), DEVIATION_FLOOR))

    def _reword(self, words: Sequence[str]) -> list[list[str]]:
        rng = Random(" ".join(words))
        torch.manual_seed(rng.getrandbits(31))
        masked = [mask_spans(words, rng) for _ in range(self._rewordings)]
        batch = self._tokenizer(masked, padding=True, return_tensors="pt").to(self._device)
        tokens = TOKENS_A_SPAN * len(SENTINEL.findall(masked[0])) + 1
        # top_k spares a sort of the whole vocabulary at each token.
        written = self._filler.generate(**batch, do_sample=True, top_k=50, top_p=TOP_P, max_new_tokens=tokens)
        fills = self._tokenizer.batch_decode(written)
        return [fill_spans(*pair) or list(words) for pair in zip(masked, fills, strict=True)]


def mask_spans(words: Sequence[str], rng: Random) -> str:
    starts = range(rng.randrange(min(SPAN + 1, len(words))), len(words), SPAN + 1)  # so no two spans touch
    count = min(max(1, round(MASKED_SHARE * len(words) / SPAN)), len(starts), MOST_SPANS)
    masked = list(words)
    for number, start in reversed(list(enumerate(sorted(rng.sample(starts, count))))):
        masked[start : start + SPAN] = [f"<extra_id_{number}>"]
    return " ".join(masked)


def fill_spans(masked: str, written: str) -> list[str]:
    """A span that T5 left out stays empty."""
    fills = iter(SENTINEL.split(re.sub("<pad>|</s>|<unk>", " ", written))[1:])
    return SENTINEL.sub(lambda _: next(fills, ""), masked).split()
