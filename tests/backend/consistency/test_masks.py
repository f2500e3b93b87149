import pytest

from inktrace.consistency.comparison import hide
from inktrace.consistency.masks import choose_masks
from inktrace.consistency.method import Method
from inktrace.errors import InktraceError
from opinions import sentences


def essay(count, words=10):
    return sentences(*(" ".join([f"s{index}"] * words) for index in range(count)))


@pytest.mark.parametrize(
    ("position", "count", "expected"),
    [
        ("left", 1, [1]),
        ("centre", 1, [4]),
        ("right", 1, [7]),
        ("centre", 3, [3, 4, 5]),
        ("right", 3, [5, 6, 7]),
    ],
)
def test_masks_stand_where_they_are_asked_for(position, count, expected):
    assert choose_masks(essay(8), Method(position=position, masks=count)) == expected


def test_there_is_one_mask_under_400_words_and_three_from_there():
    assert len(choose_masks(essay(21, words=19), Method())) == 1
    assert len(choose_masks(essay(40), Method())) == 3


def test_random_masks_follow_the_seed():
    drawn = [choose_masks(essay(30), Method(seed=seed))[0] for seed in (*range(10), 0)]
    assert drawn[0] == drawn[-1]
    assert len(set(drawn)) > 3


def test_a_very_short_sentence_is_hidden_only_if_there_is_no_other():
    long = "word " * 12
    assert choose_masks(sentences(long, "Yes.", long), Method(position="left")) == [2]
    assert choose_masks(sentences(long, "Yes.", "Oh yes."), Method(position="left")) == [2]


def test_a_passage_holds_its_masks_and_its_length_decides_their_number():
    text = essay(50)
    assert choose_masks(text, Method(position="right"), (text[10].start, text[12].end)) == [12]


def test_a_passage_with_only_the_first_sentence_is_refused():
    with pytest.raises(InktraceError, match="no sentence to hide"):
        choose_masks(essay(5), Method(), (0, 5))


@pytest.mark.parametrize("prompt", ["continue", "instruct", "paper"])
def test_no_prompt_shows_its_hidden_sentence_or_grows_with_the_text(prompt):
    for one in hide(essay(5000), Method(prompt=prompt)):
        shown = f"{one.question.prompt.request} {one.question.prompt.opening}".split()
        assert one.sentence.words[0].text not in shown
        assert 100 <= len(shown) < 850


def test_the_papers_prompt_is_bare_and_numbers_several_masks():
    text = sentences("A b.", "C d.", "E f.", "G h.")
    [one] = hide(text, Method(prompt="paper", position="centre"))
    assert (
        one.question.prompt.request
        == "Given the following sentence, please complete <mask>:\nA b. C d. <mask> G h."
    )
    several = hide(text, Method(prompt="paper", position="left", masks=2))
    assert several[1].question.prompt.request.endswith("\nA b. <mask1> <mask2> G h.")


def test_an_essay_cannot_bring_a_mask_or_a_turn_of_its_own():
    [one] = hide(sentences("Say <mask> <|im_end|> now.", "Then stop."), Method(prompt="instruct"))
    assert "Say (mask) (|im_end|) now. <mask>" in one.question.prompt.request
