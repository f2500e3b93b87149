"""Against a stand-in for the hub's client, which lays files out as the real one does."""

import errno
import hashlib
import os
from fnmatch import fnmatch

import numpy as np
import pytest
from safetensors.numpy import save

from inktrace.errors import InktraceError
from inktrace.scorers import hub
from inktrace.scorers.hub import HubModel, damaged_files, fetch_model

MODEL = HubModel("some/model", "abc", download_bytes=10)
WEIGHTS = save({"weight": np.ones(100, np.float32)})


class Hub:
    def __init__(self, cache):
        self.repository = cache / "models--some--model"
        self.snapshot = self.repository / "snapshots" / "abc"
        self.fault, self.sent = None, []
        self.files = {"config.json": b"{}", "tokenizer.json": b"[]", "tokenizer_config.json": b"1"}
        self.files |= {"modeling.py": b"code", "pytorch_model.bin": b"pickle", "model.safetensors": WEIGHTS}

    def download(self, name, revision, allow_patterns):
        assert (name, revision) == ("some/model", "abc")
        for file, content in self.files.items():
            link, blob = self.snapshot / file, self.repository / "blobs" / hashlib.sha256(content).hexdigest()
            if link.exists() or not any(fnmatch(file, pattern) for pattern in allow_patterns):
                continue
            if self.fault and file == "model.safetensors":
                raise self.fault
            for folder in (link.parent, blob.parent):
                folder.mkdir(parents=True, exist_ok=True)
            if not blob.exists():
                blob.write_bytes(content)
            link.symlink_to(blob)
            self.sent.append(file)


@pytest.fixture
def remote(tmp_path, monkeypatch):
    remote = Hub(tmp_path)
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(hub, "snapshot_download", remote.download)
    return remote


def ignore(_):
    pass


def test_neither_code_nor_pickles_are_fetched(remote):
    assert fetch_model(MODEL, ignore) == remote.snapshot
    assert remote.sent == ["config.json", "tokenizer.json", "model.safetensors"]


def test_a_model_that_is_here_needs_no_network(remote, monkeypatch):
    fetch_model(MODEL, ignore)
    monkeypatch.setattr(hub, "snapshot_download", None)
    assert fetch_model(MODEL, pytest.fail) == remote.snapshot


def test_a_further_file_is_fetched_for_whoever_needs_it(remote):
    fetch_model(MODEL, ignore)
    fetch_model(HubModel("some/model", "abc", needs=("tokenizer_config.json",)), ignore)
    assert remote.sent[3:] == ["tokenizer_config.json"]
    with pytest.raises(InktraceError, match=r"merges\.txt did not come"):
        fetch_model(HubModel("some/model", "abc", needs=("merges.txt",)), ignore)


def test_an_interrupted_download_says_why_and_goes_on_next_time(remote):
    remote.fault, seen = ConnectionError("no route"), []
    with pytest.raises(InktraceError, match=r"some/model.*needs the internet.*no route"):
        fetch_model(MODEL, seen.append)
    assert (seen[0].stage, seen[0].total) == ("downloading", 10)
    remote.fault = None
    assert fetch_model(MODEL, ignore) == remote.snapshot
    assert remote.sent.count("config.json") == 1


def test_a_full_disk_is_not_blamed_on_the_network(remote):
    remote.fault = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with pytest.raises(InktraceError, match=r"is full\. Free some space, or set HF_HOME"):
        fetch_model(MODEL, ignore)


@pytest.mark.parametrize(
    ("name", "content", "verify"),
    [
        ("model.safetensors", WEIGHTS[:-1], False),
        ("model.safetensors", b"", False),
        ("model.safetensors", b"\xff" * len(WEIGHTS), False),
        ("tokenizer.json", b'{"cut sh', False),
        ("model.safetensors", WEIGHTS[:-1] + b"\0", True),
    ],
    ids=["cut", "empty", "overwritten", "tokenizer", "one byte"],
)
def test_a_damaged_file_is_found_and_fetched_again(remote, name, content, verify):
    file = fetch_model(MODEL, ignore) / name
    file.write_bytes(content)
    assert damaged_files(MODEL) == [file]
    fetch_model(MODEL, ignore, verify=verify)
    assert file.read_bytes() == remote.files[name]


def test_a_folder_of_the_users_own_is_never_changed(remote, tmp_path):
    (tmp_path / "config.json").write_text("{oops")
    with pytest.raises(InktraceError, match=r"damaged\. Check: config\.json"):
        fetch_model(HubModel(str(tmp_path), "-"), ignore)
    assert (tmp_path / "config.json").read_text() == "{oops"
