"""What surrounds the plot: the overview strip and the ruler."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QStaticText

from npuscope.model.arrays import Floats
from npuscope.model.units import short_duration
from npuscope.ui.theme import translucent
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX, CanvasLayer, CanvasModel
from npuscope.ui.timeline.raster import activity_columns
from npuscope.ui.translation import tr

_MIN_WINDOW_PX = 4


def value_text(value: float, unit: str = "") -> str:
    return f"{value:,.0f} {unit}".strip() if abs(value) >= 1e5 else f"{value:,.6g} {unit}".strip()


def overview_window(model: CanvasModel) -> QRectF:
    """The view within the overview. It stays in sight and can be grabbed, however small."""
    view, plot = model.axis.view, model.plot
    end_px = plot.x() + plot.width()
    left_px = min(max(model.x_of(view.start_ns, model.focus), plot.x()), end_px - _MIN_WINDOW_PX)
    right_px = max(min(model.x_of(view.end_ns, model.focus), end_px), left_px + _MIN_WINDOW_PX)
    return QRectF(left_px, 0, right_px - left_px, OVERVIEW_PX - 1)


def vertical_line(model: CanvasModel, x_px: float, top_px: int, height_px: int) -> QRectF:
    """A thin line on whole device pixels, so that all are equally thick at a scale such as 1.5."""
    ratio = model.pixel_ratio
    return QRectF(round(x_px * ratio) / ratio, top_px, max(int(ratio), 1) / ratio, height_px)


def draw_band(painter: QPainter, model: CanvasModel, band: QRect, title: str) -> None:
    """The ground of the ruler or of a band under it, with a title over the headers."""
    theme, labels = model.theme, model.labels
    painter.fillRect(band, theme.band)
    painter.fillRect(0, band.bottom(), band.width(), 1, theme.border)
    painter.fillRect(model.header_px - 1, band.y(), 1, band.height(), theme.border)
    painter.setPen(theme.faint_text)
    draw_centred(painter, 8, band, labels.fitted(title, model.header_px - 12))


def draw_centred(painter: QPainter, x_px: int, box: QRect, text: QStaticText) -> None:
    """Halfway down the box, by the text's own height: Chinese comes from a taller font."""
    painter.drawStaticText(x_px, box.y() + int(box.height() - text.size().height()) // 2, text)


class OverviewLayer(CanvasLayer):
    """Host and device activity over the whole capture."""

    follows_view = False

    def area(self) -> QRect:
        return QRect(0, 0, self.model.size.width(), OVERVIEW_PX)

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme, plot = self.model, self.model.theme, self.model.plot
        painter.fillRect(area, theme.background)
        painter.fillRect(0, 0, plot.x(), OVERVIEW_PX, theme.band)
        if overview := model.cache.overview:
            bands = [(tr("Device"), overview.device), (tr("Host"), overview.host)]
            present = [(name, bins) for name, bins in bands if bins is not None]
            for number, (name, bins) in enumerate(present):
                height_px = (OVERVIEW_PX - 2) // len(present)
                band = QRect(plot.x(), 2 + number * height_px, plot.width(), height_px - 2)
                self._draw_band(painter, band, name, bins)

    def _draw_band(self, painter: QPainter, band: QRect, name: str, bins: Floats) -> None:
        model, theme = self.model, self.model.theme
        width_px, height_px = model.device_width_px, round(band.height() * model.pixel_ratio)
        shares = activity_columns(bins, model.focus, model.focus, width_px)
        filled = shares * height_px > np.arange(height_px)[::-1, None]
        pixels = np.where(filled, theme.activity.rgb(), theme.background.rgb()).astype(np.uint32)
        image = QImage(pixels.data, width_px, height_px, QImage.Format.Format_RGB32)
        painter.drawImage(band, image)
        painter.setPen(theme.faint_text)
        painter.drawStaticText(
            band.x() - model.labels.width_px(name) - 8,
            band.y() + (band.height() - model.labels.height_px) // 2,
            model.labels.fitted(name, band.x()),
        )


class WindowLayer(CanvasLayer):
    """Where the view lies in the overview."""

    def area(self) -> QRect:
        return QRect(0, 0, self.model.size.width(), OVERVIEW_PX)

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme, plot = self.model, self.model.theme, self.model.plot
        window = overview_window(model)
        veil = translucent(theme.background, 0.35)
        painter.fillRect(QRectF(QPointF(plot.x(), 0), window.bottomLeft()), veil)
        painter.fillRect(QRectF(window.topRight(), QPointF(area.width(), window.bottom())), veil)
        painter.fillRect(0, OVERVIEW_PX - 1, area.width(), 1, theme.border)
        painter.setPen(theme.accent)
        painter.setBrush(translucent(theme.accent, 0.1))
        painter.drawRect(window.adjusted(0, 0, -1, -1))
        for x_px in (window.left(), window.right() - 3):
            painter.fillRect(QRectF(x_px, OVERVIEW_PX / 4, 3, OVERVIEW_PX / 2), theme.accent)


class RulerLayer(CanvasLayer):
    """Time since the start of the capture."""

    def area(self) -> QRect:
        return self.model.ruler

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme, labels = self.model, self.model.theme, self.model.labels
        y_px = area.y() + (area.height() - labels.height_px) // 2
        text = tr("{0} in view")
        draw_band(painter, model, area, text.format(short_duration(model.axis.view.length_ns)))
        painter.setPen(theme.text)
        for time_ns, label in model.ticks(model.axis.view):
            x_px = int(model.x_of(time_ns))
            painter.fillRect(
                vertical_line(model, x_px, area.y() + 4, area.height() - 4), theme.faint_text
            )
            if x_px + 4 + labels.width_px(label) <= area.width():
                painter.drawStaticText(x_px + 4, y_px, labels.fitted(label, area.width()))
