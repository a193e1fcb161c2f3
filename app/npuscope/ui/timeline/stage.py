"""What every layer of the canvas reads: the view, the layout, the data and the geometry.

       header_px
    +-----------+--------------+
    |           | overview     |
    |           | ruler        |
    +-----------+--------------+ top_px
    | headers   | plot         |
    +-----------+--------------+

Scene coordinates are the canvas's own pixels. Times never enter a Qt transform, whose floats
could not tell one ns from the next.
"""

from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QFont, QPainter, QPalette
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from npuscope.model.timeline import Slice
from npuscope.store.capture import Capture
from npuscope.ui.colours import Theme
from npuscope.ui.timeline.axis import Axis, Span, ticks
from npuscope.ui.timeline.feed import Feed, RowKey
from npuscope.ui.timeline.labels import Labels
from npuscope.ui.timeline.tree import Lane, Tree

OVERVIEW_PX = 34
_MIN_COLUMN_PX = 90
_SPARE_ROWS = 6  # fetched above and below the view, for scrolling


@dataclass(frozen=True, slots=True)
class Hit:
    """An item under the pointer; with a count above 1, the slice is the longest in it."""

    row: RowKey
    start_ns: int
    end_ns: int
    slice_id: int
    count: int


class Stage:
    def __init__(self, feed: Feed, palette: QPalette, font: QFont) -> None:
        self.feed = feed
        self.size = QSize(1, 1)
        self.pixel_ratio = 1.0
        self.wanted_header_px = 230
        self.tree = Tree((), 1)
        self.restyle(palette, font)
        self.load(None)

    def restyle(self, palette: QPalette, font: QFont) -> None:
        self.theme = Theme.of(palette)
        small = QFont(font)
        if font.pointSizeF() > 0:
            small.setPointSizeF(max(font.pointSizeF() * 0.88, min(font.pointSizeF(), 8)))
        bold = QFont(small)
        bold.setBold(True)
        self.labels, self.titles = Labels(small), Labels(bold)
        self.tree.row_px = self.labels.height_px + 3
        self.tree.lay_out()

    def load(self, capture: Capture | None) -> None:
        self.capture = capture
        self.scroll_px = 0
        self.hover: Hit | None = None
        self.selected: Slice | None = None
        self.tree = Tree(capture.tracks if capture else (), self.tree.row_px)
        self.origin_ns = 0
        self.focus = whole = Span.around(0, 0)
        if capture is not None:
            summary = capture.summary
            self.origin_ns = summary.start_ns
            self.focus = Span.around(summary.focus_start_ns, summary.focus_end_ns)
            whole = Span.around(summary.start_ns, summary.end_ns)
        self.axis = Axis(self.focus, whole)
        self.feed.reset(capture, self.tree.groups)

    @property
    def header_px(self) -> int:
        return max(min(self.wanted_header_px, self.size.width() - _MIN_COLUMN_PX), _MIN_COLUMN_PX)

    @property
    def top_px(self) -> int:
        return OVERVIEW_PX + self.tree.row_px + 5

    @property
    def plot(self) -> QRect:
        width_px, height_px = self.size.width() - self.header_px, self.size.height() - self.top_px
        return QRect(self.header_px, self.top_px, max(width_px, 1), max(height_px, 1))

    @property
    def device_width_px(self) -> int:
        """Of the plot, in the screen's real pixels."""
        return max(round(self.plot.width() * self.pixel_ratio), 1)

    def share_at(self, x_px: float) -> float:
        return (x_px - self.header_px) / self.plot.width()

    def time_at(self, x_px: float) -> int:
        return self.axis.view.time_at(self.share_at(x_px))

    def x_of(self, time_ns: int, span: Span | None = None) -> float:
        """Kept near the plot, because Qt drops shapes that reach too far out."""
        share = min(max((span or self.axis.view).share_of(time_ns), -0.5), 1.5)
        return self.header_px + share * self.plot.width()

    def y_of(self, tree_px: int) -> int:
        return self.top_px + tree_px - self.scroll_px

    def ticks(self, span: Span) -> list[tuple[int, str]]:
        return ticks(span, self.origin_ns, self.plot.width(), self.labels.digit_px)

    def lanes(self, spare_px: int = 0) -> list[tuple[Lane, range]]:
        """The lanes in view, each with the depths of its rows in view."""
        reach = self.scroll_px - spare_px, self.scroll_px + self.plot.height() + spare_px
        lanes = self.tree.lanes_between(*reach)
        return [(lane, self.tree.depths_between(lane, *reach)) for lane in lanes]

    def lane_at(self, y_px: int) -> tuple[Lane | None, int | None]:
        """The lane at a height, and the depth if a row of slices is there."""
        at_px = y_px - self.top_px + self.scroll_px
        for lane in self.tree.lanes_between(at_px, at_px + 1) if y_px >= self.top_px else ():
            return lane, next(iter(self.tree.depths_between(lane, at_px, at_px + 1)), None)
        return None, None

    def box(self, row: RowKey, start_ns: int, end_ns: int) -> QRectF | None:
        """Where a stretch of a row is drawn, or None while the row is folded away."""
        if (top_px := self.tree.row_top_px(*row)) is None:
            return None
        left_px = self.x_of(start_ns)
        return QRectF(left_px, self.y_of(top_px), self.x_of(end_ns) - left_px, self.tree.row_px - 1)

    def request_rows(self) -> None:
        shown, near = self._row_keys(0), self._row_keys(_SPARE_ROWS * self.tree.row_px)
        self.feed.want(shown, near, self.axis.view, self.device_width_px)

    def _row_keys(self, spare_px: int) -> list[RowKey]:
        return [
            (lane.track.id, depth)
            for lane, depths in self.lanes(spare_px)
            if lane.track is not None
            for depth in ((0,) if lane.is_counter else depths)
        ]


class Layer(pg.GraphicsObject):  # type: ignore[misc]
    """One part of the picture. Layers only draw; the canvas takes the input."""

    follows_view = True
    """One that does not is kept as a pixmap while the view moves."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self._bounds = QRectF()
        if not self.follows_view:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def area(self) -> QRect:
        return self.stage.plot

    def draw(self, painter: QPainter, area: QRect) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if (bounds := QRectF(self.area())) != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.stage.capture is not None:
            area = self.area()
            painter.setClipRect(area)
            painter.setFont(self.stage.labels.font)
            self.draw(painter, area)
