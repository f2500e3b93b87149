"""From a recipe's features to a bundle."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from inktrace.bundles import MANIFEST_FILE, TAGGER_FILE, Decision, Manifest, origins_of
from inktrace.errors import InktraceError
from inktrace.verdict import judge
from inktrace_export.calibration import Tagged, calibrate
from inktrace_export.network import Ensemble
from inktrace_export.onnx_tagger import export_tagger
from inktrace_export.origins import fit_temperature, origin_report
from inktrace_export.recipe import Recipe, Training
from inktrace_export.report import Outcome, report
from inktrace_export.seqxgpt.tagger import Design
from inktrace_export.seqxgpt.training import fit_word_tagger
from inktrace_export.training import fit, predict
from inktrace_export.workshop import Example, Workshop

PARITY_PASSAGES = 200


def build_bundle(workshop: Workshop, output: Path, say: Callable[[str], None]) -> None:
    recipe = workshop.recipe
    train = list(workshop.examples("train"))
    dev = [*workshop.examples("dev documents"), *workshop.examples("dev splices")]
    say(f"{len(train):,} training passages of {sum(example.lengths.sum() for example in train):,} words\n")

    sources = origins_of(recipe.labels)
    if absent := [source for source in sources if all(example.family != source for example in train)]:
        message = f"No training passage has the family {', '.join(absent)}, which the recipe's labels name."
        raise InktraceError("too_little_data", message)

    left_out = tag_left_out(train, dev, recipe, workshop.device)
    decision = calibrate(left_out, recipe.pooling)
    say(f"## Sources left out of training\n\n{_report(left_out, decision, sources)}")
    tagger = _fit(train, recipe, recipe.training, workshop.device)
    say(f"## Dev\n\n{_report([_tag(tagger, example, recipe) for example in dev], decision, sources)}")

    manifest = Manifest(
        name=recipe.name,
        version=recipe.version,
        licence=recipe.licence,
        trained_on=tuple(sorted({source for example in train for source in example.sources})),
        scorers=recipe.scorers,
        windowing=recipe.windowing,
        labels=recipe.labels,
        blocks=recipe.blocks,
        origin_temperature=fit_temperature(left_out, sources),
        decision=decision,
        punkt=workshop.punkt,
    )
    # Put together aside, so that a failed export leaves the bundle at `output` as it was.
    with TemporaryDirectory() as scratch:
        gap = export_tagger(tagger, dev[:PARITY_PASSAGES], Path(scratch, TAGGER_FILE), recipe.blocks)
        Path(scratch, MANIFEST_FILE).write_text(manifest.to_json(), "utf-8")
        for name in filter(None, (spec.smoothing for spec in recipe.scorers)):
            shutil.copy(workshop.folder / name, scratch)
        output.mkdir(parents=True, exist_ok=True)
        for file in Path(scratch).iterdir():
            shutil.copyfile(file, output / file.name)
    say(f"Wrote {output}. Its logits are within {gap:.1e} of torch's.")


def tag_left_out(
    train: Sequence[Example], dev: Sequence[Example], recipe: Recipe, device: str = "cpu"
) -> list[Tagged]:
    """Tag each fold's passages with a network trained without that fold's sources."""
    fewer = recipe.training.model_copy(update={"members": recipe.training.fold_members})
    tagged = []
    for fold in map(set, recipe.folds):
        others = [example for example in train if fold.isdisjoint(example.sources)]
        if not others:
            message = f"The fold {', '.join(sorted(fold))} leaves no source to train on."
            raise InktraceError("too_little_data", message)
        tagger = _fit(others, recipe, fewer, device)
        tagged += [_tag(tagger, one, recipe) for one in (*train, *dev) if fold.issuperset(one.sources)]
    return tagged


def _fit(examples: Sequence[Example], recipe: Recipe, settings: Training, device: str) -> Ensemble:
    sources = origins_of(recipe.labels)
    if recipe.tagger == "shipped":
        return fit(examples, settings, recipe.seed, recipe.waves, sources)
    design = Design(recipe.labels, recipe.waves)
    networks = [
        fit_word_tagger(examples, design, settings, seed, device) for seed in settings.seeds(recipe.seed)
    ]
    return Ensemble(networks, len(sources)).eval()


def _tag(tagger: Ensemble, example: Example, recipe: Recipe) -> Tagged:
    origins = predict(tagger, example, recipe.blocks, "origins") if tagger.sources else None
    return Tagged(example, predict(tagger, example, recipe.blocks), origins)


def _report(tagged: Sequence[Tagged], decision: Decision, sources: Sequence[str]) -> str:
    outcomes = []
    for one in tagged:
        judgement = judge(one.logits, one.example.lengths, decision, "standard")
        outcomes.append(
            Outcome(one.example.sources, judgement.verdict, judgement.labels, one.example.ai_shares)
        )
    return report(outcomes) + origin_report(tagged, sources)
