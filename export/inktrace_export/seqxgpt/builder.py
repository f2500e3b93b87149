"""Builds a benchmark as a corpus folder: human openings, each continued by a model or by its author."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from rich.console import Console
from rich.progress import track

from inktrace.bundles import open_bundle
from inktrace.consistency.chatter import without_chatter
from inktrace.errors import InktraceError
from inktrace.text import Splitter, prepare
from inktrace_export.corpus import Record, read_split, write_source
from inktrace_export.seqxgpt.chat_server import ChatServer
from inktrace_export.seqxgpt.plan import (
    HUMAN,
    SENTENCE_END,
    Generator,
    Opening,
    Plan,
    plan_openings,
    split_of,
)

FORMAT = 1
PLAN_FILE, WRITTEN_FILE = "plan.json", "written.jsonl"
FEWEST_WORDS = 15  # of a continuation that is kept
ECHO = 0.8  # a chat model's sentence with this much of its wording from the opening is the human's
PREAMBLE = re.compile(r"\A[^\n]*:[ \t]*\n")  # "Here is a continuation:"
NOT_CONTINUED = re.compile(r"\bcontinuation\b|\b[Aa]s an? [\w -]*AI\b|\bI(?: am|'m) designed to\b")

Continue = Callable[[Sequence[Opening]], list[str]]


def build_benchmark(plan: Plan, corpus: Path, output: Path, device: str, batch: int) -> Counter[str]:
    """Return how many documents each writer has. The splits are written anew after each generator."""
    splitter = Splitter(open_bundle().manifest.punkt)
    openings = plan_openings(plan, read_split(corpus, "train"), splitter)
    written = _resume(plan, output)
    for generator in plan.generators:
        own = [one for one in openings if one.writer == generator.family and one.id not in written]
        own.sort(key=lambda opening: len(opening.text))  # so that a batch needs little padding
        if own:
            write, size = _load(generator, plan, device), 1 if generator.server else batch
            for first in track(range(0, len(own), size), generator.family, console=Console(stderr=True)):
                some = own[first : first + size]
                fresh = {opening.id: text for opening, text in zip(some, write(some), strict=True)}
                with (output / WRITTEN_FILE).open("a", encoding="utf-8") as file:
                    file.writelines(json.dumps(pair) + "\n" for pair in fresh.items())
                written |= fresh
            del write  # two large models may not fit at once
        counts = _write_splits(plan, openings, written, splitter, output)
    return counts


def tidy(continuation: str, opening: str, splitter: Splitter, *, chat: bool) -> str:
    """Whole sentences of the model's own: no refusal, preamble, echo of the opening or unfinished end."""
    text = without_chatter(PREAMBLE.sub("", continuation.lstrip())) if chat else continuation
    if chat and NOT_CONTINUED.search(text):
        return ""
    sentences = [text[one.start : one.end] for one in prepare(text, splitter).judged]
    while sentences and not SENTENCE_END.search(sentences[-1]):
        sentences.pop()
    return " ".join(" ".join(one.split()) for one in sentences if not (chat and _echoes(one, opening)))


def _echoes(sentence: str, opening: str) -> bool:
    words = sentence.split()
    blocks = SequenceMatcher(None, words, opening.split(), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= ECHO * len(words)


def _load(generator: Generator, plan: Plan, device: str) -> Continue:
    if generator.server:
        return ChatServer(generator, plan.sampling)
    from inktrace_export.seqxgpt.local_model import LocalModel

    return LocalModel(generator, plan.sampling, device)


def _resume(plan: Plan, output: Path) -> dict[str, str]:
    """What earlier runs wrote, by opening."""
    settled = plan.model_dump(mode="json", exclude={"documents": True, "generators": {"__all__": {"server"}}})
    stamp = json.dumps({"format": FORMAT, **settled}, indent=1).encode()
    if not (output / PLAN_FILE).exists() and not any(output.glob("*")):
        output.mkdir(parents=True, exist_ok=True)
        (output / PLAN_FILE).write_bytes(stamp)
    if not (output / PLAN_FILE).exists() or (output / PLAN_FILE).read_bytes() != stamp:
        message = f"{output} holds something other than this plan's benchmark. Give a new or empty folder."
        raise InktraceError("other_benchmark", message)
    with (output / WRITTEN_FILE).open("ab+") as file:
        file.seek(0)
        whole = file.read().rpartition(b"\n")[0]
        file.truncate(len(whole) + bool(whole))  # an interrupted run may have left half a line
    return dict(map(json.loads, whole.splitlines()))


def _write_splits(
    plan: Plan, openings: Sequence[Opening], written: dict[str, str], splitter: Splitter, output: Path
) -> Counter[str]:
    generators = {generator.family: generator for generator in plan.generators}
    files: defaultdict[Path, list[Record]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for opening in openings:
        original, rest = opening.original, opening.rest
        if generator := generators.get(opening.writer):
            chat = generator.chat or bool(generator.server)
            rest = tidy(written.get(opening.id, ""), opening.text, splitter, chat=chat)
            if len(rest.split()) < FEWEST_WORDS:
                continue
        text = f"{opening.text} {rest}"
        record = original.model_dump(include={"source", "domain", "group", "writer"}) | {
            "id": opening.id,
            "kind": "mixed" if generator else HUMAN,
            "family": opening.writer,
            "generator": generator.name if generator else HUMAN,
            "ai_spans": [[len(opening.text) + 1, len(text)]] if generator else [],
            "text": text,
        }
        file = output / split_of(original.group, plan.seed) / f"{Path(original.source).name}.jsonl.gz"
        files[file].append(Record.model_validate(record))
        counts[opening.writer] += 1
    for file, records in files.items():
        write_source(file, records)
    for stale in set(output.glob("*/*.jsonl.gz")) - set(files):
        stale.unlink()
    return counts
