"""Finds a scorer's files, and goes to the model hub only when they are not on this computer."""

import json
import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants, snapshot_download
from huggingface_hub.utils.tqdm import disable_progress_bars

from inktrace.errors import InktraceError
from inktrace.loading import Loading, OnLoading
from inktrace.scorers.spec import ScorerSpec

FILES = ["config.json", "tokenizer.json", "model*.safetensors", "model.safetensors.index.json"]
REPORT_SECONDS = 0.5


def local_model(spec: ScorerSpec) -> Path | None:
    """The scorer's folder, if all of it is here."""
    if Path(spec.name).is_absolute():
        return Path(spec.name) if _complete(Path(spec.name)) else None
    folder = _repository(spec) / "snapshots" / spec.revision
    with suppress(OSError):
        folder = folder.with_name((_repository(spec) / "refs" / spec.revision).read_text())
    return folder if _complete(folder) else None


def fetch_model(spec: ScorerSpec, on_loading: OnLoading) -> Path:
    if folder := local_model(spec):
        return folder
    download: Future[str] = Future()
    # A daemon thread, so that Ctrl-C does not wait for the download. The hub resumes it next time.
    threading.Thread(target=_download, args=(spec, download), daemon=True).start()
    while True:
        done = _bytes_in(_repository(spec) / "blobs")
        on_loading(Loading("downloading", f"Downloading {spec.name}", done, spec.download_bytes))
        if wait([download], REPORT_SECONDS).done:
            break
    if folder := local_model(spec):
        return folder
    cause = download.exception() or "it has no tokenizer.json or no safetensors weights"
    raise InktraceError(
        "download_failed",
        f"Could not download {spec.name}. The first start needs the internet and free disk space. "
        f"Check both, then start Inktrace again. The cause: {cause}",
    )


def _download(spec: ScorerSpec, result: Future[str]) -> None:
    disable_progress_bars()
    try:
        result.set_result(snapshot_download(spec.name, revision=spec.revision, allow_patterns=FILES))
    except Exception as error:
        result.set_exception(error)


def _repository(spec: ScorerSpec) -> Path:
    return Path(constants.HF_HUB_CACHE) / f"models--{spec.name.replace('/', '--')}"


def _complete(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    weights = (
        json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    )
    return all((folder / name).exists() for name in {"config.json", "tokenizer.json", *weights})


def _bytes_in(folder: Path) -> int:
    total = 0
    for file in folder.glob("*"):
        with suppress(FileNotFoundError):  # a finished file is renamed
            total += file.stat().st_size
    return total
