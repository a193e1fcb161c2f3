"""Selecting slices by keyboard."""

from collections.abc import Sequence

from npuscope.model.progress import Progress
from npuscope.model.timeline import MAX_TIME_NS, Role, Slice, split_slice_id
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.jobs import Job
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.row_cache import RowKey
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr


class SliceKeys(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._at = self._state.selection.slice
        self._moves: list[tuple[int, int]] = []  # not yet answered: keys can outrun the disk
        self._job = Job(self)
        panel.add_action(tr("Previous Slice"), lambda: self._move(-1, 0), ",")
        panel.add_action(tr("Next Slice"), lambda: self._move(1, 0), ".")
        panel.add_action(tr("Slice Above"), lambda: self._move(0, -1), "Alt+Up")
        panel.add_action(tr("Slice Below"), lambda: self._move(0, 1), "Alt+Down")
        self._state.selection_changed.connect(self._follow)

    def _follow(self) -> None:
        if self._state.selection.origin is not self:
            self._job.cancel()
            self._at = self._state.selection.slice

    def _move(self, along: int, down: int) -> None:
        model = self._model
        if (capture := model.capture) is None:
            return
        self._moves = moves = [*(self._moves if self._job.busy else ()), (along, down)]
        begun_at, view = self._at, model.axis.view
        rows = self._rows(in_view=begun_at is None)

        def find(progress: Progress) -> Slice | None:
            at = begun_at
            for along, down in moves:
                if at is None:
                    at = _nearest(capture, rows or _top_rows(capture), view, view, progress)
                elif down:
                    at = _across(capture, at, rows[::down], view, progress) or at
                elif split_slice_id(at.id)[2] + along >= 0:
                    at = capture.slice(at.id + along) or at
            return at

        self._job.start(find, self._arrive)

    def _rows(self, in_view: bool) -> list[RowKey]:
        """Those that are unfolded, from the top down."""
        lanes = self._model.lanes(0 if in_view else self._model.tree.height_px)
        return [(lane.track.id, depth) for lane, depths in lanes if lane.track for depth in depths]

    def _arrive(self, found: Slice | None) -> None:
        if found is None or found == self._at:
            self._state.message.emit(tr("No more slices in that direction"))
        else:
            self._at = found
            self._state.select_slice(found.id, self)


def _top_rows(capture: TimelineData) -> list[RowKey]:
    return [(track.id, 0) for track in capture.tracks if track.role is not Role.COUNTER]


def _across(
    capture: TimelineData, at: Slice, rows: list[RowKey], view: Span, progress: Progress
) -> Slice | None:
    """Its parent or a child, or else a slice of the tracks that follow it in `rows`."""
    if (here := (at.track_id, at.depth)) not in rows:
        return _nearest(capture, rows, view, view, progress)
    beyond, own = rows[rows.index(here) + 1 :], Span(at.start_ns, at.end_ns)
    if beyond and beyond[0][0] == at.track_id:
        kin = capture.slice_at(*beyond[0], own.time_at(0.5), own.length_ns // 2)
        if kin is not None:
            return kin
    return _nearest(capture, [row for row in beyond if row[0] != at.track_id], own, view, progress)


def _nearest(
    capture: TimelineData, rows: Sequence[RowKey], near: Span, view: Span, progress: Progress
) -> Slice | None:
    """From the first row that has a slice in view, or else from the first that has any."""
    first = None
    for row in rows:
        progress.check()
        found = capture.slice_at(*row, near.time_at(0.5), 2 * MAX_TIME_NS)
        if found and view.overlaps(found.start_ns, found.end_ns):
            return found
        first = first or found
    return first
