"""The text stage from end to end: what is judged, what is skipped, and when to abstain."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from inktrace.text.document import CODE, NOT_ENGLISH, NOT_PROSE, TOO_SHORT, Document, Notice, Sentence, Span
from inktrace.text.exclusions import leave_out_assignment, leave_out_spans
from inktrace.text.hidden import INVISIBLE
from inktrace.text.language import skip_other_than_english
from inktrace.text.normalise import Normalised, Passage, normalise
from inktrace.text.splitter import Splitter

MIN_WORDS = 50
MUCH_SKIPPED = 0.3  # share of the text
MAX_NOTICE_SPANS = 1000  # enough to show where; a disguised book would have millions

_MIN_CHARACTERS_TO_TELL = 100  # under this a text is too short, whatever else it is
_MIN_PROSE_SHARE = 0.1  # less than this, in code or another language, is comments and stray lines
_CODE_WEIGHT = 2
_VISIBLE = rf"[^\s{INVISIBLE}]"
_ATTACHED = regex.compile(rf"\S*{_VISIBLE}", regex.V1)
_VISIBLE_STRETCH = regex.compile(rf"(?s){_VISIBLE}(?:.*{_VISIBLE})?", regex.V1)
_REST_OF_LINE = regex.compile(rf"[^\r\n]*{_VISIBLE}", regex.V1)


def prepare(
    text: str, splitter: Splitter, *, leave_out: Sequence[Span] = (), assignment: str = ""
) -> Document:
    """Sentences are in order, never overlap, and between them hold every visible character of `text`."""
    normalised = normalise(text, splitter.vocabulary)
    sentences = _sentences(normalised, splitter)
    if assignment:
        given = _sentences(normalise(assignment, splitter.vocabulary), splitter)
        sentences = list(leave_out_assignment(sentences, given))
    if leave_out:
        sentences = list(leave_out_spans(sentences, leave_out))
    sentences = _take_in_marks(sentences, text)
    abstained = _abstention(sentences)
    return Document(tuple(sentences), tuple(_notices(normalised, sentences)), abstained)


def _sentences(normalised: Normalised, splitter: Splitter) -> list[Sentence]:
    def split(passage: Passage) -> list[Sentence]:
        runs = [passage.words] if passage.skipped else splitter.split(passage.words)
        return [Sentence(run[0].start, run[-1].end, tuple(run), passage.skipped) for run in runs if run]

    return skip_other_than_english([split(passage) for passage in normalised.passages], splitter.vocabulary)


def _take_in_marks(sentences: list[Sentence], text: str) -> list[Sentence]:
    """Give each removed mark (a bullet, an asterisk, a footnote) to the sentence that it stands by."""
    widened: list[Sentence] = []
    done = 0
    for index, sentence in enumerate(sentences):
        start, end = sentence.start, sentence.end
        limit = sentences[index + 1].start if index + 1 < len(sentences) else len(text)
        line_start = max(done, text.rfind("\n", done, start) + 1)
        if stray := _VISIBLE_STRETCH.search(text, done, line_start):
            widened.append(_wordless(stray, [*widened[-1:], sentence]))
        if leading := _VISIBLE_STRETCH.search(text, line_start, start):
            start = leading.start()
        ends_line = limit == len(text) or text.find("\n", end, limit) >= 0
        if trailing := (_REST_OF_LINE if ends_line else _ATTACHED).match(text, end, limit):
            end = trailing.end()
        widened.append(Sentence(start, end, sentence.words, sentence.skipped))
        done = end
    if stray := _VISIBLE_STRETCH.search(text, done):
        widened.append(_wordless(stray, widened[-1:]))
    return widened


def _wordless(marks: regex.Match, neighbours: list[Sentence]) -> Sentence:
    """Lines of nothing but marks: a rule, or the fence of the code beside them."""
    fence = any(neighbour.skipped == CODE for neighbour in neighbours)
    return Sentence(marks.start(), marks.end(), (), CODE if fence else NOT_PROSE)


def _sizes(sentences: list[Sentence]) -> Counter[str | None]:
    """Characters by reason for skipping: words would undercount a language written without spaces."""
    sizes: Counter[str | None] = Counter()
    for sentence in sentences:
        sizes[sentence.skipped] += sum(word.end - word.start for word in sentence.words)
    return sizes


def _abstention(sentences: list[Sentence]) -> str | None:
    sizes = _sizes(sentences)
    foreign, not_prose = sizes[NOT_ENGLISH], sizes[NOT_PROSE] + sizes[CODE]
    other = foreign + not_prose
    # Stray lines of code are not English either, so a little code outweighs them.
    reason = NOT_ENGLISH if foreign > not_prose + _CODE_WEIGHT * sizes[CODE] else NOT_PROSE
    if sum(len(sentence.words) for sentence in sentences if not sentence.skipped) < MIN_WORDS:
        return reason if other > max(sizes[None], _MIN_CHARACTERS_TO_TELL) else TOO_SHORT
    return reason if sizes[None] < _MIN_PROSE_SHARE * (sizes[None] + other) else None


def _notices(normalised: Normalised, sentences: list[Sentence]) -> Iterator[Notice]:
    if normalised.hidden:
        yield Notice(
            "hidden_characters",
            "The text holds invisible characters, which were ignored. Copying from a web page or a PDF "
            "can add them, and so can tools that disguise text.",
            tuple(normalised.hidden[:MAX_NOTICE_SPANS]),
        )
    if normalised.lookalikes:
        yield Notice(
            "lookalike_characters",
            "Some words hold look-alike letters from another alphabet, which were read as English letters. "
            "A second keyboard layout can add them, and so can tools that disguise text.",
            tuple(normalised.lookalikes[:MAX_NOTICE_SPANS]),
        )
    sizes = _sizes(sentences)
    skipped = sizes.total() - sizes[None]
    if skipped > MUCH_SKIPPED * sizes.total():
        runs = [list(run) for is_skipped, run in groupby(sentences, lambda s: bool(s.skipped)) if is_skipped]
        yield Notice(
            "much_skipped",
            "Much of the text was skipped. The result does not cover that part.",
            tuple((run[0].start, run[-1].end) for run in runs[:MAX_NOTICE_SPANS]),
        )
