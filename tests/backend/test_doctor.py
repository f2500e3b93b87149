"""Each fault is set up in folders and on ports of the test's own."""

import json
import shutil
import socket
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import save
from typer.testing import CliRunner

from inktrace import __version__, runtime
from inktrace.calibration import calibration_file
from inktrace.cli import app, doctor, extensions
from inktrace.consistency.models import BART
from inktrace.hardware import Hardware
from inktrace.scorers import hub
from inktrace.scorers.converted import converted_folder
from inktrace.server import port


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())


@pytest.fixture
def place(bundle, tmp_path, monkeypatch):
    """A sound installation that has not been started yet."""
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(extensions, "BUILT", tmp_path)
    monkeypatch.setattr(doctor, "choose_hardware", lambda _: Hardware("cpu", True, 2, "As a test."))
    monkeypatch.setattr(doctor, "starter_for", lambda: SimpleNamespace(entry=lambda: None))
    for browser in ("chromium", "firefox"):
        write(tmp_path / browser / "manifest.json", {"version": __version__})
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    [spec] = bundle.manifest.scorers
    return SimpleNamespace(
        port=free_port,
        snapshot=tmp_path / "hub" / f"models--{spec.name.replace('/', '--')}" / "snapshots" / spec.revision,
        converted=converted_folder(spec, bundle.manifest.windowing, bundle.folder / spec.smoothing),
    )


def examine(place, *options):
    return CliRunner().invoke(app, ["doctor", "--port", str(place.port), *map(str, options)])


def problem(place, *options):
    ran = examine(place, *options)
    assert (ran.exit_code, "Autostart: off" in ran.stdout) == (1, True)  # it went on to the end
    [found] = {line for line in ran.stdout.splitlines() if line.startswith("problem")}
    return found


def test_before_the_first_start_all_is_well_and_it_changes_nothing(place, tmp_path):
    before = set(tmp_path.rglob("*"))
    ran = examine(place)
    assert (ran.exit_code, set(tmp_path.rglob("*"))) == (0, before)
    assert "Device: cpu, 2 threads. As a test." in ran.stdout
    assert "not downloaded, so the next start needs the internet" in ran.stdout


def test_it_sees_an_interrupted_download(place):
    write(place.snapshot.parents[1] / "blobs" / "abc.incomplete", bytes(3_000_000))
    assert "partly downloaded (3 MB)" in examine(place).stdout


def test_it_finds_a_damaged_download(place):
    write(place.snapshot / "model.safetensors", save({"weight": np.ones(9)})[:-1])
    assert "model.safetensors is damaged. The next start downloads it again" in problem(place)


def test_it_finds_damage_in_the_second_opinions_weights_though_their_size_is_right(place, tmp_path):
    repository = tmp_path / "hub" / f"models--{BART.name.replace('/', '--')}"
    blob, link = repository / "blobs" / ("0" * 64), repository / "snapshots" / BART.revision / hub.WEIGHTS
    write(blob, save({"weight": np.ones(9)}))
    link.parent.mkdir(parents=True)
    link.symlink_to(blob)
    assert "is damaged. The next second opinion downloads it again" in problem(place)


def test_it_finds_a_damaged_conversion(place):
    for name in ("body.onnx", "head.onnx", "checksum"):
        write(place.converted / name, b"00000000")
    assert f"{place.converted} is damaged" in problem(place)


@pytest.mark.parametrize(("free", "setting"), [(10**6, "HF_HOME"), (3 * 10**8, "INKTRACE_CACHE")])
def test_it_finds_a_disk_too_full_to_download_or_to_convert(place, monkeypatch, free, setting):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert f"has {free // 10**6} MB left. Free some space, or set {setting}" in problem(place)


def test_it_finds_another_program_on_the_port(place, monkeypatch):
    monkeypatch.setattr(port, "ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", place.port)):
        assert "is taken, and not by Inktrace. Choose another with --port" in problem(place)


def test_a_running_backend_is_a_problem_only_if_it_is_of_another_release(place, monkeypatch):
    monkeypatch.setattr(doctor, "version_running_on", lambda _: __version__)
    assert examine(place).exit_code == 0
    monkeypatch.setattr(doctor, "version_running_on", lambda _: "0.0.1")
    assert "Inktrace 0.0.1 is running" in problem(place)


def test_it_finds_an_extension_of_another_release_or_none(place, tmp_path):
    write(tmp_path / "firefox" / "manifest.json", {"version": "0.0.1"})
    assert "firefox extension is version 0.0.1" in problem(place)
    shutil.rmtree(tmp_path / "firefox")
    assert "firefox extension has not been built" in problem(place)


def test_it_finds_both_runtimes(place, monkeypatch):
    monkeypatch.setattr(runtime, "runtime_package", runtime.runtime_package.__wrapped__)
    monkeypatch.setattr(runtime.metadata, "distributions", lambda name: [name])
    assert "both installed, and overwrite each other. Run pip uninstall" in problem(place)


def test_it_finds_a_runtime_whose_files_went_with_the_others(place, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "ONNX Runtime cannot be loaded" in problem(place)


def test_it_finds_a_bundle_or_a_calibration_from_a_newer_release(place, bundle, tmp_path):
    write(tmp_path / "newer" / "bundle.json", {"format": 99})
    assert "from a newer Inktrace. Update Inktrace." in problem(place, "--bundle", tmp_path / "newer")
    write(calibration_file(bundle), {"format": 99})
    assert "The calibration" in problem(place)


def test_it_says_what_a_second_opinion_would_cost_and_finds_its_settings_damaged(place, tmp_path):
    assert "on this computer; its first use downloads" in examine(place).stdout
    write(tmp_path / "config" / "second-opinion.json", b"{oops")
    assert "second-opinion.json" in problem(place)
