"""Faults around a conversion, with a stand-in for the converter itself."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from inktrace.errors import InktraceError
from inktrace.scorers import converted
from inktrace.scorers.converted import converted_folder, is_intact, open_converted
from inktrace.scorers.spec import ScorerSpec, Windowing

SPEC, WINDOWING = ScorerSpec(name="toy", revision="-", layers=(1,)), Windowing()
PATIENCE = 120  # seconds
# It does what the smoothing file tells it to.
STAND_IN = """
import errno, os, pathlib, sys
order, output = pathlib.Path(sys.argv[3]).read_text(), pathlib.Path(sys.argv[4])
(output / "body.onnx").write_text("body")
if order == "fill the disk":
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
if order == "die":
    os._exit(9)
(output / "head.onnx").write_text("head")
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(converted, "WORKER", (sys.executable, "-c", STAND_IN))
    monkeypatch.setattr(converted, "OnnxEngine", lambda folder, _: (folder / "body.onnx").read_text())
    smoothing, said = tmp_path / "order", []
    smoothing.write_text("work")

    def open_it(on_loading=lambda loading: said.append(loading.message)):
        return open_converted(SPEC, WINDOWING, tmp_path, smoothing, 1, on_loading)

    folder = converted_folder(SPEC, WINDOWING, smoothing)
    return SimpleNamespace(open=open_it, said=said, order=smoothing.write_text, folder=folder)


def test_damage_that_would_load_without_complaint_is_found_and_mended(cache):
    cache.open()
    (cache.folder / "body.onnx").write_text("bodx")
    assert not is_intact(cache.folder)
    assert (cache.open(), len(cache.said)) == ("body", 2)


def test_an_earlier_releases_conversion_is_kept_and_gains_a_checksum(cache):
    cache.open()
    checksum = (cache.folder / "checksum").read_bytes()
    (cache.folder / "checksum").unlink()
    assert (cache.open(), len(cache.said)) == ("body", 1)
    assert (cache.folder / "checksum").read_bytes() == checksum


@pytest.mark.parametrize(
    ("order", "advice"), [("fill the disk", "Free some space, or set INKTRACE_CACHE"), ("die", "was stopped")]
)
def test_a_failed_conversion_says_why_and_leaves_nothing(cache, order, advice):
    cache.order(order)
    with pytest.raises(InktraceError, match=advice):
        cache.open()
    assert [one for one in cache.folder.parent.iterdir() if one.suffix != ".lock"] == []


def test_of_two_at_once_one_converts_and_the_other_says_it_is_waiting(cache, monkeypatch):
    monkeypatch.setattr(converted, "QUIET_WAIT_SECONDS", 0)
    converting, waiting, said = threading.Event(), threading.Event(), []

    def first_says(_):
        converting.set()
        assert waiting.wait(PATIENCE)

    def second_says(loading):
        said.append(loading.message)
        waiting.set()

    with ThreadPoolExecutor() as pool:
        first = pool.submit(cache.open, first_says)
        assert converting.wait(PATIENCE)
        assert (cache.open(second_says), first.result()) == ("body", "body")
    assert [message.split()[0] for message in said] == ["Waiting"]


def test_the_real_converter_ends_when_whoever_started_it_is_gone(tmp_path):
    program = (
        "import runpy, transformers, time;"
        "hang = lambda *_, **__: (print(flush=True), time.sleep(600));"
        "transformers.AutoModelForCausalLM.from_pretrained = hang;"
        "runpy.run_module('inktrace.scorers.conversion', run_name='__main__')"
    )
    parent = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    arguments = [str(parent.pid), "model", "smoothing", tmp_path, "8"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE) as worker:
        try:
            assert worker.stdout.readline()
            parent.communicate(b"\n")
            assert worker.wait(PATIENCE) == 1
        finally:
            worker.kill()
