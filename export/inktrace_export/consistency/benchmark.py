"""The time and memory of a second opinion over HTTP, beside the ordinary check's."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from inktrace.errors import InktraceError
from inktrace_export.benchmark.server import RunningServer, running_server
from inktrace_export.consistency.essays import MIN_WORDS, draw_essays

SHORT, LONG = 300, 600  # words: one mask, and three
CANDIDATES = 200
BYTES_A_GB = 1e9


def benchmark_rows(corpus: Path, rounds: int) -> Iterator[str]:
    """Every request has an essay of its own, so that the backend remembers none."""
    essays = [essay.record.text.split() for essay in draw_essays(corpus, "dev", CANDIDATES)]
    essays.sort(key=len)

    def take(words: int) -> str:
        fitting = next((essay for essay in essays if len(essay) >= words), None)
        if fitting is None:
            raise InktraceError("too_few", f"The corpus has too few essays of {words} words.")
        essays.remove(fitting)
        return " ".join(fitting[:words])

    yield "| | words | seconds | processor seconds | peak memory so far |\n|---|---|---|---|---|"
    with running_server() as server:
        _measure(server, take(MIN_WORDS), False)  # warms up
        for name, words, opinion, times in (
            ("ordinary check", SHORT, False, rounds),
            ("with the first second opinion, which loads its models", SHORT, True, 1),
            ("with a second opinion", SHORT, True, rounds),
            ("with a second opinion of three masks", LONG, True, rounds),
        ):
            runs = [_measure(server, take(words), opinion) for _ in range(times)]
            seconds, busy = map(median, zip(*runs, strict=True))
            peak = server.peak_memory() / BYTES_A_GB
            yield f"| {name} | {words} | {seconds:.1f} | {busy:.1f} | {peak:.1f} GB |"


def _measure(server: RunningServer, text: str, opinion: bool) -> tuple[float, float]:
    def busy() -> float:
        times = server.process.cpu_times()
        return float(times.user + times.system)

    start, busy_before = time.perf_counter(), busy()
    result = server.ask("/v1/check", {"text": text, "consistency": opinion})
    if opinion and not result["consistency"]:
        raise InktraceError("no_opinion", " ".join(notice["message"] for notice in result["notices"]))
    return time.perf_counter() - start, busy() - busy_before
