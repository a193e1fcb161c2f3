"""Markers as flags under the ruler, with lines down through the tracks."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter

from npuscope.model.workspace import Marker
from npuscope.ui.theme import FLAG, FLAG_POLE, INK, translucent
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.margins import draw_band, draw_centred, vertical_line
from npuscope.ui.translation import tr

_BARE_PX = 10
_LONGEST_PX = 260
_PAD_PX = 4


class FlagLayer(CanvasLayer):
    markers: Sequence[Marker] = ()  # by start

    def area(self) -> QRect:
        return self.model.flag_band.united(self.model.plot)

    def flags(self) -> list[tuple[Marker, QRect]]:
        """Those in view, from the right. A flag ends where the next begins, if that leaves any."""
        model, view, band = self.model, self.model.axis.view, self.model.flag_band
        found: list[tuple[Marker, QRect]] = []
        for marker in reversed(self.markers):
            if not view.overlaps(marker.start_ns, marker.end_ns):
                continue
            x_px = round(min(max(model.x_of(marker.start_ns), model.header_px), band.right() - 4))
            width_px = _BARE_PX
            if marker.note:
                width_px = min(model.labels.width_px(marker.note) + 2 * _PAD_PX, _LONGEST_PX)
            limit_px = found[-1][1].x() - 1 if found else band.width()
            width_px = max(min(width_px, limit_px - x_px), _BARE_PX)
            found.append((marker, QRect(x_px, band.y() + 1, width_px, band.height() - 2)))
        return found

    def marker_at(self, point: QPoint) -> Marker | None:
        model = self.model
        if point.x() < model.header_px or not model.flag_band.contains(point):
            return None
        flags, time_ns = self.flags(), model.time_at(point.x())
        hits = [marker for marker, flag in flags if flag.adjusted(-2, -1, 0, 1).contains(point)]
        hits += [marker for marker, _ in flags if marker.start_ns <= time_ns <= marker.end_ns]
        return hits[0] if hits else None

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, band = self.model, self.model.flag_band
        draw_band(painter, model, band, tr("Markers"))
        painter.setClipRect(area.adjusted(model.header_px, 0, 0, 0))
        flags = self.flags()[::-1]
        for marker, flag in flags:
            left_px, right_px = model.x_of(marker.start_ns), model.x_of(marker.end_ns)
            marked = QRectF(left_px, flag.y(), right_px - left_px, flag.height())
            painter.fillRect(marked, translucent(FLAG, 0.35))
            for x_px in {left_px, right_px}:
                painter.fillRect(vertical_line(model, x_px, flag.y(), area.height()), FLAG_POLE)
        painter.setPen(INK)
        for marker, flag in flags:
            painter.fillRect(flag, FLAG)
            note = model.labels.fitted(marker.note, flag.width() - 2 * _PAD_PX)
            draw_centred(painter, flag.x() + _PAD_PX, flag, note)
