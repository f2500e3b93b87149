"""Finds a pinned model's files, and goes to the model hub only when they are not on this computer."""

import json
import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import constants, snapshot_download
from huggingface_hub.utils.tqdm import disable_progress_bars

from inktrace.errors import InktraceError, disk_full, is_disk_full
from inktrace.loading import Loading, OnLoading
from inktrace.scorers.integrity import is_as_published, is_whole
from inktrace.scorers.spec import ScorerSpec

ESSENTIAL = ("config.json", "tokenizer.json")
WEIGHTS = "model.safetensors"
SHARDS = "model.safetensors.index.json"
REPORT_SECONDS = 0.5


@dataclass(frozen=True)
class HubModel:
    """A model that is not a scorer. Only data is ever fetched: no pickles, and no code."""

    name: str  # on the model hub, or a folder's absolute path
    revision: str
    download_bytes: int | None = None
    needs: tuple[str, ...] = ()  # files besides the weights and ESSENTIAL, such as tokenizer_config.json


Pinned = ScorerSpec | HubModel


def local_model(spec: Pinned) -> Path | None:
    """The model's folder, if all of it is here."""
    return _snapshot(spec) if all(map(is_whole, _files(spec))) else None


def damaged_files(spec: Pinned) -> list[Path]:
    """Reads every byte of the files that are here."""
    return [file for file in _files(spec) if file.exists() and not (is_whole(file) and is_as_published(file))]


def fetch_model(spec: Pinned, on_loading: OnLoading, *, verify: bool = False) -> Path:
    """With `verify`, a model that is already here is compared with its published hashes too."""
    if (folder := local_model(spec)) and not (verify and damaged_files(spec)):
        return folder
    if Path(spec.name).is_absolute():
        names = ", ".join(file.name for file in damaged_files(spec) or _files(spec))
        raise InktraceError(
            "bad_model", f"The model in {spec.name} is incomplete or damaged. Check: {names}."
        )
    _discard_damaged(spec)
    download: Future[str] = Future()
    # A daemon thread, so that Ctrl-C does not wait for the download. The hub resumes it next time.
    threading.Thread(target=_download, args=(spec, download), daemon=True).start()
    while True:
        on_loading(Loading("downloading", f"Downloading {spec.name}", bytes_here(spec), spec.download_bytes))
        if wait([download], REPORT_SECONDS).done:
            break
    arrived_damaged = _discard_damaged(spec)
    if folder := local_model(spec):
        return folder
    if is_disk_full(download.exception()):
        raise disk_full(hub_folder(), "HF_HOME")
    missing = ", ".join(file.name for file in _files(spec) if not file.exists())
    cause = download.exception() or f"{missing} {'arrived damaged' if arrived_damaged else 'did not come'}"
    raise InktraceError(
        "download_failed",
        f"Could not download {spec.name}. Its first use needs the internet: check the connection and try "
        f"again. The cause: {cause}",
    )


def hub_folder() -> Path:
    return Path(constants.HF_HUB_CACHE)


def _download(spec: Pinned, result: Future[str]) -> None:
    disable_progress_bars()
    patterns = [*_small_files(spec), "model*.safetensors", SHARDS]
    try:
        result.set_result(snapshot_download(spec.name, revision=spec.revision, allow_patterns=patterns))
    except Exception as error:
        result.set_exception(error)


def _discard_damaged(spec: Pinned) -> bool:
    """The hub takes any file that is there for a finished one."""
    damaged = damaged_files(spec)
    for file in damaged:
        file.resolve().unlink(missing_ok=True)
        file.unlink(missing_ok=True)
    return bool(damaged)


def _repository(spec: Pinned) -> Path:
    return hub_folder() / f"models--{spec.name.replace('/', '--')}"


def _snapshot(spec: Pinned) -> Path:
    if Path(spec.name).is_absolute():
        return Path(spec.name)
    revision = spec.revision
    with suppress(OSError):
        revision = (_repository(spec) / "refs" / revision).read_text()
    return _repository(spec) / "snapshots" / revision


def _small_files(spec: Pinned) -> tuple[str, ...]:
    return ESSENTIAL + (spec.needs if isinstance(spec, HubModel) else ())


def _files(spec: Pinned) -> list[Path]:
    folder, weights = _snapshot(spec), {WEIGHTS}
    if (folder / SHARDS).exists():
        weights = {SHARDS}
        with suppress(ValueError):
            weights |= set(json.loads((folder / SHARDS).read_bytes())["weight_map"].values())
    return [folder / name for name in (*_small_files(spec), *sorted(weights))]


def bytes_here(spec: Pinned) -> int:
    total = 0
    for file in (_repository(spec) / "blobs").glob("*"):
        with suppress(FileNotFoundError):  # a finished file is renamed
            total += file.stat().st_size
    return total
