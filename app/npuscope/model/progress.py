"""How long work reports where it is, and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from npuscope.model.errors import Cancelled
from npuscope.model.right_of_way import give_way


class Progress:
    """Shared by the thread that works and the thread that may cancel it."""

    def __init__(self, listener: Callable[[str, float], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()
        self._stoppers: list[Callable[[], None]] = []

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()
        for stop in tuple(self._stoppers):
            stop()

    def check(self) -> None:
        give_way()
        if self.cancelled:
            raise Cancelled

    def report(self, stage: str, fraction: float) -> None:
        """Tell the listener how much of the whole job is done. Raises once cancelled."""
        self.check()
        if self._listener:
            self._listener(stage, fraction)

    @contextmanager
    def stopping(self, stop: Callable[[], None]) -> Iterator[None]:
        """Have `cancel` call `stop`, for work that blocks and so cannot poll."""
        self._stoppers.append(stop)
        try:
            self.check()
            yield
        finally:
            self._stoppers.remove(stop)
