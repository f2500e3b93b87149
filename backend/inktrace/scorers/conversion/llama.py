"""A Llama-family model rebuilt from fused and int8 operators, for one window at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import torch
from torch import Tensor, nn

from inktrace.scorers.conversion.int8 import Int8Linear, Rounder, smoothing
from inktrace.scorers.conversion.operators import Attention, RmsNorm
from inktrace.scorers.statistics import vocabulary_statistics


def smoothed_layers(model: Any) -> dict[str, nn.Module]:
    """The linear layers whose inputs' sizes the conversion needs, by their names in the smoothing file."""
    layers = {"head": model.lm_head}
    for index, block in enumerate(model.model.layers):
        layers[f"{index}.attention"] = block.self_attn.q_proj
        layers[f"{index}.output"] = block.self_attn.o_proj
        layers[f"{index}.up"] = block.mlp.up_proj
        layers[f"{index}.down"] = block.mlp.down_proj
    return layers


class _Norm(nn.Module):
    """An RMS norm whose gain also does the smoothing for the layers that read it."""

    def __init__(self, norm: Any, rms: Tensor, readers: Tensor) -> None:
        super().__init__()
        self.divisors = smoothing(rms, readers)
        self.rounder = Rounder(rms / self.divisors)
        self.gain = nn.Buffer(norm.weight / self.divisors)
        self.epsilon = norm.variance_epsilon

    def reader(self, weight: Tensor) -> Int8Linear:
        return Int8Linear(weight, self.divisors, self.rounder)

    def forward(self, x: Tensor) -> Tensor:
        return cast(Tensor, RmsNorm.apply(x, self.gain, self.epsilon))


class _Block(nn.Module):
    def __init__(self, block: Any, config: Any, rms: Mapping[str, Tensor], start_state: Tensor) -> None:
        super().__init__()
        attention, mlp = block.self_attn, block.mlp
        self.heads, self.groups = config.num_attention_heads, config.num_key_value_heads

        packed = torch.cat([attention.q_proj.weight, attention.k_proj.weight, attention.v_proj.weight])
        self.attention_norm = _Norm(block.input_layernorm, rms["attention"], packed)
        self.packed = self.attention_norm.reader(packed)
        # Most attention rests on the start token, whose state is huge and always the same: keep it exact.
        self.start = nn.Buffer(block.input_layernorm(start_state) @ packed.T)
        self.output_divisors = nn.Buffer(smoothing(rms["output"], attention.o_proj.weight))
        self.output = Int8Linear(attention.o_proj.weight, self.output_divisors, Rounder(None))

        both = torch.cat([mlp.gate_proj.weight, mlp.up_proj.weight])
        down_divisors = smoothing(rms["down"], mlp.down_proj.weight)
        self.mlp_norm = _Norm(block.post_attention_layernorm, rms["up"], both)
        self.gate = self.mlp_norm.reader(mlp.gate_proj.weight)
        self.up = self.mlp_norm.reader(mlp.up_proj.weight / down_divisors[:, None])
        self.down = Int8Linear(mlp.down_proj.weight, down_divisors, Rounder(None))

    def forward(self, x: Tensor, positions: tuple[Tensor, ...]) -> Tensor:
        packed = torch.cat([self.start, self.packed(self.attention_norm(x))])
        mixed = cast(Tensor, Attention.apply(packed[None], *positions, self.heads, self.groups))
        x = x + self.output(mixed.squeeze(0)[1:] / self.output_divisors)
        normed = self.mlp_norm(x)
        return cast(Tensor, x + self.down(nn.functional.silu(self.gate(normed)) * self.up(normed)))


class Int8Llama(nn.Module):
    def __init__(self, model: Any, rms: Mapping[str, Tensor], layers: Sequence[int], window: int) -> None:
        super().__init__()
        self.config = config = model.config
        if (
            config.model_type != "llama"
            or config.attention_bias
            or config.mlp_bias
            or config.hidden_act != "silu"
        ):
            raise ValueError("only plain Llama-family models convert to int8")
        self.layers = layers
        body = model.model
        start = body(torch.tensor([[config.bos_token_id]]), output_hidden_states=True).hidden_states
        cos, sin = body.rotary_emb(start[0], torch.arange(window + 1)[None])
        self.cos, self.sin = (nn.Buffer(table[0].chunk(2, 1)[0].contiguous()) for table in (cos, sin))
        self.embeddings = nn.Buffer(body.embed_tokens.weight.half())
        self.blocks = nn.ModuleList(
            _Block(block, config, _of_block(rms, index), start[index][0])
            for index, block in enumerate(body.layers)
        )
        # What all logits share makes no difference to probabilities, and would use up the weights' range.
        centred = model.lm_head.weight - model.lm_head.weight.mean(0)
        self.norm = _Norm(body.norm, rms["head"], centred)
        self.head = self.norm.reader(centred)
        self.start = nn.Buffer(start[-1][0] / self.norm.divisors)

    def forward(self, ids: Tensor) -> dict[str, Tensor]:
        """For `ids` [tokens]: the state that predicts each, its own states, and the statistics."""
        last = torch._shape_as_tensor(ids).int()  # the start token takes position 0
        positions = (last, last[0] + 1, self.cos, self.sin)
        states = [self.embeddings[ids].float()]
        for block in self.blocks:
            states.append(block(states[-1], positions))
        normed = self.norm(states[-1])
        states[-1] = normed * self.norm.divisors  # transformers gives the last state after the norm
        final = torch.cat([self.start, normed[:-1]])
        return {
            "final": final,
            "states": torch.stack([states[layer] for layer in self.layers], 1),
            "statistics": vocabulary_statistics(self.head(final), ids),
        }


def _of_block(rms: Mapping[str, Tensor], index: int) -> dict[str, Tensor]:
    return {name.partition(".")[2]: sizes for name, sizes in rms.items() if name.startswith(f"{index}.")}
