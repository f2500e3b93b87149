"""`python -m inktrace_export.consistency`: make and measure what the second opinion needs."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from inktrace.cli import Device
from inktrace.cli.second_opinion import announce
from inktrace.consistency.opinion import SecondOpinion
from inktrace.consistency.rule import MIN_AUROC, find_rule, own_rules, rule_name
from inktrace.consistency.vectors import VECTORS_FILE
from inktrace.errors import InktraceError
from inktrace.stored import write_stored
from inktrace_export.consistency.benchmark import benchmark_rows
from inktrace_export.consistency.essays import draw_essays
from inktrace_export.consistency.fitting import fit_rule, score_essays
from inktrace_export.consistency.remembering import Remembering
from inktrace_export.consistency.report import comparison_rows, report_rows
from inktrace_export.consistency.word2vec import train_vectors
from inktrace_export.options import Corpus, Threads, hardware_for, run

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

SettingsFile = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="Default: your second-opinion.json.")
]
Essays = Annotated[int, typer.Option(min=2, help="Half of them human.")]


def _models(settings: Path | None, threads: int | None) -> Remembering:
    opinion = SecondOpinion(hardware_for(Device.auto, threads), settings)
    models = Remembering(opinion)
    with suppress(InktraceError):  # a damaged rule must not stop the fit that replaces it
        announce(opinion.offer())
    return models


@app.command()
def fit(
    corpus: Corpus,
    essays: Essays = 160,
    folder: Annotated[Path | None, typer.Option(help="Default: rules/ in your settings folder.")] = None,
    settings: SettingsFile = None,
    threads: Threads = None,
) -> None:
    """Fit a rule on dev for the chat model and method in the settings."""
    models = _models(settings, threads)
    model, method = models.settings.model, models.settings.method
    scored = score_essays(draw_essays(corpus, "dev", essays), models, method)
    rule = fit_rule(model, method, scored)
    file = (folder or own_rules()) / rule_name(model, method)
    write_stored(file, rule)
    print(f"Saved {file}: AUROC {rule.measured.auroc}, accuracy {rule.measured.accuracy:.1%}.")
    if not rule.trusted:
        print(f"That AUROC is under {MIN_AUROC}, so second opinions from this model give no probability.")


@app.command()
def evaluate(
    corpus: Corpus,
    test: Essays = 160,
    challenge: Annotated[int, typer.Option(min=0, help="0 if the corpus has no such split.")] = 40,
    compare: Annotated[int, typer.Option(min=0, help="Test essays for the paper's comparisons.")] = 0,
    settings: SettingsFile = None,
    threads: Threads = None,
) -> None:
    """Measure the fitted rule on test and challenge. It only reports, and changes no rule."""
    models = _models(settings, threads)
    rule = find_rule(models.settings.model, models.settings.method)
    if rule is None:
        raise InktraceError("no_rule", f"{models.settings.model} has no rule for this method. Run fit first.")
    splits = {
        split: score_essays(draw_essays(corpus, split, count), models, rule.method)
        for split, count in (("test", test), ("challenge", challenge))
        if count
    }
    print(*report_rows(rule, splits), "", sep="\n", flush=True)
    if compare:
        for row in comparison_rows(rule, draw_essays(corpus, "test", compare), models):
            print(row, flush=True)


@app.command()
def benchmark(corpus: Corpus, rounds: Annotated[int, typer.Option(min=1)] = 3) -> None:
    """Time a real backend's second opinion beside its ordinary check."""
    for row in benchmark_rows(corpus, rounds):
        print(row, flush=True)


@app.command()
def vectors(corpus: Corpus, output: Path = VECTORS_FILE) -> None:
    """Train the word vectors on train. Every rule must then be fitted again."""
    train_vectors(corpus, output)


if __name__ == "__main__":
    run(app, "inktrace_export.consistency")
