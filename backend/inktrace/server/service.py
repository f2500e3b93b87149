"""The checker behind the routes, which takes a while to load and may fail to."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from inktrace import __version__
from inktrace.bundles import Bundle
from inktrace.checker import Checker
from inktrace.errors import InktraceError
from inktrace.loading import Loading, OnLoading
from inktrace.server.faults import as_fault


class Service:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._state: Checker | Loading | InktraceError = Loading("starting", "Starting")

    def load(self, load: Callable[[OnLoading], Checker], on_loading: OnLoading = lambda _: None) -> None:
        def note(loading: Loading) -> None:
            self._state = loading
            on_loading(loading)

        try:
            self._state = load(note)
        except Exception as error:
            self._state = as_fault(error)

    def checker(self) -> Checker:
        state = self._state
        if isinstance(state, Loading):
            raise InktraceError("not_ready", f"Inktrace is not ready yet. {state.message}.")
        if isinstance(state, InktraceError):
            raise InktraceError("load_failed", state.message)
        return state

    def status(self) -> dict[str, Any]:
        state = self._state
        checker = state if isinstance(state, Checker) else None
        return {
            "ready": checker is not None,
            "version": __version__,
            "model": self._bundle.model,
            "scorers": [spec.name for spec in self._bundle.manifest.scorers],
            "device": checker and checker.engines[0].device,
            "precision": checker and checker.engines[0].precision,
            "device_reason": checker and (checker.fallback or checker.hardware.reason),
            "loading": asdict(state) if isinstance(state, Loading) else None,
            "error": state.to_json() if isinstance(state, InktraceError) else None,
        }
