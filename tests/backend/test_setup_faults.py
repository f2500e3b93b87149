import json
import shutil
from types import SimpleNamespace

import pytest

from inktrace import hardware, runtime
from inktrace.bundles import open_bundle
from inktrace.errors import InktraceError
from inktrace.hardware import choose_hardware
from inktrace.tagger import Tagger


@pytest.fixture
def copy(bundle, tmp_path):
    return shutil.copytree(bundle.folder, tmp_path / "bundle")


def test_the_shipped_bundle_is_small_and_pinned(bundle):
    assert sum(file.stat().st_size for file in bundle.folder.iterdir()) < 15e6
    assert all(len(spec.revision) == 40 for spec in bundle.manifest.scorers)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Inktrace"),
        ({"scorers": []}, "scorers"),
        ({"waves": ["log_p"]}, "the waves must be"),
    ],
)
def test_an_unusable_manifest_is_refused_with_its_cause(copy, change, message):
    manifest = copy / "bundle.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | change))
    with pytest.raises(InktraceError, match=message):
        open_bundle(copy)


@pytest.mark.parametrize("name", ["bundle.json", "tagger.onnx", "smoothing.npz"])
def test_a_missing_file_is_named(copy, name):
    (copy / name).unlink()
    with pytest.raises(InktraceError, match=name):
        open_bundle(copy)


def test_a_damaged_tagger_is_named(copy):
    (copy / "tagger.onnx").write_bytes(b"cut sh")
    with pytest.raises(InktraceError, match="cannot be loaded"):
        Tagger(copy / "tagger.onnx")


@pytest.mark.parametrize(("installed", "message"), [(False, r"\.\[cpu\]"), (True, "both installed")])
def test_no_runtime_or_two_says_what_to_install(monkeypatch, installed, message):
    monkeypatch.setattr(runtime.metadata, "distributions", lambda name: [name] * installed)
    with pytest.raises(InktraceError, match=message):
        runtime.runtime_package.__wrapped__()


@pytest.mark.parametrize(("found", "int8"), [(["X86_V3"], True), (["AVX2"], True), (["SSE42"], False)])
def test_precision_follows_the_processor(monkeypatch, found, int8):
    monkeypatch.setattr(hardware.np, "show_config", lambda mode: {"SIMD Extensions": {"found": found}})
    monkeypatch.setattr(hardware, "find_spec", lambda name: name)
    assert choose_hardware("cpu").int8 is int8


def test_windows_with_a_cpu_build_of_torch_is_told_what_the_card_needs(monkeypatch):
    monkeypatch.setattr(hardware.shutil, "which", lambda name: name)
    monkeypatch.setattr(hardware, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(hardware, "version", lambda name: "2.13.0")
    assert "needs PyTorch's own CUDA build" in choose_hardware().reason


def test_a_gpu_is_used_when_torch_reaches_it_unless_the_cpu_is_asked_for(monkeypatch):
    monkeypatch.setattr(hardware.shutil, "which", lambda name: name)
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    assert [choose_hardware(asked).device for asked in ("auto", "cpu")] == ["cuda", "cpu"]

    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert "cannot reach a CUDA GPU" in choose_hardware().reason
    with pytest.raises(InktraceError, match="--device cpu"):
        choose_hardware("cuda")
