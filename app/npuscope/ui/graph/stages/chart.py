"""The number of nodes in each stage of a dump."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPen

from npuscope.graph.model import GraphSource
from npuscope.graph.stages.history import Census
from npuscope.ui.theme import Theme, mix
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_WIDEST_BAR_PX = 48


class StageChart(Chart):
    chosen = Signal(object)  # a GraphSource

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(7 * self.line_px)
        self.setAccessibleName(tr("Nodes in each stage"))
        self.show_stages((), {}, None, None)

    def show_stages(
        self,
        stages: Sequence[GraphSource],
        counted: Mapping[GraphSource, Census],
        shown: GraphSource | None,
        name: str | None,
    ) -> None:
        """The stages that have a node of that name stand out."""
        self._stages, self._counted, self._shown, self._name = stages, counted, shown, name
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if not self._stages:
            return
        calm = mix(theme.background, theme.text, 0.3)
        entries = [
            LegendEntry(tr("Nodes in each stage"), calm),
            LegendEntry(tr("Shown"), theme.text, "□"),
        ]
        if self._name is not None:
            entries.append(LegendEntry(tr("With the chosen node"), theme.accent))
        top_px = self.add_legend(entries) + self.line_px
        counted = [self._counted.get(stage) for stage in self._stages]
        most = max((one.nodes or 1 for one in counted if one), default=1)
        area = QRectF(8, top_px, self.width() - 16, self.height() - top_px - self.line_px - 4)
        self.set_plot(area, (0, len(counted)), (0, most))
        step_px = area.width() / len(counted)
        has_room = step_px >= self.label_px([f"{most:,}"])
        for at, one in enumerate(counted):
            nodes = one.nodes if one else None
            if one and nodes is not None:
                has_node = self._name is not None and one.has(self._name)
                is_shown = one.source == self._shown
                pen = QPen(theme.text, 0) if is_shown else QPen(Qt.PenStyle.NoPen)
                width = min(0.8, _WIDEST_BAR_PX / step_px)
                colour = theme.accent if has_node else calm
                self.add_bars(colour, pen, x=[at + 0.5], height=[nodes], width=width)
            if one and (has_room or nodes is None or one.source == self._shown):
                top = self.to_pixels(at + 0.5, nodes or 0)
                text = "?" if nodes is None else f"{nodes:,}"
                self.add_text(text, theme.text, top.x(), top.y() - self.line_px / 2, 0.5)
        self.add_names("bottom", [stage.stage for stage in self._stages])

    def tooltip_at(self, point: QPointF) -> str:
        if (stage := self._stage_at(point)) is None:
            return ""
        if (one := self._counted.get(stage)) is None:
            count = tr("Not counted yet")
        else:
            count = tr_remark(one.problem) or tr("Nodes: {0:,}").format(one.nodes)
        return "\n".join((stage.path.name, count, tr("Click to show this stage")))

    def click_at(self, point: QPointF) -> None:
        if (stage := self._stage_at(point)) not in (None, self._shown):
            self.chosen.emit(stage)

    def _stage_at(self, point: QPointF) -> GraphSource | None:
        at = self.to_data(point).x() if self._stages else -1
        return self._stages[int(at)] if 0 <= at < len(self._stages) else None
