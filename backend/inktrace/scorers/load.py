"""Builds a scorer with the engine that suits it and the hardware."""

from pathlib import Path

from tokenizers import Tokenizer

from inktrace.hardware import Hardware
from inktrace.loading import Loading, OnLoading
from inktrace.runtime import runtime_package
from inktrace.scorers.converted import open_converted
from inktrace.scorers.engine import Engine
from inktrace.scorers.hub import fetch_model
from inktrace.scorers.scorer import Scorer
from inktrace.scorers.spec import ScorerSpec, Windowing


def load_scorer(
    spec: ScorerSpec,
    windowing: Windowing,
    bundle_folder: Path,
    hardware: Hardware,
    on_loading: OnLoading = lambda _: None,
) -> Scorer:
    runtime_package()  # the tagger will need it: say so before a long download
    model = fetch_model(spec, on_loading, verify=True)
    on_loading(Loading("loading", f"Loading {spec.name}"))
    engine: Engine
    if hardware.int8 and spec.smoothing:
        smoothing = bundle_folder / spec.smoothing
        engine = open_converted(spec, windowing, model, smoothing, hardware.threads, on_loading)
    else:
        import torch

        from inktrace.scorers.torch_engine import TorchEngine, load_model

        torch.set_num_threads(hardware.threads)
        engine = TorchEngine(load_model(model), spec.layers, hardware.device)
    return Scorer(load_tokenizer(model), engine, windowing)


def load_tokenizer(model: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # "<|endoftext|>" in an essay is text like any other
    return tokenizer
