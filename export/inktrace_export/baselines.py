"""Published zero-shot detectors, from a scorer's own waves. A word counts once, as its tokens' mean."""

import numpy as np

from inktrace.scorers.scorer import WAVES, Features


def baseline_scores(features: Features) -> dict[str, float]:
    """Higher means more like AI."""
    wave = dict(zip(WAVES, features.waves.astype(np.float64).T, strict=True))
    discrepancy = (wave["log_p"] + wave["entropy"]).sum() / np.sqrt(wave["variance"].sum())
    return {
        "mean log p": float(wave["log_p"].mean()),
        "mean log rank (GLTR)": float(-wave["log_rank"].mean()),
        "Fast-DetectGPT": float(discrepancy),
    }
