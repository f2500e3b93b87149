import pytest

from inktrace.errors import InktraceError
from inktrace.scorers import hub
from inktrace.scorers.spec import ScorerSpec

SPEC = ScorerSpec(name="some/model", revision="abc", layers=(1,), download_bytes=10)


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(hub, "snapshot_download", offline)
    folder = tmp_path / "models--some--model" / "snapshots" / "abc"
    folder.mkdir(parents=True)
    for name in ("config.json", "tokenizer.json"):
        (folder / name).touch()
    return folder


def test_a_model_that_is_here_needs_no_network(snapshot):
    (snapshot / "model.safetensors").touch()
    assert hub.fetch_model(SPEC, pytest.fail) == snapshot


def test_an_interrupted_download_is_not_taken_for_a_model(snapshot):
    seen = []
    with pytest.raises(InktraceError, match=r"some/model.*needs the internet.*no route"):
        hub.fetch_model(SPEC, seen.append)
    assert (seen[0].stage, seen[0].total) == ("downloading", 10)
