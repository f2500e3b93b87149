"""Properties of the whole pipeline, with the shipped scorer, and of the file readers."""

import json
from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from backend.text.test_offsets import TEXTS, VISIBLE
from inktrace.documents import read_bytes
from prose import AI, HUMAN

PROSE = " ".join(AI.split()[:60])  # just enough to be judged


@st.composite
def spoilt_prose(draw):
    """Random strings alone would all be abstained on, and never reach the models."""
    text = PROSE
    for _ in range(3):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(TEXTS)[:20] + text[at:]
    return text


def assert_sound(text, result):
    json.dumps(result.to_json(), allow_nan=False)
    for spans in (result.sentences, result.words or ()):
        edges = [0, *(at for span in spans for at in (span.start, span.end)), len(text)]
        assert all(first <= second for first, second in pairwise(edges))
    covered = {at for one in result.sentences for at in range(one.start, one.end)}
    assert {match.start() for match in VISIBLE.finditer(text)} <= covered
    chances = [result.ai_share, result.ai_probability, *(one.ai_probability for one in result.sentences)]
    assert all(0 <= chance <= 1 for chance in chances if chance is not None)
    assert len(result.words or ()) == result.judged_words
    assert result.flagged == any(one.label == "ai" for one in result.sentences)


def test_any_string_gets_a_sound_result(checker):
    judged = []

    @settings(max_examples=60)
    @given(spoilt_prose() | TEXTS)
    @example(f"{HUMAN[:400]} {'🙂' * 200} \ufdfa\ufdfa <|endoftext|>")
    def holds(text):
        [result] = checker.judge([checker.prepare(text)], explain=True)
        assert_sound(text, result)
        judged.append(result.judged_words > 0)

    holds()
    assert sum(judged) >= 15


OPENINGS = [b"", b"\xff\xfe", b"\xff\xfe\0\0", b"\xef\xbb\xbf", b'{"text": "', b'{"id": ']


@settings(max_examples=300)
@given(st.sampled_from(["a.txt", "a.jsonl", "a.zip", "a"]), st.sampled_from(OPENINGS), st.binary())
def test_any_bytes_give_essays_that_have_a_text_or_an_error(name, opening, rest):
    essays = read_bytes(name, opening + rest)
    assert essays
    assert all((essay.text is None) != (essay.error is None) for essay in essays)
