"""Mining, on made-up features: AI text leans along one axis."""

import numpy as np

from inktrace.scorers.scorer import WAVES, Features
from inktrace_export.corpus import Record
from inktrace_export.recipe import Recipe
from inktrace_export.sampling import uncut, undrawn_plan
from inktrace_export.teaching import hardest
from inktrace_export.workshop import Example

HUMAN, CHAT = (0, 0), (3, 0)
SMALL = {"members": 1, "epochs": 8, "batch": 8, "width": 16, "dropout": 0.0, "learning_rate": 0.01}


def recipe(**more):
    scorers = [{"name": "none", "revision": "-", "layers": [1]}]
    return Recipe(name="t", version="1", licence="-", scorers=scorers, folds=[], training=SMALL, **more)


def passages(count, lean, ai, rng, source="s"):
    def features():
        states = rng.normal(lean, 0.5, (4, 1, 2)).astype("f4")
        return [Features(rng.normal(size=(48, len(WAVES))).astype("f4"), states)]

    return [Example(features(), np.full(4, 12), np.full(4, ai, "f4"), (source,), "") for _ in range(count)]


def record(name, kind="human", source="s"):
    return Record(id=name, source=source, text="", kind=kind, group=name)


def test_mining_keeps_the_humans_who_look_most_like_ai():
    rng = np.random.default_rng(0)
    train = passages(40, HUMAN, 0, rng) + passages(40, CHAT, 1, rng)
    humans = passages(10, HUMAN, 0, rng) + passages(2, (2.5, 0), 0, rng, "polished")
    mined = hardest(humans, train, recipe(mining={"sources": ["s"], "keep": 2}), "cpu")
    assert [one.sources for one in mined] == [("polished",)] * 2


def test_only_undrawn_humans_of_the_named_sources_are_mined():
    records = [record("drawn"), record("left"), record("ai", "ai"), record("elsewhere", source="other")]
    assert [draft.records[0].id for draft in undrawn_plan(records, ["s"], [uncut(records[0])])] == ["left"]
