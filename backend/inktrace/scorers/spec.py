"""What a bundle says about its scorers: all that decides their features."""

from typing import Self

from pydantic import BaseModel, Field, model_validator


class Windowing(BaseModel, frozen=True):
    """Tokens in one pass, and how many of them repeat the previous pass as context."""

    size: int = Field(default=512, gt=1)
    overlap: int = Field(default=48, ge=0)

    @model_validator(mode="after")
    def _advances(self) -> Self:
        if self.overlap >= self.size:
            raise ValueError("the overlap must be smaller than the window")
        return self


class ScorerSpec(BaseModel, frozen=True):
    name: str  # on the model hub, or a folder's absolute path
    revision: str
    layers: tuple[int, ...] = ()  # as transformers counts hidden states: 0 is the embedding
    smoothing: str | None = None  # the bundle's file of int8 statistics; without one the scorer runs in torch
    download_bytes: int | None = None  # for the progress bar

    @model_validator(mode="after")
    def _convertible(self) -> Self:
        if self.smoothing and not self.layers:
            raise ValueError("a scorer that runs in int8 needs at least one layer")
        return self
