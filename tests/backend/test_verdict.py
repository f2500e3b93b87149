import itertools

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inktrace.bundles import STRICTNESS, Band, Decision, Logistic, Pooling, Threshold
from inktrace.evidence import smoothed, strongest_evidence
from inktrace.verdict import excess, judge

POOLING = Pooling(min_words=40, max_words=400, few_words_penalty=0, switch_cost=1, ai_run=1)
CURVE = Logistic(slope=1, intercept=0)


def band(words, flag):
    levels = zip(STRICTNESS, (flag + 2, flag, flag - 1), strict=True)
    return Band(
        words=words,
        thresholds={s: Threshold(flag=at, unsure=at - 1, false_alarm_rate=0.01) for s, at in levels},
    )


DECISION = Decision(
    pooling=POOLING, bands=(band(0, 3), band(400, 5)), document_probability=CURVE, sentence_probability=CURVE
)
documents = st.lists(st.tuples(st.floats(-12, 12), st.integers(1, 60)), min_size=1, max_size=40)


def marks(logits, strictness="standard"):
    judgement = judge(np.array(logits, float), np.full(len(logits), 20), DECISION, strictness)
    return judgement.verdict, "".join(label[0] for label in judgement.labels)


@pytest.mark.parametrize(
    ("logits", "expected"),
    [
        ([-5, -5, 7, -5, -5], ("human", "hhhhh")),  # one sentence is not evidence
        ([-5, -5, 4, 4, -5], ("mixed", "hhaah")),
        ([-5, 5, -5, -5, 5, -5], ("mixed", "hahhah")),  # two near each other are
        ([8] + [-5] * 45 + [8], ("human", "h" * 47)),  # but not two far apart
        ([3] + [-5] * 45 + [9, 9], ("mixed", "h" * 46 + "aa")),  # a flag does not reach a distant sentence
        ([9, 9, -5, -5, 4, -5], ("mixed", "aahhuh")),  # nor is a lone sentence accused
        ([4, 4, 4, 4, -5], ("ai", "aaaah")),
        ([-5, 2.5, 2.5, -5, -5], ("unsure", "huuhh")),
        ([6, 6, -0.5, 6, -5, -5], ("mixed", "aaaahh")),  # neighbours outvote a weak sentence
        (
            [6, 6, -5, -5, 0.9, 0.9, 0.9],
            ("mixed", "aahhuuu"),
        ),  # a weak run is not accused along with a strong one
        ([-5] * 18 + [4.5, 4.5], ("unsure", "h" * 18 + "uu")),  # a long text needs more
    ],
)
def test_labels_come_from_runs(logits, expected):
    assert marks(logits) == expected


def test_strictness_moves_the_threshold():
    assert [marks([2.5] * 4, level)[0] for level in STRICTNESS] == ["human", "unsure", "ai"]


@given(documents, st.sampled_from(STRICTNESS))
def test_only_a_flagged_document_has_ai_sentences(bundle, sentences, strictness):
    logits, lengths = map(np.array, zip(*sentences, strict=True))
    found = judge(logits, lengths, bundle.manifest.decision, strictness)
    assert (found.verdict in ("mixed", "ai")) == ("ai" in found.labels)
    assert all(0 < probability <= found.ai_probability < 1 for probability in found.probabilities)


@given(documents, st.sampled_from(STRICTNESS))
@example([(-9, 20), (-9, 20), (-1, 20), (-1, 20), (-9, 20)], "standard")
def test_calibrate_counts_exactly_the_texts_that_a_check_flags(sentences, strictness):
    decision = DECISION.model_copy(update={"bands": (band(0, -2),)})  # low enough to be met with no run
    logits, lengths = map(np.array, zip(*sentences, strict=True))
    flagged = "ai" in judge(logits, lengths, decision, strictness).labels
    assert (excess(logits, lengths, decision, strictness) >= 0) == flagged


@given(st.lists(st.floats(-12, 12), min_size=2, max_size=8))
def test_the_strongest_evidence_is_the_best_of_all_sets_of_sentences(logits):
    pooling = Pooling(min_words=40, few_words_penalty=30)
    sets = [one for count in range(2, 9) for one in itertools.combinations(logits, count)]
    best = max(np.mean(one) - 30 / np.sqrt(20 * len(one)) for one in sets)
    found = strongest_evidence(np.array(logits), np.full(len(logits), 20), pooling)
    assert found.score == pytest.approx(best, abs=1e-6)


def test_length_discounts_one_odd_stretch_but_not_a_text_that_is_odd_throughout():
    lengths = np.full(500, 20)  # ten times the measured length
    one = strongest_evidence(np.array([-5] * 495 + [6] * 5), lengths, POOLING)
    assert (one.score, one.sentences.min()) == (pytest.approx(6 - 1.1 * np.log(10)), 495)
    assert strongest_evidence(np.full(500, 6), lengths, POOLING).score == 6


def test_a_text_of_one_word_sentences_still_has_evidence():
    assert strongest_evidence(np.full(90, 2.0), np.ones(90, int), POOLING).score == 2


def test_smoothing_equals_a_sum_over_every_labelling():
    logits = np.array([2.0, -1.0, 0.5, -3.0])
    paths = np.array(list(itertools.product([0, 1], repeat=4)))
    weights = np.exp(paths @ logits - POOLING.switch_cost * np.abs(np.diff(paths)).sum(1))
    assert smoothed(logits, POOLING) == pytest.approx(np.log((weights @ paths) / (weights @ (1 - paths))))
