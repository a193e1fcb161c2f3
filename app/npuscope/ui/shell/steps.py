"""The steps of the open capture, for the step chooser and the headline."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, Signal

from npuscope.analysis.steps.breakdown import StepMode, step_breakdown
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.outliers import typical_step
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep
from npuscope.store.capture import Capture
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState

_MARGIN_PARTS = 50
_Steps = tuple[dict[str | None, StepRow], StepRow | None]


def _steps_of(capture: Capture, progress: Progress) -> _Steps:
    by_name: dict[str | None, StepRow] = {}
    for row in step_breakdown(capture, progress):
        by_name.setdefault(row.step, row)
    if not (rows := list(by_name.values())):
        return by_name, None
    phase = Counter(row.phase for row in rows).most_common(1)[0][0]
    return by_name, typical_step(rows, next(row for row in rows if row.phase == phase))


class OpenSteps(QObject):
    """Chooses the typical step when a capture opens, and shows a step once it is chosen."""

    changed = Signal()

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.rows: dict[str | None, StepRow] = {}
        """By name, in time order; of several devices, the first that has the step."""
        self.typical: StepRow | None = None
        self._job = Job(self)
        state.capture_changed.connect(self._measure)

    @property
    def chosen(self) -> StepRow | None:
        capture, scope = self._state.capture, self._state.scope
        if capture is not None and isinstance(scope, InferredStep):
            rows = step_breakdown(capture, Progress(), StepMode.INFERRED)  # remembered by now
            return next(row for row in rows if row.step == scope.name)
        return self.rows.get(self._state.marked_step)

    def choose(self, step: str | None) -> None:
        """Shows it in the timeline, even if it was chosen already."""
        self._state.set_step(step, self)
        if (row := self.chosen) is not None and row.wall_start_ns is not None:
            end_ns, margin_ns = (
                row.wall_start_ns + row.duration_ns,
                row.duration_ns // _MARGIN_PARTS + 1,
            )
            self._state.zoom_requested.emit(row.wall_start_ns - margin_ns, end_ns + margin_ns)
        elif step is None and (capture := self._state.capture) is not None:
            summary = capture.summary
            self._state.zoom_requested.emit(summary.focus_start_ns, summary.focus_end_ns)

    def _measure(self) -> None:
        self._job.cancel()
        self.rows, self.typical = {}, None
        self.changed.emit()
        if (capture := self._state.capture) is not None and not capture.is_partial:
            self._job.start(partial(_steps_of, capture), self._take, self._state.message.emit)

    def _take(self, found: _Steps) -> None:
        state = self._state
        self.rows, self.typical = found
        self.changed.emit()
        if (
            state.capture is None
            or self.typical is None
            or self.typical.vendor
            or state.keeps_place
        ):
            return
        step, summary = state.marked_step or self.typical.step, state.capture.summary
        is_untouched = state.view_ns == (summary.focus_start_ns, summary.focus_end_ns)
        if step is not None and is_untouched and state.workspace.view_ns is None:
            self.choose(step)
        elif state.marked_step is None:
            state.set_step(self._step_in_view() or step, self)

    def _step_in_view(self) -> str | None:
        """The user has moved already, or has come back to where they were."""
        start_ns, end_ns = self._state.view_ns
        found = [
            name
            for name, row in self.rows.items()
            if 0 <= (start_ns + end_ns) // 2 - (row.wall_start_ns or 0) <= row.duration_ns
        ]
        return found[0] if found else None
