"""Finds the guess in a reply, which may think aloud, refuse, echo the text or rewrite all of it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from inktrace.consistency.prompts import Question
from inktrace.consistency.vectors import split_words

MIN_WORDS = 3  # fewer is a label or an obeyed order, not a sentence
MAX_CHARACTERS = 600
COPIED, REWORDED = 0.8, 0.5  # shares of a sentence's words that are found, in order, in one of the text's
MAX_LOOSE_SENTENCES = 4  # a longer reply with nothing of the text in it is an essay of the model's own

_THINKING = re.compile(
    r"\A.*(?:</think(?:ing)?>|\[/THINK\]|<\|channel\|>final<\|message\|>)"
    r"|(?:<think(?:ing)?>|\[THINK\]|<\|channel\|>analysis).*\Z",
    re.DOTALL,
)
_REFUSAL = re.compile(
    r"\bas an ai\b|\bi(?: can(?:no|'|\u2019)t| won['\u2019]t|(?: am|['\u2019]m) (?:unable|not able) to) "
    r"(?:help(?! but)|assist|comply|complete|fulfil+|provide|do that|write)\b",
    re.IGNORECASE,
)
_TASK = r"<mask\d*>|\b(?:missing|masked|hidden|completed) (?:sentence|text|part)\b|\bthe user\b"
_ABOUT_THE_TASK = re.compile(rf"{_TASK}|:$", re.IGNORECASE)
_LEAD_IN = re.compile(rf"(?:{_TASK}|^here(?: is|'s)\b|^(?:final )?answer\b)[^:.\n]*:", re.IGNORECASE | re.M)
_SENTENCE_END = re.compile(r"""(?<=[.!?])(?<!\b[A-Z][rs]\.)(?<!\b\w\.)["\u201d')]*\s+|\n+""")
_MARKUP = re.compile(r"[*_`#]+|^[ \t]*\d\d?[.)] ", re.MULTILINE)
_WRAPPING = ' \t\r"\u201c\u201d>-'


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply)


def read_guess(reply: str, question: Question) -> str | None:
    reply = _MARKUP.sub("", without_thinking(reply)).strip()
    if _REFUSAL.search(reply.partition("\n")[0][:MAX_CHARACTERS]):
        return None
    labelled = re.search(rf"^\W*{question.label}[ \t]*[:=-]\s*(.+)", reply, re.MULTILINE)
    if labelled:
        reply = labelled[1]
    elif lead_ins := list(_LEAD_IN.finditer(reply)):
        reply = reply[lead_ins[-1].end() :]
    parts = (part.strip(_WRAPPING) for part in _SENTENCE_END.split(reply))
    sentences = [one for one in parts if len(split_words(one)) >= MIN_WORDS]
    guess = _in_the_gap(sentences, question, 0 if labelled else question.number)
    return guess and guess[:MAX_CHARACTERS]


def _in_the_gap(sentences: Sequence[str], question: Question, number: int) -> str | None:
    """The new sentence that stands where the mask did, among those that repeat the text."""
    alike = COPIED if len(sentences) == 1 else REWORDED
    gap: list[str] = []
    anchored = False
    for sentence in sentences:
        if _ABOUT_THE_TASK.search(sentence):
            continue
        before, after = (_overlap(sentence, side) for side in (question.before, question.after))
        if max(before, after) < alike:
            gap.append(sentence)
            continue
        anchored = True
        if after > before:
            break
        gap = []
    if anchored:
        number = question.masks_just_before
    elif len(gap) > MAX_LOOSE_SENTENCES + number:
        return None
    return gap[number] if number < len(gap) else None


def _overlap(sentence: str, shown: Sequence[str]) -> float:
    words = split_words(sentence)
    matchers = (SequenceMatcher(None, words, split_words(one), autojunk=False) for one in shown)
    found = (sum(block.size for block in matcher.get_matching_blocks()) for matcher in matchers)
    return max(found, default=0) / len(words)
