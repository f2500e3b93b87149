"""Fit the sentence splitter's parameters: `python -m inktrace_export.punkt CORPUS/train > punkt.json`.

They hold single common words and nothing longer, so no sentence of the corpus ships.
"""

import gzip
import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex
from nltk.tokenize.punkt import PunktTrainer

from inktrace.text import PunktParameters
from inktrace.text.normalise import normalise
from inktrace.text.vocabulary import Vocabulary

VOCABULARY_SIZE = 10_000  # keeps the parameters under 100 kB
DOCUMENTS_PER_SOURCE = 150
MIN_DOCUMENTS = 3  # anything rarer is one writer's habit

# Essays are too short on abbreviations for Punkt to find them all. Those that are also words
# ("no", "sat", "art") are left out: they end sentences more often than not.
ABBREVIATIONS = """
    mr mrs ms dr prof sr jr st mt rev hon gen col capt lt sgt sen rep gov pres messrs
    e.g i.e etc vs v cf viz al ibid approx ca esp incl resp dept univ inc ltd corp co bros ave blvd rd
    fig figs eq eqs vol vols p pp ch chap sec ed eds trans para nos
    jan feb apr jun jul aug sep sept oct nov dec a.m p.m b.c a.d b.c.e c.e
    u.s u.s.a u.k u.n e.u d.c l.a n.y ph.d m.d b.a m.a b.sc m.sc oz lb lbs ft
"""
SENTENCE_STARTERS = """
    the this that these those there then it he she they we you his her their our my its
    in on at for as if when while after before although because since but and yet so
    however moreover furthermore therefore thus meanwhile nevertheless finally also
    what why how who some many most each both
"""

_WORD = regex.compile(r"(?<![\w'./@])[a-z]+(?![\w/@]|\.\w)")
_DOTTED = regex.compile(r"(?<!\S)(?:[a-z]\.){2,}")


def fit_punkt(texts: Iterable[str]) -> PunktParameters:
    trainer = PunktTrainer()
    words: Counter[str] = Counter()
    dotted: Counter[str] = Counter()
    paragraphs: list[str] = []
    for text in texts:
        passages = [passage for passage in normalise(text, Vocabulary()).passages if not passage.skipped]
        plain = "\n\n".join(" ".join(word.text for word in passage.words) for passage in passages)
        words.update(set(_WORD.findall(plain)))
        dotted.update(set(_DOTTED.findall(plain.lower())))
        paragraphs.append(plain)
    trainer.train("\n\n".join(paragraphs))
    fitted = trainer.get_params()

    ranked = sorted(words, key=lambda word: (-words[word], word))[:VOCABULARY_SIZE]
    common = {word for word in ranked if words[word] >= MIN_DOCUMENTS}
    by_flags: defaultdict[int, list[str]] = defaultdict(list)
    for word in sorted(common):
        if flags := fitted.ortho_context.get(word):
            by_flags[flags].append(word)
    # Punkt also takes short words and misspellings for abbreviations; only dotted ones are safe.
    abbreviations = {word for word in fitted.abbrev_types if dotted[f"{word}."] >= MIN_DOCUMENTS}
    return PunktParameters(
        abbreviations=tuple(sorted(abbreviations.union(ABBREVIATIONS.split()))),
        sentence_starters=tuple(sorted((fitted.sent_starters & common).union(SENTENCE_STARTERS.split()))),
        orthography={flags: " ".join(group) for flags, group in sorted(by_flags.items())},
    )


def sample_texts(folder: Path) -> Iterator[str]:
    """A seeded sample with the same weight for every source."""
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            lines = file.readlines()
        for line in random.Random(path.name).sample(lines, min(len(lines), DOCUMENTS_PER_SOURCE)):
            yield json.loads(line)["text"]


if __name__ == "__main__":
    print(fit_punkt(sample_texts(Path(sys.argv[1]))).model_dump_json())
