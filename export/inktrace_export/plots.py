"""Draws the detectors' ROC curves, and how well the stated probabilities hold."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.metrics import roc_curve

from inktrace_export.comparison import Comparison, Reliability

LEAST_RATE = 0.001  # the left edge of the false-alarm axis
STYLES = ("-", "--", "-.", ":", (0, (5, 1)))  # so that no curve is told by colour alone


def draw_plots(comparison: Comparison, bins: Sequence[Reliability], title: str, output: Path) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    figure.suptitle(title)
    roc, reliability = figure.subplots(1, 2)

    for (name, scores), style in zip(comparison.scores.items(), STYLES, strict=False):
        false_alarms, caught, _ = roc_curve(comparison.is_ai, scores)
        roc.step(false_alarms.clip(LEAST_RATE), caught, where="post", linestyle=style, label=name)
    roc.set(xscale="log", xlim=(LEAST_RATE, 1), xlabel="human texts flagged", ylabel="AI texts flagged")
    roc.xaxis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
    roc.legend(loc="lower right", fontsize="small")

    reliability.plot([0, 1], [0, 1], ":", color="grey")
    reliability.plot([one.stated for one in bins], [one.ai_share for one in bins], "o-")
    for one in bins:
        reliability.annotate(
            one.texts, (one.stated, one.ai_share), (-6, 7), textcoords="offset points", ha="right"
        )
    reliability.set(xlabel="stated probability (texts in each bin)", ylabel="share that is AI")
    reliability.xaxis.set_major_formatter(PercentFormatter(1))

    for axes in (roc, reliability):
        axes.set(ylim=(-0.02, 1.08))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    output.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(output, dpi=100)
