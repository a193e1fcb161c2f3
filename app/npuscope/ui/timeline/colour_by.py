"""The choice of what the colour of a slice tells, and its legend."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox

from npuscope.ui.jobs import Job
from npuscope.ui.theme import translucent
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.colour_scheme import ColourScheme
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_GAP_PX = 6
_MAX_TEXT_PX = 160


class ColourBy(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._by = "kind"
        self._job = Job(self)
        self.box = QComboBox(panel)
        self.box.setToolTip(tr("Colour slices by"))
        self.box.setAccessibleName(self.box.toolTip())
        for by, command in (
            ("kind", tr("Colour by Kind")),
            ("name", tr("Colour by Name")),
            ("type", tr("Colour by Op Type")),
            ("core", tr("Colour by Core")),
            ("duration", tr("Colour by Duration")),
        ):
            self.box.addItem(command, by)
            panel.add_action(command, partial(self._choose, by))
        self.box.activated.connect(lambda at: self._choose(self.box.itemData(at)))
        panel.bar.addWidget(self.box)
        self._view.add_layer(_LegendLayer)
        self._state.capture_changed.connect(self._reset)
        self._state.workspace_changed.connect(self._follow)
        self._reset()

    def _choose(self, by: str) -> None:
        self._state.edit_workspace(self, tracks=replace(self._state.workspace.tracks, colour_by=by))

    def _reset(self) -> None:
        self._job.cancel()
        self._by = "kind"  # as the cache is after a reset
        self.box.setEnabled(self._state.capture is not None)
        self._follow()

    def _follow(self) -> None:
        # A workspace from elsewhere may name a choice that we lack.
        self.box.setCurrentIndex(max(self.box.findData(self._state.workspace.tracks.colour_by), 0))
        by, capture = self.box.currentData(), self._state.capture
        if by != self._by and capture is not None:
            self._by = by
            self._job.start(lambda _: ColourScheme.of(capture, by), self._take)

    def _take(self, scheme: ColourScheme) -> None:
        cache = self._model.cache
        cache.recolour(scheme, cache.hits)
        self._view.refresh()
        if scheme.by in ("type", "core") and not len(scheme.kernel_ids):
            self._state.message.emit(tr("This capture has no kernels to colour."))


class _LegendLayer(CanvasLayer):
    """In the plot's lower right corner."""

    def draw(self, painter: QPainter, area: QRect) -> None:
        if not (legend := self.model.cache.scheme.legend):
            return
        theme, labels = self.model.theme, self.model.labels
        line_px = labels.height_px
        text_px = min(max(labels.width_px(text) for _, text in legend) + 2, _MAX_TEXT_PX)
        box = QRect(0, 0, line_px + text_px + 3 * _GAP_PX, len(legend) * line_px + 2 * _GAP_PX)
        box.moveBottomRight(area.adjusted(0, 0, -_GAP_PX, -_GAP_PX).bottomRight())
        painter.setPen(theme.border)
        painter.setBrush(translucent(theme.background, 0.94))
        painter.drawRect(box)
        painter.setPen(theme.text)
        x_px = box.x() + _GAP_PX
        for number, (shade, text) in enumerate(legend):
            y_px = box.y() + _GAP_PX + number * line_px
            painter.fillRect(x_px, y_px + 1, line_px, line_px - 2, QColor(int(theme.fills[shade])))
            painter.drawStaticText(x_px + line_px + _GAP_PX, y_px, labels.fitted(text, text_px))
