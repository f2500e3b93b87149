"""The checker behind the routes. It takes a while to load, may fail to, and is let go when idle."""

import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from inktrace import __version__
from inktrace.bundles import Bundle
from inktrace.checker import Checker
from inktrace.consistency.opinion import SecondOpinion
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.loading import Loading, OnLoading
from inktrace.memory import give_back_memory
from inktrace.server.faults import RETRY_SECONDS, as_fault

# Longer than Retry-After, so that a client which keeps to it sees the failure, not endless attempts.
FIRST_PAUSE_SECONDS = 2.5 * RETRY_SECONDS
LONGEST_PAUSE_SECONDS = 300
STARTING = Loading("starting", "Starting")


@dataclass(frozen=True)
class _Failed:
    error: InktraceError
    at: float


@dataclass(frozen=True)
class _Idle:
    checker: weakref.ref[Checker]  # alive while a long check still holds it
    device: dict[str, Any]
    hardware: Hardware


class Service:
    def __init__(self, bundle: Bundle, clock: Callable[[], float] = time.monotonic) -> None:
        self.stopping = threading.Event()
        self._bundle = bundle
        self._clock = clock
        self._state: Checker | Loading | _Failed | _Idle = STARTING
        self._changing = threading.Lock()
        self._last_needed = clock()
        self._pause = FIRST_PAUSE_SECONDS
        self._opinions: weakref.WeakKeyDictionary[Checker, SecondOpinion] = weakref.WeakKeyDictionary()

    def load(self, load: Callable[[OnLoading], Checker]) -> None:
        """`load` is kept, and called again after a failure or an idle spell."""
        self._load = load
        self._attempt(self._note)

    def checker(self) -> Checker:
        """After an idle spell this waits for the models: a backend that said it was ready stays ready."""
        self._retry_after(FIRST_PAUSE_SECONDS)
        with self._changing:
            self._last_needed = self._clock()
            if isinstance(self._state, _Idle):
                if in_use := self._state.checker():
                    self._state = in_use
                else:
                    self._attempt(lambda _: None)
            state = self._state
        if isinstance(state, Checker):
            return state
        if isinstance(state, _Failed):
            raise InktraceError("load_failed", state.error.message)
        step = state if isinstance(state, Loading) else STARTING
        raise InktraceError("not_ready", f"Inktrace is not ready yet. {step.message}.")

    def second_opinion(self, checker: Checker) -> SecondOpinion:
        """Its models live as long as the checker does, and so go when the backend is idle."""
        with self._changing:
            return self._opinions.setdefault(checker, SecondOpinion(checker.hardware))

    def rest_if_idle(self, seconds: float) -> None:
        """Let go of the checker, and so of all that only it holds, if none was asked for in that time."""
        with self._changing:
            if self._clock() - self._last_needed < seconds:
                return
            if isinstance(self._state, Checker):
                self._state = _Idle(weakref.ref(self._state), _device(self._state), self._state.hardware)
            self._last_needed = self._clock()  # and again after as long, for what a long check still held
        give_back_memory()

    def status(self) -> dict[str, Any]:
        # An open panel asks every second or two, so here each failure doubles the pause.
        if self._retry_after(self._pause):
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
        state = self._state
        return {
            "ready": isinstance(state, Checker | _Idle),
            "idle": isinstance(state, _Idle),
            "version": __version__,
            "model": self._bundle.model,
            "scorers": [spec.name for spec in self._bundle.manifest.scorers],
            **(state.device if isinstance(state, _Idle) else _device(state)),
            "consistency": _offer(state.hardware) if isinstance(state, Checker | _Idle) else None,
            "loading": asdict(state) if isinstance(state, Loading) else None,
            "error": state.error.to_json() if isinstance(state, _Failed) else None,
        }

    def _note(self, loading: Loading) -> None:
        self._state = loading

    def _attempt(self, on_loading: OnLoading) -> None:
        try:
            checker = self._load(on_loading)
        except Exception as error:
            # A new error, without the traceback that would keep half-loaded models alive.
            self._state = _Failed(InktraceError(**as_fault(error).to_json()), self._clock())
        else:
            self._last_needed, self._pause = self._clock(), FIRST_PAUSE_SECONDS
            self._state = checker

    def _retry_after(self, pause: float) -> bool:
        failed = self._state
        if not isinstance(failed, _Failed) or self._clock() - failed.at < pause:
            return False
        with self._changing:
            if self._state is not failed:
                return False
            self._state = STARTING
        threading.Thread(target=self._attempt, args=(self._note,), daemon=True).start()
        return True


def _offer(hardware: Hardware) -> dict[str, Any]:
    try:
        return asdict(SecondOpinion(hardware).offer())
    except InktraceError as error:
        return {"error": error.to_json()}


def _device(state: object) -> dict[str, Any]:
    checker = state if isinstance(state, Checker) else None
    return {
        "device": checker and checker.engines[0].device,
        "precision": checker and checker.engines[0].precision,
        "device_reason": checker and (checker.fallback or checker.hardware.reason),
    }
