"""Progress, turns, cancelling and the memory of recent checks, with a scorer that only counts."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from inktrace import reading
from inktrace.reading import Reader
from inktrace.scorers.scorer import Features
from inktrace.tagger import BLOCK, tag_in_blocks

PATIENCE = 30  # seconds before a deadlock fails the test


class CountingScorer:
    """Takes a sentence for a window."""

    def __init__(self):
        self.seen = []

    def score(self, documents, advance):
        for words in (words for sentences in documents for words in sentences):
            self.seen.append(words[0])
            advance(len(words))
        return [Features(np.zeros((sum(map(len, one)), 6)), np.zeros((len(one), 1, 1))) for one in documents]


class ZeroTagger:
    def tag(self, _, lengths):
        return np.zeros(len(lengths))

    def origins(self, _, lengths):
        return np.zeros((len(lengths), 0))


@pytest.fixture
def scorer():
    return CountingScorer()


@pytest.fixture
def reader(scorer):
    return Reader([scorer], ZeroTagger())


def ignore(_):
    pass


def test_progress_counts_words_and_estimates_the_rest(reader):
    seen = []
    reader.read([[["a", "b"], ["c"]]], seen.append)
    assert [(now.done, now.total) for now in seen] == [(0, 3), (2, 3), (3, 3)]
    assert [now.seconds_left is None for now in seen] == [True, False, False]
    assert seen[-1].seconds_left == 0


def test_a_repeated_check_is_not_scored_again_until_it_is_forgotten(scorer, monkeypatch):
    monkeypatch.setattr(reading, "REMEMBERED_WORDS", 2)
    reader = Reader([scorer], ZeroTagger())
    for word in "aababca":
        reader.read([[[word]]], ignore)
    assert "".join(scorer.seen) == "abca"


def test_a_short_check_does_not_wait_for_a_long_one(reader, scorer):
    long_began, short_queued = threading.Event(), threading.Event()
    reports = []

    def long_progress(now):
        if now.done:
            long_began.set()
            assert short_queued.wait(PATIENCE)

    def short_progress(now):
        reports.append(now)
        if len(reports) > 1:  # the second report comes from inside the queue
            short_queued.set()

    with ThreadPoolExecutor() as pool:
        long = pool.submit(reader.read, [[["long"]] * 50], long_progress)
        assert long_began.wait(PATIENCE)
        reader.read([[["short"]]], short_progress)
        long.result(PATIENCE)
    assert scorer.seen.index("short") == 1
    assert len(scorer.seen) == 51


def test_a_cancelled_check_stops_gives_up_its_turn_and_leaves_no_result(reader, scorer):
    def cancel(now):
        if now.done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reader.read([[["a"]] * 5], cancel)
    assert len(scorer.seen) == 2
    reader.read([[["a"]] * 5], ignore)
    assert len(scorer.seen) == 7


@pytest.mark.parametrize("count", [1, BLOCK, BLOCK + 1, 3 * BLOCK + 5])
def test_the_tagger_sees_each_sentence_with_its_own_words_however_long_the_text(count):
    lengths = np.arange(count) % 4 + 1
    numbers = np.arange(count, dtype=np.float32)
    features = Features(np.repeat(numbers, lengths)[:, None], numbers[:, None, None])

    def add_up(inputs):
        return inputs["members"] @ inputs["waves"][:, 0, 0] + inputs["states"][:, 0]

    assert tag_in_blocks(add_up, [features], lengths).tolist() == (numbers * (lengths + 1)).tolist()
