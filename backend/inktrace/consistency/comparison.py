"""The three steps, shared by checks and by the fitting of rules: hide, guess, compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from inktrace.consistency.chat import Chat, OnShare
from inktrace.consistency.masks import choose_masks
from inktrace.consistency.method import Method
from inktrace.consistency.prompts import Question, ask_about, plain
from inktrace.consistency.replies import read_guess
from inktrace.consistency.vectors import WordVectors
from inktrace.result import Mask
from inktrace.text import Sentence, Span

DECIMALS = 3


class Likelihood(Protocol):
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...


@dataclass(frozen=True)
class Hidden:
    sentence: Sentence
    question: Question


def hide(sentences: Sequence[Sentence], method: Method, passage: Span | None = None) -> list[Hidden]:
    masks = choose_masks(sentences, method, passage)
    questions = ask_about(sentences, masks, method.prompt)
    return [Hidden(sentences[mask], question) for mask, question in zip(masks, questions, strict=True)]


def guess(hidden: Sequence[Hidden], chat: Chat, method: Method, on_share: OnShare) -> list[list[str]]:
    """Each mask's usable guesses."""
    prompts = list(dict.fromkeys(one.question.prompt for one in hidden))
    replies = dict(zip(prompts, chat.reply(prompts, method, on_share), strict=True))
    return [
        [found for reply in replies[one.question.prompt] if (found := read_guess(reply, one.question))]
        for one in hidden
    ]


def compare(
    hidden: Sequence[Hidden], guesses: Sequence[Sequence[str]], vectors: WordVectors, bart: Likelihood
) -> list[Mask]:
    """BART costs more than a guess does, so it reads only the one that is closest by cosine."""
    texts = [plain(one.sentence) for one in hidden]
    closest = {
        index: max((vectors.cosine(one, text), one) for one in found)
        for index, (text, found) in enumerate(zip(texts, guesses, strict=True))
        if found
    }
    pairs = [(completion, texts[index]) for index, (_, completion) in closest.items()]
    masks = [Mask(one.sentence.start, one.sentence.end, None, None, None) for one in hidden]
    for (index, (cosine, completion)), score in zip(closest.items(), bart.score(pairs), strict=True):
        start, end = masks[index].start, masks[index].end
        masks[index] = Mask(start, end, completion, round(cosine, DECIMALS), round(score, DECIMALS))
    return masks
