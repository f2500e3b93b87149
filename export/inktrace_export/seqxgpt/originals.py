"""Packs a user's own files as the human originals that a benchmark starts from."""

from collections.abc import Callable
from pathlib import Path

from inktrace.documents import read_path
from inktrace.errors import InktraceError
from inktrace_export.corpus import Record, write_source


def pack_originals(texts: Path, output: Path, complain: Callable[[str], None]) -> dict[str, int]:
    """Each folder in `texts` becomes a source. Return how many documents each has."""
    if any(output.glob("*")):
        raise InktraceError("not_empty", f"{output} is not empty. Give a new or empty folder.")
    counts = {}
    for folder in sorted(path for path in texts.iterdir() if path.is_dir()):
        records = []
        for number, essay in enumerate(read_path(folder)):
            if essay.error:
                complain(f"{essay.name} is left out: {essay.error.message}")
                continue
            name = f"{folder.name}-{number}"  # not the file's, which may be a pupil's
            text = (essay.text or "").encode(errors="replace").decode()  # JSON files can hold lone surrogates
            records.append(Record(id=name, source=folder.name, group=name, kind="human", text=text))
        if records:
            write_source(output / "train" / f"{folder.name}.jsonl.gz", records)
            counts[folder.name] = len(records)
    if not counts:
        raise InktraceError("no_corpus", f"{texts} needs a folder of readable texts for each source.")
    return counts
