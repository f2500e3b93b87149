"""Texts written for these tests, and the shipped splitter to read them with."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from inktrace.text import Document, PunktParameters, Splitter, prepare

FIRST = (
    "The ferry to the island leaves at six, and it doesn't wait for anyone. My grandmother took it "
    "every Friday for thirty years \u2014 in fog, in sleet, and once in a storm that closed the harbour. "
    '"It\'s only water," she used to say. For example, she finished a difficult scarf on the worst crossing.'
)
SECOND = (
    "When the bridge was finally built, the well-known boat was sold to a man who wanted it for weddings. "
    "She never crossed that bridge. I think she felt that an island you can drive to is only a suburb "
    "with a better view, and I have come to agree with her."
)
ESSAY = f"{FIRST}\n\n{SECOND}"


@cache
def splitter() -> Splitter:
    bundle = json.loads((files("inktrace") / "bundle" / "bundle.json").read_text(encoding="utf-8"))
    return Splitter(PunktParameters.model_validate(bundle["punkt"]))


def read(text: str, **options: Any) -> Document:
    return prepare(text, splitter(), **options)


def judged(text: str, **options: Any) -> list[str]:
    """The judged sentences, as the scorers read them."""
    return [" ".join(word.text for word in sentence.words) for sentence in read(text, **options).judged]


def skipped(text: str, **options: Any) -> list[tuple[str, str]]:
    """The reason and the original characters of each skipped sentence."""
    return [(s.skipped, text[s.start : s.end]) for s in read(text, **options).sentences if s.skipped]


def noticed(text: str) -> dict[str, list[str]]:
    return {notice.code: [text[start:end] for start, end in notice.spans] for notice in read(text).notices}
