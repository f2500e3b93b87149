"""The paper's second similarity: the mean log-likelihood of one text given another, under BART."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BartForConditionalGeneration

from inktrace.scorers.load import load_tokenizer

MAX_TOKENS = 96  # more than nearly any sentence has


class BartScorer:
    def __init__(self, folder: Path, device: str) -> None:
        self._tokenizer = load_tokenizer(folder)
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._device = device
        self._model = BartForConditionalGeneration.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True, local_files_only=True
        ).to(device)

    @torch.inference_mode()
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (given, target): the target's log p a token. Nearer zero is more alike."""
        if not pairs:
            return []
        padding = self._model.config.pad_token_id
        given, targets = (
            pad_sequence(
                [torch.tensor(one.ids) for one in self._tokenizer.encode_batch(list(texts))], True, padding
            ).to(self._device)
            for texts in zip(*pairs, strict=True)
        )
        logits = self._model(
            given,
            attention_mask=given != padding,
            decoder_input_ids=self._model.prepare_decoder_input_ids_from_labels(targets),
            use_cache=False,
        ).logits
        log_p = logits.log_softmax(-1).gather(2, targets[..., None])[..., 0]
        counted = targets != padding
        return [float(score) for score in (log_p * counted).sum(1) / counted.sum(1)]
