"""Where the time of each step went: an answer in one line, stacked bars and a table."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from npuscope.analysis.steps.breakdown import StepMode, StepRow, step_breakdown
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture
from npuscope.ui.jobs import Job
from npuscope.ui.overview.device_steps import PANEL_BEHIND, Sheet
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.widgets.charts.stacked import StackedBars
from npuscope.ui.widgets.table import RecordTable

_INFER = "infer"


class OverviewPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._job = state, Job(self)
        self._is_stale = True
        self._sheets: list[Sheet] = []
        self._sheet: Sheet | None = None
        self._current = 0
        self._compared: int | None = None  # the step that is set against the median
        self.answer, self.detail = _line(), _line()
        self.mode, self.device = QComboBox(), QComboBox()
        self.mode.addItem(self.tr("Marked steps"), StepMode.MARKED)
        self.mode.addItem(self.tr("Whole capture"), StepMode.WHOLE)
        self.mode.addItem(self.tr("Inferred steps"), StepMode.INFERRED)
        self.mode.setAccessibleName(self.tr("Steps"))
        self.device.setAccessibleName(self.tr("Device"))
        self.device.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.swap = QPushButton()
        self.next_outlier = QPushButton(self.tr("Next outlier"))
        self.chart = StackedBars()
        self.table = RecordTable("steps")
        self._lay_out()

        self.mode.activated.connect(self._start_over)
        self.device.activated.connect(self._show_sheet)
        self.swap.clicked.connect(self._swap)
        self.next_outlier.clicked.connect(self._pick_next_outlier)
        self.answer.linkActivated.connect(lambda field: self._open(self._current, field))
        self.detail.linkActivated.connect(self._infer)
        self.chart.picked.connect(self._pick)
        self.chart.opened.connect(self._open_segment)
        self.table.picked.connect(self._pick)
        self.table.opened.connect(self._open_cell)
        self.table.message.connect(state.message)
        state.capture_changed.connect(self._take_capture)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._start_over()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._job.cancel()

    def _lay_out(self) -> None:
        lines = QVBoxLayout()
        lines.setSpacing(0)
        lines.addWidget(self.answer)
        lines.addWidget(self.detail)
        top = QHBoxLayout()
        top.setContentsMargins(6, 2, 4, 0)
        top.addLayout(lines, 1)
        for control in (self.swap, self.next_outlier, self.device, self.mode):
            top.addWidget(control)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.chart)
        self._splitter.addWidget(self.table)
        self._splitter.setSizes([5200, 4800])
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(2)
        whole.addLayout(top)
        whole.addWidget(self._splitter, 1)
        self.setFocusProxy(self.chart)

    def _take_capture(self) -> None:
        self.mode.setCurrentIndex(0)
        self._start_over()

    def _start_over(self) -> None:
        self._job.cancel()
        self._is_stale, self._sheet = True, None
        self.chart.clear()
        self.table.show_columns([])
        for control in (self.swap, self.next_outlier, self.device):
            control.hide()
        self._say("")
        if (capture := self._state.capture) is not None and self.isVisible():
            self._say(self.tr("Measuring the steps…"))
            mode = StepMode(self.mode.currentData())
            self._job.start(lambda job: _measure(capture, job, mode), self._show, self._say)

    def _say(self, text: str) -> None:
        self.answer.setText(escape(text))
        self.detail.clear()
        self.detail.setToolTip("")

    def _show(self, sheets: list[Sheet]) -> None:
        self._is_stale, self._sheets = False, sheets
        self.device.clear()
        self.device.addItems([self.tr("Device {0}").format(one.rows[0].device) for one in sheets])
        self.device.setVisible(len(sheets) > 1)
        if sheets:
            self._show_sheet(0)
        elif self._is_inferring():
            self._say(self.tr("No steps could be inferred: no sequence of kernels repeats."))
        else:
            self._say(self.tr("This capture has no device work to break down."))

    def _show_sheet(self, at: int) -> None:
        self._sheet = sheet = self._sheets[at]
        self.chart.show_bars(sheet.bars)
        self.table.show_columns(sheet.columns)
        self.next_outlier.setVisible(len(sheet.outliers) > 1)
        self._compared = sheet.outliers[0] if sheet.outliers else None
        self._choose(sheet.median)

    def _is_inferring(self) -> bool:
        return bool(self.mode.currentData() == StepMode.INFERRED)

    def _choose(self, at: int) -> None:
        if (sheet := self._sheet) is None:
            return
        self._current = at
        if at != sheet.median:
            self._compared = at
        self.chart.set_current(at)
        if self.sender() is not self.table:  # or its current cell would move
            self.table.select_row(at)
        self.answer.setText(sheet.answer(at))
        self.detail.setToolTip("")
        self.swap.setVisible(self._compared is not None)
        if self._compared is not None:
            self.detail.setText(sheet.difference(self._compared))
            self.detail.setToolTip(f"<p>{self.detail.text()}</p>")  # a narrow panel cuts the line
            back = self.tr("Go to step {0}").format(sheet.bars.labels[self._compared][:20])
            back = back.replace("&", "&&")
            self.swap.setText(back if at == sheet.median else self.tr("Go to median"))
        elif (
            sheet.rows[at].step
            or sheet.rows[at].vendor
            or self.mode.currentData() == StepMode.WHOLE
        ):
            self.detail.setText(escape(self.tr("Click a share to see what is behind it.")))
        else:
            offer = escape(self.tr("Infer steps from the repeating kernels"))
            lack = escape(self.tr("This capture has no step markers."))
            self.detail.setText(f'{lack} <a href="{_INFER}">{offer}</a>')

    def _pick(self, at: int) -> None:
        self._choose(at)
        if self._sheet and (span := _span(self._sheet.rows[at])):
            # What made it an outlier may lie before it.
            gap_ns = int(self._sheet.gaps_before_ns[at]) * self._sheet.rows[at].is_outlier
            self._reveal(TimeRange(span.start_ns - gap_ns, span.end_ns))

    def _reveal(self, span: TimeRange) -> None:
        margin_ns = max((span.end_ns - span.start_ns) // 25, 1)
        self._state.show_time(span.start_ns, span.end_ns, margin_ns)

    def _swap(self) -> None:
        if self._sheet and self._compared is not None:
            median = self._sheet.median
            self._pick(self._compared if self._current == median else median)

    def _pick_next_outlier(self) -> None:
        if self._sheet and (outliers := self._sheet.outliers):
            seen = self._current in outliers
            self._pick(outliers[(outliers.index(self._current) + 1) % len(outliers) if seen else 0])

    def _infer(self) -> None:
        self.mode.setCurrentIndex(self.mode.findData(StepMode.INFERRED))
        self._start_over()

    def _open_segment(self, at: int, series: int) -> None:
        if self._sheet:
            self._open(at, self._sheet.series_fields[series])

    def _open_cell(self, at: int) -> None:
        if self._sheet:
            self._open(at, self._sheet.columns[self.table.currentIndex().column()].key)

    def _open(self, at: int, field: str) -> None:
        if self._sheet and (span := _span(self._sheet.rows[at], field)):
            self._reveal(span)
            if field in PANEL_BEHIND:
                self._state.set_range(span)  # so that the other panel can narrow to the step
        self._state.panel_requested.emit(PANEL_BEHIND.get(field, "timeline"))


def _measure(capture: Capture, progress: Progress, mode: StepMode) -> list[Sheet]:
    by_device: dict[int | None, list[StepRow]] = {}
    for row in step_breakdown(capture, progress, mode):
        by_device.setdefault(row.device, []).append(row)
    return [Sheet(rows) for rows in by_device.values()]


def _span(row: StepRow, field: str = "") -> TimeRange | None:
    """Where a figure of the step lies. The vendor's rows have no place in time."""
    if row.vendor:
        return None
    if field == "gap_after_ns" and (gap_ns := row.gap_after_ns or 0) > 0:
        return TimeRange(row.end_ns, row.end_ns + gap_ns)
    if field == "preparing_ns" and (preparing_ns := row.preparing_ns or 0) > 0:
        return TimeRange(row.start_ns - preparing_ns, row.start_ns)
    return TimeRange(row.start_ns, row.end_ns)


def _line() -> QLabel:
    """For markup of our own, with all capture text escaped. It never widens the panel."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.RichText)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label
