"""Fails if a change to the text stage, the scorers or the bundle breaks detection."""

from random import Random

from inktrace_export.corpus import read_split

HUMAN_SOURCES = ("human_web", "human_clear", "human_classics", "micusp", "ellipse")
AI_SOURCES = ("gede_aae", "ndhal", "alpacaeval", "slopscore", "lech_debate")
EACH, CHARACTERS = 4, 1500


def flags(checker, records, sources):
    texts = []
    for source in sources:
        long = [one.text for one in records if one.source == source and len(one.text) > CHARACTERS / 2]
        texts += [text[:CHARACTERS] for text in Random(0).sample(long, EACH)]
    return [result.flagged for result in checker.judge([checker.prepare(text) for text in texts])]


def test_a_seeded_sample_of_dev_is_told_apart(checker, corpus):
    records = read_split(corpus, "dev")
    assert sum(flags(checker, records, HUMAN_SOURCES)) == 0
    assert sum(flags(checker, records, AI_SOURCES)) >= 16
