"""Properties that hold for any string at all."""

import unicodedata
from itertools import pairwise

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.text.samples import read

FRAGMENTS = [
    *"\n\n\r\t    .,;:!?\"'`*_-#>|[]()\u2014\u2026",
    *"\u201c\u200b\u200d\xad\u0301\ufb01\ufdfa\u2029\ud800\x00\u0430\xb2",
    *(
        "The",
        "ferry",
        "exam-\n",
        "ple",
        "U.S.",
        "n't",
        "[1]",
        "1. ",
        "```",
        "&amp;",
        "&#10;",
        "x = 1",
        "References",
    ),
    *("https://example.org", "](a)", "<br>", "\n\n", "It was a long way to the island and back. "),
]
ANY_CHARACTER = st.characters(exclude_categories=())
TEXTS = st.text(ANY_CHARACTER) | st.lists(st.sampled_from(FRAGMENTS) | ANY_CHARACTER, max_size=60).map(
    "".join
)
SPANS = st.lists(st.tuples(st.integers(0, 80), st.integers(0, 80)), max_size=2)
VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}]--\p{Default_Ignorable_Code_Point}]", regex.V1)

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@seeded
@given(TEXTS, SPANS)
def test_sentences_and_their_words_are_ordered_and_in_range(
    text: str, leave_out: list[tuple[int, int]]
) -> None:
    document = read(text, leave_out=leave_out, assignment=text[:20])
    edges = [0]
    for sentence in document.sentences:
        assert sentence.start < sentence.end
        assert sentence.words or sentence.skipped
        assert all(word.start < word.end for word in sentence.words)
        edges += [
            sentence.start,
            *(at for word in sentence.words for at in (word.start, word.end)),
            sentence.end,
        ]
    assert all(first <= second for first, second in pairwise([*edges, len(text)]))
    assert all(0 <= start < end <= len(text) for notice in document.notices for start, end in notice.spans)


@seeded
@given(TEXTS)
def test_every_visible_character_is_in_a_sentence(text: str) -> None:
    covered = {at for sentence in read(text).sentences for at in range(sentence.start, sentence.end)}
    assert {match.start() for match in VISIBLE.finditer(text)} <= covered


@seeded
@given(TEXTS)
def test_words_are_safe_for_a_tokenizer(text: str) -> None:
    for word in (word for sentence in read(text).sentences for word in sentence.words):
        assert word.text.split() == [word.text]
        assert not {unicodedata.category(character) for character in word.text} & {"Cc", "Cf", "Cs"}


@seeded
@given(
    st.lists(
        st.tuples(st.text("bcdfg", min_size=1), st.sampled_from([" ", "\r\n", "\xa0 ", " \u200b", "\n\n"]))
    )
)
def test_a_plain_word_points_at_itself(parts: list[tuple[str, str]]) -> None:
    text = "".join(word[:20] + gap for word, gap in parts)
    words = [word for sentence in read(text).sentences for word in sentence.words]
    assert [text[word.start : word.end] for word in words] == [word[:20] for word, _ in parts]
