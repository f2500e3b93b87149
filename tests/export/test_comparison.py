import math

import numpy as np
import pytest
from PIL import Image

from inktrace_export.binoculars import surprise_and_expected
from inktrace_export.comparison import Comparison, reliability
from inktrace_export.corpus import Record
from inktrace_export.plots import draw_plots
from inktrace_export.sampling import rewrite_plan

IS_AI = np.array([False] * 6 + [True] * 2)


def test_each_detector_is_cut_on_its_own_human_scores():
    scores = {"good": np.arange(8.0), "half": np.array([1, 2, 3, 4, 5, 6, 0, 7.0])}
    rows = str(Comparison(IS_AI, scores)).splitlines()
    assert rows[2].startswith("| good | 1.000 | 2 of 2:")
    assert rows[3].startswith("| half | 0.500 | 1 of 2:")


def test_reliability_weighs_the_classes_equally():
    low, high = reliability(IS_AI, np.array([0.05] * 3 + [0.95] * 5))
    assert (low.texts, low.ai_share) == (3, 0)
    # All of the AI texts against half of the human ones.
    assert (high.texts, high.ai_share) == (5, pytest.approx(2 / 3))


def test_the_plots_are_written_into_a_new_folder(tmp_path):
    output, stated = tmp_path / "new" / "plots.png", np.linspace(0.05, 0.95, 8)
    draw_plots(Comparison(IS_AI, {"ours": stated}), reliability(IS_AI, stated), "A title", output)
    assert len(Image.open(output).getcolors(10**6)) > 50


def test_binoculars_sets_the_performers_surprise_against_the_observers_choices():
    observer, performer = np.log([[0.5, 0.5]], dtype="f4"), np.log([[0.8, 0.2]], dtype="f4") + 3
    found = surprise_and_expected(observer, performer, np.array([1]))
    assert found == pytest.approx((-math.log(0.2), -math.log(0.8 * 0.2) / 2))


def test_two_spellings_of_a_degree_are_sampled_as_one():
    records = [
        Record(id=degree, source="s", text="", kind="polished", group="g", base="human", degree=degree)
        for degree in ("slight_major", "slightly major", "major", "extremely minor", "extreme_minor", "minor")
    ]
    assert len(rewrite_plan(records, 1, seed=0)) == 4
