"""What the reviewer asks to have left out: chosen passages, and the assignment's own words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

import regex

from inktrace.text.document import ASSIGNMENT, LEFT_OUT, Sentence, Span, Word

_TERM = regex.compile(r"\w+")
_PHRASE = 4  # terms in a row that count as repeating
_REPEATED_SHARE = 0.8  # an answer that only borrows the question's wording stays under this


def leave_out_spans(sentences: Iterable[Sentence], spans: Sequence[Span]) -> Iterator[Sentence]:
    """Any word that a span touches is left out; the rest of its sentence is still judged."""
    ordered = sorted((start, end) for start, end in spans if start < end)
    starts = [start for start, _ in ordered]
    reach = list(accumulate((end for _, end in ordered), max))

    def touched(word: Word) -> bool:
        index = bisect_right(starts, word.end - 1)
        return index > 0 and reach[index - 1] > word.start

    for sentence in sentences:
        if sentence.skipped:
            yield sentence
            continue
        for left_out, run in groupby(sentence.words, touched):
            words = tuple(run)
            yield Sentence(words[0].start, words[-1].end, words, LEFT_OUT if left_out else None)


def _terms(sentence: Sentence) -> tuple[str, ...]:
    return tuple(_TERM.findall(" ".join(word.text for word in sentence.words).casefold()))


def _phrases(terms: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(terms[start : start + _PHRASE]) for start in range(len(terms) - _PHRASE + 1)]


def leave_out_assignment(sentences: Iterable[Sentence], assignment: Iterable[Sentence]) -> Iterator[Sentence]:
    given = [_terms(sentence) for sentence in assignment]
    whole = set(given)
    phrases = set(_phrases([term for terms in given for term in terms]))
    for sentence in sentences:
        terms = _terms(sentence)
        covered = {
            start + step
            for start, phrase in enumerate(_phrases(terms))
            if phrase in phrases
            for step in range(_PHRASE)
        }
        repeats = bool(terms) and (terms in whole or len(covered) >= _REPEATED_SHARE * len(terms))
        yield replace(sentence, skipped=ASSIGNMENT) if repeats and not sentence.skipped else sentence
