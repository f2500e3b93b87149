"""The whole check over HTTP, against plain transformers on the same essays."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import torch

from inktrace.bundles import open_bundle
from inktrace.hardware import Hardware
from inktrace.scorers.hub import fetch_model
from inktrace.text import Splitter, prepare
from inktrace_export.benchmark import plain
from inktrace_export.benchmark.limit import served_multiply_rate
from inktrace_export.benchmark.server import RunningServer, running_server
from inktrace_export.benchmark.timing import timed
from inktrace_export.corpus import read_split
from inktrace_export.report import table

SIZES = (150, 500, 5000)  # words
START_ROUNDS = 3


def run_benchmark(corpus: Path, hardware: Hardware, rounds: int, memory_words: int) -> str:
    manifest = open_bundle().manifest
    words = _essay_words(corpus, Splitter(manifest.punkt))
    folders = [fetch_model(spec, lambda _: None) for spec in manifest.scorers]
    torch.set_num_threads(hardware.threads)
    models = [plain.load_plain(folder, hardware.device) for folder in folders]
    rate = served_multiply_rate(hardware)

    def essay(size: int) -> str:
        return " ".join(islice(words, size))  # a new one each time: the server remembers the last

    with running_server("--device", hardware.device) as server:
        status = server.ask("/v1/status")
        _race(server, models, essay(SIZES[1]), rate)  # both sides warm up
        # Sizes and sides take turns, so that a noisy machine slows all of them alike.
        races = [[_race(server, models, essay(size), rate) for size in SIZES] for _ in range(rounds)]
        if memory_words:
            _check(server, essay(memory_words))
        memory = server.peak_memory()

    rows, our_seconds = [], []
    for size, found in zip(SIZES, zip(*races, strict=True), strict=True):
        ours, theirs, limit = map(median, zip(*found, strict=True))
        ratio = median(race[1] / race[0] for race in found)
        rows.append(
            (
                f"{size:,}",
                f"{ours:.2f} s",
                f"{theirs:.2f} s",
                f"{ratio:.2f}",
                f"{limit:.2f} s",
                f"{theirs / limit:.2f}",
            )
        )
        our_seconds.append(ours)
    starts = [(_our_start(hardware), _plain_start(hardware, folders)) for _ in range(START_ROUNDS)]
    our_start, plain_start = map(median, zip(*starts, strict=True))
    others = [
        ("time at 5,000 words over time at 500", f"{our_seconds[2] / our_seconds[1]:.1f}"),
        (f"server's peak memory, after {max(memory_words, *SIZES):,} words", f"{memory / 1e9:.2f} GB"),
        ("warm start until ready", f"{our_start:.1f} s"),
        ("plain transformers' start until loaded", f"{plain_start:.1f} s"),
        (f"multiply-adds a second, {status['precision']}", f"{rate / 1e9:.0f} billion"),
        (
            "multiply-adds a second, fp32",
            f"{plain.torch_multiply_rate(hardware.device, torch.float32) / 1e9:.0f} billion",
        ),
    ]
    header = [
        "words",
        "whole check",
        "plain transformers",
        "speed-up",
        "arithmetic limit",
        "speed-up at the limit",
    ]
    title = (
        f"{status['device']}, {status['precision']}, {hardware.threads} threads; medians of {rounds} rounds"
    )
    return f"{title}\n\n{table(header, rows)}\n{table(['measure', 'result'], others)}"


def _essay_words(corpus: Path, splitter: Splitter) -> Iterator[str]:
    """Human essays end to end, less what a check would skip, so that both sides score the same words."""
    essays = [r for r in read_split(corpus, "dev") if r.kind == "human" and r.domain == "essay"]
    for record in cycle(sorted(essays, key=lambda record: -len(record.text))):
        yield from (word.text for word in prepare(record.text, splitter).words)


def _race(
    server: RunningServer, models: Sequence[tuple[Any, Any]], text: str, rate: float
) -> tuple[float, ...]:
    """Seconds for the whole check, for plain transformers, and for the multiplications alone."""
    ids = [tokenizer(text, verbose=False).input_ids for tokenizer, _ in models]
    scoring = [(model, tokens) for (_, model), tokens in zip(models, ids, strict=True)]
    work = sum(plain.multiplications_a_token(model) * len(tokens) for model, tokens in scoring)
    ours = timed(partial(_check, server, text))
    return ours, sum(timed(partial(plain.plain_log_ps, *one)) for one in scoring), work / rate


def _check(server: RunningServer, text: str) -> None:
    judged = server.ask("/v1/check", {"text": text})["judged_words"]
    if judged < 0.95 * len(text.split()):
        raise RuntimeError(f"only {judged} words were judged, so the timing would flatter")


def _our_start(hardware: Hardware) -> float:
    start = time.perf_counter()
    with running_server("--device", hardware.device):
        return time.perf_counter() - start


def _plain_start(hardware: Hardware, folders: Sequence[Path]) -> float:
    command = [sys.executable, "-m", plain.__name__, hardware.device, *map(str, folders)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        return timed(process.stdout.readline)
