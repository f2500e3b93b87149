"""The answer to a check. Offsets are code points into the text as sent."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from inktrace.bundles import Strictness
from inktrace.text import Notice

Verdict = Literal["human", "mixed", "ai", "unsure"]
Label = Literal["human", "ai", "unsure", "skipped"]
FLAGGED = ("mixed", "ai")


@dataclass(frozen=True)
class SentenceResult:
    start: int
    end: int
    label: Label
    ai_probability: float | None
    reason: str | None = None  # why it was skipped


@dataclass(frozen=True)
class WordResult:
    start: int
    end: int
    log_p: float


@dataclass(frozen=True, kw_only=True)
class Result:
    verdict: Verdict
    abstained: str | None
    ai_probability: float | None
    ai_share: float
    sentences: tuple[SentenceResult, ...]
    notices: tuple[Notice, ...]
    origin: dict[str, float] | None = None  # by source, from a bundle trained to tell sources apart
    consistency: None = None
    model: str
    strictness: Strictness
    judged_words: int
    false_alarm_rate: float | None
    words: tuple[WordResult, ...] | None = None

    @property
    def flagged(self) -> bool:
        return self.verdict in FLAGGED

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
