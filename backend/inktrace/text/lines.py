"""Lines of the text, and the ones whose own marks say what they are."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from inktrace.text.document import CODE, HEADING, NOT_PROSE, QUOTATION

_LINE = regex.compile(r"(?m)^([ \t]*+)([^\n]*[^ \t\n])")
_TAB_WIDTH = 4

_FENCE = regex.compile(r"(`{3,}+|~{3,}+)[^`]{0,40}$")
_MARKED_HEADING = regex.compile(r"#{1,6}[ \t]")
_MAX_MARKED_HEADING = 200  # characters; past this a whole text has been flattened behind its first heading
_RULE = regex.compile(r"[-=_*~#+|:\u2014 \t]{3,}+$")
_TABLE_ROW = regex.compile(r"\|.*\|$|(?:[^|]{1,60}+\|){2,}+[^|]{0,60}$|(?:[^\t]{1,40}+\t++){2,}+[^\t]{1,40}$")

_NAME = r"[A-Za-z_$][\w$]*+"
_PATH = rf"{_NAME}(?:(?:\.|->|::){_NAME}|\[[^\]]{{0,40}}\])*+"
_CODE_LINE = regex.compile(
    rf"""
      [}}\])]+[;,]?$ | .*[{{}}][;,)]*+$ | .*(?:\w\(.{{0,100}}\)|\+\+|=.{{1,30}});$
    | (?:async\ )?(?:def|function|func|fn)\ {_NAME}\(
    | class\ {_NAME}(?:\(.*\))?:$
    | (?:from\ [\w.]+\ )?import\ [\w.*]+(?:\ as\ \w+|(?:,\ \w+)*);?$
    | (?:extern|typedef)\ | [a-z-]+:\ \S+(?:\ \S+){{0,3}};$
    | \#\ ?(?:include\ ?[<"]|define\ [A-Z_]|ifn?def|endif|!/) | @{_PATH}(?:\(.*\))?$ | //\ | /\*
    | (?:(?:const|let|var|int|float|double|char|bool|auto)\ )?{_PATH}(?:,\ {_NAME})*+\ ?[-+*/|:]?=\ ?[^=]
    | (?:await\ )?{_PATH}\((?:.*[(),;])?$ | {_PATH}\(\)
    | (?:if|elif|while|with|except)\ .*[=<>(\[_].*:$ | for\ {_NAME}(?:,\ {_NAME})*\ in\ \S+(?:\ \S+)?:$
    | (?:else|try|finally|except(?:\ \w+)?):$
    | return(?:\ \S+(?:\ [-+*/%]\ \S+)*)?(?<![.,])$
    | </?[a-z!][^<>]*>(?:.*>)?$ | "[^"]+":\ ?["\d\[{{tfn]
    | (?:SELECT|INSERT\ INTO|CREATE\ TABLE|DELETE\ FROM|WHERE|GROUP\ BY|ORDER\ BY)\ .*[a-z*] | FROM\ [a-z]
    """,
    regex.VERBOSE,
)
_MAX_CODE_LINE = 160
_RUNNING_PROSE = regex.compile(r"(?:\b\p{L}+,? ){7}")
_STRING_OR_COMMENT = regex.compile(r"""\s(?:#|//) .*|(?<=[(=,] ?)(["']).*?\1""")
_COMMENT = regex.compile(r"#|//|/?\*")
_LONG_COMMENT = regex.compile(r'/\*|r?"""')
_MAX_CODE_GAP = 4  # unrecognised lines between two lines of code that are still part of it


@dataclass(slots=True)
class Line:
    """A line that is not blank, without the space around it."""

    text: str
    start: int
    indent: int
    blanks_before: int
    skipped: str | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_lines(text: str, *, trust_fences: bool = True) -> list[Line]:
    """Without `trust_fences`, what a fence holds is code only if it looks like code."""
    lines: list[Line] = []
    for match in _LINE.finditer(text):
        blanks = text.count("\n", lines[-1].end, match.start()) - 1 if lines else 1
        lines.append(Line(match[2], match.start(2), len(match[1].expandtabs(_TAB_WIDTH)), blanks))
    _mark_fences(lines, trust_fences)
    _mark_code(lines)
    if any(line.skipped == CODE for line in lines):
        _mark_long_comments(lines)
    for line in lines:
        if line.skipped:
            continue
        if _RULE.match(line.text) or _TABLE_ROW.match(line.text):
            line.skipped = NOT_PROSE
        elif _MARKED_HEADING.match(line.text) and len(line.text) <= _MAX_MARKED_HEADING:
            line.skipped = HEADING
        elif _is_quoted(line):
            line.skipped = QUOTATION
    return lines


def _is_quoted(line: Line) -> bool:
    # A wrap can bring the sign of "p > 0.05" to the start of a line.
    return line.text[0] == ">" and (line.blanks_before > 0 or not line.text[1:].lstrip("= .")[:1].isdigit())


def _mark_fences(lines: list[Line], with_contents: bool) -> None:
    """A fence that is never closed hides nothing."""
    opened: tuple[int, str] | None = None
    for index, line in enumerate(lines):
        if not (fence := _FENCE.match(line.text)):
            continue
        line.skipped = CODE
        if opened is None:
            opened = index, fence[1]
        elif line.text == fence[1] and line.text.startswith(opened[1]):
            for inside in lines[opened[0] : index] if with_contents else ():
                inside.skipped = CODE
            opened = None


def _mark_long_comments(lines: list[Line]) -> None:
    """Block comments and docstrings read as prose, but belong to the code around them."""
    opened: tuple[int, str] | None = None
    for index, line in enumerate(lines):
        rest = line.text
        if opened is None and (start := _LONG_COMMENT.match(rest)):
            opened, rest = (index, "*/" if start[0] == "/*" else '"""'), rest[start.end() :]
        if opened and opened[1] in rest:
            for inside in lines[opened[0] : index + 1]:
                inside.skipped = CODE
            opened = None


def _looks_like_code(line: Line) -> bool:
    return (
        len(line.text) <= _MAX_CODE_LINE
        and bool(_CODE_LINE.match(line.text))
        and not _RUNNING_PROSE.search(_STRING_OR_COMMENT.sub("", line.text))
    )


def _is_prose(line: Line) -> bool:
    return not line.skipped and not _COMMENT.match(line.text) and bool(_RUNNING_PROSE.search(line.text))


def _mark_code(lines: list[Line]) -> None:
    """One line alone may be a formula or a wrap's accident; it takes two close together."""
    found = [index for index, line in enumerate(lines) if not line.skipped and _looks_like_code(line)]
    margin = min((line.indent for line in lines), default=0)
    for first, second in pairwise(found):
        between = lines[first + 1 : second]
        prose = [line for line in between if _is_prose(line)]
        inner = sum(line.indent > margin or bool(_COMMENT.match(line.text)) for line in between)
        nested = all(line.indent > margin for line in prose)
        if nested and (len(between) <= _MAX_CODE_GAP or 2 * inner > len(between)):
            for line in lines[first : second + 1]:
                if len(line.text) <= _MAX_CODE_LINE:
                    line.skipped = CODE
    for before, line in pairwise(lines):
        if (
            before.skipped == CODE
            and line.indent > margin
            and not line.blanks_before
            and not _FENCE.match(before.text)
        ):
            line.skipped = CODE
