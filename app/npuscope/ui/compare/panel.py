"""Two runs, ranks or steps: their breakdowns, the kernels that changed, and both timelines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from npuscope.analysis.compare import LABELS, Side, compare, example_of, usual_label
from npuscope.analysis.ranks.model import Member
from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.model.units import short_duration
from npuscope.model.workspace import Workspace
from npuscope.report.comparison import write_comparison
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.ui.colours import STEP_COLOURS
from npuscope.ui.compare.side_chooser import SideChooser
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.stacked import Captures, StackedTimeline
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.file_dialogs import ask_to_save
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.table import Column, Form, RecordTable, shown

_Records = list[dict[str, Any]]


class ComparePage(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._job, self._saving = state, Job(self), Job(self)
        self._offered: object = None
        self._records: _Records = []
        self._examples: list[Slice] = []
        self._titles = self.tr("Before"), self.tr("After")
        self.before, self.after = map(SideChooser, self._titles)
        self.by, self.status = QComboBox(), ElidedLabel()
        self.by.addItem(self.tr("By op type"), "type")
        self.by.addItem(self.tr("By name"), "name")
        self.by.addItem(self.tr("By name + shape"), "shape")
        self.by.addItem(self.tr("By host operator"), "operator")
        self.bars, self.table, self.stack = (
            StackedBars(),
            RecordTable("compare"),
            StackedTimeline(state),
        )
        self.sheet, self.report = QPushButton(self.tr("CSV…")), QPushButton(self.tr("Report…"))
        self._lay_out()
        for chooser in (self.before, self.after):
            chooser.changed.connect(self._suit_sides)
            chooser.said.connect(self.status.set_line)
        self.by.activated.connect(self._compare)
        self.table.picked.connect(self._open_row)
        self.table.message.connect(state.message)
        self.stack.shown.connect(self._reveal)
        self.sheet.clicked.connect(self.table.export_action.trigger)
        self.report.clicked.connect(self._ask_for_report)
        state.capture_changed.connect(self._offer)
        state.cluster_changed.connect(self._offer)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._offer()

    def _lay_out(self) -> None:
        sides, bar = QHBoxLayout(), QHBoxLayout()
        sides.addWidget(self.before, 1)
        sides.addWidget(self.after, 1)
        bar.addWidget(self.by)
        bar.addWidget(self.status, 1)
        bar.addWidget(self.sheet)
        bar.addWidget(self.report)
        top = QSplitter(childrenCollapsible=False)
        top.addWidget(self.bars)
        top.addWidget(self.table)
        top.setSizes([3000, 7000])
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter.addWidget(top)
        self._splitter.addWidget(self.stack)
        self.stack.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 3, 4, 0)
        column.setSpacing(3)
        column.addLayout(sides)
        column.addLayout(bar)
        column.addWidget(self._splitter, 1)
        self.setFocusProxy(self.table)

    def _offer(self) -> None:
        capture, cluster = self._state.capture, self._state.cluster
        members = list(cluster.members.values()) if cluster else []
        if capture and not cluster:
            members = [Member(capture.source.shown_path.name, None, capture.source)]
        offered = cluster or (capture and capture.source)
        if offered is not self._offered and (self.isVisible() or not members):
            self._offered = offered
            self.stack.clear()
            self.before.offer(members, 0)
            self.after.offer(members, int(len(members) > 1))

    def _sides(self) -> tuple[Side, Side] | None:
        before, after = self.before.side, self.after.side
        return (before, after) if before and after else None

    def _suit_sides(self) -> None:
        if (sides := self._sides()) and usual_label(*sides) == "operator":
            self.by.setCurrentIndex(self.by.findData("operator"))
        self._compare()

    def _compare(self) -> None:
        self._job.cancel()
        self.table.show_columns([])
        self.bars.clear()
        self.stack.hide()
        sides, by = self._sides(), self.by.currentData()
        self.report.setEnabled(sides is not None)
        self.status.set_line(self.tr("Measuring…"))
        if sides:
            self._job.start(lambda _: compare(*sides, by), self._show, self.status.set_line)

    def _show(self, records: _Records) -> None:
        if (sides := self._sides()) is None:
            return
        self._records = records
        computing, overlapped, exposed, free = np.array(
            [list(side.breakdown().values()) for side in sides]
        ).T
        series = (
            BarSeries(self.tr("Computing"), STEP_COLOURS["computing_ns"], computing - overlapped),
            BarSeries(self.tr("Overlapped"), STEP_COLOURS["overlapped_ns"], overlapped),
            BarSeries(self.tr("Exposed"), STEP_COLOURS["not_overlapped_ns"], exposed),
            BarSeries(self.tr("Free"), STEP_COLOURS["free_ns"], free),
        )
        self.bars.show_bars(Bars(self._titles, series, np.zeros(2, bool)))
        before_ns, after_ns = (computing + exposed + free).tolist()
        text = self.tr("A step: {0} before, {1} after ({2}). Click a row for both timelines.")
        change = shown(Form.CHANGE, after_ns - before_ns)
        text = text.format(short_duration(before_ns), short_duration(after_ns), change)
        if self.before.member is self.after.member and sides[0].step == sides[1].step:
            text = self.tr("Choose another step, or open another run, on one side.")
        if any(side.summary.synthetic for side in sides):
            text = self.tr("Synthetic") + f" · {text}"
        self.status.set_line(text)
        self.table.show_columns(self._columns(records))

    def _columns(self, records: _Records) -> list[Column]:
        def column(key: str, title: str, form: Form, rule: str = "") -> Column:
            return Column(key, title, form, [one[key] for one in records], rule)

        changes = {
            "slower": self.tr("slower"),
            "faster": self.tr("faster"),
            "same": self.tr("same"),
            "added": self.tr("added"),
            "removed": self.tr("removed"),
            "noise": self.tr("noise"),
        }
        mean, spread = (
            self.tr("The mean per step."),
            self.tr("The standard deviation across steps."),
        )
        noise = self.tr("A difference within two standard errors across the steps is noise.")
        titles = (self.tr("Name"), self.tr("Input shapes"))
        labels = zip(LABELS[self.by.currentData()], titles, strict=False)
        return [
            *(column(key, title, Form.TEXT) for key, title in labels),
            column("delta_ns", self.tr("Difference"), Form.CHANGE, mean),
            Column("change", "", Form.TEXT, [changes[one["change"]] for one in records], noise),
            column("before_ns", self._titles[0], Form.DURATION, mean),
            column("before_spread_ns", "±", Form.DURATION, spread),
            column("after_ns", self._titles[1], Form.DURATION, mean),
            column("after_spread_ns", "±", Form.DURATION, spread),
            column("before_count", self.tr("Count before"), Form.COUNT, mean),
            column("after_count", self.tr("Count after"), Form.COUNT, mean),
        ]

    def _open_row(self, row: int) -> None:
        sources, sides = (self.before.member.source, self.after.member.source), self._sides()
        if sides is None or sources[0] is None or sources[1] is None:
            self._state.message.emit(self.tr("A summary has no timeline."))
            return
        label = {key: self._records[row][key] for key in LABELS[self.by.currentData()]}

        def find(captures: Captures, progress: Progress) -> Sequence[CapturePart]:
            """The second clock is moved, so that the two kernels start together."""
            both = [captures.get(source, progress) for source in sources if source]
            found = [
                example_of(c, s.step, label, progress) for c, s in zip(both, sides, strict=True)
            ]
            starts_ns = [
                one.start_ns if found[0] and found[1] and one else capture.summary.focus_start_ns
                for one, capture in zip(found, both, strict=True)
            ]
            parts = [
                CapturePart(capture, (title,), starts_ns[0] - start_ns)
                for capture, title, start_ns in zip(both, self._titles, starts_ns, strict=True)
            ]
            placed = zip(CombinedCapture(parts).placed, found, strict=True)
            self._examples = [moved for at, one in placed if (moved := at.slice(one))]
            return parts

        self.stack.show_parts(find, Workspace)

    def _reveal(self) -> None:
        if self.stack.isHidden():
            self.stack.show()
            self._splitter.setSizes([4000, 6000])
        if examples := self._examples:
            self.stack.reveal(examples, max(one.duration_ns for one in examples))

    def _ask_for_report(self) -> None:
        ask_to_save(self, self.tr("Report…"), "compare.html", "*.html", self._write_report)

    def _write_report(self, path: Path) -> None:
        if sides := self._sides():
            by, say = self.by.currentData(), self._state.message.emit
            done = self.tr("Written: {0}").format(path)
            self._saving.start(
                lambda _: write_comparison(path, *sides, by), lambda _: say(done), say
            )
