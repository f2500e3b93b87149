"""The paper's two fine-tuned baselines: RoBERTa on single sentences, and as a tagger of tokens."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from inktrace.bundles import Labels
from inktrace_export.batches import UNKNOWN
from inktrace_export.recipe import Training
from inktrace_export.seqxgpt.tagger import true_classes
from inktrace_export.seqxgpt.texts import Text
from inktrace_export.seqxgpt.training import descend, padded

MOST_TOKENS = 512
PIECE_WORDS = 300  # a document is tagged in pieces that fit RoBERTa's window
SENTENCES_A_BATCH, DOCUMENTS_A_BATCH = 16, 4
LEARNING_RATE, FROZEN_LEARNING_RATE = 2e-5, 2e-4  # a few top layers bear a higher one


class Roberta(nn.Module):
    def __init__(self, name: str, labels: Labels, frozen: int, device: str, *, by_sentence: bool) -> None:
        """The embeddings and the lowest `frozen` layers are not trained, unless that is 0."""
        super().__init__()
        self._tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        self._labels, self._frozen, self._device, self._by_sentence = labels, frozen, device, by_sentence
        self.body = AutoModel.from_pretrained(name, add_pooling_layer=False, use_safetensors=True)
        self.head = nn.Linear(self.body.config.hidden_size, len(labels))
        if frozen:
            for part in (self.body.embeddings, *self.body.encoder.layer[:frozen]):
                part.requires_grad_(False)
        self.to(device)

    def forward(self, ids: Tensor, real: Tensor) -> Tensor:
        """Logits for each token, or one row for each sentence: its tokens' mean."""
        states = self.body(ids, attention_mask=real.long()).last_hidden_state
        if self._by_sentence:
            states = (states * real[..., None]).sum(1, keepdim=True) / real.sum(1)[:, None, None]
        return cast(Tensor, self.head(states))

    def fit(self, texts: Sequence[Text], epochs: int, seed: int) -> None:
        items = []
        for text in texts:
            classes = true_classes(text.example, self._labels)
            for ids, owners, span in self._pieces(text):
                own = classes[span]
                if self._by_sentence:
                    values, counts = np.unique(own, return_counts=True)
                    items.append((ids, torch.tensor([values[counts.argmax()]])))
                else:
                    items.append((ids, torch.from_numpy(np.where(owners < 0, UNKNOWN, own[owners]))))
        batch = SENTENCES_A_BATCH if self._by_sentence else DOCUMENTS_A_BATCH
        rate = FROZEN_LEARNING_RATE if self._frozen else LEARNING_RATE
        descend(self, self, items, Training(epochs=epochs, batch=batch, learning_rate=rate), seed)

    @torch.inference_mode()
    def read(self, text: Text) -> NDArray[np.float32]:
        """Logits [words, labels]. A word has its sentence's, or the sum of its tokens'."""
        pieces = self._pieces(text)
        found = self(*(part.to(self._device) for part in padded([ids for ids, _, _ in pieces]))).cpu().numpy()
        if self._by_sentence:
            return np.repeat(found[:, 0], text.example.lengths, 0)
        logits = np.zeros((text.example.lengths.sum(), len(self._labels)), np.float32)
        for own, (ids, owners, span) in zip(found, pieces, strict=True):
            np.add.at(logits[span], owners[owners >= 0], own[: len(ids)][owners >= 0])
        return logits

    def _pieces(self, text: Text) -> list[tuple[Tensor, NDArray[np.int64], slice]]:
        """Each piece's tokens, the word that each belongs to (-1 for none), and its span of the words."""
        words = [word for sentence in text.sentences for word in sentence]
        cuts = (
            text.example.lengths.cumsum()[:-1]
            if self._by_sentence
            else range(PIECE_WORDS, len(words), PIECE_WORDS)
        )
        pieces = []
        for span in map(slice, [0, *cuts], [*cuts, len(words)]):
            found = self._tokenizer(
                words[span], is_split_into_words=True, truncation=True, max_length=MOST_TOKENS
            )
            owners = np.array([-1 if word is None else word for word in found.word_ids()])
            pieces.append((torch.tensor(found.input_ids), owners, span))
        return pieces
