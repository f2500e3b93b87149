import numpy as np
import pytest

from inktrace.bundles import STRICTNESS, Pooling
from inktrace.errors import InktraceError
from inktrace.verdict import judge
from inktrace_export.calibration import AIMS, Tagged, calibrate
from inktrace_export.workshop import Example


def texts(count, ai, rng, sentences=8):
    """A writer has a level, and each sentence strays from it."""
    example = Example([], np.full(sentences, 20), np.resize(ai, sentences).astype(np.float32), ("s",), "id")
    level = 9 * example.ai_shares - 4
    return [Tagged(example, rng.normal(0, 1.5) + rng.normal(level, 1.5)) for _ in range(count)]


def flag_rate(tagged, decision, level):
    return np.mean([judge(one.logits, one.example.lengths, decision, level).ai_share > 0 for one in tagged])


def test_thresholds_keep_their_stated_rates_on_fresh_texts():
    rng = np.random.default_rng(0)
    decision = calibrate(texts(2000, False, rng) + texts(200, [0, 0, 1, 1], rng), Pooling())
    fresh = texts(2000, False, rng)
    for level in STRICTNESS:
        stated = decision.threshold(160, level).false_alarm_rate
        assert flag_rate(fresh, decision, level) <= stated < 2 * AIMS[level] + 0.002
    assert flag_rate(fresh, decision, "sensitive") > 0.01
    assert flag_rate(texts(100, True, rng), decision, "standard") > 0.9


def test_too_few_human_texts_set_no_threshold():
    rng = np.random.default_rng(0)
    with pytest.raises(InktraceError, match="50 human passages"):
        calibrate(texts(20, False, rng) + texts(20, [0, 1], rng), Pooling())
