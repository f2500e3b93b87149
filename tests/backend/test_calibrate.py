import json

import pytest
from scipy.stats import beta
from typer.testing import CliRunner

from inktrace.calibration import (
    Calibration,
    calibration_file,
    read_calibration,
    save_calibration,
    upper_bound,
)
from inktrace.checker import Checker
from inktrace.cli import app, calibrating, checking
from inktrace.errors import InktraceError
from prose import AI, HUMAN, OTHER_HUMAN


@pytest.fixture
def run(checker, monkeypatch):
    def load(bundle, hardware, _):
        """Shares the session's loaded scorers, and what they have already read."""
        fresh = Checker(bundle, hardware, [], checker.engines)
        fresh._reader = checker._reader
        return fresh

    for command in (calibrating, checking):
        monkeypatch.setattr(command, "load_checker", load)
    return lambda *arguments, **options: CliRunner().invoke(app, list(map(str, arguments)), **options)


@pytest.fixture
def essays(tmp_path):
    """The AI text stands for a person who writes like a model."""
    folder = tmp_path / "essays"
    folder.mkdir()
    for name, text in {"a": HUMAN, "b": OTHER_HUMAN, "c": AI, "copy": f"{HUMAN}\r\n", "note": "Hi."}.items():
        (folder / f"{name}.txt").write_text(text)
    return folder


def verdict(run):
    result = json.loads(run("check", "-", "--json", input=AI).stdout)
    return result["verdict"], [notice["code"] for notice in result["notices"]]


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 30), (1, 3), (7, 900), (40, 5000)])
def test_the_bound_is_clopper_pearsons_rounded_up(count, total):
    assert 0 <= upper_bound(count, total) - beta.ppf(0.95, count + 1, total - count) <= 1.01e-4


def test_when_all_are_flagged_nothing_is_ruled_out():
    assert upper_bound(4, 4) == 1


def test_it_counts_each_judged_essay_once_and_saves_nothing_unasked(run, essays, bundle):
    ran = run("calibrate", essays)
    assert "taken to be human: 3\n" in ran.stdout
    assert "standard   1 flagged; for such writers the rate could be up to 86.5%" in ran.stdout
    assert "c.txt" in ran.stdout
    assert "cannot show that there is none" in ran.stdout
    assert (ran.exit_code, read_calibration(bundle)) == (0, None)


def test_a_saved_calibration_clears_its_essays_until_it_is_forgotten(run, essays):
    assert run("calibrate", essays, "--save").exit_code == 0
    found, notices = verdict(run)
    assert (found in ("human", "unsure"), notices) == (True, ["calibrated"])
    assert "1 flagged" in run("calibrate", essays).stdout

    run("calibrate", "--forget")
    assert verdict(run) == ("ai", [])


def test_essays_that_are_not_flagged_never_loosen_the_threshold(run, essays, bundle):
    assert "no stricter one to save" in run("calibrate", essays / "a.txt", "--save").stdout
    assert read_calibration(bundle) is None


def test_saving_for_a_second_class_keeps_the_first_ones_threshold(run, essays, bundle):
    save_calibration(bundle, Calibration(model=bundle.model, essays=9, raised_by=40))
    run("calibrate", essays, "--save")
    assert read_calibration(bundle).raised_by == 40


def saved_for(model, bundle):
    saved = save_calibration(bundle, Calibration(model=model, essays=9, raised_by=40))
    return saved.rename(saved.with_stem(model))


def test_a_calibration_outlives_an_update_of_its_model_until_it_is_forgotten(run, bundle):
    saved_for(f"{bundle.manifest.name}-0", bundle)
    other = saved_for("another-1", bundle)
    assert "is carried over" in run("check", "-", input=AI).stderr
    assert verdict(run) == ("human", ["calibrated"])

    run("calibrate", "--forget")
    assert (verdict(run), other.exists()) == (("ai", []), True)


def test_a_calibration_for_another_model_is_kept_and_pointed_out(run, bundle):
    other = saved_for("another-1", bundle)
    assert "calibration is for another model" in run("check", "-", input=AI).stderr
    assert (verdict(run), other.exists()) == (("ai", []), True)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ('{"format": 1, "mod', "bad_calibration"),
        ('{"format": 1, "model": "m", "essays": 3, "raised_by": -2}', "bad_calibration"),
        ('{"format": 2}', "newer_calibration"),
    ],
)
def test_a_calibration_that_cannot_be_used_is_an_error(bundle, content, code):
    calibration_file(bundle).parent.mkdir(parents=True)
    calibration_file(bundle).write_text(content)
    with pytest.raises(InktraceError) as raised:
        read_calibration(bundle)
    assert raised.value.code == code


def test_format_1_opens(bundle):
    calibration_file(bundle).parent.mkdir(parents=True)
    calibration_file(bundle).write_text(
        '{"format": 1, "model": "m-1", "essays": 3, "raised_by": 1.5}', "utf-8-sig"
    )
    assert read_calibration(bundle).raised_by == 1.5
