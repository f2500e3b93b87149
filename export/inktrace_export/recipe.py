"""A recipe file says how to make a bundle."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, Field, PositiveInt, ValidationError, model_validator

from inktrace.bundles import Blocks, Labels, Pooling
from inktrace.documents import ReadError
from inktrace.documents.decoding import decode_text
from inktrace.errors import InktraceError
from inktrace.scorers.scorer import WAVES
from inktrace.scorers.spec import ScorerSpec, Windowing

SHIPPED_RECIPE = Path(__file__).parents[1] / "recipes" / "shipped.toml"

Model = TypeVar("Model", bound=BaseModel)


# A splice makes a seam, so some join two humans or two models. `mixed` is a corpus document as it is.
Shape = Literal["human", "ai", "human+ai", "mixed", "human+human", "ai+ai"]


def _ordered(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError("the lower end comes first")
    return ends


Range = Annotated[tuple[PositiveInt, PositiveInt], AfterValidator(_ordered)]


class Draw(BaseModel, frozen=True, extra="forbid"):
    """Training passages, and each shape's share of them."""

    passages: int
    shapes: dict[Shape, float]
    words: Range | None = None  # by default mostly short, which is cheap
    runs: tuple[Range, Range] | None = None  # sentences between seams, for each side; by default alike


class Training(BaseModel, frozen=True, extra="forbid"):
    members: int = 3  # networks averaged in one graph
    fold_members: int = 2  # for setting thresholds: fewer are noisier, which errs towards fewer flags
    epochs: int = 5
    batch: int = 32
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    dropout: float = 0.3
    # The rest are for the shipped tagger only.
    width: int = 64
    voice_shift: float = 0.5  # see batches.Disturber
    human_weight: float = 2.0  # in the loss, against an AI sentence's 1
    splice_weight: float = 2.0

    def seeds(self, seed: int) -> range:
        """One for each member."""
        return range(seed * self.members, (seed + 1) * self.members)


class Mining(BaseModel, frozen=True, extra="forbid"):
    """The human documents of `sources` that no draw took are scored, and the most AI-like are trained on."""

    sources: tuple[str, ...]
    keep: int = Field(gt=0)


class Recipe(BaseModel, frozen=True, extra="forbid"):
    name: str
    version: str
    licence: str
    seed: int = 1
    draws: tuple[Draw, ...] = ()  # with none, every document of train and dev is taken as it is
    dev_documents: int = 0
    dev_splices: int = 0
    scorers: tuple[ScorerSpec, ...] = Field(min_length=1)
    waves: tuple[str, ...] = Field(default=WAVES, min_length=1)  # those that the tagger reads
    tagger: Literal["shipped", "paper"] = "shipped"
    labels: Labels = ("human", "ai")  # or "human" and the corpus's families, to tell them apart
    blocks: Blocks = Blocks()
    cached_layers: tuple[int, ...] = ()
    windowing: Windowing = Windowing()
    folds: tuple[tuple[str, ...], ...]
    weights: dict[str, float] = {}
    not_chat: tuple[str, ...] = ()  # parts of generators' names; their text is reported apart
    training: Training = Training()
    mining: Mining | None = None
    pooling: Pooling = Pooling()

    @model_validator(mode="after")
    def _trainable(self) -> Self:
        if not set(self.waves) <= set(WAVES):
            raise ValueError(f"the waves must be among {', '.join(WAVES)}")
        if self.tagger == "shipped" and not any(spec.layers for spec in self.scorers):
            raise ValueError("the shipped tagger reads hidden states, so a scorer must name layers")
        if self.draws and self.dev_documents + self.dev_splices < 1:
            raise ValueError("with draws, give dev_documents and dev_splices")
        return self


def read_recipe(path: Path) -> Recipe:
    return read_toml(path, Recipe)


def read_toml(path: Path, model: type[Model]) -> Model:
    try:
        return model.model_validate(tomllib.loads(decode_text(path.read_bytes())))
    except ValidationError as error:
        faults = [": ".join(filter(None, [".".join(map(str, e["loc"])), e["msg"]])) for e in error.errors()]
        cause = "; ".join(faults)
    except (OSError, ValueError, ReadError) as error:
        cause = str(error).removesuffix(".")
    raise InktraceError("bad_recipe", f"{path} cannot be used: {cause}.")
