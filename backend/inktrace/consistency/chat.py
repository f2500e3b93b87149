"""What the second opinion asks of a chat model, wherever it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from inktrace.consistency.method import Method

OnShare = Callable[[float], None]  # told the share of the work done; raises to cancel it


@dataclass(frozen=True)
class Prompt:
    request: str  # the user's turn
    opening: str = ""  # the start of the model's turn, for it to go on from
    room: int | None = None  # tokens that the reply may need; None if one sentence is all that is wanted


class Chat(Protocol):
    def reply(self, prompts: Sequence[Prompt], method: Method, on_share: OnShare) -> list[list[str]]:
        """For each prompt, `method.samples` replies, without the opening."""
        ...
