"""All steps as stacked bars and tables, and the outlier against the typical step."""

from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from npuscope.analysis.step_difference import StepDifference, step_difference
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.scope import inferred_steps
from npuscope.analysis.steps.table import SPAN_PARTS
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture
from npuscope.ui.overview.device_steps import DeviceSteps
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.theme import strong_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.brief_table import BriefTable
from npuscope.ui.widgets.charts.stacked import StackedBars
from npuscope.ui.widgets.controls import combo_box, push_button
from npuscope.ui.widgets.labels import plain_menu_text
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.view_switch import ROOMY_PX, ViewSwitch

_INFER = "infer"
_PANEL_BEHIND = {
    "wall_computing_ns": "kernels",
    "wall_exposed_ns": "communication",
    "p2p_ns": "communication",
    "idle_ns": "gaps",
    "between_ns": "gaps",
    "computing_ns": "kernels",
    "overlapped_ns": "communication",
    "not_overlapped_ns": "communication",
    "bubble_ns": "communication",
    "free_ns": "gaps",
    "gap_after_ns": "gaps",
    "preparing_ns": "timeline",
}


class OverviewPanel(Panel[list[DeviceSteps]]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._steps: DeviceSteps | None = None
        self._explaining = self.new_job()
        self._current = 0
        self._compared: int | None = None  # the step that is set against the median
        self.detail = _paragraph()
        self.status.setFont(strong_font(self.font()))
        self.mode = combo_box(
            (tr("Marked steps"), StepMode.MARKED),
            (tr("Whole capture"), StepMode.WHOLE),
            (tr("Inferred steps"), StepMode.INFERRED),
            name=tr("Steps"),
        )
        self.device = combo_box(name=tr("Device"), grows=True)
        self.swap = push_button("", self._swap)
        self.next_outlier = push_button(tr("Next outlier"), self._pick_next_outlier)
        self.chart = StackedBars()
        self.phases, self.table = TableView(state, "phases"), BriefTable(state, "steps")
        self.table.fills_width = self.phases.fills_width = True
        self.views = ViewSwitch((tr("Steps"), self.table), (tr("Phases"), self.phases))
        top = row(
            (self.status, 1), self.swap, self.next_outlier, self.device, self.mode, self.views
        )
        lines = column(top, self.detail, margins=(6, 2, 4, 0), spacing_px=0)
        parts = splitter((self.chart, 50), (self.phases, 42), (self.table, 50))
        self.setLayout(column(lines, (self.covered(parts), 1)))
        self.setFocusProxy(self.chart)
        self.mode.activated.connect(self._change_mode)
        self.device.activated.connect(self._show_device)
        state.step_changed.connect(self._follow_step)
        self.detail.linkActivated.connect(lambda: self._use_mode(StepMode.INFERRED))
        self.chart.picked.connect(self._pick)
        self.chart.opened.connect(self._open_segment)
        self.table.picked.connect(self._pick)
        self.table.opened.connect(self._open_cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        has_phases = len(self.phases.table) > 0
        self.views.arrange(shows_all=self.width() >= ROOMY_PX or not has_phases)
        if not has_phases:
            self.phases.hide()

    def follow_state(self) -> None:
        self.state.capture_changed.connect(self._take_capture)

    def _take_capture(self) -> None:
        self._use_mode(self.mode.currentData() if self.state.keeps_place else StepMode.MARKED)

    def measure(self) -> Work[list[DeviceSteps]] | None:
        return self.on_capture(partial(_measure, mode=StepMode(self.mode.currentData())))

    def clear(self) -> None:
        self._steps = None
        self.chart.clear()
        self.table.clear()
        self.phases.clear()
        self._arrange()
        self._describe("")
        for control in (self.swap, self.next_outlier, self.device):
            control.hide()

    def _describe(self, markup: str) -> None:
        self.detail.setText(markup)
        self.detail.setVisible(bool(markup))

    def present(self, devices: list[DeviceSteps]) -> None:
        self.device.clear()
        self.device.addItems([tr("Device {0}").format(one.rows[0].device) for one in devices])
        self.device.setVisible(len(devices) > 1)
        if devices:
            self._show_device(0)
            first = devices[0].rows[0]
            if self.mode.currentData() == StepMode.INFERRED and not first.inferred:
                self.mode.setCurrentIndex(self.mode.findData(StepMode.MARKED))
                if not first.vendor:
                    words = tr("These are the marked steps: what repeats inside them is layers.")
                    self._explaining.cancel()
                    self._describe(escape(words))
        elif self.mode.currentData() == StepMode.INFERRED:
            self.cover.say(tr("No steps could be inferred: no sequence of kernels repeats."))
        else:
            self.cover.say(tr("This capture has no device work to break down."))

    def _show_device(self, at: int) -> None:
        assert self.result is not None
        self._steps = steps = self.result[at]
        self.chart.show_bars(steps.bars)
        self.table.show_briefly(steps.table, steps.keys)
        self.phases.show_table(steps.phases)
        self._arrange()
        self.say(steps.summary())
        self.next_outlier.setVisible(len(steps.outliers) > 1)
        self._compared = steps.outliers[0] if steps.outliers else None
        self._choose(steps.median)
        self._follow_step(None)

    def _follow_step(self, origin: object) -> None:
        if origin is not self and (steps := self._steps):
            for at, step in enumerate(steps.rows):
                if steps.scope_of(step) == self.state.scope and not step.vendor:
                    self._choose(at)

    def _choose(self, at: int) -> None:
        if (steps := self._steps) is None:
            return
        self._current, step = at, steps.rows[at]
        if at != steps.median_for(at):
            self._compared = at
        self.chart.set_current(at)
        if self.sender() is not self.table:  # or its current cell would move
            self.table.select_row(at)
        self._explaining.cancel()
        self.swap.setVisible(self._compared is not None)
        if self._compared is not None:
            self._explain(steps, self._compared)
            back = tr("Go to step {0}").format(steps.bars.labels[self._compared][:20])
            self.swap.setText(
                tr("Go to the typical step") if at == self._compared else plain_menu_text(back)
            )
        elif step.step or step.vendor or self.mode.currentData() == StepMode.WHOLE:
            self._describe("")
        else:
            offer = escape(tr("Infer steps from the repeating kernels"))
            lack = escape(tr("This capture has no step markers."))
            self._describe(f'{lack} <a href="{_INFER}">{offer}</a>')

    def _explain(self, steps: DeviceSteps, at: int) -> None:
        def show(difference: StepDifference) -> None:
            self._describe(escape(difference.in_words(steps.name(at), tr)))

        mode = StepMode(self.mode.currentData())
        if capture := self.state.capture:
            work = partial(step_difference, capture, index=steps.first + at, mode=mode)
            self._describe(escape(tr("Measuring…")))
            self._explaining.start(work, show)

    def _pick(self, at: int) -> None:
        self._choose(at)
        if self._steps and (span := _span(step := self._steps.rows[at])):
            self.state.set_step(self._steps.scope_of(step), self)
            self._reveal(span)

    def _reveal(self, span: TimeRange) -> None:
        self.state.show_time(span.start_ns, span.end_ns, (span.end_ns - span.start_ns) // 25)

    def _swap(self) -> None:
        if self._steps and self._compared is not None:
            median = self._steps.median_for(self._compared)
            self._pick(median if self._current == self._compared else self._compared)

    def _pick_next_outlier(self) -> None:
        if self._steps and (outliers := self._steps.outliers):
            seen = self._current in outliers
            self._pick(outliers[(outliers.index(self._current) + 1) % len(outliers) if seen else 0])

    def _change_mode(self) -> None:
        if self.state.marked_step is None:
            self.state.set_step(None, self)  # an inferred step goes with its list
        self.start_over()

    def _use_mode(self, mode: StepMode) -> None:
        self.mode.setCurrentIndex(self.mode.findData(mode))
        self.start_over()

    def _open_segment(self, at: int, series: int) -> None:
        if self._steps:
            self._open(at, self._steps.series_fields[series])

    def _open_cell(self, at: int) -> None:
        self._open(at, self.table.table.keys[self.table.currentIndex().column()])

    def _open(self, at: int, field: str) -> None:
        if self._steps and (span := _span(step := self._steps.rows[at], field)):
            is_between = field in ("between_ns", "gap_after_ns")  # that time is in no step
            is_scope = not is_between and self.mode.currentData() != StepMode.WHOLE
            self.state.set_step(self._steps.scope_of(step) if is_scope else None, self)
            self._reveal(span)
            if field in _PANEL_BEHIND and not (is_scope and span == _span(step)):
                self.state.set_range(span)
        self.state.panel_requested.emit(_PANEL_BEHIND.get(field, "timeline"))


def _measure(capture: Capture, progress: Progress, mode: StepMode) -> list[DeviceSteps]:
    devices, first = [], 0
    inferred = inferred_steps(capture, progress) if mode is StepMode.INFERRED else {}
    for _, rows in groupby(step_breakdown(capture, progress, mode), lambda step: step.device):
        devices.append(DeviceSteps(list(rows), first, inferred))
        first += len(devices[-1].rows)
    return devices


def _span(step: StepRow, field: str = "") -> TimeRange | None:
    """Where a figure of the step lies. The vendor's rows have no place in time."""
    if step.wall_start_ns is None:
        return None
    end_ns = step.wall_start_ns + step.duration_ns
    if field == "between_ns" and step.between_ns:
        return TimeRange(end_ns, end_ns + step.between_ns)
    if field == "gap_after_ns" and (gap_ns := step.gap_after_ns or 0) > 0:
        return TimeRange(step.end_ns, step.end_ns + gap_ns)
    if field == "preparing_ns" and (preparing_ns := step.preparing_ns or 0) > 0:
        return TimeRange(step.start_ns - preparing_ns, step.start_ns)
    if field in SPAN_PARTS:
        return TimeRange(step.start_ns, step.end_ns)
    return TimeRange(step.wall_start_ns, end_ns)


def _paragraph() -> QLabel:
    """For markup of our own, with all capture text escaped. It never widens the panel."""
    label = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label
