import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from inktrace.errors import InktraceError
from inktrace.hardware import choose_hardware
from inktrace.scorers.converted import converted_folder, open_converted
from inktrace.scorers.engine import Pass
from inktrace.scorers.load import load_scorer
from inktrace.scorers.spec import ScorerSpec, Windowing
from inktrace.scorers.torch_engine import TorchEngine
from inktrace_export.smoothing import measure_smoothing
from prose import AI, HUMAN
from toys import VOCABULARY, save_toy, toy_gpt2, toy_llama

pytestmark = pytest.mark.skipif(not choose_hardware("cpu").int8, reason="int8 is not served on this machine")
WINDOWING = Windowing(size=100, overlap=10)


def test_the_shipped_scorer_in_int8_keeps_fp32s_waves_and_states(bundle, checker):
    document = [sentence.split() for sentence in f"{HUMAN} {AI}".split(". ")]
    scorers = [
        load_scorer(bundle.manifest.scorers[0], bundle.manifest.windowing, bundle.folder, hardware)
        for hardware in (checker.hardware, replace(checker.hardware, int8=False))
    ]
    assert [scorer.engine.precision for scorer in scorers] == ["int8", "fp32"]
    fast, exact = (scorer.score([document])[0] for scorer in scorers)
    assert np.abs(fast.waves - exact.waves).mean(0).max() < 0.2
    assert np.abs(fast.waves - exact.waves)[:, 0].mean() < 0.1
    assert np.linalg.norm(fast.states - exact.states) < 0.05 * np.linalg.norm(
        exact.states - exact.states.mean(0)
    )


def test_windows_side_by_side_score_as_they_do_one_after_another(bundle, checker):
    document = [f"{HUMAN} {AI}".split()] * 3
    spec, windowing = bundle.manifest.scorers[0], bundle.manifest.windowing
    one, two = (
        load_scorer(spec, windowing, bundle.folder, replace(checker.hardware, threads=threads)).score(
            [document]
        )[0]
        for threads in (1, 2)
    )
    assert one.waves == pytest.approx(two.waves, abs=1e-4)


def test_a_warm_start_and_a_check_import_no_torch(checker):
    program = (
        "import sys, inktrace.cli.serving; from inktrace import Detector;"
        "print(Detector(device='cpu').check(sys.argv[1]).verdict,"
        "{'torch', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, AI], text=True).strip() == "ai set()"


def test_a_damaged_or_interrupted_conversion_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    model, smoothing = save_toy(toy_llama(), tmp_path / "toy"), tmp_path / "smoothing.npz"
    ids = np.random.default_rng(0).integers(VOCABULARY, size=WINDOWING.size)
    measure_smoothing(model, [ids.tolist()], smoothing)
    spec = ScorerSpec(name=str(model), revision="-", layers=(0, 1, 2))
    folder = converted_folder(spec, WINDOWING, smoothing)
    for leftover in (folder, folder.with_name(f"{folder.name}.partial")):
        leftover.mkdir(parents=True)
        (leftover / "body.onnx").write_bytes(b"half a fi")

    stages = []
    passes = [Pass(ids), Pass(ids[:1]), Pass(ids[:80], 10)]
    found = open_converted(spec, WINDOWING, model, smoothing, 1, stages.append).score(passes)
    open_converted(spec, WINDOWING, model, smoothing, 1, stages.append)
    assert [loading.stage for loading in stages] == ["converting"]
    for fast, exact in zip(found, TorchEngine(toy_llama(), spec.layers, "cpu").score(passes), strict=True):
        assert np.abs(fast.statistics - exact.statistics)[:, [0, 1, 2, 4]].mean(0).max() < 0.05
        assert np.abs(np.log(fast.statistics[:, 3] / exact.statistics[:, 3])).mean() < 0.05
        assert np.linalg.norm(fast.states - exact.states) < 0.05 * np.linalg.norm(exact.states)


def test_a_model_that_cannot_be_converted_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    np.savez(smoothing := tmp_path / "smoothing.npz")
    spec = ScorerSpec(name="toy", revision="-", layers=(1,))
    with pytest.raises(InktraceError, match="only plain Llama-family"):
        open_converted(spec, WINDOWING, save_toy(toy_gpt2(), tmp_path / "toy"), smoothing, 1, lambda _: None)
    assert not converted_folder(spec, WINDOWING, smoothing).exists()
