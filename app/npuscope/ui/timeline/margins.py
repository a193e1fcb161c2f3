"""What surrounds the plot: the overview strip and the ruler."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QStaticText

from npuscope.model.arrays import Floats
from npuscope.model.units import short_duration
from npuscope.ui.colours import translucent
from npuscope.ui.timeline.raster import activity_columns
from npuscope.ui.timeline.stage import OVERVIEW_PX, Layer, Stage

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


def upright(stage: Stage, x_px: float, top_px: int, height_px: int) -> QRectF:
    """A thin line on whole device pixels, so that all are equally thick at a scale such as 1.5."""
    ratio = stage.pixel_ratio
    return QRectF(round(x_px * ratio) / ratio, top_px, max(int(ratio), 1) / ratio, height_px)


def draw_band(painter: QPainter, stage: Stage, band: QRect, title: str) -> None:
    """The ground of the ruler or of a band under it, with a title over the headers."""
    theme, labels = stage.theme, stage.labels
    painter.fillRect(band, theme.band)
    painter.fillRect(0, band.bottom(), band.width(), 1, theme.border)
    painter.fillRect(stage.header_px - 1, band.y(), 1, band.height(), theme.border)
    painter.setPen(theme.faint_text)
    draw_level(painter, 8, band, labels.fitted(title, stage.header_px - 12))


def draw_level(painter: QPainter, x_px: int, box: QRect, text: QStaticText) -> None:
    """Halfway down the box, by the text's own height: Chinese comes from a taller font."""
    painter.drawStaticText(x_px, box.y() + int(box.height() - text.size().height()) // 2, text)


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
        return self.stage.ruler

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage, theme, labels = self.stage, self.stage.theme, self.stage.labels
        y_px = area.y() + (area.height() - labels.height_px) // 2
        text = QCoreApplication.translate("Timeline", "{0} in view")
        draw_band(painter, stage, area, text.format(short_duration(stage.axis.view.length_ns)))
        painter.setPen(theme.text)
        for time_ns, label in stage.ticks(stage.axis.view):
            x_px = int(stage.x_of(time_ns))
            painter.fillRect(
                upright(stage, x_px, area.y() + 4, area.height() - 4), theme.faint_text
            )
            if x_px + 4 + labels.width_px(label) <= area.width():
                painter.drawStaticText(x_px + 4, y_px, labels.fitted(label, area.width()))
