"""From the text as sent to passages of normalised words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from inktrace.text.blocks import Block, join_lines
from inktrace.text.characters import decode_escapes, unify_characters
from inktrace.text.document import CODE, HEADING, QUOTATION, Span, Word
from inktrace.text.hidden import remove_hidden
from inktrace.text.hyphens import WRAP, mend_hyphens
from inktrace.text.lines import read_lines
from inktrace.text.lookalikes import restore_lookalikes
from inktrace.text.mapped import Edit, MappedText
from inktrace.text.roles import assign_roles
from inktrace.text.typography import unify_typography
from inktrace.text.vocabulary import Vocabulary

MAX_WORD_LENGTH = 40  # characters the scorers read of one word, so that its cost is bounded

_QUOTATION_MARKS = regex.compile(r"(?m)^[ \t>]*>")


@dataclass(frozen=True, slots=True)
class Passage:
    """One block's words, and the reason its layout gives for skipping it."""

    words: list[Word]
    skipped: str | None


@dataclass(frozen=True, slots=True)
class Normalised:
    passages: list[Passage]
    hidden: list[Span]
    lookalikes: list[Span]


def normalise(text: str, vocabulary: Vocabulary) -> Normalised:
    mapped, hidden = remove_hidden(decode_escapes(MappedText.of(text)))
    mapped, lookalikes = restore_lookalikes(mapped, vocabulary)
    mapped = unify_characters(mapped)
    blocks = _find_blocks(mapped.text)
    mapped = mapped.edit(_one_block_a_line(blocks, len(mapped.text)))
    mapped = unify_typography(mend_hyphens(mapped, vocabulary), vocabulary)
    passages = [Passage(words, block.skipped) for block, words in zip(blocks, _words(mapped), strict=False)]
    return Normalised(passages, hidden, lookalikes)


def _find_blocks(text: str) -> list[Block]:
    blocks = join_lines(read_lines(text))
    reasons = {block.skipped for block in blocks}
    # A wrapper round the whole text says how it was pasted, not whose it is.
    if reasons - {HEADING} in ({QUOTATION}, {CODE}):
        unquoted = _QUOTATION_MARKS.sub(lambda marks: " " * len(marks[0]), text)
        blocks = join_lines(read_lines(unquoted, trust_fences=False))
    assign_roles(blocks)
    return blocks


def _one_block_a_line(blocks: list[Block], length: int) -> Iterator[Edit]:
    done = 0
    for block in blocks:
        yield done, block.lines[0].start + block.mark, "\n" if done else ""
        for before, line in pairwise(block.lines):
            yield before.end, line.start, WRAP
        done = block.lines[-1].end
    yield done, length, ""


def _words(mapped: MappedText) -> Iterator[list[Word]]:
    """Each line's words."""
    starts, ends = mapped.starts, mapped.ends
    position = covered = 0
    for line in mapped.text.split("\n"):
        words: list[Word] = []
        for text in line.split(" "):
            if text:
                # One character can expand to several words; the first takes its place.
                start, end = max(starts[position], covered), ends[position + len(text) - 1]
                if start < end:
                    words.append(Word(text[:MAX_WORD_LENGTH], start, end))
                    covered = end
            position += len(text) + 1
        yield words
