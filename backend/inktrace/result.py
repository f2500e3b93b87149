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


@dataclass(frozen=True)
class Mask:
    """A hidden sentence and the chat model's closest guess. All three are None if it made no usable one."""

    start: int
    end: int
    completion: str | None
    cosine: float | None
    bartscore: float | None


@dataclass(frozen=True)
class Accuracy:
    """How a second opinion's rule did on essays that it was not fitted on, half of them human."""

    auroc: float
    accuracy: float
    false_alarm_rate: float
    essays: int


@dataclass(frozen=True, kw_only=True)
class Consistency:
    """A second opinion. It has a probability only if its model has a rule that is accurate enough."""

    ai_probability: float | None
    masks: tuple[Mask, ...]
    model: str
    measured: Accuracy | None
    sent_to: str | None  # the host, if the text left this computer


@dataclass(frozen=True, kw_only=True)
class Result:
    verdict: Verdict
    abstained: str | None
    ai_probability: float | None
    ai_share: float
    sentences: tuple[SentenceResult, ...]
    notices: tuple[Notice, ...]
    origin: dict[str, float] | None = None  # by source, from a bundle trained to tell sources apart
    consistency: Consistency | None = None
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
