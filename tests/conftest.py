from pathlib import Path

import pytest
from hypothesis import settings

from inktrace.bundles import open_bundle
from inktrace.checker import load_checker
from inktrace.hardware import choose_hardware
from inktrace_export.corpus import read_split

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_saved_calibration(tmp_path, monkeypatch):
    monkeypatch.setenv("INKTRACE_CONFIG", str(tmp_path / "config"))


@pytest.fixture(scope="session")
def bundle():
    return open_bundle()


@pytest.fixture(scope="session")
def checker(bundle):
    """The real thing: the shipped bundle and its scorer."""
    return load_checker(bundle, choose_hardware("cpu"))


@pytest.fixture(scope="session")
def corpus():
    folder = Path(__file__).parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def corpus_essays(corpus):
    """Two long university papers."""
    return [record.text for record in read_split(corpus, "dev") if record.source == "micusp"][:2]
