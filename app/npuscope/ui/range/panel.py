"""The range panel: sums up the selected range while it is shown."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from npuscope.analysis.ranges.totals import RangeFigures, range_figures
from npuscope.model.columns import Texts
from npuscope.model.units import exact_duration
from npuscope.ui.jobs import Job
from npuscope.ui.range.flame import FlameGraph
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.table import Column, Form, RecordTable


class RangePanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._figures: RangeFigures | None = None
        self._is_stale = True
        self._summing = Job(self)
        self.summary = plain_label()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.table = RecordTable("range")
        self.table.setAccessibleName(self.tr("Time by name"))
        self.flame = FlameGraph()
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.flame)
        self.flame.moved.connect(lambda y_px: scroller.ensureVisible(0, y_px, 0, 20))
        halves = QSplitter()
        halves.addWidget(self.table)
        halves.addWidget(scroller)
        halves.setSizes([6200, 3800])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 2)
        layout.setSpacing(3)
        layout.addWidget(self.summary)
        layout.addWidget(halves, 1)
        self.setFocusProxy(self.table)
        self._summing.progressed.connect(self._show_progress)
        self._summing.failed.connect(self.summary.setText)
        self.table.picked.connect(self._select_longest)
        self.table.opened.connect(self._select_longest)
        self.table.message.connect(state.message)
        state.range_changed.connect(self._take_range)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._take_range()

    def _take_range(self) -> None:
        capture, chosen = self._state.capture, self._state.range
        self._summing.cancel()
        self._figures, self._is_stale = None, not self.isVisible()
        self.table.show_columns([])
        self.flame.show_figures(None, None)
        if capture is None or chosen is None:
            self.summary.setText(
                self.tr("Drag across the timeline, or select a slice and press M.")
            )
        elif not self._is_stale:
            self._show_progress("", 0)
            self._summing.start(
                lambda progress: range_figures(
                    capture, chosen.start_ns, chosen.end_ns, chosen.track_ids, progress
                ),
                self._show,
            )

    def _show_progress(self, _: str, fraction: float) -> None:
        self.summary.setText(self.tr("Summing up the range… {0:.0%}").format(fraction))

    def _show(self, figures: RangeFigures) -> None:
        capture, chosen = self._state.capture, self._state.range
        assert capture is not None and chosen is not None
        self._figures = figures
        parts = [
            self.tr("Range: {0}").format(exact_duration(chosen.end_ns - chosen.start_ns)),
            self.tr("Tracks: {0:,}").format(figures.counted_tracks),
            self.tr("Slices: {0:,}").format(int(figures.count.sum())),
            self.tr("Times are clipped to the range"),
        ]
        if figures.mirror_tracks:
            text = self.tr("Tracks left out, as they repeat others: {0:,}")
            parts.append(text.format(figures.mirror_tracks))
        self.summary.setText("   ·   ".join(parts))
        self.table.show_columns(self._columns(figures))
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), 220))
        self.flame.show_figures(figures, capture.tints)

    def _columns(self, figures: RangeFigures) -> list[Column]:
        names = Texts(np.arange(len(figures.names)), figures.names)
        count = self.tr("Slices of this name that lie in the range, wholly or in part.")
        summed = self.tr(
            "The time that these slices spend in the range, added up. "
            "Where they overlap, it counts more than once."
        )
        own = self.tr(
            "Summed time, less that of the slices nested directly in them. "
            "Device tasks do not nest."
        )
        wall = self.tr("The time in the range during which at least one of them runs.")
        longest = self.tr("The most time that one of them spends in the range. A click selects it.")
        time = Form.DURATION
        return [
            Column("name", self.tr("Name"), Form.TEXT, names),
            Column("count", self.tr("Count"), Form.COUNT, figures.count, count),
            Column("summed_ns", self.tr("Summed"), time, figures.summed_ns, summed),
            Column("self_ns", self.tr("Self"), time, figures.self_ns, own),
            Column("wall_ns", self.tr("Wall"), time, figures.wall_ns, wall),
            Column("longest_ns", self.tr("Longest"), time, figures.longest_ns, longest),
        ]

    def _select_longest(self, row: int) -> None:
        if self._figures is not None:
            self._state.select_slice(int(self._figures.longest_id[row]), self)
