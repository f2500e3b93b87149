"""In a temporary home, with stand-ins for each system's commands and registry. No real one is ever called."""

import configparser
import plistlib
import shlex
import socket
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from inktrace.autostart import starter_for
from inktrace.cli import app, autostarting

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins assume POSIX folders")

PYTHON = "/opt/Zoë's 100% $HOME/bin/python"


class Registry:
    HKEY_CURRENT_USER, REG_SZ = "HKCU", 1

    def __init__(self):
        self.values = {}
        self.OpenKey = self.CreateKey = lambda *key: nullcontext(key)
        self.SetValueEx = lambda key, name, _, kind, value: self.values.update({(*key, name): value})
        self.DeleteValue = lambda key, name: self.values.pop((*key, name))

    def QueryValueEx(self, key, name):
        if (*key, name) not in self.values:
            raise FileNotFoundError


@pytest.fixture
def system(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    system = SimpleNamespace(name="linux", told=[], refuses=None, registry=Registry(), port=port)

    def record(command, **_):
        system.told.append(list(command))
        return SimpleNamespace(returncode=int(system.refuses in command), stderr="No bus.")

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(subprocess, "run", record)
    monkeypatch.setattr(subprocess, "Popen", record)
    monkeypatch.setitem(sys.modules, "winreg", system.registry)
    monkeypatch.setattr(sys, "executable", PYTHON)
    monkeypatch.setattr(autostarting, "starter_for", lambda: starter_for(system.name))
    system.run = lambda *words: CliRunner().invoke(app, ["autostart", *words, "--port", port])
    system.serve = ["-P", "-m", "inktrace", "serve", "--port", port, "--device", "auto"]
    return system


@pytest.mark.parametrize("name", ["linux", "darwin", "win32"])
def test_it_goes_on_and_off_however_often_and_leaves_nothing(system, tmp_path, name):
    system.name = name
    for switch in ("off", "on", "on", "off", "off"):
        assert system.run(switch).exit_code == 0
        assert system.run().stdout.startswith(f"Autostart is {switch}")
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []
    assert system.registry.values == {}


def test_systemd_gets_a_user_service_that_keeps_odd_paths_and_the_folders(system, tmp_path):
    system.run("on")
    unit = configparser.ConfigParser()  # whose interpolation reads %% as systemd does
    unit.read(tmp_path / ".config/systemd/user/inktrace.service", "utf-8")
    assert shlex.split(unit["Service"]["ExecStart"]) == [f":{PYTHON}", *system.serve]
    assert f"INKTRACE_CONFIG={tmp_path / 'config'}" in shlex.split(unit["Service"]["Environment"])
    assert unit["Install"]["WantedBy"] == "default.target"
    system.run("off")
    assert {tuple(command[:2]) for command in system.told} == {("systemctl", "--user")}
    assert [command[2] for command in system.told] == ["daemon-reload", "enable", "restart", "disable"]


@pytest.mark.parametrize("step", ["daemon-reload", "enable"])
def test_a_refusal_by_systemd_is_explained_and_leaves_it_off(system, step):
    system.refuses = step
    assert "No bus." in system.run("on").exception.message
    assert system.run().stdout == "Autostart is off.\n"


def test_launchd_gets_an_agent(system, tmp_path):
    system.name, system.refuses = "darwin", "bootout"
    system.run("on")
    file = tmp_path / "Library/LaunchAgents/local.inktrace.plist"
    agent = plistlib.loads(file.read_bytes())
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == ([PYTHON, *system.serve], True)
    assert agent["EnvironmentVariables"]["INKTRACE_CONFIG"] == str(tmp_path / "config")
    assert (system.told[-1][1], system.told[-1][3]) == ("bootstrap", str(file))


def test_windows_gets_a_run_key_with_no_window(system, monkeypatch):
    system.name = "win32"
    monkeypatch.setattr(sys, "executable", r"C:\My Programs\python.exe")
    system.run("on")
    key = ("HKCU", r"Software\Microsoft\Windows\CurrentVersion\Run", "Inktrace")
    assert system.registry.values == {key: rf'"C:\My Programs\pythonw.exe" {" ".join(system.serve)}'}
    monkeypatch.setattr(sys, "executable", "C:" + r"\folder" * 40)
    assert "260 characters" in system.run("on").exception.message


def test_a_running_backend_is_left_alone(system, monkeypatch):
    monkeypatch.setattr(autostarting, "version_running_on", lambda _: "0.1.0")
    assert "running already" in system.run("on").stdout
    assert [command[2] for command in system.told] == ["daemon-reload", "enable"]


def test_what_would_stop_the_backend_is_refused_beforehand(system, tmp_path):
    assert system.run("on", "--bundle", str(tmp_path)).exception.code == "bad_bundle"
    assert system.told == []
