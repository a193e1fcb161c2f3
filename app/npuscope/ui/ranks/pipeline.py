"""One step of one pipeline: a lane for each stage, with lines from each send to its receive."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGraphicsRectItem, QScrollArea, QWidget

from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.analysis.ranks.model import Collective
from npuscope.analysis.ranks.pipeline import Lane, PipelineStep, pipeline_step
from npuscope.analysis.ranks.reading import rank_ranges
from npuscope.model.units import short_duration
from npuscope.ui.step_titles import step_title
from npuscope.ui.theme import COMMUNICATION, COMPUTING, INSET, SENDS, WAITING, Theme, translucent
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry
from npuscope.ui.widgets.controls import combo_box
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.step_box import StepBox

_LEAST_LANE_LINES = 2.9
_CAPTION_GAP_PX = 6
_LANE_GAP = 0.2  # of a lane, above its caption
_VIEW_PARTS = 50  # a click beside any collective shows this part of the step on either side


class PipelineChart(Chart):
    picked = Signal(object, object, object)  # a lane, and a start_ns and end_ns on its own clock

    def __init__(self) -> None:
        super().__init__()
        self.step: PipelineStep | None = None
        self._bar_top = 0.5  # as a share of a lane, whose caption is above its bar
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_step(self, step: PipelineStep) -> None:
        self.step = step
        self.setMinimumHeight(int((len(step.ranks) * _LEAST_LANE_LINES + 2.5) * self.line_px))
        self.redraw()

    def captions(self) -> list[str]:
        """By stage."""
        if (step := self.step) is None:
            return []
        found = {lane.stage: _figures(step, lane) for lane in step.lanes}
        absent = tr("not loaded, or without this step")
        return [
            tr("Stage {0}, rank {1}: {2}").format(stage, rank, found.get(stage, absent))
            for stage, rank in enumerate(step.ranks)
        ]

    def draw(self, theme: Theme) -> None:
        if (step := self.step) is None:
            return
        computing, collective, sending = (
            QColor(code) for code in (COMPUTING, COMMUNICATION, SENDS)
        )
        entries = (
            LegendEntry(tr("Computing"), computing),
            LegendEntry(tr("Collectives"), collective),
            LegendEntry(tr("Sends and receives"), sending),
            LegendEntry(tr("Waiting for the other stage"), QColor(WAITING), "▬"),
            LegendEntry(tr("A send and its receive"), theme.text, "|"),
        )
        top_px, stages = self.add_legend(entries), len(step.ranks)
        room_px = self.height() - top_px - self.line_px - 4
        area = QRectF(6, top_px, self.width() - 14, room_px)
        caption_px = self.line_px + _CAPTION_GAP_PX
        self._bar_top = _LANE_GAP + caption_px * stages / max(room_px, 1)
        self.set_plot(area, (0, step.length_ns or 1), (stages, 0))
        self.add_ends("0", short_duration(step.length_ns))
        for stage in range(stages):
            self._add_spans(theme.grid, stage, [(0, step.length_ns)])
        for lane in step.lanes:
            for colour, is_send in ((collective, False), (sending, True)):
                own = (one for one in lane.collectives if one.is_point_to_point == is_send)
                self._add_spans(colour, lane.stage, list(map(lane.span_ns, own)))
            self._add_spans(computing, lane.stage, lane.computing)
            waits = [one.wait_span_ns for one in step.transfers if one.first[0] is lane]
            self._add_spans(QColor(WAITING), lane.stage, waits, share=0.2)
        if sides := [side for one in step.transfers for side in (one.first, one.last)]:
            x = np.array([lane.span_ns(one)[1] for lane, one in sides], float)
            y = np.array([lane.stage for lane, _ in sides]) + (self._bar_top + 1) / 2
            self.add(pg.PlotCurveItem(x, y, connect="pairs", pen=theme.text))
            self.add(pg.ScatterPlotItem(x, y, size=5, pen=None, brush=theme.text))
        for stage, caption in enumerate(self.captions()):
            y_px = self.to_pixels(0, stage + self._bar_top).top() - caption_px + self.line_px / 2
            width_px = self.fontMetrics().horizontalAdvance(caption)
            behind = QGraphicsRectItem(area.left(), y_px - self.line_px / 2, width_px, self.line_px)
            behind.setPen(pg.mkPen(None))
            behind.setBrush(translucent(theme.background, 0.8))  # fades the lines that cross it
            self.add(behind, in_pixels=True)
            self.add_text(caption, theme.text, area.left(), y_px)

    def tooltip_at(self, point: QPointF) -> str:
        if (lane := self._lane_at(point)) is None:
            return ""
        under = self._collectives_at(lane, point)
        lines = [f"{one.name}: {short_duration(one.duration_ns)}" for one in under]
        return "\n".join([*lines, tr("Click to open the rank at this time.")])

    def click_at(self, point: QPointF) -> None:
        if self.step is None or (lane := self._lane_at(point)) is None:
            return
        start_ns = end_ns = round(self.to_data(point).x()) - lane.offset_ns
        if under := self._collectives_at(lane, point):
            one = min(under, key=lambda one: one.duration_ns)
            start_ns, end_ns = one.start_ns, one.start_ns + one.duration_ns
        margin_ns = self.step.length_ns // _VIEW_PARTS + 1
        self.picked.emit(lane, start_ns - margin_ns, end_ns + margin_ns)

    def _lane_at(self, point: QPointF) -> Lane | None:
        lanes = self.step.lanes if self.step and self.plot.contains(point) else ()
        return next((one for one in lanes if 0 <= self.to_data(point).y() - one.stage < 1), None)

    def _collectives_at(self, lane: Lane, point: QPointF) -> list[Collective]:
        first_ns, last_ns = (self.to_data(point + QPointF(by_px, 0)).x() for by_px in (-2, 2))
        spans_ns = ((one, *lane.span_ns(one)) for one in lane.collectives)
        return [one for one, start, end in spans_ns if start <= last_ns and end >= first_ns]

    def _add_spans(
        self, colour: QColor, stage: int, spans_ns: Sequence[tuple[int, int]], share: float = 1
    ) -> None:
        """In the lower share of the stage's bar."""
        if spans_ns:
            start_ns, end_ns = np.array(spans_ns, float).T
            top = stage + 1 - share * (1 - self._bar_top)
            self.add_bars(colour, x0=start_ns, x1=end_ns, y0=top, y1=stage + 1)


class PipelineView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._found: Diagnosis | None = None
        self.pipeline = combo_box(name=tr("Pipeline"), grows=True)
        self.step = StepBox()
        self.chart = PipelineChart()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(self.chart)
        self.setLayout(column(row(self.pipeline, self.step, None), (scroll, 1), margins=INSET))
        self.pipeline.activated.connect(self._show)
        self.step.activated.connect(self._show)

    def show_job(self, found: Diagnosis, steps: Sequence[str]) -> None:
        """Starts on the pipeline of a late rank, or else on the one with most timelines."""
        self._found, pipelines = found, found.job.pipelines
        weights = {one.rank: 1 + bool(one.computing_stretches) for one in found.summaries}
        weights |= {one.rank: 2 * len(found.job.stages) for one in found.late[:1]}
        best = max(pipelines, key=lambda ranks: sum(weights.get(rank, 0) for rank in ranks))
        titles = [tr("Ranks {0}").format(rank_ranges(ranks)) for ranks in pipelines]
        self.pipeline.clear()
        self.pipeline.addItems(titles)
        self.pipeline.setCurrentIndex(pipelines.index(best))
        self.step.list_steps(steps, lambda name: step_title(name) if name else tr("Whole capture"))
        self.step.setCurrentIndex(len(steps) // 2)
        self._show()

    def choose_step(self, name: str | None) -> None:
        """Its own box is only for when the bar on top names no step, as with summaries."""
        self.step.setVisible(name not in self.step.names and self.step.count() > 1)
        if name in self.step.names and name != self.step.chosen:
            self.step.show_step(name)
            self._show()

    def _show(self) -> None:
        if found := self._found:
            ranks = found.job.pipelines[self.pipeline.currentIndex()]
            step = self.step.chosen or ""
            self.chart.show_step(pipeline_step(found.summaries, found.pairing.shared, ranks, step))


def _figures(step: PipelineStep, lane: Lane) -> str:
    stage = step.stage_waited_for(lane)
    text = tr("computes for {0}, and waits {1} for stage {2}")
    if stage is None:
        text = tr("computes for {0}, and spends {1} in sends and receives")
    parts = [text.format(short_duration(lane.computing_ns), short_duration(lane.wait_ns), stage)]
    if not lane.computing:
        parts.append(tr("when it computed is not recorded"))
    if not lane.is_aligned:
        parts.append(tr("its clock could not be aligned"))
    return " · ".join(parts)
