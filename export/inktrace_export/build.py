"""From a recipe's features to a bundle."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from inktrace.bundles import MANIFEST_FILE, TAGGER_FILE, Decision, Manifest
from inktrace.verdict import judge
from inktrace_export.calibration import Tagged, calibrate
from inktrace_export.onnx_tagger import export_tagger
from inktrace_export.recipe import Recipe
from inktrace_export.report import Outcome, report
from inktrace_export.training import fit, predict
from inktrace_export.workshop import Example, Workshop

PARITY_PASSAGES = 200


def build_bundle(workshop: Workshop, output: Path, say: Callable[[str], None]) -> None:
    recipe = workshop.recipe
    train = list(workshop.examples("train"))
    dev = [*workshop.examples("dev documents"), *workshop.examples("dev splices")]
    say(f"{len(train):,} training passages of {sum(example.lengths.sum() for example in train):,} words\n")

    left_out = tag_left_out(train, dev, recipe)
    decision = calibrate(left_out, recipe.pooling)
    say(f"## Sources left out of training\n\n{_report(left_out, decision)}")
    tagger = fit(train, recipe.training, recipe.seed)
    say(f"## Dev\n\n{_report([Tagged(example, predict(tagger, example)) for example in dev], decision)}")

    manifest = Manifest(
        name=recipe.name,
        version=recipe.version,
        licence=recipe.licence,
        trained_on=tuple(sorted({source for example in train for source in example.sources})),
        scorers=recipe.scorers,
        windowing=recipe.windowing,
        decision=decision,
        punkt=workshop.punkt,
    )
    # Put together aside, so that a failed export leaves the bundle at `output` as it was.
    with TemporaryDirectory() as scratch:
        gap = export_tagger(tagger, dev[:PARITY_PASSAGES], Path(scratch, TAGGER_FILE))
        Path(scratch, MANIFEST_FILE).write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")
        for name in filter(None, (spec.smoothing for spec in recipe.scorers)):
            shutil.copy(workshop.folder / name, scratch)
        output.mkdir(parents=True, exist_ok=True)
        for file in Path(scratch).iterdir():
            shutil.copyfile(file, output / file.name)
    say(f"Wrote {output}. Its logits are within {gap:.1e} of torch's.")


def tag_left_out(train: Sequence[Example], dev: Sequence[Example], recipe: Recipe) -> list[Tagged]:
    """Tag each fold's passages with a network trained without that fold's sources."""
    fewer = recipe.training.model_copy(update={"members": recipe.training.fold_members})
    tagged = []
    for fold in map(set, recipe.folds):
        tagger = fit([example for example in train if fold.isdisjoint(example.sources)], fewer, recipe.seed)
        tagged += [
            Tagged(one, predict(tagger, one)) for one in (*train, *dev) if fold.issuperset(one.sources)
        ]
    return tagged


def _report(tagged: Sequence[Tagged], decision: Decision) -> str:
    outcomes = []
    for one in tagged:
        judgement = judge(one.logits, one.example.lengths, decision, "standard")
        outcomes.append(
            Outcome(one.example.sources, judgement.verdict, judgement.labels, one.example.ai_shares)
        )
    return report(outcomes)
