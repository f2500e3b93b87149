"""Shares the scorers between checks, so that a short one does not wait behind a long one."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

POLL_SECONDS = 0.25


class Turns:
    """A first-come queue. A check holds the turn for one batch of windows, then goes to the back."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[object] = deque()

    @contextmanager
    def share(self, while_waiting: Callable[[], None]) -> Iterator[Callable[[], None]]:
        """Wait for the turn, and yield the function that passes it on. `while_waiting` may raise."""
        ticket = object()

        def leave() -> None:
            with self._changed:
                if ticket in self._queue:
                    self._queue.remove(ticket)
                self._changed.notify_all()

        def queue_up() -> None:
            leave()
            with self._changed:
                self._queue.append(ticket)
            while not self._wait(ticket):
                while_waiting()

        try:
            queue_up()
            yield queue_up
        finally:
            leave()

    def _wait(self, ticket: object) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._queue[0] is ticket, POLL_SECONDS)
