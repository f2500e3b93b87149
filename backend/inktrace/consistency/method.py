"""The choices that decide a second opinion's scores. A rule holds only for the method it was fitted with."""

from typing import Literal

from pydantic import BaseModel, Field

Position = Literal["left", "centre", "right", "random"]
PromptName = Literal["continue", "instruct", "paper"]
MAX_MASKS = 10
MAX_SAMPLES = 16


class Method(BaseModel, frozen=True, extra="forbid"):
    position: Position = "random"
    masks: int | None = Field(default=None, ge=1, le=MAX_MASKS)  # None: by the text's length
    prompt: PromptName = "continue"
    temperature: float = Field(default=0.7, gt=0, le=2)
    samples: int = Field(default=4, ge=1, le=MAX_SAMPLES)
    seed: int = Field(default=0, ge=0, lt=2**30)
