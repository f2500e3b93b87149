"""Retrying a failed load and resting when idle, on a clock that the tests move."""

import queue
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

from backend.server.described import client_of
from inktrace.errors import InktraceError
from inktrace.server.app import create_app
from inktrace.server.service import Service
from prose import AI

PATIENCE = 30  # seconds
IDLE = 900


class Rig:
    def __init__(self, bundle, checker):
        self.now, self.offline, self.attempts, self.made = 0, False, 0, []
        self._checker = checker
        self.service = Service(bundle, lambda: self.now)
        self.client = client_of(create_app(self.service))

    def load(self, _):
        self.attempts += 1
        if self.offline:
            raise InktraceError("download_failed", "No network.")
        self.made.append(weakref.ref(fresh := copy(self._checker)))
        return fresh

    def check(self):
        answer = self.client.post("/v1/check", json={"text": AI}).json
        return answer["error"]["code"] if "error" in answer else answer["verdict"]

    def settled_status(self):
        deadline = time.monotonic() + PATIENCE
        while (status := self.client.get("/v1/status").json)["loading"] and time.monotonic() < deadline:
            time.sleep(0.01)
        return status


@pytest.fixture
def rig(bundle, checker):
    return Rig(bundle, checker)


def test_a_check_tries_a_failed_download_again_but_not_at_once(rig):
    rig.offline = True
    rig.service.load(rig.load)
    rig.offline, rig.now = False, 2
    assert (rig.check(), rig.attempts) == ("load_failed", 1)
    rig.now = 10
    assert rig.check() in ("not_ready", "ai")
    assert (rig.settled_status()["error"], rig.check(), rig.attempts) == (None, "ai", 2)


def test_a_panel_left_open_tries_ever_less_often_and_still_recovers(rig):
    rig.offline = True
    rig.service.load(rig.load)
    for rig.now in range(0, 600, 2):
        assert rig.settled_status()["error"]["message"] == "No network."
    assert 4 < rig.attempts < 10
    rig.offline, rig.now = False, 1000
    assert rig.settled_status()["ready"]


def test_an_idle_backend_lets_go_of_its_models_and_the_next_check_just_waits(rig):
    rig.service.load(rig.load)
    before, rig.now = rig.settled_status(), IDLE
    rig.service.rest_if_idle(IDLE)
    assert rig.made[0]() is None
    assert rig.settled_status() == before | {"idle": True}
    assert (rig.attempts, rig.check(), rig.attempts) == (1, "ai", 2)
    assert rig.settled_status() == before


def test_a_check_puts_the_rest_off_and_asking_for_the_status_does_not(rig):
    rig.service.load(rig.load)
    rig.now = 100
    rig.check()
    for rig.now, idle in ((IDLE + 99, False), (IDLE + 100, True)):
        rig.service.rest_if_idle(IDLE)
        assert rig.settled_status()["idle"] is idle


def test_models_that_a_long_check_still_holds_are_not_loaded_twice(rig):
    rig.service.load(rig.load)
    held, rig.now = rig.service.checker(), IDLE
    rig.service.rest_if_idle(IDLE)
    assert (rig.service.checker(), rig.attempts) == (held, 1)


def test_checks_that_wake_it_together_share_one_load(rig):
    permits, began = queue.SimpleQueue(), threading.Event()

    def slow_load(on_loading):
        began.set()
        permits.get(timeout=PATIENCE)
        return rig.load(on_loading)

    permits.put(None)
    rig.service.load(slow_load)
    rig.now = IDLE
    rig.service.rest_if_idle(IDLE)
    began.clear()
    with ThreadPoolExecutor(4) as pool:
        waiting = [pool.submit(rig.service.checker) for _ in range(4)]
        assert began.wait(PATIENCE)
        assert rig.settled_status()["ready"]  # and the status does not wait with them
        permits.put(None)
    assert ({one.result() for one in waiting}, rig.attempts) == ({rig.made[1]()}, 2)
