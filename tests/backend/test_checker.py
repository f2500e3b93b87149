"""The shipped bundle on real text."""

import json
import textwrap

import pytest

from inktrace.errors import InktraceError
from prose import AI, HUMAN, OTHER_HUMAN


def check(checker, text, **options):
    return checker.judge([checker.prepare(text, **options)], explain=True)[0]


def flagged_text(text, result):
    return " ".join(text[one.start : one.end] for one in result.sentences if one.label == "ai")


@pytest.mark.parametrize("text", [HUMAN, OTHER_HUMAN])
def test_human_prose_shows_no_clear_signs(checker, text):
    assert check(checker, text).verdict == "human"


@pytest.mark.parametrize("parts", [(HUMAN, AI), (AI, HUMAN), (HUMAN, AI, OTHER_HUMAN)])
def test_the_ai_paragraph_is_found_wherever_it_stands(checker, parts):
    text = "\n\n".join(parts)
    result = check(checker, text)
    assert (result.verdict, flagged_text(text, result)) == ("mixed", AI)
    assert result.ai_share == pytest.approx(len(AI.split()) / len(text.split()), abs=0.02)


def test_nothing_is_cut_off_past_several_windows(checker, corpus_essays):
    text = "\n\n".join([*corpus_essays, AI])
    assert len(text.split()) > 1500
    result = check(checker, text)
    assert flagged_text(text, result).endswith(AI)
    assert result.ai_share < 0.1
    assert "rate_estimated" in [notice.code for notice in result.notices]


def test_offsets_are_code_points_into_the_text_as_sent(checker):
    text = f"\ufeffNotes 🙂🙂🙂 e\u0301 🇫🇷\r\n\r\n{AI}"
    result = check(checker, text)
    assert flagged_text(text, result) == AI
    assert [text[word.start : word.end] for word in result.words] == AI.split()


@pytest.mark.parametrize(
    "disguised",
    [
        textwrap.fill(AI, 72),
        AI.replace("'", "\u2019").replace(". ", ".\u00a0 "),
        AI.replace("tion", "ti\u043e\u200bn"),
    ],
)
def test_typography_and_disguises_change_no_number(checker, disguised):
    plain, found = (check(checker, text) for text in (AI, disguised))
    assert [one.ai_probability for one in found.sentences] == [one.ai_probability for one in plain.sentences]
    assert [word.log_p for word in found.words] == [word.log_p for word in plain.words]


@pytest.mark.parametrize("text", ["", "   ", " ".join(AI.split()[:49])])
def test_under_fifty_words_it_abstains(checker, text):
    result = check(checker, text)
    assert (result.verdict, result.abstained, result.ai_probability) == ("unsure", "too_short", None)
    assert all(one.label == "skipped" and one.reason for one in result.sentences)


@pytest.mark.parametrize(
    "text", ["word " * 500, "x" * 5000 + " " + HUMAN, HUMAN.replace(".", ""), f"\ud800\0 {HUMAN}"]
)
def test_odd_text_gives_finite_numbers_and_no_flag(checker, text):
    result = check(checker, text)
    json.dumps(result.to_json(), allow_nan=False)
    assert not result.flagged


def test_a_passage_left_out_is_not_judged(checker):
    text = f"{AI}\n\n{HUMAN}"
    for options in ({"leave_out": [(0, len(AI))]}, {"assignment": AI}):
        assert check(checker, text, **options).verdict == "human"


def test_text_past_the_limit_is_refused(checker):
    with pytest.raises(InktraceError, match="1,000,001 characters; the limit is 1,000,000"):
        checker.prepare("a" * 1_000_001)
