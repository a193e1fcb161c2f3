"""The range panel: sums up the selected range, or else the chosen step."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QScrollArea

from npuscope.analysis.ranges.rows import chosen_tracks
from npuscope.analysis.ranges.totals import RangeFigures, range_figures
from npuscope.analysis.steps.scope import walls_of
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep
from npuscope.model.timeline import Activity, Role, RowItems
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.range.flame import FlameGraph
from npuscope.ui.slice_kinds import SliceKinds
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.step_titles import scope_title
from npuscope.ui.theme import INSET
from npuscope.ui.translation import tr
from npuscope.ui.widgets.layouts import column, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_Sums = tuple[TimeRange, RangeFigures]
_NAMES_CHECKED = 200  # the largest sums


def _sum_range(chosen: TimeRange, capture: Capture, progress: Progress) -> _Sums:
    # Lanes such as Free and Computing sum up the others, so they count only when chosen alone.
    tracks = chosen_tracks(capture, chosen.track_ids)
    work = {one.id for one in tracks if one.role not in (Role.OVERLAP, Role.COUNTER)}
    stretch = chosen.start_ns, chosen.end_ns, work or chosen.track_ids
    figures = range_figures(capture, *stretch, progress)
    return chosen, replace(figures, names=_with_waits_named(capture, figures))


def _with_waits_named(capture: Capture, figures: RangeFigures) -> list[str]:
    """The task that holds a stream during a collective bears only the name of a core."""
    names, kinds = list(figures.names), SliceKinds(capture)
    for at, slice_id in enumerate(figures.longest_id[:_NAMES_CHECKED].tolist()):
        one = capture.slice(slice_id)
        if one is None or capture.tracks[one.track_id].role is not Role.STREAM:
            continue
        item = one.start_ns, one.end_ns, figures.name_id[at], one.id, 1, one.duration_ns
        items = RowItems(*(np.array([number]) for number in item))
        label = kinds.of(one.track_id, items, labelled_ns=0).labels.get(0)
        says_so = capture.activities(Role.STREAM)[figures.name_id[at]] == Activity.WAIT
        if label and not says_so and capture.kernels.row_of_slice(one.id) is None:
            names[at] = tr("Waits for collectives ({0})").format(one.name)
    return names


def _sum_step(step: str | InferredStep, capture: Capture, progress: Progress) -> _Sums:
    """A step without kernels has only its mark."""
    marks = [(one.start_ns, one.end_ns) for one in capture.steps if one.name == step]
    spans_ns = [*walls_of(capture, progress, step).values(), *marks, (0, 0)]
    return _sum_range(TimeRange(*spans_ns[0]), capture, progress)


class RangePanel(Panel[_Sums]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.table = TableView(state, "range", 28)
        self.table.setAccessibleName(tr("Time by name"))
        self.table.fills_width = True
        self.flame = FlameGraph()
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.flame)
        halves = splitter((self.table, 62), (scroller, 38))
        self.setLayout(column(self.covered(column(self.status, (halves, 1), margins=INSET))))
        self.setFocusProxy(self.table)
        self.flame.moved.connect(lambda y_px: scroller.ensureVisible(0, y_px, 0, 20))
        self.table.picked.connect(self._select_longest)
        self.table.opened.connect(self._select_longest)

    def follow_state(self) -> None:
        self.state.range_changed.connect(self.start_over)
        self.state.step_changed.connect(self._follow_step)

    def _follow_step(self) -> None:
        if self.state.range is None:
            self.start_over()

    def measure(self) -> Work[_Sums] | None:
        if self.state.range is not None:
            return self.on_capture(partial(_sum_range, self.state.range))
        if self.state.scope is not None:
            return self.on_capture(partial(_sum_step, self.state.scope))
        self.cover.say(tr("Drag across the timeline, or select a slice and press M."))
        return None

    def present(self, sums: _Sums) -> None:
        capture, (chosen, figures) = self.state.capture, sums
        assert capture is not None
        length = short_duration(chosen.end_ns - chosen.start_ns)
        title = tr("Range: {0}").format(length)
        if self.state.range is None:
            text = tr("{0}: {1}. Drag across the timeline for another range")
            title = text.format(scope_title(capture, self.state.scope or ""), length)
        if not len(figures.names):
            self.cover.say(tr("No slices are counted in this range."))
        slices = tr("Slices: {0:,}").format(int(figures.count.sum()))
        self.say(" · ".join((title, slices, tr("Times are clipped to the range"))))
        parts = [tr("Tracks: {0:,}").format(figures.counted_tracks)]
        if figures.mirror_tracks:
            text = tr("Tracks left out, as they repeat others: {0:,}")
            parts.append(text.format(figures.mirror_tracks))
        if figures.uncounted:
            parts.append(tr("Carriers and copies, not counted: {0:,}").format(figures.uncounted))
        self.status.setToolTip("\n".join(parts))
        # Over a whole step, the largest sums are those of the frames around everything.
        order = ("self_ns" if self.state.range is None else "summed_ns", True)
        self.table.show_table(figures.table().sorted_by(*order), order)
        self.flame.show_figures(figures, capture.tints)

    def clear(self) -> None:
        self.table.clear()
        self.flame.show_figures(None, None)

    def _select_longest(self, number: int) -> None:
        if self.result is not None:
            self.state.select_slice(int(self.result[1].longest_id[number]), self)
