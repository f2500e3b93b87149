"""Letters of other alphabets that pose as English ones, by Unicode's confusables data (UTS #39).

A real name or formula must come through untouched, so a word that could be innocent is restored only
in a text where other words are plainly disguised.
"""

import string
import unicodedata
from functools import cache

import regex

from inktrace.text.document import Span
from inktrace.text.mapped import Edit, MappedText
from inktrace.text.vocabulary import Vocabulary

_WORD = regex.compile(r"(?<![\p{L}\p{M}])[A-Za-z]*+[\p{L}--\p{ASCII}][\p{L}\p{M}]*+", regex.V1)
_ASCII_LETTER = regex.compile(r"[A-Za-z]")
_OTHER_ALPHABET = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]]", regex.V1)
# Formulas mix Greek and styled letters with Latin ones, and Turkish has a dotless i.
_MIXES_HONESTLY = regex.compile(r"[\p{Latin}\p{Greek}\p{Common}\p{M}]+")
_SMALL_CAPITAL = regex.compile(r"LATIN LETTER SMALL CAPITAL ([A-Z])")

_MIN_TELLING_LETTERS = 4  # shorter mixed words are usually symbols in a formula
_MIN_TELLING_WORDS = 3  # English words spelt wholly in another alphabet, before it is no accident
_MAX_FOREIGN_SHARE = 0.25  # of a mixed word's letters with no Latin twin; more, and it is a foreign word
_NEIGHBOURHOOD = 8  # characters either side in which a real foreign word vouches for this one


@cache
def _latin_twins() -> dict[int, str]:
    # Imported here: the table takes a tenth of a second to load, and most texts never need it.
    from confusable_homoglyphs.confusables import confusables_data

    prototypes = {letter: letter for letter in string.ascii_letters} | {"\u0138": "k"}
    for character in confusables_data:
        if len(character) == 1 and (small := _SMALL_CAPITAL.fullmatch(unicodedata.name(character, ""))):
            prototypes[character] = small[1].lower()
    twins = {ord(small): letter for small, letter in prototypes.items() if not small.isascii()}
    for prototype, letter in prototypes.items():
        for entry in confusables_data.get(prototype, ()):
            # The data wraps right-to-left letters in direction marks.
            character = entry["c"].strip("\u200e")
            if len(character) == 1 and character.isalpha() and not character.isascii():
                # The data files capital I under small l.
                twins[ord(character)] = "I" if letter == "l" and character.isupper() else letter
    return twins


def _in_latin(word: str, vocabulary: Vocabulary) -> str:
    plain = "".join(
        styled if len(styled := unicodedata.normalize("NFKC", letter)) == 1 and styled.isascii() else letter
        for letter in word
    )
    twins = _latin_twins()
    restored = plain.translate(twins)
    if restored in vocabulary:
        return restored
    # A bare upright stroke serves as i, I or l.
    with_l = "".join(
        "l" if old != new and new in "iI" else new for old, new in zip(plain, restored, strict=True)
    )
    return with_l if with_l in vocabulary else restored


def _among_foreign_words(text: str, start: int, end: int) -> bool:
    around = text[max(0, start - _NEIGHBOURHOOD) : end + _NEIGHBOURHOOD]
    return bool(_OTHER_ALPHABET.search(around.translate(_latin_twins())))


def restore_lookalikes(mapped: MappedText, vocabulary: Vocabulary) -> tuple[MappedText, list[Span]]:
    """The text with disguised words in Latin letters, and where those words were."""
    if mapped.text.isascii():
        return mapped, []
    edits: list[Edit] = []
    telling = 0
    for match in _WORD.finditer(mapped.text):
        word = match[0]
        restored = _in_latin(word, vocabulary)
        mixed = bool(_ASCII_LETTER.search(word))
        foreign = len(_OTHER_ALPHABET.findall(restored))
        if restored == word or foreign > (_MAX_FOREIGN_SHARE * len(word) if mixed else 0):
            continue
        known = restored in vocabulary
        if not mixed and _among_foreign_words(mapped.text, *match.span()):
            continue
        if _MIXES_HONESTLY.fullmatch(word):
            if known and len(word) >= _MIN_TELLING_LETTERS:
                telling += _MIN_TELLING_WORDS if mixed else 1
        elif mixed:
            telling += _MIN_TELLING_WORDS
        elif known:
            telling += 1
        if mixed or known or not word.istitle():
            edits.append((match.start(), match.end(), restored))
    if telling < _MIN_TELLING_WORDS:
        return mapped, []
    return mapped.edit(edits), [mapped.source(start, end) for start, end, _ in edits]
