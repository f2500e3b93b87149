"""`python -m inktrace_export.seqxgpt`: build the paper's benchmark, and run its tasks and baselines."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from inktrace.bundles import open_bundle
from inktrace.cli import BundleOption, Device, DeviceOption
from inktrace_export.options import Corpus, Threads, hardware_for, run
from inktrace_export.recipe import SHIPPED_RECIPE, read_recipe, read_toml
from inktrace_export.seqxgpt.builder import build_benchmark
from inktrace_export.seqxgpt.originals import pack_originals
from inktrace_export.seqxgpt.plan import Plan

RECIPES = SHIPPED_RECIPE.parent

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

File = Annotated[Path, typer.Option(exists=True, dir_okay=False)]
Count = Annotated[int, typer.Option(min=1)]


@app.command()
def pack(
    texts: Annotated[Path, typer.Argument(help="A folder for each source.", exists=True, file_okay=False)],
    output: Annotated[Path, typer.Argument(help="The new corpus's folder.", file_okay=False)],
) -> None:
    """Make a corpus of human originals from your own files."""
    counts = pack_originals(texts, output, partial(typer.echo, err=True))
    print(f"Wrote {output}: {', '.join(f'{count:,} {source}' for source, count in counts.items())}.")


@app.command()
def generate(
    corpus: Corpus,
    output: Annotated[Path, typer.Argument(help="The benchmark's folder.", file_okay=False)],
    plan: File = RECIPES / "benchmarks" / "small.toml",
    batch: Annotated[int, typer.Option(min=1, help="Documents that a model writes at once.")] = 90,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Let models continue the human documents of CORPUS/train. It goes on from where it was stopped."""
    counts = build_benchmark(
        read_toml(plan, Plan), corpus, output, hardware_for(device, threads).device, batch
    )
    print(f"Wrote {output}: {', '.join(f'{count:,} {writer}' for writer, count in counts.items())}.")


@app.command()
def tasks(
    benchmark: Corpus,
    recipe: File = RECIPES / "seqxgpt-small.toml",
    split: str = "test",
    only: Annotated[list[str] | None, typer.Option(help="A detector to run. Default: all.")] = None,
    roberta: str = "distilbert/distilroberta-base",
    roberta_documents: Count = 300,
    roberta_epochs: Count = 1,
    roberta_frozen: Annotated[int, typer.Option(min=0, help="Its lowest layers, left as they are.")] = 4,
    t5: str = "google-t5/t5-small",
    detectgpt_sentences: Count = 60,
    detectgpt_rewordings: Annotated[int, typer.Option(min=2)] = 10,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Mark the paper's tagger, its ablations and its baselines. The defaults are sized for a CPU."""
    from inktrace_export.seqxgpt.contest import Contest, DetectGptSettings, RobertaSettings

    contest = Contest(read_recipe(recipe), benchmark, split, hardware_for(device, threads))
    detectors = contest.detectors(
        RobertaSettings(roberta, roberta_documents, roberta_epochs, roberta_frozen),
        DetectGptSettings(t5, detectgpt_sentences, detectgpt_rewordings),
    )
    if not set(only or ()) <= set(detectors):
        raise typer.BadParameter(f"choose from: {', '.join(detectors)}", param_hint="--only")
    for line in contest.report({name: detectors[name] for name in only or detectors}):
        print(line, end="", flush=True)


@app.command()
def published(
    corpus: Corpus,
    bundle: BundleOption = None,
    each: Annotated[int, typer.Option(min=0, help="Documents of each generator, from each set.")] = 25,
    all_of: Annotated[list[str] | None, typer.Option(help="A generator to take every document of.")] = None,
    device: DeviceOption = Device.auto,
    threads: Threads = None,
) -> None:
    """Measure a bundle on the paper's own documents, in CORPUS/challenge. Scores are cached."""
    from inktrace_export.evaluation import CachedChecker
    from inktrace_export.seqxgpt.published import report_published

    checker = CachedChecker(open_bundle(bundle), hardware_for(device, threads))
    print(report_published(checker, corpus, each, all_of or ()))


if __name__ == "__main__":
    run(app, "inktrace_export.seqxgpt")
