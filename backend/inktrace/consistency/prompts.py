"""Puts the text around each mask into a prompt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inktrace.consistency.chat import Prompt
from inktrace.consistency.method import PromptName
from inktrace.text import Sentence

WORDS_BEFORE, WORDS_AFTER = 100, 50
PAPER_WORDS = 800  # with a reply as long, this fits the 4,096 tokens that servers often default to
PAPER_TOKENS = 2048
LONGEST_WORD = 30  # characters, so that a limit on words is one on tokens too
TOKENS_A_WORD, SPARE_TOKENS = 1.4, 60
# An essay must not be able to hold a mask, a chat template's token or a thinking tag.
_NO_ANGLES = str.maketrans("<>", "()")


@dataclass(frozen=True)
class Question:
    """One mask: the prompt that hides it, and what is needed to find its place in a reply."""

    prompt: Prompt
    before: tuple[str, ...]  # the sentences shown
    after: tuple[str, ...]
    label: str = "<mask>"
    number: int = 0  # among its prompt's masks
    masks_just_before: int = 0


def plain(sentence: Sentence) -> str:
    return " ".join(word.text[:LONGEST_WORD] for word in sentence.words).translate(_NO_ANGLES)


def ask_about(sentences: Sequence[Sentence], masks: Sequence[int], name: PromptName) -> list[Question]:
    if name == "paper":
        return _paper(sentences, masks)
    questions = []
    for mask in masks:
        before, after = (tuple(side.values()) for side in _around(sentences, mask, WORDS_BEFORE, WORDS_AFTER))
        if name == "continue":
            # Small models cannot fill a gap, but can go on from the text as if they had written it.
            questions.append(Question(Prompt("Write an essay.", " ".join(before)), before, ()))
        else:
            questions.append(Question(_instruct(" ".join(before), " ".join(after)), before, after))
    return questions


def _instruct(before: str, after: str) -> Prompt:
    return Prompt(
        f"One sentence of this text has been replaced by <mask>.\n\n{before} <mask> {after}\n\n"
        "Write the missing sentence. Reply with that one sentence and nothing else."
    )


def _paper(sentences: Sequence[Sentence], masks: Sequence[int]) -> list[Question]:
    labels = {mask: f"<mask{n if len(masks) > 1 else ''}>" for n, mask in enumerate(masks, 1)}
    reach = PAPER_WORDS // (2 * len(masks))
    shown: dict[int, str] = {}
    for mask in masks:
        for side in _around(sentences, mask, reach, reach):
            shown |= {index: text for index, text in side.items() if len(text) > len(shown.get(index, ""))}
    text = " ".join(part for _, part in sorted((shown | labels).items()))
    room = min(PAPER_TOKENS, round(TOKENS_A_WORD * len(text.split())) + SPARE_TOKENS * len(masks))
    prompt = Prompt(
        f"Given the following sentence, please complete {', '.join(labels.values())}:\n{text}", room=room
    )
    kept = sorted((index, part) for index, part in shown.items() if index not in labels)
    return [
        Question(
            prompt,
            tuple(part for index, part in kept if index < mask),
            tuple(part for index, part in kept if index > mask),
            labels[mask],
            number,
            sum(mask - other == number - earlier for earlier, other in enumerate(masks[:number])),
        )
        for number, mask in enumerate(masks)
    ]


def _around(
    sentences: Sequence[Sentence], mask: int, words_before: int, words_after: int
) -> tuple[dict[int, str], dict[int, str]]:
    """So many words on each side of a mask, by sentence, in the text's order."""

    def nearest(indexes: Iterable[int], left: int, backwards: bool) -> dict[int, str]:
        found = {}
        for index in indexes:
            if left <= 0:
                break
            words = plain(sentences[index]).split()
            found[index] = " ".join(words[-left:] if backwards else words[:left])
            left -= len(words)
        return dict(sorted(found.items()))

    return (
        nearest(reversed(range(mask)), words_before, True),
        nearest(range(mask + 1, len(sentences)), words_after, False),
    )
