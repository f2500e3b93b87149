"""A benchmark's plan: who writes its documents, and which human original each one starts from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Self

from pydantic import BaseModel, Field, model_validator

from inktrace.errors import InktraceError
from inktrace.text import Splitter
from inktrace_export.corpus import Record
from inktrace_export.splices import Side

HUMAN = "human"
SPLITS = {"train": 0.8, "dev": 0.1, "test": 0.1}
INSTRUCTION = "Please provide a continuation for the following content to make it coherent:"  # the paper's
KEPT_SENTENCES = (1, 3)
OPENING_WORDS = (8, 70)  # fewer give a model nothing to go on; more are usually sentences run together
SENTENCE_END = re.compile(r"[.!?][\"')\u201d\u2019]*$")


class Generator(BaseModel, frozen=True, extra="forbid"):
    family: str  # its label in the corpus
    name: str  # on the model hub, a folder's absolute path, or as the server knows it
    revision: str = "main"
    chat: bool = False
    server: str | None = Field(default=None, pattern="^https?://")  # OpenAI-compatible, up to and with /v1


class Sampling(BaseModel, frozen=True, extra="forbid"):
    temperature: float = Field(gt=0)
    top_p: float = Field(gt=0, le=1)
    words: int = Field(gt=0)  # a continuation stops at the first end of a sentence from here on

    @property
    def most_tokens(self) -> int:
        return 2 * self.words + 16


class Plan(BaseModel, frozen=True, extra="forbid"):
    seed: int = 1
    documents: int = Field(gt=0)  # for each generator, and as many wholly human
    sources: tuple[str, ...] = ()  # of the originals; by default all
    sampling: Sampling
    generators: tuple[Generator, ...] = Field(min_length=1)

    @property
    def writers(self) -> tuple[str, ...]:
        return (HUMAN, *(generator.family for generator in self.generators))

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if len(set(self.writers)) < len(self.writers):
            raise ValueError(f"every generator needs a family of its own, other than {HUMAN}")
        return self


@dataclass(frozen=True)
class Opening:
    """The first sentences of `original`, for `writer` to continue. `rest` is how its author went on."""

    original: Record
    writer: str
    text: str
    rest: str
    seed: int

    @property
    def id(self) -> str:
        return f"{self.original.id}+{self.writer}"


def chat_request(opening: Opening) -> list[dict[str, str]]:
    return [{"role": "user", "content": f"{INSTRUCTION} {opening.text}"}]


def split_of(group: str, seed: int) -> str:
    return Random(f"{seed} {group}").choices(list(SPLITS), list(SPLITS.values()))[0]


def plan_openings(plan: Plan, records: Sequence[Record], splitter: Splitter) -> list[Opening]:
    """The writers take originals in turn, so asking for more documents keeps the earlier ones."""
    rng = Random(plan.seed)
    originals = [r for r in records if r.kind == HUMAN and (not plan.sources or r.source in plan.sources)]
    rng.shuffle(originals)
    wanted = plan.documents * len(plan.writers)
    cuts = zip(range(wanted), cycle(plan.writers), _cuts(originals, plan.sampling.words, splitter, rng))
    openings = [
        Opening(original, writer, text, rest, seed) for _, writer, (original, text, rest, seed) in cuts
    ]
    if len(openings) < wanted:
        message = (
            f"The plan needs {wanted:,} human originals; only {len(openings):,} in train/ are long enough."
        )
        raise InktraceError("too_little_data", message)
    return openings


def _cuts(
    originals: Sequence[Record], words: int, splitter: Splitter, rng: Random
) -> Iterator[tuple[Record, str, str, int]]:
    seen = set()
    for original in originals:
        sentences = Side(original, False).sentences(splitter)
        kept = rng.randint(*KEPT_SENTENCES)
        text, rest = " ".join(sentences[:kept]), ""
        for sentence in sentences[kept:]:
            if len(rest.split()) < words:
                rest = f"{rest} {sentence}".lstrip()
        fits = OPENING_WORDS[0] <= len(text.split()) <= OPENING_WORDS[1] and SENTENCE_END.search(text)
        # Sources share originals, and one text under two groups could land in two splits.
        if fits and words <= len(rest.split()) <= 2 * words and sentences[0] not in seen:
            seen.add(sentences[0])
            yield original, text, rest, rng.getrandbits(31)
