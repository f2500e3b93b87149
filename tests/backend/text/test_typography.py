import textwrap
import unicodedata

import pytest

from backend.text.samples import ESSAY, FIRST, SECOND, judged, noticed


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("She left\u2014he stayed.", "She left - he stayed."),
        ("She left \u2013 he stayed.", "She left - he stayed."),
        ("She left\u2015he stayed.", "She left - he stayed."),
        ("She left--he stayed.", "She left - he stayed."),
        ("She left --- he stayed.", "She left - he stayed."),
        ("She left- he stayed.", "She left - he stayed."),
        ("It ran 1914\u20131918, at \u22125 degrees.", "It ran 1914-1918, at -5 degrees."),
        ("It is a well\u2011kept lawn.", "It is a well-kept lawn."),
        ("We saw short- and long-term gains.", "We saw short- and long-term gains."),
        ("He said \u201cit\u2019s mine\u201d twice.", 'He said "it\'s mine" twice.'),
        ("He said \xab it\xb4s mine \xbb twice.", 'He said "it\'s mine" twice.'),
        ("He said `` it 's mine '' twice .", 'He said "it\'s mine" twice.'),
        ('He said"it`s mine"twice.', 'He said "it\'s mine" twice.'),
        ("I waited\u2026and waited . . . and left..", "I waited... and waited... and left..."),
        ("I do n't owe $ 5 ( or 3 % ) , do I ?", "I don't owe $5 (or 3%), do I?"),
        ("We ate,drank;and left(late)today.", "We ate, drank; and left (late) today."),
        ("It was late.We left.then it rained.", "It was late. We left. then it rained."),
        ("It was **very** _odd_, `truly` ~~so~~.", "It was very odd, truly so."),
        ("See [the map](https://example.org/map) first.", "See the map first."),
        ("It fell [1, 2] and rose.[^note] It held.\xb3", "It fell and rose. It held."),
        ("The \ufb01rst o\ufb03ce was \uff42ig.", "The first office was big."),
        ("It was \x1b[1;32mgreen\x1b[0m.", "It was green."),
        ("Salt &amp; pepper at the caf\xc3\xa9.", "Salt & pepper at the caf\xe9."),
        ("- We ate.\n- We left.\n\n1. We slept.\n2) We woke.", "We ate. We left. We slept. We woke."),
    ],
)
def test_each_way_of_writing_punctuation_reads_the_same(written: str, expected: str) -> None:
    assert " ".join(judged(written)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The U.S. rate was 3.5, or .05 of 1,200, at 9:30.",
        "Her Ph.D. and M.Sc. were on ASP.NET, e.g. at code.gov.",
        "See https://example.org/a--b_?q=1,x.Yes or write to ann.lee@example.org today.",
        "The student(s) got 2*3 for snake_case in 1\xbd hours.",
    ],
)
def test_punctuation_inside_a_word_is_left_alone(text: str) -> None:
    assert judged(text) == [text]


@pytest.mark.parametrize(
    "variant",
    [
        ESSAY.replace("\n", "\r\n"),
        ESSAY.replace("\n", "\r"),
        ESSAY.replace("\n\n", "\u2029"),
        ESSAY.replace("\n\n", " "),
        "\ufeff" + ESSAY,
        ESSAY.replace(" ", "  "),
        ESSAY.replace(" ", "\xa0"),
        ESSAY.replace("example", "exam-\nple"),
        ESSAY.replace("example", "exam\xad\nple"),
        ESSAY.replace("well-known", "well-\nknown"),
        textwrap.fill(ESSAY, 72).replace("\n", "\n\n"),
        textwrap.indent(textwrap.fill(ESSAY, 72), "      "),
    ],
)
def test_layout_changes_neither_words_nor_sentences(variant: str) -> None:
    assert judged(variant) == judged(ESSAY)
    assert noticed(variant) == {}


@pytest.mark.parametrize("width", range(40, 121, 4))
def test_a_hard_wrap_at_any_width_is_undone(width: int) -> None:
    paragraphs = [FIRST.replace("\u2014", "-"), SECOND]
    assert judged("\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)) == judged(ESSAY)


def test_a_combining_accent_reads_as_the_accented_letter() -> None:
    text = "The caf\xe9 was na\xefve."
    assert judged(unicodedata.normalize("NFD", text)) == [text]
