"""Chooses the sentences to hide."""

from collections.abc import Sequence
from random import Random

from inktrace.consistency.method import Method
from inktrace.errors import InktraceError
from inktrace.text import Sentence, Span

LONG_WORDS, LONG_MASKS = 400, 3  # the paper's
# A shorter sentence says too little to compare, and a longer one cannot be guessed in one go.
MIN_WORDS, MAX_WORDS = 10, 45


def require_passage(passage: Span | None, text: str, asked: bool) -> None:
    if passage is not None and not asked:
        raise InktraceError("bad_request", "passage: it is for a second opinion, so set consistency too.")
    if passage is not None and not 0 <= passage[0] < passage[1] <= len(text):
        message = f"passage: {list(passage)} is not a span of a text of {len(text)} characters."
        raise InktraceError("bad_request", message)


def choose_masks(sentences: Sequence[Sentence], method: Method, passage: Span | None = None) -> list[int]:
    """Indexes into `sentences`, in order. The first is never hidden: nothing leads up to it."""
    inside = [
        index
        for index, one in enumerate(sentences)
        if passage is None or (one.start < passage[1] and passage[0] < one.end)
    ]
    words = sum(len(sentences[index].words) for index in inside)
    misfits = {index: _misfit(sentences[index]) for index in inside if index}
    if not misfits:
        raise InktraceError(
            "nothing_to_hide", "There is no sentence to hide here: it needs judged prose before it."
        )
    least = min(misfits.values())
    candidates = [index for index, misfit in misfits.items() if misfit == least]
    count = min(len(candidates), method.masks or (LONG_MASKS if words >= LONG_WORDS else 1))
    if method.position == "random":
        # The length is in the seed, or every text would be masked at the same place.
        Random(f"{method.seed} {words}").shuffle(candidates)
    spare = len(candidates) - count
    first = {"centre": spare // 2, "right": spare}.get(method.position, 0)
    return sorted(candidates[first : first + count])


def _misfit(sentence: Sentence) -> int:
    return max(MIN_WORDS - len(sentence.words), len(sentence.words) - MAX_WORDS, 0)
