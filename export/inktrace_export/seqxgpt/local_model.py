"""Lets a Hugging Face model continue many openings at once."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.cache_utils import Cache, DynamicLayer

from inktrace.errors import InktraceError
from inktrace_export.seqxgpt.plan import SENTENCE_END, Generator, Opening, Sampling, chat_request

UNSTOPPED_SHARE = 0.6  # of the words asked for, in tokens, before which a model may not end its text
BUSY_SHARE = (
    0.85  # finished rows are dropped only once the rest are fewer than this: dropping copies the cache
)


class RoomyLayer(DynamicLayer):  # type: ignore[misc]
    """A layer's keys and values with room to grow. Copying them at each token is slow on a CPU."""

    def __init__(self, places: int) -> None:
        super().__init__()
        self._places = places
        self._stores: list[Tensor] = []

    def update(self, keys: Tensor, values: Tensor, *_: Any, **__: Any) -> tuple[Tensor, Tensor]:
        start = self.get_seq_length()
        end = start + keys.shape[2]
        if not self._stores:
            self._stores = [
                one.new_empty(*one.shape[:2], self._places, one.shape[3]) for one in (keys, values)
            ]
            self.is_initialized = True
        for store, new in zip(self._stores, (keys, values), strict=True):
            store[:, :, start:end] = new
        self.keys, self.values = (store[:, :, :end] for store in self._stores)
        return self.keys, self.values

    def reorder_cache(self, rows: Tensor) -> None:
        self._stores = [store[rows] for store in self._stores]


class LocalModel:
    def __init__(self, generator: Generator, sampling: Sampling, device: str) -> None:
        where = {"revision": generator.revision, "trust_remote_code": False}
        dtype = torch.float32 if device == "cpu" else "auto"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(generator.name, padding_side="left", **where)
            model = AutoModelForCausalLM.from_pretrained(
                generator.name, dtype=dtype, use_safetensors=True, **where
            )
        except (OSError, ValueError) as error:
            raise InktraceError("load_failed", f"{generator.name} could not be loaded: {error}") from error
        if generator.chat and not self._tokenizer.chat_template:
            raise InktraceError("load_failed", f"{generator.name} has no chat template: set chat = false.")
        self._tokenizer.pad_token = self._tokenizer.eos_token
        self._model = model.to(device).eval()
        self._chat, self._sampling, self._device = generator.chat, sampling, device

    @torch.inference_mode()
    def __call__(self, openings: Sequence[Opening]) -> list[str]:
        """`generate` would sort the vocabulary for every token and share one seed among a batch's rows."""
        tokenizer, sampling = self._tokenizer, self._sampling
        prompts = [self._prompt(opening) for opening in openings]
        batch = tokenizer(prompts, padding=True, add_special_tokens=not self._chat, return_tensors="pt")
        ids, mask = batch.input_ids.to(self._device), batch.attention_mask.to(self._device)
        rngs = [Random(opening.seed) for opening in openings]
        written: list[list[int]] = [[] for _ in openings]
        cache = self._new_cache(ids, mask)
        rows, stops = list(range(len(openings))), tokenizer.all_special_ids
        going = rows  # places in the batch of the rows that are still being written
        for step in range(sampling.most_tokens):
            places = (mask.cumsum(1) - 1).clamp_min(0)[:, -ids.shape[1] :]
            # The whole model, since some scale or cap their logits after the output layer.
            read = self._model(
                ids,
                attention_mask=mask,
                position_ids=places,
                cache_position=torch.arange(mask.shape[1], device=self._device)[-ids.shape[1] :],
                past_key_values=cache,
                use_cache=True,
                logits_to_keep=1,
            )
            logits = read.logits[:, -1].float()
            if step < UNSTOPPED_SHARE * sampling.words:
                logits[:, stops] = -torch.inf
            logits, drawing, going = logits.cpu(), going, []
            for place in drawing:
                row = rows[place]
                token = draw_token(logits[place], sampling, rngs[row])
                if token not in stops:
                    written[row].append(token)
                    text = tokenizer.decode(written[row])
                    if len(text.split()) < sampling.words or not SENTENCE_END.search(text):
                        going.append(place)
            if not going:
                break
            if len(going) < BUSY_SHARE * len(rows):
                cache.reorder_cache(torch.tensor(going, device=self._device))
                rows, mask = [rows[place] for place in going], mask[going]
                going = list(range(len(rows)))
            ids = torch.tensor([written[row][-1:] or [0] for row in rows], device=self._device)
            mask = torch.cat([mask, torch.ones_like(ids)], 1)
        return [tokenizer.decode(tokens) for tokens in written]

    def _new_cache(self, ids: Tensor, mask: Tensor) -> Any:
        """Hybrid models take only a cache of their own kind."""
        places = torch.arange(ids.shape[1], device=self._device)
        own = self._model.prepare_inputs_for_generation(
            ids, attention_mask=mask, cache_position=places, use_cache=True
        ).get("past_key_values")
        roomy = partial(RoomyLayer, ids.shape[1] + self._sampling.most_tokens)
        return Cache(layer_class_to_replicate=roomy) if own is None else own

    def _prompt(self, opening: Opening) -> str:
        if not self._chat:
            return opening.text
        request = chat_request(opening)
        return str(self._tokenizer.apply_chat_template(request, tokenize=False, add_generation_prompt=True))


def draw_token(logits: Tensor, sampling: Sampling, rng: Random) -> int:
    """Nucleus sampling with no sort: draw from all tokens, and again if the likelier ones fill `top_p`."""
    chances = (logits / sampling.temperature).softmax(0)
    edges = chances.cumsum(0)
    while True:
        token = int(torch.searchsorted(edges, rng.random() * float(edges[-1])))
        if chances @ (chances > chances[token]).float() < sampling.top_p:
            return token
