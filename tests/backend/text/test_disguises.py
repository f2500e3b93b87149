import pytest

from backend.text.samples import ESSAY, judged, noticed

CYRILLIC = str.maketrans("aeopcyxI", "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0406")
GREEK = str.maketrans("ovTI", "\u03bf\u03bd\u03a4\u0399")
ARMENIAN = str.maketrans("ou", "\u0585\u057d")
MATHEMATICAL = {ord("a") + step: 0x1D5BA + step for step in range(26)}


@pytest.mark.parametrize("alphabet", [CYRILLIC, GREEK, ARMENIAN, MATHEMATICAL])
def test_lookalike_letters_are_read_as_english_and_reported(alphabet: dict[int, int]) -> None:
    disguised = ESSAY.translate(alphabet)
    assert judged(disguised) == judged(ESSAY)
    assert "harbour".translate(alphabet) in noticed(disguised)["lookalike_characters"]


def test_one_disguised_word_is_pointed_out() -> None:
    assert noticed(ESSAY.replace("ferry", "f\u0435rry")) == {"lookalike_characters": ["f\u0435rry"]}


@pytest.mark.parametrize("hidden", "\u200b\u200c\u200d\u2060\u2062\u202e\ufeff\u034f\ufe0f\U000e0041\x00\x1b")
def test_invisible_characters_are_dropped_and_reported(hidden: str) -> None:
    disguised = ESSAY.replace("island", f"is{hidden}land")
    assert judged(disguised) == judged(ESSAY)
    assert noticed(disguised) == {"hidden_characters": [hidden, hidden]}


def test_a_blank_letter_in_place_of_a_space_still_parts_words() -> None:
    assert judged(ESSAY.replace(" ", "\u3164")) == judged(ESSAY)


@pytest.mark.parametrize(
    "innocent",
    [
        "\u0410. \u0421. \u041f\u0443\u0448\u043a\u0438\u043d",
        "\u0412\u0435\u0440\u0430",  # Vera, every letter of which has a Latin twin
        "\u03a3\u03c9\u03ba\u03c1\u03ac\u03c4\u03b7\u03c2",
        "TNF\u03b1 with \u03b1 and \u03c3x",
        "Y\u0131lmaz",
    ],
)
def test_real_names_and_symbols_are_untouched(innocent: str) -> None:
    text = ESSAY.replace("grandmother", f"friend {innocent}")
    assert noticed(text) == {}
    assert innocent in " ".join(judged(text))


@pytest.mark.parametrize(
    "innocent",
    [
        "\U0001f469\U0001f3fd\u200d\U0001f52c",
        "\U0001f3f3\ufe0f\u200d\U0001f308",
        "\u2764\ufe0f 1\ufe0f\u20e3",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627\u200e",
    ],
)
def test_joiners_that_emoji_and_other_scripts_need_raise_no_notice(innocent: str) -> None:
    assert noticed(ESSAY.replace("grandmother", f"friend {innocent}")) == {}
