"""A string that remembers, through any number of edits, where each character came from."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import regex

from inktrace.text.document import Span

Edit = tuple[int, int, str]
Replacement = str | Callable[[regex.Match], str]


@dataclass(frozen=True)
class MappedText:
    """Character `i` of `text` stands for `starts[i]:ends[i]` of the text as sent."""

    text: str
    starts: array[int]
    ends: array[int]

    @classmethod
    def of(cls, text: str) -> MappedText:
        positions = array("I", range(len(text) + 1))
        return cls(text, positions[:-1], positions[1:])

    def source(self, start: int, end: int) -> Span:
        """Where the non-empty stretch `start:end` came from."""
        return self.starts[start], self.ends[end - 1]

    def edit(self, edits: Iterable[Edit]) -> MappedText:
        """Apply ordered, disjoint edits. New characters stand for all that they replace."""
        pieces: list[str] = []
        starts, ends = array("I"), array("I")
        done = 0
        for start, end, new in edits:
            pieces += (self.text[done:start], new)
            starts += self.starts[done:start]
            ends += self.ends[done:start]
            if len(new) == end - start:
                starts += self.starts[start:end]
                ends += self.ends[start:end]
            elif new:
                first, last = self.source(start, end) if end > start else (ends[-1] if ends else 0,) * 2
                starts.extend([first] * len(new))
                ends.extend([last] * len(new))
            done = end
        if not pieces:
            return self
        pieces.append(self.text[done:])
        return MappedText("".join(pieces), starts + self.starts[done:], ends + self.ends[done:])

    def sub(self, pattern: regex.Pattern, replacement: Replacement) -> MappedText:
        """Like `pattern.sub`, with a string replacement taken literally."""
        return self.edit(
            (match.start(), match.end(), new)
            for match in pattern.finditer(self.text)
            if (new := replacement if isinstance(replacement, str) else replacement(match)) != match[0]
        )
