"""A Llama-family model rebuilt from fused and int8 operators, for one window at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import torch
from torch import Tensor, nn

from inktrace.scorers.conversion.attention import Band, attend, causal_bands
from inktrace.scorers.conversion.int8 import Int8Linear, Rounder, smoothing
from inktrace.scorers.conversion.operators import RmsNorm, Rotary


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


class _Attention(nn.Module):
    def __init__(self, block: Any, config: Any, rms: Mapping[str, Tensor], start_state: Tensor) -> None:
        super().__init__()
        attention = block.self_attn
        self.groups, self.width = config.num_key_value_heads, attention.head_dim
        self.group_width = config.num_attention_heads // self.groups * self.width

        queries, keys, values = attention.q_proj.weight, attention.k_proj.weight, attention.v_proj.weight
        self.norm = _Norm(block.input_layernorm, rms["attention"], torch.cat([queries, keys, values]))
        self.queries = self.norm.reader(queries * self.width**-0.5)
        self.keys, self.values = self.norm.reader(keys), self.norm.reader(values)
        # Most attention rests on the start token, whose state is huge and always the same: keep it exact.
        start = block.input_layernorm(start_state)
        self.start_key, self.start_value = (
            nn.Buffer((start @ weight.T).view(1, self.groups, self.width)) for weight in (keys, values)
        )
        self.output_divisors = nn.Buffer(smoothing(rms["output"], attention.o_proj.weight))
        self.output = Int8Linear(attention.o_proj.weight, self.output_divisors, Rounder(None))

    def forward(self, x: Tensor, turns: tuple[Tensor, Tensor], bands: list[Band]) -> Tensor:
        groups, width = self.groups, self.width
        x = self.norm(x)
        queries = Rotary.apply(self.queries(x)[None], *turns).reshape(-1, groups, self.group_width)
        keys = Rotary.apply(self.keys(x)[None], *turns).reshape(-1, groups, width)
        mixed = attend(
            queries.transpose(0, 1).reshape(groups, -1, width),
            torch.cat([self.start_key, keys]).permute(1, 2, 0),
            torch.cat([self.start_value, self.values(x).reshape(-1, groups, width)]).transpose(0, 1),
            bands,
        )
        joined = mixed.reshape(groups, -1, self.group_width).transpose(0, 1).reshape(-1, self.output.width)
        return cast(Tensor, self.output(joined / self.output_divisors))


class _Block(nn.Module):
    def __init__(self, block: Any, config: Any, rms: Mapping[str, Tensor], start_state: Tensor) -> None:
        super().__init__()
        self.attention = _Attention(block, config, rms, start_state)
        mlp = block.mlp
        both = torch.cat([mlp.gate_proj.weight, mlp.up_proj.weight])
        down_divisors = smoothing(rms["down"], mlp.down_proj.weight)
        self.mlp_norm = _Norm(block.post_attention_layernorm, rms["up"], both)
        self.gate = self.mlp_norm.reader(mlp.gate_proj.weight)
        self.up = self.mlp_norm.reader(mlp.up_proj.weight / down_divisors[:, None])
        self.down = Int8Linear(mlp.down_proj.weight, down_divisors, Rounder(None))

    def forward(self, x: Tensor, turns: tuple[Tensor, Tensor], bands: list[Band]) -> Tensor:
        x = x + self.attention(x, turns, bands)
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
        cos, sin = body.rotary_emb(start[0], torch.arange(1, window + 1)[None])  # the start token is at 0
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
        """For `ids` [tokens]: the state and the logits that predict each, and its own states."""
        sharing = self.config.num_attention_heads // self.config.num_key_value_heads
        bands = causal_bands(torch._shape_as_tensor(ids)[0], sharing)
        states = [self.embeddings[ids].float()]
        for block in self.blocks:
            states.append(block(states[-1], (self.cos, self.sin), bands))
        normed = self.norm(states[-1])
        states[-1] = normed * self.norm.divisors  # transformers gives the last state after the norm
        final = torch.cat([self.start, normed[:-1]])
        return {
            "final": final,
            "states": torch.stack([states[layer] for layer in self.layers], 1),
            "logits": self.head(final),
        }


def _of_block(rms: Mapping[str, Tensor], index: int) -> dict[str, Tensor]:
    return {name.partition(".")[2]: sizes for name, sizes in rms.items() if name.startswith(f"{index}.")}
