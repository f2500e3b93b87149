"""From a recipe's features to a bundle."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from inktrace.bundles import MANIFEST_FILE, TAGGER_FILE, Decision, Manifest, origins_of
from inktrace.errors import InktraceError
from inktrace.stored import write_atomically
from inktrace.verdict import judge
from inktrace_export.calibration import Tagged, calibrate
from inktrace_export.network import Ensemble
from inktrace_export.onnx_tagger import export_tagger
from inktrace_export.origins import fit_temperature, origin_report
from inktrace_export.recipe import Recipe
from inktrace_export.report import Outcome, model_kinds, report
from inktrace_export.teaching import hardest, teach
from inktrace_export.training import predict
from inktrace_export.workshop import Example, Workshop

PARITY_PASSAGES = 200


def build_bundle(workshop: Workshop, output: Path, say: Callable[[str], None]) -> None:
    recipe = workshop.recipe
    train = list(workshop.examples("train"))
    dev = [*workshop.examples("dev documents"), *workshop.examples("dev splices")]

    sources = origins_of(recipe.labels)
    if absent := [source for source in sources if all(example.family != source for example in train)]:
        message = f"No training passage has the family {', '.join(absent)}, which the recipe's labels name."
        raise InktraceError("too_little_data", message)

    undrawn = list(workshop.examples("undrawn"))
    taught = [*train, *hardest(undrawn, train, recipe, workshop.device)]
    say(f"{len(taught):,} training passages of {sum(example.lengths.sum() for example in taught):,} words\n")

    # All of the undrawn, since the mined ones alone would make human text look harder than it is.
    left_out = tag_left_out(taught, [*train, *undrawn, *dev], recipe, workshop.device)
    decision = calibrate(left_out, recipe.pooling)
    say(f"## Sources left out of training\n\n{_report(left_out, decision, recipe)}")
    tagger = teach(taught, recipe, recipe.training.members, workshop.device)
    say(f"## Dev\n\n{_report([_tag(tagger, example, recipe) for example in dev], decision, recipe)}")

    manifest = Manifest(
        name=recipe.name,
        version=recipe.version,
        licence=recipe.licence,
        trained_on=tuple(sorted({source for example in taught for source in example.sources})),
        scorers=recipe.scorers,
        windowing=recipe.windowing,
        labels=recipe.labels,
        blocks=recipe.blocks,
        origin_temperature=fit_temperature(left_out, sources),
        decision=decision,
        punkt=workshop.punkt,
    )
    files = {s.smoothing: (workshop.folder / s.smoothing).read_bytes() for s in recipe.scorers if s.smoothing}
    # Exported aside, so that a failure leaves the bundle at `output` as it was.
    with TemporaryDirectory() as scratch:
        gap = export_tagger(tagger, dev[:PARITY_PASSAGES], Path(scratch, TAGGER_FILE), recipe.blocks)
        files[TAGGER_FILE] = Path(scratch, TAGGER_FILE).read_bytes()
    with workshop.lock:
        write_bundle(files, manifest, output)
    say(f"Wrote {output}. Its logits are within {gap:.1e} of torch's.")


def tag_left_out(
    taught: Sequence[Example], examples: Sequence[Example], recipe: Recipe, device: str
) -> list[Tagged]:
    """Tag each fold's examples with networks that were taught without that fold's sources."""
    tagged = []
    for fold in map(set, recipe.folds):
        others = [one for one in taught if fold.isdisjoint(one.sources)]
        if not others:
            message = f"The fold {', '.join(sorted(fold))} leaves no source to train on."
            raise InktraceError("too_little_data", message)
        tagger = teach(others, recipe, recipe.training.fold_members, device)
        tagged += [_tag(tagger, one, recipe) for one in examples if fold.issuperset(one.sources)]
    return tagged


def write_bundle(files: Mapping[str, bytes], manifest: Manifest, output: Path) -> None:
    """The manifest goes first and comes back last, so that a write cut short leaves no mixed bundle."""
    (output / MANIFEST_FILE).unlink(missing_ok=True)
    for name, content in {**files, MANIFEST_FILE: manifest.to_json().encode()}.items():
        write_atomically(output / name, content)


def _tag(tagger: Ensemble, example: Example, recipe: Recipe) -> Tagged:
    origins = predict(tagger, example, recipe.blocks, "origins") if tagger.sources else None
    return Tagged(example, predict(tagger, example, recipe.blocks), origins)


def _report(tagged: Sequence[Tagged], decision: Decision, recipe: Recipe) -> str:
    outcomes = []
    for one in tagged:
        judgement = judge(one.logits, one.example.lengths, decision, "standard")
        outcomes.append(
            Outcome(one.example.sources, judgement.verdict, judgement.labels, one.example.ai_shares)
        )
    generators = [one.example.generator for one in tagged]
    by_kind = model_kinds(outcomes, generators, recipe.not_chat)
    return f"{report(outcomes)}\n{by_kind}{origin_report(tagged, origins_of(recipe.labels))}"
