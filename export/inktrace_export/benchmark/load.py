"""Many checks at once against a real backend, from clients that do not all stay for the answer."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from typing import Any

import numpy as np

from inktrace import Detector
from inktrace.documents.limits import MEGABYTE
from inktrace.errors import InktraceError
from inktrace.hardware import DeviceName
from inktrace_export.benchmark.server import RunningServer, running_server
from inktrace_export.benchmark.timing import timed
from inktrace_export.corpus import read_split
from inktrace_export.report import table

CLIENTS = 8
WORDS = 80  # short, for the most requests in the time
ROUNDS = 5  # memory is read after each; the first warms up
HANG_UPS = {5: "mid-body", 10: "once sent", 15: "mid-stream"}  # by a check's place in each CYCLE
CYCLE = 16
MAX_GROWTH = 0.03
IDLE_MINUTES = 0.5
SETTLE_SECONDS = 2  # for cancelled checks to notice


@dataclass(frozen=True)
class Outcome:
    kind: str  # answered, hung up, lost, or an error's code
    seconds: float = 0.0
    retries: int = 0
    result: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Findings:
    rows: list[tuple[str, str]]
    holds: bool

    def __str__(self) -> str:
        return table(["measure", "result"], self.rows)


def run_load(corpus: Path, device: DeviceName, checks: int) -> Findings:
    texts = _distinct_texts(corpus, checks)
    outcomes: list[Outcome] = []
    memory, threads = [], []
    with running_server("--device", device, "--idle-minutes", str(IDLE_MINUTES)) as server:
        with ThreadPoolExecutor(CLIENTS) as clients:
            for numbers in np.array_split(range(checks), ROUNDS):
                outcomes += clients.map(lambda number: _send(server, number, texts[number]), numbers)
                time.sleep(SETTLE_SECONDS)
                memory.append(server.memory())
                threads.append(server.process.num_threads())
        while not server.ask("/v1/status")["idle"]:
            time.sleep(1)
        time.sleep(SETTLE_SECONDS)
        idle_memory = server.memory()
        waking = timed(lambda: server.ask("/v1/check", {"text": texts[0]}))

    answered = [(text, one) for text, one in zip(texts, outcomes, strict=True) if one.kind == "answered"]
    alone = Detector(device=device)  # its own models and memory, and one text at a time
    wrong = sum(json.loads(json.dumps(alone.check(text).to_json())) != one.result for text, one in answered)
    kinds = Counter(one.kind for one in outcomes)
    errors = {kind: count for kind, count in kinds.items() if kind not in ("answered", "hung up", "lost")}
    latencies = np.percentile([one.seconds for _, one in answered] or [0.0], [50, 95, 100])
    rows = [
        ("checks sent, answered, hung up on", f"{checks}, {kinds['answered']}, {kinds['hung up']}"),
        ("answers that abstained", str(sum(bool(one.result["abstained"]) for _, one in answered))),
        ("wrong answers, lost answers, errors", f"{wrong}, {kinds['lost']}, {errors or 0}"),
        ("told to retry (429)", str(sum(one.retries for one in outcomes))),
        ("latency: median, 95th percentile, worst", ", ".join(f"{one:.1f} s" for one in latencies)),
        ("memory after each round", ", ".join(str(one // MEGABYTE) for one in memory) + " MB"),
        ("threads after each round", ", ".join(map(str, threads))),
        ("memory when idle", f"{idle_memory // MEGABYTE} MB"),
        ("first check after being idle", f"{waking:.1f} s"),
    ]
    grew = memory[-1] > (1 + MAX_GROWTH) * memory[0] or threads[-1] > threads[0]
    return Findings(rows, not (wrong or kinds["lost"] or errors or grew))


def _distinct_texts(corpus: Path, count: int) -> list[str]:
    """Distinct, because the backend remembers what it has scored."""
    records = sorted(read_split(corpus, "dev"), key=lambda record: record.id)
    openings = (record.text.split()[:WORDS] for record in records)
    texts = list(dict.fromkeys(" ".join(words) for words in openings if len(words) == WORDS))
    if len(texts) < count:
        raise InktraceError(
            "no_corpus", f"dev has {len(texts)} texts of {WORDS} words, and {count} are needed."
        )
    return texts[:: len(texts) // count][:count]


def _send(server: RunningServer, number: int, text: str) -> Outcome:
    body, hang_up = json.dumps({"text": text}).encode(), HANG_UPS.get(number % CYCLE)
    headers = {"Accept": "application/x-ndjson" if number % 2 else "application/json"}
    if hang_up == "mid-body":
        body, headers = body[:100], headers | {"Content-Length": str(len(body))}
    started, retries = time.perf_counter(), 0
    while True:
        try:
            with server.sending("/v1/check", body, headers) as connection:
                if hang_up in ("mid-body", "once sent"):
                    return Outcome("hung up")
                with connection.getresponse() as response:
                    first = response.readline()
                    if hang_up and response.status == 200:
                        return Outcome("hung up")
                    answer = json.loads([first, *response.read().splitlines()][-1])
        except (OSError, HTTPException, ValueError):
            return Outcome("lost")
        if response.status != 429:
            kind = "answered" if "verdict" in answer else answer.get("error", {}).get("code", "lost")
            return Outcome(kind, time.perf_counter() - started, retries, answer)
        retries += 1
        time.sleep(int(response.headers["Retry-After"]))
