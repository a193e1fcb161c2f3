"""The track headers: the tree's names, at the left of the plot."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from npuscope.ui.theme import translucent
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.margins import value_text
from npuscope.ui.timeline.outline import GroupKind
from npuscope.ui.timeline.plot import counter_scale
from npuscope.ui.timeline.tree import PAD_PX, TimelineLane
from npuscope.ui.translation import tr

_INDENT_PX = 12
_CHEVRON_PX = 20
_PIN_PX = 18
_NAME_SHARE = 0.55  # of a header, when its note needs the rest
_PIN = ((-2.5, -5), (2.5, -5), (2, -1), (4, 1.5), (-4, 1.5), (-2, -1))


class HeaderLayer(CanvasLayer):
    follows_view = False
    hovered: TimelineLane | None = None
    drop_px: int | None = None
    """The height in the tree at which a dragged header would land."""

    def area(self) -> QRect:
        return QRect(0, self.model.top_px, self.model.header_px, self.model.plot.height())

    def pin_box(self, lane: TimelineLane) -> QRect:
        """The pin button of a track."""
        left_px = self.model.header_px - _PIN_PX - 5
        return QRect(left_px, self._name_y_px(lane) - 1, _PIN_PX, self.model.tree.row_px)

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme = self.model, self.model.theme
        painter.fillRect(area, theme.background)
        for pane, lanes in model.panes():
            painter.setClipRect(pane & area)
            for lane, _ in lanes:
                self._draw_lane(painter, lane, area)
        painter.setClipRect(area)
        painter.fillRect(area.right(), area.y(), 1, area.height(), theme.border)
        if model.tree.pinned_px:
            self._draw_pinned_edge(painter, area)
        if model.tree.filter and not model.tree.scrolling:
            text = tr("No track matches the filter")
            painter.setPen(theme.faint_text)
            y_px = model.pane(pinned=False).y() + 6
            painter.drawStaticText(8, y_px, model.labels.fitted(text, area.width() - 12))
        if self.drop_px is not None:
            painter.fillRect(0, model.y_of(self.drop_px) - 1, area.width(), 3, theme.accent)

    def _draw_pinned_edge(self, painter: QPainter, area: QRect) -> None:
        pane, colour = self.model.pane(pinned=True), self.model.theme.faint_text
        painter.fillRect(0, pane.bottom() - 1, area.width(), 2, colour)
        first, last = self.model.tree.pinned_share
        if last - first < 1:
            height_px = max((last - first) * pane.height(), 6)
            painter.fillRect(QRectF(0, pane.y() + first * pane.height(), 3, height_px), colour)

    def _name_y_px(self, lane: TimelineLane) -> int:
        model = self.model
        y_px = model.y_of(lane.top_px) + PAD_PX + 1
        if lane.shown_rows > 1:  # the name of a tall track stays in view
            lowest_px = model.y_of(lane.bottom_px) - 1 - model.tree.row_px
            return min(max(y_px, model.pane(lane.is_pinned).y() + PAD_PX), lowest_px)
        return y_px

    def _draw_lane(self, painter: QPainter, lane: TimelineLane, area: QRect) -> None:
        model, theme, row_px = self.model, self.model.theme, self.model.tree.row_px
        box = QRect(0, model.y_of(lane.top_px), area.width(), lane.height_px)
        if lane.is_heading:
            painter.fillRect(box, theme.band)
        if lane is model.current:
            painter.fillRect(box, translucent(theme.accent, 0.14))
        painter.fillRect(0, box.bottom(), box.width(), 1, theme.grid)
        y_px = self._name_y_px(lane)
        x_px = _CHEVRON_PX + (0 if lane.is_pinned else lane.level * _INDENT_PX)
        if lane.can_fold:
            self._draw_chevron(painter, QPointF(x_px - 10, y_px + row_px / 2 - 1), lane.is_open)
        room_px = area.width() - x_px - 6
        painter.setPen(theme.faint_text)
        if lane.is_heading and not lane.is_open and not lane.shows_activity:
            count = f"{lane.listed:,}"
            room_px -= model.labels.width_px(count) + 2
            painter.drawStaticText(x_px + room_px, y_px, model.labels.fitted(count, area.width()))
            room_px -= 4
        elif lane.track is not None and lane.is_counter and lane.counter_rows > 1:
            bottom, top = counter_scale(lane.track)
            scale = f"{value_text(bottom)} – {value_text(top, lane.track.unit)}"
            painter.drawStaticText(x_px, y_px + row_px - 1, model.labels.fitted(scale, room_px))
        if lane.track is not None and (lane.is_pinned or lane is self.hovered):
            self._draw_pin(painter, lane)
            room_px -= _PIN_PX
        note = lane.note
        if lane.track is not None and lane.is_pinned:
            # Among several captures, the rank tells more than the stream's number.
            groups, ranks = lane.track.groups, lane.track.part_groups
            note = " / ".join((*groups[ranks - 1 : ranks], note) if note else groups)
        if note:
            width_px = model.labels.width_px
            most_px = max(room_px - width_px(note) - 6, int(room_px * _NAME_SHARE))
            name_px = min(width_px(lane.name), most_px)
            painter.setPen(theme.faint_text)
            fitted = model.labels.fitted(note, max(room_px - name_px - 6, 0))
            painter.drawStaticText(x_px + name_px + 6, y_px, fitted)
            room_px = name_px
        labels = model.titles if lane.is_heading and lane.level == 0 else model.labels
        painter.setPen(theme.faint_text if lane.kind is GroupKind.DRAWER else theme.text)
        painter.setFont(labels.font)
        painter.drawStaticText(x_px, y_px, labels.fitted(lane.name, room_px))
        painter.setFont(model.labels.font)

    def _draw_pin(self, painter: QPainter, lane: TimelineLane) -> None:
        theme, centre = self.model.theme, QRectF(self.pin_box(lane)).center()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.accent if lane.is_pinned else theme.faint_text, 1.2))
        painter.setBrush(theme.accent if lane.is_pinned else Qt.BrushStyle.NoBrush)
        painter.drawPolygon([centre + QPointF(x, y) for x, y in _PIN])
        painter.drawLine(centre + QPointF(0, 1.5), centre + QPointF(0, 5.5))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _draw_chevron(self, painter: QPainter, centre: QPointF, is_open: bool) -> None:
        corners = ((-3.5, -2), (0, 1.5), (3.5, -2))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self.model.theme.faint_text, 1.4, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(
            [centre + (QPointF(x, y) if is_open else QPointF(y, x)) for x, y in corners]
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
