from itertools import groupby
from random import Random

import pytest

from inktrace.text import Splitter, prepare
from inktrace_export.corpus import Record
from inktrace_export.recipe import Draw
from inktrace_export.sampling import document_plan, splice_plan, training_plan
from inktrace_export.splices import Side, splice


@pytest.fixture(scope="module")
def splitter(bundle):
    return Splitter(bundle.manifest.punkt)


def text_by(writer, sentences=20):
    return " ".join(
        f"The {writer} wrote that line {n} of the essay was on its way." for n in range(sentences)
    )


def record(kind, number, **fields):
    text = text_by("model" if kind == "ai" else "person")
    return Record(
        **{"id": f"{kind}{number}", "source": "s", "group": str(number), "text": text, "kind": kind} | fields
    )


RECORDS = [record(kind, number) for kind in ("human", "ai") for number in range(6)]


def writers(passage, splitter):
    """For each sentence: whether a model wrote it, by its words, and by the passage's labels."""
    document = prepare(passage.text, splitter)
    told = ["model" in passage.text[one.start : one.end] for one in document.judged]
    return told, passage.ai_shares(document).tolist()


def test_evaluation_splices_are_same_group_runs_in_either_order_with_true_labels(splitter):
    openings = set()
    for draft in splice_plan(RECORDS, 12, seed=1):
        passage = draft(splitter)
        told, shares = writers(passage, splitter)
        assert shares == told
        assert len({one.group for one in passage.records}) == 1
        assert all(2 <= len(list(run)) <= 5 for _, run in [(k, list(g)) for k, g in groupby(told)][:-1])
        openings.add(told[0])
    assert openings == {True, False}


def test_a_draws_runs_make_either_writer_the_brief_one(splitter):
    draw = Draw(passages=12, shapes={"human+ai": 1}, words=(250, 250), runs=((1, 1), (6, 6)))
    brief = set()
    for draft in training_plan(RECORDS, {}, [draw], seed=1):
        _, shares = writers(draft(splitter), splitter)
        first, second = [(len(list(run)), share) for share, run in groupby(shares)][:2]
        assert {first[0], second[0]} == {1, 6}
        brief.add(min(first, second)[1])
    assert brief == {0, 1}


@pytest.mark.parametrize("fault", [{"runs": [[0, 0], [1, 2]]}, {"words": [200, 100]}])
def test_a_draws_ranges_are_positive_and_in_order(fault):
    with pytest.raises(ValueError, match=next(iter(fault))):
        Draw(passages=1, shapes={"human": 1}, **fault)


def test_controls_join_two_different_humans(splitter):
    passages = [draft(splitter) for draft in splice_plan(RECORDS, 6, seed=1, control=True)]
    assert [(len({one.id for one in p.records}), p.ai_spans) for p in passages] == [(2, ())] * 6


def test_only_the_models_sentences_are_taken_from_a_mixed_document(splitter):
    human, ai = text_by("person", 6), text_by("model", 6)
    start = len(human) + len(" The model")  # mid-sentence, as in the corpus
    mixed = record("mixed", 0, text=f"{human} {ai}", ai_spans=((start, len(human) + 1 + len(ai)),))
    assert " ".join(Side(mixed, True).sentences(splitter)) == ai[ai.index(". ") + 2 :]


def test_slips_go_into_ai_text_alone(splitter):
    sides = [Side(RECORDS[0], False), Side(RECORDS[-1], True)]
    passage = splice(sides, 400, [(2, 5)], splitter, Random(1), errors=True)
    sentences = [f"{one.rstrip('.')}." for one in passage.text.split(". ")]
    assert all(one in RECORDS[0].text for one in sentences if "person" in one)
    assert any(one not in RECORDS[-1].text for one in sentences if "model" in one)


def test_a_light_rewrite_is_trained_on_as_human_and_a_heavy_one_not_at_all(splitter):
    light = record("polished", 0, base="human", text=text_by("person").replace("line 3", "part 3"))
    heavy = record("paraphrased", 0, base="human", text="Something else is said in these words. " * 20)
    plan = training_plan([*RECORDS, light, heavy], {}, [Draw(passages=30, shapes={"human": 1, "ai": 1})], 1)
    used = {passage.records[0].kind: bool(passage.ai_spans) for passage in (d(splitter) for d in plan)}
    assert used == {"human": False, "polished": False, "ai": True}


def test_a_longer_plan_starts_as_the_shorter_did(splitter):
    first = Draw(passages=5, shapes={"human": 1, "human+ai": 1})
    short, long = (training_plan(RECORDS, {}, draws, 1) for draws in ([first], [first, first]))
    assert [draft(splitter) for draft in short] == [draft(splitter) for draft in long[:5]]
    short, long = (document_plan(RECORDS, count, 1) for count in (3, 9))
    assert [draft(splitter) for draft in short] == [draft(splitter) for draft in long[:3]]
