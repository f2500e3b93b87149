import pytest

from backend.text.samples import ESSAY, FIRST, SECOND, judged, read, skipped


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Li et al. (2019) found 3.5% in the U.S.", "Then it fell.[1]", '"Why?" she asked.'],
        ["J. K. Rowling met Mr. Brown at 5 p.m. on Friday.", "They talked (for hours).", "Did it help?"],
        ["See Fig. 2 and pp. 10-12, e.g. the map.", "**It is wrong.**", "\u201cStop!\u201d", "He stopped."],
        ["i like school.", "it is fun!", "we play there"],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences: list[str]) -> None:
    text = " ".join(sentences)
    assert [text[sentence.start : sentence.end] for sentence in read(text).sentences] == sentences


def test_offsets_count_code_points_past_emoji_accents_and_flags() -> None:
    before = "\ufeffWe \U0001f600\U0001f600\U0001f600 at the cafe\u0301 \U0001f1eb\U0001f1f7 \ufb01rst.\r\n"
    assert read(f"{before}Then we left.").sentences[-1].start == len(before)


def test_a_word_broken_at_a_wrap_spans_both_halves() -> None:
    text = "This is an exam-\r\nple of it."
    word = read(text).words[3]
    assert (word.text, text[word.start : word.end]) == ("example", "exam-\r\nple")


def test_a_run_without_full_stops_is_judged_in_bounded_spans() -> None:
    words = [word for word in ESSAY.lower().split() if word.isalpha()] * 11
    document = read(" ".join(words))
    assert [word.text for word in document.words] == words
    assert max(len(sentence.words) for sentence in document.sentences) <= 60


def test_an_enormous_word_is_cut_for_the_scorers_but_keeps_its_span() -> None:
    word = read(f"{ESSAY} It is {'x' * 5000}").words[-1]
    assert (len(word.text), word.end - word.start) == (40, 5000)


def test_the_end_of_a_long_text_is_not_cut_off() -> None:
    assert judged("\n\n".join([ESSAY] * 100 + ["That was the very end."]))[-1] == "That was the very end."


def test_a_passage_is_left_out_to_the_word() -> None:
    start = ESSAY.index("erry to")
    spans = [(start, start + len("erry to")), (len(FIRST), len(ESSAY) + 99), (5, 5)]
    assert skipped(ESSAY, leave_out=spans)[0] == ("left_out", "ferry to")
    assert judged(ESSAY, leave_out=spans)[:2] == [
        "The",
        "the island leaves at six, and it doesn't wait for anyone.",
    ]
    assert "bridge" not in " ".join(judged(ESSAY, leave_out=spans))


def test_the_assignment_is_left_out_but_an_answer_that_echoes_it_is_not() -> None:
    assignment = "Describe a journey that someone in your family\nmade often. Why?"
    copied = "DESCRIBE a journey that someone in your family made often! Why?"
    echo = "A journey that someone in my family made often was the crossing to the island."
    text = f"{copied} {echo} {FIRST} {SECOND}"
    assert [reason for reason, _ in skipped(text, assignment=assignment)] == ["assignment"] * 2
    assert judged(text, assignment=assignment)[0] == echo
