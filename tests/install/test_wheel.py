"""Inktrace as a stranger gets it: installed in a new environment, and run outside the checkout."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from prose import AI

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def build(folder, **settings):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    return subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True)


class Environment:
    """Holds Inktrace alone. What that declares is lent from this environment, to save installing PyTorch."""

    def __init__(self, folder, source):
        self.folder = folder
        venv.create(folder)
        paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
        self.scripts, self.packages = Path(paths["scripts"]), Path(paths["purelib"])
        subprocess.run([*PIP, "--python", folder, "install", "--quiet", "--no-deps", source], check=True)

    def lend(self, extra=""):
        [installed] = metadata.distributions(name="inktrace", path=[str(self.packages)])
        queue, seen = [(installed, extra)], set()
        for distribution, wanted in queue:
            for need in map(Requirement, distribution.requires or ()):
                if not need.marker or need.marker.evaluate({"extra": wanted}):
                    new = {(need.name, one) for one in ("", *need.extras)} - seen
                    seen |= new
                    queue += [(metadata.distribution(name), one) for name, one in new]
        for distribution, _ in queue[1:]:
            for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
                if not (self.packages / top).exists():
                    (self.packages / top).symlink_to(distribution.locate_file(top))

    def run(self, program, *arguments, **options):
        settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [self.scripts / program, *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=settings, capture_output=True, text=True, **options
        )

    def works(self):
        ran = self.run("inktrace", "check", "-", "--json", "--device", "cpu", input=AI)
        assert (ran.returncode, json.loads(ran.stdout or "{}").get("verdict")) == (0, "ai"), ran.stderr
        for browser in ("chromium", "firefox"):
            folder = Path(self.run("inktrace", "extension", browser).stdout.strip())
            assert folder.is_relative_to(self.folder)
            background = json.loads((folder / "manifest.json").read_bytes())["background"]
            assert (folder / (background.get("service_worker") or background["scripts"][0])).is_file()
        return True


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    built = build(folder)
    assert built.returncode == 0, built.stderr
    return next(folder.glob("*.whl"))


def names_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return archive.namelist()


def test_the_wheel_holds_all_of_the_package_and_nothing_else(wheel):
    names = names_in(wheel)
    assert {name.split("/")[0].split("-")[0] for name in names} == {"inktrace"}
    files = (file for file in (ROOT / "backend" / "inktrace").rglob("*") if file.is_file())
    shipped = {file.relative_to(ROOT / "backend").as_posix() for file in files if file.name[0] != "."}
    assert {name for name in shipped - set(names) if "__pycache__" not in name} == set()
    assert {"inktrace/bundle/tagger.onnx", "inktrace/extensions/firefox/manifest.json"} <= set(names)
    assert [name for name in names if re.search(r"__pycache__|\.set-up|\.zip$", name)] == []


def test_the_wheel_names_the_missing_extra_and_works_once_it_is_there(wheel, tmp_path):
    environment = Environment(tmp_path, wheel)
    environment.lend()
    refused = environment.run("inktrace", "check", "-", input=AI)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert f'pip install "inktrace[cpu] @ {wheel.as_uri()}"' in refused.stderr
    environment.lend("cpu" if any(metadata.distributions(name="onnxruntime")) else "gpu")
    assert environment.works()


def test_without_node_the_build_says_what_to_do_and_that_works(tmp_path):
    refused = build(tmp_path, PATH=str(tmp_path))
    assert (refused.returncode, "Install Node.js" in refused.stderr) == (1, True)
    assert build(tmp_path, PATH=str(tmp_path), INKTRACE_WITHOUT_EXTENSION="1").returncode == 0
    assert not any("/extensions/" in name for name in names_in(next(tmp_path.glob("*.whl"))))


@pytest.mark.full
def test_the_last_commit_installs_straight_from_git(tmp_path):
    environment = Environment(tmp_path, f"inktrace @ git+{ROOT.as_uri().replace('///', '//localhost/')}")
    environment.lend("cpu")
    assert environment.works()
