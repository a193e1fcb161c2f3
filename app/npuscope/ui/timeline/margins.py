"""What surrounds the plot: the overview strip, the ruler and the track headers."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from npuscope.model.arrays import Floats
from npuscope.model.units import short_duration
from npuscope.ui.colours import translucent
from npuscope.ui.timeline.plot import counter_scale
from npuscope.ui.timeline.raster import activity_columns
from npuscope.ui.timeline.stage import OVERVIEW_PX, Layer, Stage
from npuscope.ui.timeline.tree import PAD_PX, Lane

_INDENT_PX = 12
_CHEVRON_PX = 20
_MIN_WINDOW_PX = 4


def value_text(value: float, unit: str = "") -> str:
    return f"{value:,.0f} {unit}".strip() if abs(value) >= 1e5 else f"{value:,.6g} {unit}".strip()


def overview_window(stage: Stage) -> QRectF:
    """The view within the overview. It stays in sight and can be grabbed, however small."""
    view, plot = stage.axis.view, stage.plot
    end_px = plot.x() + plot.width()
    left_px = min(max(stage.x_of(view.start_ns, stage.focus), plot.x()), end_px - _MIN_WINDOW_PX)
    right_px = max(min(stage.x_of(view.end_ns, stage.focus), end_px), left_px + _MIN_WINDOW_PX)
    return QRectF(left_px, 0, right_px - left_px, OVERVIEW_PX - 1)


class OverviewLayer(Layer):
    """Host and device activity over the whole capture."""

    follows_view = False

    def area(self) -> QRect:
        return QRect(0, 0, self.stage.size.width(), OVERVIEW_PX)

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage, theme, plot = self.stage, self.stage.theme, self.stage.plot
        painter.fillRect(area, theme.background)
        painter.fillRect(0, 0, plot.x(), OVERVIEW_PX, theme.band)
        if outline := stage.feed.outline:
            bands = [
                (QCoreApplication.translate("Timeline", "Host"), outline.host),
                (QCoreApplication.translate("Timeline", "Device"), outline.device),
            ]
            present = [(name, bins) for name, bins in bands if bins is not None]
            for number, (name, bins) in enumerate(present):
                height_px = (OVERVIEW_PX - 2) // len(present)
                band = QRect(plot.x(), 2 + number * height_px, plot.width(), height_px - 2)
                self._draw_band(painter, band, name, bins)

    def _draw_band(self, painter: QPainter, band: QRect, name: str, bins: Floats) -> None:
        stage, theme = self.stage, self.stage.theme
        width_px, height_px = stage.device_width_px, round(band.height() * stage.pixel_ratio)
        shares = activity_columns(bins, stage.focus, stage.focus, width_px)
        filled = shares * height_px > np.arange(height_px)[::-1, None]
        pixels = np.where(
            filled, np.uint32(theme.activity.rgb()), np.uint32(theme.background.rgb())
        )
        painter.drawImage(
            band, QImage(pixels.data, width_px, height_px, QImage.Format.Format_RGB32)
        )
        painter.setPen(theme.faint_text)
        painter.drawStaticText(
            band.x() - stage.labels.width_px(name) - 8,
            band.y() + (band.height() - stage.labels.height_px) // 2,
            stage.labels.fitted(name, band.x()),
        )


class WindowLayer(Layer):
    """Where the view lies in the overview."""

    def area(self) -> QRect:
        return QRect(0, 0, self.stage.size.width(), OVERVIEW_PX)

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage, theme, plot = self.stage, self.stage.theme, self.stage.plot
        window = overview_window(stage)
        veil = translucent(theme.background, 0.35)
        painter.fillRect(QRectF(QPointF(plot.x(), 0), window.bottomLeft()), veil)
        painter.fillRect(QRectF(window.topRight(), QPointF(area.width(), window.bottom())), veil)
        painter.fillRect(0, OVERVIEW_PX - 1, area.width(), 1, theme.border)
        painter.setPen(theme.accent)
        painter.setBrush(translucent(theme.accent, 0.1))
        painter.drawRect(window.adjusted(0, 0, -1, -1))
        for x_px in (window.left(), window.right() - 3):
            painter.fillRect(QRectF(x_px, OVERVIEW_PX / 4, 3, OVERVIEW_PX / 2), theme.accent)


class RulerLayer(Layer):
    """Time since the start of the capture."""

    def area(self) -> QRect:
        return QRect(0, OVERVIEW_PX, self.stage.size.width(), self.stage.top_px - OVERVIEW_PX)

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage, theme, labels = self.stage, self.stage.theme, self.stage.labels
        painter.fillRect(area, theme.band)
        painter.fillRect(0, area.bottom(), area.width(), 1, theme.border)
        painter.fillRect(stage.header_px - 1, area.y(), 1, area.height(), theme.border)
        y_px = area.y() + (area.height() - labels.height_px) // 2
        text = QCoreApplication.translate("Timeline", "{0} in view")
        text = text.format(short_duration(stage.axis.view.length_ns))
        painter.setPen(theme.faint_text)
        painter.drawStaticText(8, y_px, labels.fitted(text, stage.header_px - 12))
        painter.setPen(theme.text)
        for time_ns, label in stage.ticks(stage.axis.view):
            x_px = int(stage.x_of(time_ns))
            painter.fillRect(x_px, area.y() + 4, 1, area.height() - 4, theme.faint_text)
            if x_px + 4 + labels.width_px(label) <= area.width():
                painter.drawStaticText(x_px + 4, y_px, labels.fitted(label, area.width()))


class HeaderLayer(Layer):
    """The track tree."""

    follows_view = False

    def area(self) -> QRect:
        return QRect(0, self.stage.top_px, self.stage.header_px, self.stage.plot.height())

    def draw(self, painter: QPainter, area: QRect) -> None:
        painter.fillRect(area, self.stage.theme.background)
        for lane, _ in self.stage.lanes():
            self._draw_lane(painter, lane, area)
        painter.fillRect(area.right(), area.y(), 1, area.height(), self.stage.theme.border)

    def _draw_lane(self, painter: QPainter, lane: Lane, area: QRect) -> None:
        stage, theme, row_px = self.stage, self.stage.theme, self.stage.tree.row_px
        box = QRect(0, stage.y_of(lane.top_px), area.width(), lane.height_px)
        if lane.track is None:
            painter.fillRect(box, theme.band)
        elif stage.selected and stage.selected.track_id == lane.track.id:
            painter.fillRect(box, translucent(theme.accent, 0.14))
        painter.fillRect(0, box.bottom(), box.width(), 1, theme.grid)
        y_px = box.y() + PAD_PX + 1
        if lane.shown_rows > 1:  # the name of a tall track stays in view
            y_px = min(max(y_px, area.y() + PAD_PX), box.bottom() - row_px)
        x_px = _CHEVRON_PX + lane.level * _INDENT_PX
        if lane.can_fold:
            self._draw_chevron(painter, QPointF(x_px - 10, y_px + row_px / 2 - 1), lane.is_open)
        room_px = area.width() - x_px - 6
        painter.setPen(theme.faint_text)
        if lane.track is None and not lane.is_open:
            count = f"{len(lane.members):,}"
            room_px -= stage.labels.width_px(count) + 2
            painter.drawStaticText(x_px + room_px, y_px, stage.labels.fitted(count, area.width()))
            room_px -= 4
        elif lane.track is not None and lane.is_counter:
            bottom, top = counter_scale(lane.track)
            scale = f"{value_text(bottom)} – {value_text(top, lane.track.unit)}"
            painter.drawStaticText(x_px, y_px + row_px - 1, stage.labels.fitted(scale, room_px))
        labels = stage.titles if lane.track is None and lane.level == 0 else stage.labels
        painter.setPen(theme.text)
        painter.setFont(labels.font)
        painter.drawStaticText(x_px, y_px, labels.fitted(lane.name, room_px))
        painter.setFont(stage.labels.font)

    def _draw_chevron(self, painter: QPainter, centre: QPointF, is_open: bool) -> None:
        corners = ((-3.5, -2), (0, 1.5), (3.5, -2))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self.stage.theme.faint_text, 1.4, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(
            [centre + (QPointF(x, y) if is_open else QPointF(y, x)) for x, y in corners]
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
