import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import inktrace
from inktrace import Detector, InktraceError, Result, detector
from inktrace.calibration import Calibration, save_calibration
from inktrace.checker import Checker
from prose import AI, HUMAN


@pytest.fixture(autouse=True)
def loaded_once(checker, monkeypatch):
    """The shipped scorer, without loading it for each test."""
    scorers = checker._reader._scorers
    monkeypatch.setattr(detector, "load_checker", lambda bundle, hardware: Checker(bundle, hardware, scorers))


def test_the_manuals_example_prints_the_flagged_sentences(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    exec(re.search("```python\n(.*?)```", manual, re.DOTALL)[1], {"essay": f"{HUMAN}\n\n{AI}"})
    verdict, *sentences = capsys.readouterr().out.splitlines()
    assert (verdict.split()[0], " ".join(sentences)) == ("mixed", AI)


def test_the_options_are_the_routes():
    text, detect = f"{AI}\n\n{HUMAN}", Detector(device="cpu")
    result = detect.check(text, strictness="careful", leave_out=[(0, len(AI))], explain=True)
    assert isinstance(result, Result)
    assert (result.flagged, result.strictness, result.words[0].start) == (False, "careful", len(AI) + 2)
    assert not detect.check(text, assignment=AI).flagged


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (b"bytes", {}, "must be a str, not bytes"),
        ("", {"strictness": "harsh"}, "careful, standard"),
        ("", {"leave_out": (0, 5)}, "leave_out must be a list of"),
        ("", {"passage": 3, "consistency": True}, "passage must be a"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(InktraceError, match=cause):
        Detector(device="cpu").check(text, **options)


def test_an_error_comes_back_whole_from_another_process():
    error = pickle.loads(pickle.dumps(InktraceError("too_large", "Too long.")))
    assert (error.code, error.message, str(error)) == ("too_large", "Too long.", "Too long.")


def test_a_saved_calibration_applies_and_one_for_another_model_warns(bundle):
    file = save_calibration(bundle, Calibration(model=bundle.model, essays=9, raised_by=40))
    assert not Detector(device="cpu", bundle=str(bundle.folder)).check(AI).flagged
    file.with_stem("other").write_text(file.read_text().replace(bundle.model, "my-school-1"))
    file.unlink()
    with pytest.warns(UserWarning, match="for another model"):
        Detector(device="cpu")


def test_every_public_name_exists_and_importing_the_package_loads_no_library():
    assert all(hasattr(inktrace, name) for name in inktrace.__all__)
    program = "import sys, inktrace; print({'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
