import pytest

import opinions
from inktrace.consistency import opinion


@pytest.fixture
def chat():
    with opinions.chat_server() as server:
        yield server


@pytest.fixture(scope="session")
def bart_model(tmp_path_factory):
    return opinions.toy_bart(tmp_path_factory.mktemp("bart"))


@pytest.fixture
def small_bart(bart_model, monkeypatch):
    monkeypatch.setattr(opinion, "BART", bart_model)
