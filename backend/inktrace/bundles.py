"""A bundle: the ONNX tagger, and one JSON file with all else that a check depends on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, Field, model_validator

from inktrace.errors import InktraceError
from inktrace.scorers.scorer import WAVES
from inktrace.scorers.spec import ScorerSpec, Windowing
from inktrace.stored import UnreadableError, read_stored
from inktrace.text import PunktParameters

FORMAT = 2  # the newest that this release opens
SINCE_FORMAT_2 = frozenset({"blocks", "origin_temperature"})
SHIPPED = Path(__file__).parent / "bundle"
MANIFEST_FILE = "bundle.json"
TAGGER_FILE = "tagger.onnx"

Strictness = Literal["careful", "standard", "sensitive"]
STRICTNESS: tuple[Strictness, ...] = get_args(Strictness)


def _human_first(labels: tuple[str, ...]) -> tuple[str, ...]:
    if len(labels) < 2 or labels[0] != "human" or len(set(labels)) < len(labels):
        raise ValueError('the labels must be "human", then "ai" or the sources, each once')
    return labels


Labels = Annotated[tuple[str, ...], AfterValidator(_human_first)]


def origins_of(labels: Labels) -> tuple[str, ...]:
    """The sources that a tagger with these labels tells apart."""
    return labels[1:] if len(labels) > 2 else ()


class Pooling(BaseModel, frozen=True, extra="forbid"):
    """How sentences' logits become evidence about runs of them."""

    stretch: int = Field(default=40, gt=0)  # sentences; those further apart are not pooled
    min_words: int = Field(default=40, gt=0)  # fewer are never evidence by themselves
    max_words: int = Field(default=400, gt=0)  # more add nothing
    few_words_penalty: float = 30.0  # over the root of the words pooled: a few score high by chance
    measured_words: int = Field(default=1000, gt=0)  # thresholds for longer texts are an estimate
    # For each e-fold of length past that. About the scale of human scores' tail, so the rate holds.
    length_penalty: float = 1.1
    switch_cost: float = 0.7  # in logits, for a change of writer between two sentences
    ai_run: float = 0.5  # in a flagged document, a run with less evidence than this is only `unsure`


class Blocks(BaseModel, frozen=True, extra="forbid"):
    """Sentences tagged at once, and more on each side as context: no more than the tagger was trained on."""

    size: int = Field(default=24, gt=0)
    margin: int = Field(default=6, ge=0)


class Threshold(BaseModel, frozen=True):
    flag: float
    unsure: float
    false_alarm_rate: float  # a 95% upper bound


class Band(BaseModel, frozen=True):
    """Thresholds for documents of at least `words` judged words."""

    words: int
    thresholds: dict[Strictness, Threshold]


class Logistic(BaseModel, frozen=True):
    slope: float
    intercept: float


class Decision(BaseModel, frozen=True):
    pooling: Pooling
    bands: tuple[Band, ...] = Field(min_length=1)  # shortest first
    document_probability: Logistic
    sentence_probability: Logistic

    def threshold(self, words: int, strictness: Strictness) -> Threshold:
        band = next((band for band in reversed(self.bands) if words >= band.words), self.bands[0])
        return band.thresholds[strictness]


class Manifest(BaseModel, frozen=True):
    format: int = FORMAT
    name: str
    version: str
    licence: str
    trained_on: tuple[str, ...]
    scorers: tuple[ScorerSpec, ...] = Field(min_length=1)
    windowing: Windowing
    waves: tuple[str, ...] = WAVES
    labels: Labels = ("human", "ai")
    blocks: Blocks = Blocks()
    origin_temperature: float = Field(default=1.0, gt=0)  # softens the tagger's guess at a source
    decision: Decision
    punkt: PunktParameters

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.waves != WAVES:
            raise ValueError(f"the waves must be {', '.join(WAVES)}")
        if any(set(band.thresholds) != set(STRICTNESS) for band in self.decision.bands):
            raise ValueError("every band needs a threshold for every strictness")
        return self

    def to_json(self) -> str:
        """In the oldest format that can hold it, so that earlier releases open all that they can run."""
        if origins_of(self.labels) or self.blocks != Blocks() or not all(one.layers for one in self.scorers):
            return self.model_copy(update={"format": 2}).model_dump_json(indent=1) + "\n"
        return (
            self.model_copy(update={"format": 1}).model_dump_json(indent=1, exclude={*SINCE_FORMAT_2}) + "\n"
        )


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest
    raised_by: float = 0.0  # added to every threshold by the user's own calibration

    @property
    def model(self) -> str:
        return f"{self.manifest.name}-{self.manifest.version}"


def open_bundle(folder: Path | None = None) -> Bundle:
    folder = folder or SHIPPED
    try:
        manifest = read_stored(folder / MANIFEST_FILE, Manifest, "bundle")
    except UnreadableError as error:
        raise _bad(folder, str(error)) from error
    for name in (TAGGER_FILE, *(spec.smoothing for spec in manifest.scorers if spec.smoothing)):
        if not (folder / name).is_file():
            raise _bad(folder, f"{name} is missing")
    return Bundle(folder, manifest)


def _bad(folder: Path, cause: str) -> InktraceError:
    return InktraceError("bad_bundle", f"{folder} is not a usable bundle: {cause}.")
