"""One spelling for each character: compatibility forms, spaces, line breaks, quotes and dashes."""

import html
import unicodedata
from functools import lru_cache
from html.entities import html5

import regex

from inktrace.text.mapped import MappedText

DASH = "\u2014"

_ENTITY = regex.compile(r"&(?:#\d{1,7}|#[xX]\p{AHex}{1,6}|(\w{2,32}));")
# UTF-8 read as Windows-1252: accented letters, then general punctuation.
_CONTINUATION = regex.escape(bytes(range(0x80, 0xC0)).decode("cp1252", "ignore"))
_MOJIBAKE = regex.compile(rf"[\xc2\xc3][{_CONTINUATION}]|\xe2\u20ac[{_CONTINUATION}\x9d]")
_TERMINAL_COLOUR = regex.compile(r"\x1b\[[\d;]{0,30}m")
# Spreadsheets write a carriage return as _x000D_.
_LINE_BREAK = regex.compile(r"(?:_x000D_|\r{1,2})\n|_x000D_|[\r\v\f\x85\u2028]")
# A raised number after punctuation or a whole word; after a letter or two it is a power.
_RAISED_NOTE = regex.compile(r"(?<=\p{L}{3}|[.,;:!?\p{Quotation_Mark}])[\xb9\xb2\xb3\u2070\u2074-\u2079]+")
_DOUBLED_SPACE = regex.compile(r" (?<=\S ) +")  # an indent is kept: it tells a quotation
_MAX_MARKS = 8  # normalising a longer pile of accents takes quadratic time
_CLUSTER = regex.compile(rf"[^\n]\p{{M}}{{1,{_MAX_MARKS}}}|\P{{ASCII}}")

# Quotation marks, and the primes and bare accents that keyboards give in their place.
_SINGLE_QUOTE = regex.compile(
    r"[\u2018-\u201b\u2039\u203a\u2032\u2035\u02b9\u02bb-\u02bd\xb4\u275b\u275c\uff07]"
)
_DOUBLE_QUOTE = regex.compile(r"[\p{Quotation_Mark}\u2033\u2036\u02ba\u02dd\u02ee\xa8\u275d\u275e]")
_DASH = regex.compile(r"[\p{Dash}\u2500]")
_HYPHEN_NAME = regex.compile(r"HYPHEN|MINUS")
# Their compatibility forms mislead: one and a half would read 11/2, and a bare accent gains a space.
_KEPT = regex.compile(r"[\p{Decomposition_Type=Fraction}\p{Sk}\u2122]")


def _unescape(match: regex.Match) -> str:
    is_entity = match[1] is None or f"{match[1]};" in html5
    return html.unescape(match[0]) if is_entity else str(match[0])


def _reread(match: regex.Match) -> str:
    return b"".join(c.encode("cp1252", "ignore") or b"\x9d" for c in match[0]).decode()


def decode_escapes(mapped: MappedText) -> MappedText:
    """Undo what a careless export did to the characters."""
    return mapped.sub(_ENTITY, _unescape).sub(_MOJIBAKE, _reread).sub(_TERMINAL_COLOUR, "")


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character.isascii():
        return character
    if "\x91" <= character <= "\x97":
        character = character.encode("latin-1").decode("cp1252")
    if character == "\u2029":
        return "\n\n"
    if character.isspace():
        return " "
    if _SINGLE_QUOTE.match(character):
        return "'"
    if _DOUBLE_QUOTE.match(character):
        return '"'
    if _DASH.match(character):
        return "-" if _HYPHEN_NAME.search(unicodedata.name(character, "")) else DASH
    return character if _KEPT.match(character) else unicodedata.normalize("NFKC", character)


def _plain_cluster(match: regex.Match) -> str:
    return unicodedata.normalize("NFC", "".join(map(_plain_character, match[0])))


def unify_characters(mapped: MappedText) -> MappedText:
    """Afterwards the only whitespace is a space, a tab or a line feed, and every dash is `DASH`."""
    mapped = mapped.sub(_LINE_BREAK, "\n").sub(_RAISED_NOTE, "").sub(_CLUSTER, _plain_cluster)
    return mapped.sub(_DOUBLED_SPACE, " ")
