"""Bytes become text, whichever encoding they were saved in. Line endings are left as they are."""

import codecs
import re
from contextlib import suppress

from inktrace.documents.essay import ReadError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 100_000  # bytes that a guess is made from
_ASCII = bytes(range(128))

# What English is saved in when it is not Unicode, likeliest first. A general detector has too few
# bytes to go on there, and takes Windows-1252's quotes for another code page's letters.
_FOR_ENGLISH = ("cp1252", "mac_roman", "cp850", "gb18030", "cp932")
_MAX_ENGLISH_HIGH_BYTES = 0.15
_USUAL_PUNCTUATION = re.compile(
    "[\u2018\u2019\u201c\u201d\u2013\u2014\u2026](?<![a-z]\u201c)(?<![a-z]\u2018)"
)
_USUAL_LETTER = re.compile("[\xe0-\xf6\xf8-\xfc\xdf\xa3\xb0\xa0\u20ac]")

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MAX_CONTROL_SHARE = 0.05  # random bytes have twice this
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STRAY_MEANINGS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode_text(data: bytes, declared: str | None = None) -> str:
    """`declared` is what the file says of itself; it is believed only if the bytes are not Unicode."""
    text = _decode(data, declared)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, _MAX_CONTROL_SHARE * len(sample)):
        raise ReadError("broken", "This file does not hold text. Check that it has the right extension.")
    return text


def _decode(data: bytes, declared: str | None) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    if wide := _unmarked_wide_encoding(sample):
        return data.decode(wide, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    if declared:
        with suppress(LookupError, ValueError):
            # Browsers read Latin-1 as Windows-1252, so pages rely on it.
            name = codecs.lookup(declared).name
            if not name.startswith("utf"):
                return data.decode("cp1252" if name == "iso8859-1" else name)
    escaped = data.decode(errors="surrogateescape")
    strays = len(_STRAY_BYTE.findall(escaped, 0, _SAMPLE))
    if 2 * strays < len(sample.translate(None, _ASCII)):
        # UTF-8 with a few bytes pasted in from elsewhere.
        return escaped.translate(_STRAY_MEANINGS)
    return data.decode(_legacy_encoding(sample), "replace")


def _unmarked_wide_encoding(sample: bytes) -> str | None:
    """Latin text in UTF-16 or UTF-32 has zeros in fixed places."""
    zeros = tuple(2 * sample[place::4].count(0) > len(sample) / 4 for place in range(4))
    layouts: dict[tuple[bool, ...], str] = {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }
    return layouts.get(zeros)


def _legacy_encoding(sample: bytes) -> str:
    if len(sample.translate(None, _ASCII)) > _MAX_ENGLISH_HIGH_BYTES * len(sample):
        from charset_normalizer import from_bytes

        if guess := from_bytes(sample).best():
            return guess.encoding

    def plausibility(encoding: str) -> int:
        text = sample.decode(encoding, "replace")
        return 2 * len(_USUAL_PUNCTUATION.findall(text)) + len(_USUAL_LETTER.findall(text))

    return max(_FOR_ENGLISH, key=plausibility)
