"""Checks that the fast engine judges as plain fp32 does. Run it on every new bundle."""

from dataclasses import dataclass, replace
from pathlib import Path

from inktrace.bundles import Bundle
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace_export.corpus import read_split
from inktrace_export.evaluation import SEED, CachedChecker, check_all
from inktrace_export.rates import Rate
from inktrace_export.sampling import document_plan

REQUIRED_AGREEMENT = 0.99


@dataclass(frozen=True)
class Agreement:
    sentences: Rate  # with the same label
    lone_flags: Rate  # human documents that only one engine flags

    @property
    def holds(self) -> bool:
        return (
            self.sentences.count >= REQUIRED_AGREEMENT * self.sentences.total > 0
            and not self.lone_flags.count
        )

    def __str__(self) -> str:
        return (
            f"Sentences with the same label: {self.sentences}\n"
            f"Human documents flagged by one engine alone: {self.lone_flags}"
        )


def compare_engines(bundle: Bundle, hardware: Hardware, corpus: Path, documents: int) -> Agreement:
    """Compare the served engine (int8, or fp16 on a GPU) with torch's fp32 on the CPU."""
    plain = replace(hardware, device="cpu", int8=False)
    if plain == hardware or (hardware.int8 and not any(spec.smoothing for spec in bundle.manifest.scorers)):
        raise InktraceError("nothing_to_compare", f"This bundle is served in fp32 here. {hardware.reason}")
    drafts = document_plan(read_split(corpus, "dev"), documents, SEED)
    fast = list(check_all(CachedChecker(bundle, hardware), drafts, "standard", "served engine"))
    exact = list(check_all(CachedChecker(bundle, plain), drafts, "standard", "fp32"))
    same, lone = [], []
    for (passage, _, one), (_, _, other) in zip(fast, exact, strict=True):
        same += [
            a.label == b.label for a, b in zip(one.sentences, other.sentences, strict=True) if not a.reason
        ]
        if not passage.ai_spans:
            lone.append(one.flagged != other.flagged)
    return Agreement(Rate(sum(same), len(same)), Rate(sum(lone), len(lone)))
