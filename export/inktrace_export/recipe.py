"""A recipe file says how to make a bundle."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from inktrace.bundles import Pooling
from inktrace.scorers.spec import ScorerSpec, Windowing

SHIPPED_RECIPE = Path(__file__).parents[1] / "recipes" / "shipped.toml"


# A splice makes a seam, so some join two humans or two models. `mixed` is a corpus document as it is.
Shape = Literal["human", "ai", "human+ai", "mixed", "human+human", "ai+ai"]


class Draw(BaseModel, frozen=True, extra="forbid"):
    """Training passages, and each shape's share of them."""

    passages: int
    shapes: dict[Shape, float]
    words: tuple[int, int] | None = None  # the range of lengths; by default mostly short, which is cheap


class Training(BaseModel, frozen=True, extra="forbid"):
    members: int = 3  # networks averaged in one graph
    fold_members: int = 2  # for setting thresholds: fewer are noisier, which errs towards fewer flags
    epochs: int = 5
    batch: int = 32
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    dropout: float = 0.3
    width: int = 64
    voice_shift: float = 0.5  # see batches.Disturber
    human_weight: float = 2.0  # in the loss, against an AI sentence's 1
    splice_weight: float = 2.0


class Recipe(BaseModel, frozen=True, extra="forbid"):
    name: str
    version: str
    licence: str
    seed: int = 1
    draws: tuple[Draw, ...] = Field(min_length=1)
    dev_documents: int
    dev_splices: int
    scorers: tuple[ScorerSpec, ...]
    cached_layers: tuple[int, ...] = ()
    windowing: Windowing = Windowing()
    folds: tuple[tuple[str, ...], ...]
    weights: dict[str, float] = {}
    training: Training = Training()
    pooling: Pooling = Pooling()


def read_recipe(path: Path) -> Recipe:
    return Recipe.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
