"""The range panel: sums up the selected range while it is shown."""

from PySide6.QtWidgets import QScrollArea

from npuscope.analysis.ranges.totals import RangeFigures, range_figures
from npuscope.model.units import exact_duration
from npuscope.ui.range.flame import FlameGraph
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.layouts import INSET, column, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView


class RangePanel(Panel[RangeFigures]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.table = TableView(state, "range", 28)
        self.table.setAccessibleName(tr("Time by name"))
        self.flame = FlameGraph()
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.flame)
        halves = splitter((self.table, 62), (scroller, 38))
        self.setLayout(column(self.status, (halves, 1), margins=INSET))
        self.setFocusProxy(self.table)
        self.flame.moved.connect(lambda y_px: scroller.ensureVisible(0, y_px, 0, 20))
        self.table.picked.connect(self._select_longest)
        self.table.opened.connect(self._select_longest)

    def follow_state(self) -> None:
        self.state.range_changed.connect(self.start_over)

    def measure(self) -> Work[RangeFigures] | None:
        if (chosen := self.state.range) is None:
            self.say(tr("Drag across the timeline, or select a slice and press M."))
            return None
        stretch = chosen.start_ns, chosen.end_ns, chosen.track_ids
        return self.on_capture(lambda capture, job: range_figures(capture, *stretch, job))

    def present(self, figures: RangeFigures) -> None:
        capture, chosen = self.state.capture, self.state.range
        assert capture is not None and chosen is not None
        parts = [
            tr("Range: {0}").format(exact_duration(chosen.end_ns - chosen.start_ns)),
            tr("Tracks: {0:,}").format(figures.counted_tracks),
            tr("Slices: {0:,}").format(int(figures.count.sum())),
            tr("Times are clipped to the range"),
        ]
        if figures.mirror_tracks:
            text = tr("Tracks left out, as they repeat others: {0:,}")
            parts.append(text.format(figures.mirror_tracks))
        if figures.uncounted:
            parts.append(tr("Carriers and copies, not counted: {0:,}").format(figures.uncounted))
        self.say(" · ".join(parts))
        self.table.show_table(figures.table())
        self.flame.show_figures(figures, capture.tints)

    def clear(self) -> None:
        self.table.clear()
        self.flame.show_figures(None, None)

    def _select_longest(self, number: int) -> None:
        if self.result is not None:
            self.state.select_slice(int(self.result.longest_id[number]), self)
