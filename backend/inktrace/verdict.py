"""From the tagger's logits to labels and a verdict."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inktrace.bundles import Decision, Logistic, Strictness
from inktrace.evidence import Lengths, Logits, leaning_runs, smoothed, strongest_evidence
from inktrace.result import FLAGGED, Label, Verdict

WHOLLY_AI = 0.8  # the share of words from which the verdict is `ai` rather than `mixed`
CERTAINTY = 0.99  # no probability shown goes past this: the data cannot back more, and it would read as proof
JUST_UNDER = -1e-6


@dataclass(frozen=True)
class Judgement:
    """`labels` and `probabilities` have one entry a judged sentence."""

    verdict: Verdict
    ai_probability: float
    ai_share: float
    false_alarm_rate: float
    labels: list[Label]
    probabilities: list[float]


def judge(
    logits: Logits, lengths: Lengths, decision: Decision, strictness: Strictness, raised_by: float = 0.0
) -> Judgement:
    threshold = decision.threshold(int(lengths.sum()), strictness)
    strongest = strongest_evidence(logits, lengths, decision.pooling)
    flag, unsure = threshold.flag + raised_by, threshold.unsure + raised_by
    flagged = strongest.score >= flag
    odds = smoothed(logits, decision.pooling)

    labels: list[Label] = ["human"] * len(logits)
    for run in leaning_runs(odds, logits, lengths) if strongest.score >= unsure else ():
        decisive = ((run.first <= strongest.sentences) & (strongest.sentences < run.last)).any()
        # A flag on page nine is no reason to doubt an odd sentence on page one.
        nearby = strongest.nearby[run.first : run.last].max()
        if decisive or (flagged and nearby >= unsure):
            strong = run.last - run.first > 1 and run.score >= decision.pooling.ai_run
            backed = decisive or (strong and nearby >= flag)
            label: Label = "ai" if flagged and backed else "unsure"
            labels[run.first : run.last] = [label] * (run.last - run.first)

    # The verdict follows the labels, so that it always has sentences to show for it.
    share = float(np.average([label == "ai" for label in labels], weights=lengths))
    verdict: Verdict = "unsure" if "unsure" in labels else "human"
    if share:
        verdict = "ai" if share >= WHOLLY_AI else "mixed"

    document = _probability(np.array([strongest.score]), decision.document_probability)
    sentences = document * _probability(odds, decision.sentence_probability)
    return Judgement(
        verdict, _shown(document)[0], round(share, 4), threshold.false_alarm_rate, labels, _shown(sentences)
    )


def excess(logits: Logits, lengths: Lengths, decision: Decision, strictness: Strictness) -> float:
    """How far the evidence is over the threshold, in logits. It is negative unless `judge` flags."""
    score = strongest_evidence(logits, lengths, decision.pooling).score
    over = score - decision.threshold(int(lengths.sum()), strictness).flag
    # Evidence with no run of sentences to show for it is not flagged, however high.
    return over if over < 0 or judge(logits, lengths, decision, strictness).verdict in FLAGGED else JUST_UNDER


def likely_origin(origins: Logits, words: Lengths, temperature: float) -> NDArray[np.float64]:
    """Each source's probability, from logits [sentences, sources] weighted by the `words` that count."""
    pooled = np.average(origins, 0, words).astype(np.float64) / temperature
    doubt = 2 * (1 - CERTAINTY)  # shared out, it keeps the likelier of even two sources within CERTAINTY
    return np.asarray((1 - doubt) * np.exp(pooled - np.logaddexp.reduce(pooled)) + doubt / len(pooled))


def _probability(scores: Logits, curve: Logistic) -> NDArray[np.float64]:
    return np.asarray(0.5 + 0.5 * np.tanh((curve.slope * scores + curve.intercept) / 2), np.float64)


def _shown(probabilities: NDArray[np.float64]) -> list[float]:
    return [round(float(value), 3) for value in probabilities.clip(1 - CERTAINTY, CERTAINTY)]
