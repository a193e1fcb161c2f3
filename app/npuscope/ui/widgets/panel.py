"""The base of the panels that show the result of an analysis."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from npuscope.model.progress import Progress
from npuscope.store.capture import Capture
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.cover import Cover
from npuscope.ui.widgets.labels import ElidedLabel

Result = TypeVar("Result")
Work = Callable[[Progress], Result]


class Panel(QWidget, Generic[Result]):
    """A subclass says how to `measure`, `present` and `clear`. This class says when.

    It measures only while it is shown, drops answers that come too late, and starts over when the
    capture changes.
    """

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self.state = state
        self.result: Result | None = None
        """What is on show."""
        self.cover = Cover(self)
        """Says that the result is loading, failed or is empty. See `covered`."""
        self._is_stale = True
        self._measuring = Job(self)
        self._jobs = [self._measuring]
        self._measuring.progressed.connect(self._show_progress)
        self.follow_state()

    @cached_property
    def status(self) -> ElidedLabel:
        """The line that `say` writes. A subclass gives it a place, or has its own `say`."""
        return ElidedLabel()

    def follow_state(self) -> None:
        """Connects the changes after which the result no longer holds."""
        self.state.capture_changed.connect(self.start_over)

    def measure(self) -> Work[Result] | None:
        """Reads the controls, and returns the work for another thread. None: there is none."""
        raise NotImplementedError

    def present(self, result: Result) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def say(self, text: str) -> None:
        """Writes the status line."""
        self.status.set_line(text)

    def covered(self, content: QWidget | QLayout) -> QWidget:
        """The content, which `cover` covers while there is nothing to show.

        Loading and errors then appear there. For an empty result, `present` or `measure` calls
        `cover.say`.
        """
        return self.cover.over(content)

    def on_capture(self, work: Callable[[Capture, Progress], Result]) -> Work[Result] | None:
        """For `measure`: work on the open capture, if there is one."""
        capture = self.state.capture
        return None if capture is None else lambda progress: work(capture, progress)

    def new_job(self) -> Job:
        """For follow-up work on the result. It is cancelled when the result goes."""
        self._jobs.append(job := Job(self))
        job.failed.connect(self.state.message)
        return job

    def start_over(self) -> None:
        for job in self._jobs:
            job.cancel()
        self.result = None
        self.say("")
        self.cover.say("")
        self.clear()
        self.refresh()

    def refresh(self) -> None:
        """Measures again. The old result stays on show until the new one is there."""
        self._measuring.cancel()
        self._is_stale = True
        if self.isVisible() and (work := self.measure()):
            if self.result is None:
                self._report(tr("Measuring…"))
            self._measuring.start(work, self._take, lambda text: self._report(tr_remark(text)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.result is None:
            self.start_over()
        elif self._is_stale:
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._measuring.cancel()

    def _show_progress(self, _: str, fraction: float) -> None:
        if self.result is None or not self.cover.is_placed:  # an old result stays uncovered
            self._report(tr("Measuring… {0:.0%}").format(fraction))

    def _report(self, text: str) -> None:
        (self.cover.say if self.cover.is_placed else self.say)(text)

    def _take(self, result: Result) -> None:
        for job in self._jobs:
            job.cancel()
        self._is_stale, self.result = False, result
        self.cover.say("")
        self.present(result)
