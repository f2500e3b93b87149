"""`python -m inktrace_export`: make a bundle and measure it."""

import re
from collections import deque
from pathlib import Path
from typing import Annotated

import typer

from inktrace.bundles import open_bundle
from inktrace.cli import BundleOption, Device, DeviceOption, Level
from inktrace.hardware import choose_hardware
from inktrace_export.options import Corpus, Threads, hardware_for, run
from inktrace_export.recipe import SHIPPED_RECIPE, read_recipe
from inktrace_export.workshop import Workshop

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

RecipeOption = Annotated[Path, typer.Option(exists=True, dir_okay=False)]


@app.command()
def score(
    corpus: Corpus,
    recipe: RecipeOption = SHIPPED_RECIPE,
    shard: Annotated[str, typer.Option(help="K/N: the Kth of N parts, to run side by side.")] = "1/1",
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Score a recipe's passages into the cache. It goes on from where it was stopped."""
    parts = re.fullmatch(r"(\d+)/(\d+)", shard)
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise typer.BadParameter("give it as K/N, with K from 1 to N", param_hint="--shard")
    workshop = Workshop(read_recipe(recipe), corpus, hardware_for(device, threads))
    for plan in workshop.plans:
        deque(workshop.examples(plan, slice(int(parts[1]) - 1, None, int(parts[2]))), maxlen=0)


@app.command()
def train(
    corpus: Corpus,
    output: Annotated[Path, typer.Argument(help="The bundle's folder.", file_okay=False)],
    recipe: RecipeOption = SHIPPED_RECIPE,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Score what is not scored yet, train, set thresholds, and write a bundle."""
    from inktrace_export.build import build_bundle

    build_bundle(Workshop(read_recipe(recipe), corpus, hardware_for(device, threads)), output, typer.echo)


@app.command()
def evaluate(
    corpus: Corpus,
    split: str = "test",
    documents: Annotated[int, typer.Option(min=0)] = 1500,
    splices: Annotated[int, typer.Option(min=0)] = 300,
    rewrites: Annotated[int, typer.Option(min=0, help="Of each source's mixed and rewritten texts.")] = 0,
    second_language: Annotated[bool, typer.Option(help="Also check every non-native writer's text.")] = False,
    binoculars: Annotated[bool, typer.Option(help="Add this baseline, which runs two more models.")] = False,
    plots: Annotated[Path | None, typer.Option(help="A PNG file for the ROC and reliability plots.")] = None,
    strictness: Level = Level.standard,
    bundle: BundleOption = None,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Measure a bundle on a seeded sample of a split."""
    from inktrace_export import evaluation

    checker = evaluation.CachedChecker(open_bundle(bundle), hardware_for(device, threads))
    sample = evaluation.Sample(split, documents, splices, rewrites, second_language, binoculars)
    print(evaluation.evaluate(checker, corpus, sample, strictness.value, plots))


@app.command()
def agreement(
    corpus: Corpus,
    documents: Annotated[int, typer.Option(min=1)] = 200,
    bundle: BundleOption = None,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Compare the served engine's labels with fp32's on dev. Exits with 1 if they differ too much."""
    from inktrace_export.agreement import compare_engines

    found = compare_engines(open_bundle(bundle), hardware_for(device, threads), corpus, documents)
    print(found)
    raise typer.Exit(0 if found.holds else 1)


@app.command()
def benchmark(
    corpus: Corpus,
    rounds: Annotated[int, typer.Option(min=1)] = 5,
    memory_words: Annotated[int, typer.Option(min=0, help="The long text's length; 0 skips it.")] = 50_000,
    device: DeviceOption = Device.auto,
) -> None:
    """Time the whole check over HTTP, beside plain transformers and the arithmetic limit."""
    from inktrace_export.benchmark.whole_check import run_benchmark

    print(run_benchmark(corpus, choose_hardware(device.value), rounds, memory_words))


@app.command()
def benchmark_engine(device: DeviceOption = Device.auto) -> None:
    """Measure the torch engine's parity and speed with random weights: no download and no corpus."""
    from inktrace_export.benchmark.random_weights import run_benchmark

    print(run_benchmark(choose_hardware(device.value).device))


@app.command()
def benchmark_load(
    corpus: Corpus, checks: Annotated[int, typer.Option(min=40)] = 500, device: DeviceOption = Device.auto
) -> None:
    """Send checks from eight clients, some of which hang up. Exits with 1 on a bad answer, or on growth."""
    from inktrace_export.benchmark.load import run_load

    found = run_load(corpus, device.value, checks)
    print(found)
    raise typer.Exit(0 if found.holds else 1)


@app.command()
def benchmark_refusals() -> None:
    """Measure the time and memory that it costs to refuse input past each limit."""
    from inktrace_export.benchmark.refusals import run_refusals

    print(run_refusals())


if __name__ == "__main__":
    run(app, "inktrace_export")
