"""Mining and the specialist, on made-up features: each kind of writer leans along an axis of its own."""

import numpy as np
import pytest

from inktrace.errors import InktraceError
from inktrace.scorers.scorer import WAVES, Features
from inktrace.tagger import Tagger
from inktrace_export.corpus import Record
from inktrace_export.lessons import Lessons, hardest, teach
from inktrace_export.onnx_tagger import export_tagger
from inktrace_export.recipe import GeneratorDraw, Recipe
from inktrace_export.sampling import specialist_plan, uncut, undrawn_plan
from inktrace_export.workshop import Example

HUMAN, CHAT, BASE = (0, 0), (3, 0), (-3, 3)
SMALL = {"members": 1, "epochs": 8, "batch": 8, "width": 16, "dropout": 0.0, "learning_rate": 0.01}
DRAW = {"passages": 12, "shapes": {"ai": 1}, "generators": ["tiny"]}


def recipe(**more):
    scorers = [{"name": "none", "revision": "-", "layers": [1]}]
    return Recipe(name="t", version="1", licence="-", scorers=scorers, folds=[], training=SMALL, **more)


def passages(count, lean, ai, rng, source="s"):
    def features():
        states = rng.normal(lean, 0.5, (4, 1, 2)).astype("f4")
        return [Features(rng.normal(size=(48, len(WAVES))).astype("f4"), states)]

    return [Example(features(), np.full(4, 12), np.full(4, ai, "f4"), (source,), "") for _ in range(count)]


def record(name, kind="human", source="s", generator=None):
    return Record(id=name, source=source, text="", kind=kind, group=name, generator=generator)


@pytest.mark.parametrize(("handicap", "caught"), [(1, True), (30, False)])
def test_a_specialist_catches_what_the_others_miss_unless_handicapped(handicap, caught, tmp_path):
    rng = np.random.default_rng(0)
    lessons = Lessons(passages(40, HUMAN, 0, rng) + passages(40, CHAT, 1, rng), passages(40, BASE, 1, rng))
    specialist = {"draws": [DRAW], "training": SMALL, "handicap": handicap}
    export_tagger(
        teach(lessons, recipe(specialist=specialist), "cpu"), lessons.specialist, tmp_path / "t.onnx"
    )

    fresh = [passages(1, lean, 0, rng)[0] for lean in (HUMAN, CHAT, BASE)]
    served = Tagger(tmp_path / "t.onnx")
    assert [served.tag(one.features, one.lengths).mean() > 0 for one in fresh] == [False, True, caught]


def test_a_fold_is_kept_from_the_specialist_too():
    rng = np.random.default_rng(0)
    both = passages(1, BASE, 1, rng, "in") + passages(1, BASE, 1, rng, "out")
    kept = Lessons(both, both).without({"out"})
    assert [one.sources for one in (*kept.general, *kept.specialist)] == [("in",), ("in",)]


def test_mining_keeps_the_humans_who_look_most_like_ai():
    rng = np.random.default_rng(0)
    train = passages(40, HUMAN, 0, rng) + passages(40, CHAT, 1, rng)
    humans = passages(10, HUMAN, 0, rng) + passages(2, (2.5, 0), 0, rng, "polished")
    mined = hardest(humans, train, recipe(mining={"sources": ["s"], "keep": 2}), "cpu")
    assert [one.sources for one in mined] == [("polished",)] * 2


def test_only_undrawn_humans_of_the_named_sources_are_mined():
    records = [record("drawn"), record("left"), record("ai", "ai"), record("elsewhere", source="other")]
    assert [draft.records[0].id for draft in undrawn_plan(records, ["s"], [uncut(records[0])])] == ["left"]


def test_a_specialist_draws_only_its_own_generators_and_says_when_there_are_none():
    corpus, made = (
        [record("h"), record("chat", "ai", generator="big")],
        [record("base", "ai", generator="tiny")],
    )
    plan = specialist_plan(corpus, made, {}, [GeneratorDraw(**DRAW)], seed=0)
    assert [draft.records[0].id for draft in plan] == ["base"] * 12
    with pytest.raises(InktraceError, match=r"by tiny\. Give --generated"):
        specialist_plan(corpus, [], {}, [GeneratorDraw(**DRAW)], seed=0)
