"""Tells whether a model's file is whole. Damaged weights can load quietly, and give wrong scores."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

SIZE_BYTES = 8  # a safetensors file opens with its header's length
CHUNK_BYTES = 1 << 20


def is_whole(file: Path) -> bool:
    """Quick enough for every start: it finds a file that is missing, cut short or not of its kind."""
    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        return file.is_file() and (file.suffix != ".safetensors" or _has_declared_size(file))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def is_as_published(file: Path) -> bool:
    """Reads all of it. The hub's cache names weights by their hash, except where links are not allowed."""
    name = file.resolve().name
    if not re.fullmatch("[0-9a-f]{64}", name):
        return True
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == name


def checksum(files: Iterable[Path]) -> str:
    total = 0
    for file in files:
        with file.open("rb") as content:
            while chunk := content.read(CHUNK_BYTES):
                total = zlib.crc32(chunk, total)
    return f"{total:08x}"


def _has_declared_size(file: Path) -> bool:
    size = file.stat().st_size
    with file.open("rb") as content:
        header_bytes = int.from_bytes(content.read(SIZE_BYTES), "little")
        header = json.loads(content.read(min(header_bytes, size)))
    ends = [int(tensor["data_offsets"][1]) for name, tensor in header.items() if name != "__metadata__"]
    return size == SIZE_BYTES + header_bytes + max(ends)
