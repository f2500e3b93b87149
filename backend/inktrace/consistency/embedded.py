"""Samples replies from a SmolLM2 Instruct model in torch.

A prompt's samples share one row of the batch, and so one copy of its keys and values: each step adds a token
for every sample, and the attention mask lets a token see only the prompt and its own sample.
"""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AutoModelForCausalLM, DynamicCache

from inktrace.consistency.chat import OnShare, Prompt
from inktrace.consistency.method import Method
from inktrace.errors import InktraceError
from inktrace.scorers.load import load_tokenizer

SYSTEM = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"  # its template's default
SENTENCE_TOKENS = 40
FEWEST_TOKENS = 4  # or the model often ends its turn at the mask, with no guess
TOP_K = 50  # as transformers samples by default
PROMPT_CHUNK = 64  # tokens read between chances to cancel
_FINISHED = re.compile(r"""(\S+\s+){4}\S*[.!?]["')]?\s*$""")  # five words, so that "Dr." does not end it


def _grouped_attention(
    _: Any, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, scaling: float, **__: Any
) -> tuple[Tensor, None]:
    """Given a mask, transformers' own attention copies the keys for each head, at every step."""
    mixed = torch.nn.functional.scaled_dot_product_attention(
        queries, keys, values, mask, scale=scaling, enable_gqa=True
    )
    return mixed.transpose(1, 2).contiguous(), None


AttentionInterface.register("grouped", _grouped_attention)


class EmbeddedChat:
    def __init__(self, folder: Path, device: str) -> None:
        self._tokenizer = load_tokenizer(folder)
        self._start, self._end = map(self._tokenizer.token_to_id, ("<|im_start|>", "<|im_end|>"))
        self._device = device
        self._model = AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=torch.float32,
            attn_implementation="grouped",
            use_safetensors=True,
            local_files_only=True,
        ).to(device)

    @torch.inference_mode()
    def reply(self, prompts: Sequence[Prompt], method: Method, on_share: OnShare) -> list[list[str]]:
        rows = [self._encode(prompt) for prompt in prompts]
        width, steps = max(map(len, rows)), max(prompt.room or SENTENCE_TOKENS for prompt in prompts)
        if width + steps > self._model.config.max_position_embeddings:
            raise InktraceError("chat_context", "The passage has too many tokens for the chat model.")
        ids = torch.tensor([[self._end] * (width - len(row)) + row for row in rows], device=self._device)
        lengths = torch.tensor([len(row) for row in rows], device=self._device)[:, None]
        positions = torch.arange(width, device=self._device) - (width - lengths)  # below zero: padding
        cache = DynamicCache()
        for first in range(0, width, PROMPT_CHUNK):
            on_share(first / width / 2)
            states = self._read(ids, positions, first, cache)
        states = states[:, -1:].expand(-1, method.samples, -1)
        visible = (positions >= 0)[:, None].expand(-1, method.samples, -1)
        own = torch.eye(method.samples, dtype=torch.bool, device=self._device).expand(len(rows), -1, -1)
        # Each prompt has its own dice, so that its replies do not depend on the others in the batch.
        dice = [torch.Generator().manual_seed(zlib.crc32(repr(row).encode(), method.seed)) for row in rows]
        replies: list[list[list[int]]] = [[[] for _ in range(method.samples)] for _ in rows]
        unfinished = {(row, sample) for row in range(len(rows)) for sample in range(method.samples)}
        for step in range(steps):
            on_share((1 + step / steps) / 2)
            logits = self._model.lm_head(states)
            if step < FEWEST_TOKENS:
                logits[..., self._end] = -torch.inf
            tokens = _draw(logits, method.temperature, dice)
            for row, sample in sorted(unfinished):
                replies[row][sample].append(int(tokens[row, sample]))
                if self._finished(replies[row][sample], prompts[row]):
                    unfinished.remove((row, sample))
            if not unfinished:
                break
            visible = torch.cat([visible, own], 2)
            states = self._states(tokens.to(self._device), (lengths + step).expand_as(tokens), visible, cache)
        return [self._tokenizer.decode_batch(samples) for samples in replies]

    def _encode(self, prompt: Prompt) -> list[int]:
        """The chat template, built from tokens so that nothing in an essay can open a turn of its own."""
        ids: list[int] = []
        for role, said in (("system", SYSTEM), ("user", prompt.request)):
            ids += [self._start, *self._ids(f"{role}\n{said}"), self._end, *self._ids("\n")]
        return [*ids, self._start, *self._ids(f"assistant\n{prompt.opening}")]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def _read(self, ids: Tensor, positions: Tensor, first: int, cache: Any) -> Tensor:
        """One chunk of the prompts. Padding sees itself, as a row with nothing to see would give NaN."""
        chunk = slice(first, first + PROMPT_CHUNK)
        queries, keys = positions[:, chunk, None], positions[:, None, : chunk.stop]
        visible = (keys == queries) | ((keys >= 0) & (keys < queries))
        return self._states(ids[:, chunk], positions[:, chunk].clamp_min(0), visible, cache)

    def _states(self, ids: Tensor, positions: Tensor, visible: Tensor, cache: Any) -> Tensor:
        """`visible` is [prompts, new tokens, all tokens]."""
        states: Tensor = self._model.model(
            ids, attention_mask=visible[:, None], position_ids=positions, past_key_values=cache
        ).last_hidden_state
        return states

    def _finished(self, reply: list[int], prompt: Prompt) -> bool:
        if reply[-1] == self._end or len(reply) == (prompt.room or SENTENCE_TOKENS):
            return True
        return prompt.room is None and bool(_FINISHED.search(self._tokenizer.decode(reply)))


def _draw(logits: Tensor, temperature: float, dice: Sequence[torch.Generator]) -> Tensor:
    """The next tokens, [prompts, samples]."""
    best, tokens = (part.cpu() for part in logits.topk(TOP_K))
    chances = (best / temperature).softmax(-1)
    drawn = [torch.multinomial(row, 1, generator=die) for row, die in zip(chances, dice, strict=True)]
    chosen: Tensor = tokens.gather(2, torch.stack(drawn))[..., 0]
    return chosen
