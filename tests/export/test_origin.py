"""The shipped tagger with sources for labels, from made-up features to the words on the screen."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from inktrace.bundles import Bundle, open_bundle
from inktrace.checker import Checker
from inktrace.cli.marked_text import marked_text
from inktrace.errors import InktraceError
from inktrace.hardware import choose_hardware
from inktrace.scorers.scorer import Features
from inktrace_export.calibration import Tagged
from inktrace_export.onnx_tagger import export_tagger
from inktrace_export.origins import fit_temperature
from inktrace_export.recipe import Training
from inktrace_export.training import fit
from inktrace_export.workshop import Example
from toys import essay

LABELS = ("human", "first", "second")
LENGTHS = np.full(9, 15)  # of a toy essay's sentences


def features(writers, rng):
    states = rng.normal(size=(len(writers), 1, 3)) + 6 * np.eye(3)[writers][:, None]
    return Features(rng.normal(size=(LENGTHS.sum(), 6)).astype(np.float32), states.astype(np.float32))


def example(label, rng):
    writers = np.where(np.arange(9) < rng.integers(5), 0, label)
    return Example([features(writers, rng)], LENGTHS, np.float32(writers > 0), ("s",), "id", LABELS[label])


@pytest.fixture(scope="module")
def named(bundle, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("named"), np.random.default_rng(0)
    examples = [example(number % 3, rng) for number in range(120)]
    settings = Training(members=1, epochs=12, batch=8, learning_rate=2e-2, dropout=0)
    export_tagger(fit(examples, settings, 0, sources=LABELS[1:]), examples[:3], folder / "tagger.onnx")
    return Bundle(folder, bundle.manifest.model_copy(update={"labels": LABELS}))


def check(bundle, writers):
    class Scorer:
        def score(self, documents, advance):
            return [features(writers, np.random.default_rng(1))]

    checker = Checker(bundle, choose_hardware("cpu"), [Scorer()])
    text = essay("human", Random(0))
    [result] = checker.judge([checker.prepare(text)], "sensitive")
    return result, marked_text("essay", text, result, colour=False).plain


@pytest.mark.parametrize("label", [1, 2])
def test_a_flagged_text_gets_a_guess_at_its_source_that_is_never_certain(named, label):
    result, shown = check(named, [0, 0, *[label] * 7])
    assert 0.9 < result.origin[LABELS[label]] <= 0.99
    assert sum(result.origin.values()) == pytest.approx(1, abs=0.002)
    assert f"most like: {LABELS[label]} 9" in shown and "This is a guess" in shown


def test_a_text_that_is_not_flagged_gets_no_models_name(named):
    result, shown = check(named, [0] * 9)
    assert result.origin is None and "most like" not in shown


def test_labels_that_are_not_the_taggers_are_refused(named, bundle):
    with pytest.raises(InktraceError, match="labels are not its tagger's"):
        check(replace(named, manifest=bundle.manifest), [0] * 9)


def test_a_guess_that_is_right_three_times_in_four_is_softened_to_say_so():
    rng = np.random.default_rng(0)
    sure = np.float32([[8, 0], [0, 8]])
    tagged = [
        Tagged(example(1 + source, rng), None, np.tile(sure[source ^ wrong], (9, 1)))
        for source in (0, 1)
        for wrong in (0, 0, 0, 1)
    ]
    assert fit_temperature(tagged, LABELS[1:]) == pytest.approx(8 / np.log(3), abs=0.01)


def test_only_a_bundle_that_needs_format_2_is_written_in_it(named, bundle):
    assert json.loads(named.manifest.to_json())["format"] == 2
    released = {"format", "name", "version", "licence", "trained_on", "scorers", "windowing", "waves"}
    plain = json.loads(bundle.manifest.to_json())
    assert (plain["format"], set(plain)) == (1, released | {"labels", "decision", "punkt"})


def test_a_bundle_of_format_1_opens_with_the_blocks_it_was_trained_for():
    manifest = open_bundle().manifest
    assert (manifest.format, manifest.blocks.size, manifest.blocks.margin) == (1, 24, 6)
