"""Background work for panels: the newest request wins, and late answers are dropped."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from npuscope.model.errors import Cancelled, NpuscopeError
from npuscope.model.progress import Progress
from npuscope.model.right_of_way import right_of_way
from npuscope.ui.translation import tr

Result = TypeVar("Result")


@dataclass(slots=True)
class _Request:
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[str], None] | None
    progress: Progress


class Relay(QObject):
    """Takes calls to the GUI thread. Qt crashes if a thread emits on an object as it is deleted,
    so threads emit only on this one, which never is."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, owner: QObject, call: Callable[[], object]) -> None:
        """The call is dropped if its owner is gone by then."""
        self._posted.emit([owner, call])

    def _call(self, posted: list[Any]) -> None:
        owner, call = posted
        posted.clear()  # so that the last reference to a widget ends on this thread
        if isValid(owner):
            with right_of_way():
                call()


relay = cache(Relay)
"""The only one. Ask for it on the GUI thread."""


class Job(QObject):
    """One kind of background request, such as "the rows of this page".

    `work` runs on a thread of its own and must not touch Qt objects. `done`, `failed` and the
    signals run on the GUI thread, for the newest request only.
    """

    progressed = Signal(str, float)  # stage, fraction
    failed = Signal(str)  # a message for the user, when the request has no handler of its own

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lock = threading.Lock()
        self._newest: _Request | None = None
        self._waiting: _Request | None = None
        self._thread: threading.Thread | None = None
        self._relay = relay()

    @property
    def busy(self) -> bool:
        """Whether an answer is still to be delivered."""
        return self._newest is not None

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        self.cancel()
        progress = Progress(lambda *report: self._post(request, "progress", report))
        request: _Request = _Request(work, done, failed, progress)
        with self._lock:
            self._newest = self._waiting = request
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def cancel(self) -> None:
        with self._lock:
            request, self._newest, self._waiting = self._newest, None, None
        if request is not None:
            request.progress.cancel()

    def stop(self, timeout_s: float = 5) -> None:
        """Cancel, and wait for the thread: for when the window closes."""
        self.cancel()
        if thread := self._thread:
            thread.join(timeout_s)

    def _run(self) -> None:
        while True:
            with self._lock:
                request, self._waiting = self._waiting, None
                if request is None:
                    self._thread = None
                    return
            try:
                self._post(request, "result", request.work(request.progress))
            except Exception as error:
                self._post(request, "error", error)

    def _post(self, request: _Request, kind: str, value: object) -> None:
        if not isValid(self):  # its panel has been deleted
            request.progress.cancel()
        elif request is self._newest:
            self._relay.post(self, partial(self._deliver, request, kind, value))

    def _deliver(self, request: _Request, kind: str, value: Any) -> None:
        if request is not self._newest:
            return
        if kind == "progress":
            self.progressed.emit(*value)
            return
        self._newest = None
        if kind == "result":
            request.done(value)
        elif isinstance(value, NpuscopeError):
            (request.failed or self.failed.emit)(str(value))
        elif not isinstance(value, Cancelled):
            (request.failed or self.failed.emit)(tr("Unexpected error: ") + repr(value))
            raise value  # a fault of ours: let the exception hook record it


def is_settled(root: QObject) -> bool:
    """Whether no job under a widget has an answer outstanding."""
    return not any(job.busy for job in root.findChildren(Job))


def delay(parent: QObject, wait_ms: int, run: Callable[[], object]) -> QTimer:
    """A timer that runs once, so long after its latest `start`."""
    timer = QTimer(parent, singleShot=True, interval=wait_ms)
    timer.timeout.connect(run)
    return timer
