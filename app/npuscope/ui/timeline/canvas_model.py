"""What every layer of the canvas reads: the view, the layout, the data and the geometry.

       header_px
    +-----------+--------------+
    |           | overview     |
    |           | ruler        |
    |           | steps, flags |
    +-----------+--------------+ top_px
    | headers   | plot         |
    +-----------+--------------+

Scene coordinates are the canvas's own pixels. Times never enter a Qt transform, whose floats
could not tell one ns from the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QFont, QPainter, QPalette
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from npuscope.model.arrays import Floats, Ints
from npuscope.model.timeline import Meaning, RowItems, Slice
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.theme import theme_of
from npuscope.ui.time_axis import Axis, Span, ticks
from npuscope.ui.timeline.labels import Labels
from npuscope.ui.timeline.raster import busy_before
from npuscope.ui.timeline.row_cache import RowCache, RowKey
from npuscope.ui.timeline.tree import TimelineLane, Tree

OVERVIEW_PX = 32
_MIN_COLUMN_PX = 90
_HEADER_PX, _HEADER_SHARE = 230, 0.28
_SPARE_ROWS = 6  # fetched above and below the view, for scrolling


@dataclass(frozen=True, slots=True)
class Hit:
    """An item under the pointer; with a count above 1, the slice is the longest in it."""

    row: RowKey
    start_ns: int
    end_ns: int
    slice_id: int
    count: int


class CanvasModel:
    def __init__(self, cache: RowCache, palette: QPalette, font: QFont) -> None:
        self.cache = cache
        self.size = QSize(1, 1)
        self.pixel_ratio = 1.0
        self.has_markers = False
        self.time_mark = ""
        self.wanted_header_px: int | None = None  # until the user drags the divider
        self.tree = Tree((), 1)
        self.restyle(palette, font)
        self.load(None)

    def restyle(self, palette: QPalette, font: QFont) -> None:
        self.theme = theme_of(palette)
        small = QFont(font)
        if font.pointSizeF() > 0:
            small.setPointSizeF(max(font.pointSizeF() * 0.88, min(font.pointSizeF(), 8)))
        bold = QFont(small)
        bold.setBold(True)
        self.labels, self.titles = Labels(small), Labels(bold)
        self.tree.row_px = self.labels.height_px + 3
        self.tree.lay_out()

    def load(self, capture: TimelineData | None) -> None:
        self.capture = capture
        self._has_steps = capture is not None and bool(capture.steps)
        self.hover: Hit | None = None
        self.selected: Slice | None = None
        self.tree = Tree(capture.tracks if capture else (), self.tree.row_px)
        self.scroll_px = 0
        self.current: TimelineLane | None = None  # what the track commands act on
        self.activity: dict[TimelineLane, tuple[Floats, Span]] = {}  # of folded groups in view
        self.origin_ns = 0
        self.focus = whole = Span.around(0, 0)
        if capture is not None:
            summary = capture.summary
            self.origin_ns = summary.start_ns
            self.focus = Span.around(summary.focus_start_ns, summary.focus_end_ns)
            whole = Span.around(summary.start_ns, summary.end_ns)
        self.axis = Axis(self.focus, whole)
        self.cache.reset(capture, [lane for lane in self.tree.groups if lane.is_heading])

    def resize(self, size: QSize, pixel_ratio: float) -> None:
        """Also brings the scroll position within its limits."""
        self.size, self.pixel_ratio = size, pixel_ratio
        self.tree.follow(self.scroll_px, size.height() - self.top_px)
        self.scroll_px = max(min(self.scroll_px, self.tree.height_px - self.plot.height()), 0)

    @property
    def scroll_px(self) -> int:
        return self._scroll_px

    @scroll_px.setter
    def scroll_px(self, scroll_px: int) -> None:
        self._scroll_px = scroll_px
        self.tree.follow(scroll_px, self.size.height() - self.top_px)

    @property
    def header_px(self) -> int:
        if (wanted_px := self.wanted_header_px) is None:
            wanted_px = min(_HEADER_PX, int(self.size.width() * _HEADER_SHARE))
        return max(min(wanted_px, self.size.width() - _MIN_COLUMN_PX), _MIN_COLUMN_PX)

    @property
    def top_px(self) -> int:
        return OVERVIEW_PX + self.tree.row_px * (1 + self._has_steps + self.has_markers) + 2

    @property
    def ruler(self) -> QRect:
        return QRect(0, OVERVIEW_PX, self.size.width(), self.tree.row_px + 2)

    @property
    def step_band(self) -> QRect:
        """Under the ruler. Like the band of flags under it, it has no height if it is empty."""
        height_px = self.tree.row_px * self._has_steps
        return QRect(0, self.ruler.bottom() + 1, self.size.width(), height_px)

    @property
    def flag_band(self) -> QRect:
        height_px = self.tree.row_px * self.has_markers
        return QRect(0, self.top_px - height_px, self.size.width(), height_px)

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

    def time_in_view(self, x_px: float) -> int:
        """Beside the plot, that of its nearer edge."""
        return self.axis.view.time_at(min(max(self.share_at(x_px), 0), 1))

    def x_of(self, time_ns: int, span: Span | None = None) -> float:
        """Kept near the plot, because Qt drops shapes that reach too far out."""
        share = min(max((span or self.axis.view).share_of(time_ns), -0.5), 1.5)
        return self.header_px + share * self.plot.width()

    def y_of(self, tree_px: int) -> int:
        return self.top_px + tree_px - self.scroll_px

    def ticks(self, span: Span) -> list[tuple[int, str]]:
        found = ticks(span, self.origin_ns, self.plot.width(), self.labels.digit_px)
        return [(time_ns, self.time_mark + label) for time_ns, label in found]

    def pane(self, pinned: bool) -> QRect:
        """The part of the canvas, headers and plot, for the pinned lanes or for the others."""
        top_px, bottom_px = self._extent(pinned)
        return QRect(0, self.y_of(top_px), self.size.width(), bottom_px - top_px)

    def panes(self) -> list[tuple[QRect, list[tuple[TimelineLane, range]]]]:
        """Each pane that exists with its lanes, which can reach beyond it: clip to it."""
        kinds = (False, True) if self.tree.pinned_px else (False,)
        return [(self.pane(pinned), self._lanes(pinned, 0)) for pinned in kinds]

    def lanes(self, spare_px: int = 0) -> list[tuple[TimelineLane, range]]:
        """The lanes in view from the top, each with the depths of its rows in view."""
        pinned = self._lanes(True, spare_px) if self.tree.pinned_px else []
        return pinned + self._lanes(False, spare_px)

    def lane_at(self, y_px: int) -> tuple[TimelineLane | None, int | None]:
        """The lane at a height, and the depth if a row of slices is there."""
        tree, down_px = self.tree, y_px - self.top_px
        at_px, pinned = down_px + self.scroll_px, down_px < tree.pinned_px
        for lane in tree.lanes_between(at_px, at_px + 1, pinned) if down_px >= 0 else ():
            return lane, next(iter(tree.depths_between(lane, at_px, at_px + 1)), None)
        return None, None

    def row_at(self, y_px: int) -> RowKey | None:
        lane, depth = self.lane_at(y_px)
        return (lane.track.id, depth) if lane and lane.track and depth is not None else None

    def items_around(self, y_px: int, time_ns: int) -> list[Hit]:
        """Of the row at a height: the last item that has begun by a time, and the next."""
        key = self.row_at(y_px)
        row = key and self.cache.rows.get(key)
        if not key or not row or not isinstance(items := row.items, RowItems):
            return []
        after = int(items.start_ns.searchsorted(time_ns, "right"))
        columns = items.start_ns, items.end_ns, items.slice_id, items.count
        near = range(max(after - 1, 0), min(after + 1, len(items.start_ns)))
        return [Hit(key, *(int(column[at]) for column in columns)) for at in near]

    def box(self, row: RowKey, start_ns: int, end_ns: int) -> QRectF | None:
        """Where an interval of a row is drawn, or None while the row is folded away or hidden.

        A row that has scrolled behind the pinned lanes lies above the plot.
        """
        tree = self.tree
        if (top_px := tree.row_top_px(*row)) is None:
            return None
        bottom_px = top_px + tree.row_px - 1
        if tree.pinned_px:
            edge_px = self.scroll_px + tree.pinned_px
            if tree.lane_of(row[0]).is_pinned:
                if top_px >= edge_px:
                    return None
                bottom_px = min(bottom_px, edge_px)
            elif bottom_px <= edge_px:
                top_px, bottom_px = top_px - tree.pinned_px, bottom_px - tree.pinned_px
            else:
                top_px = max(top_px, edge_px)
        left_px = self.x_of(start_ns)
        return QRectF(left_px, self.y_of(top_px), self.x_of(end_ns) - left_px, bottom_px - top_px)

    def reveal_row(self, track_id: int, depth: int) -> None:
        """Uncover it, and scroll it to the middle of its pane if it is out of sight."""
        tree = self.tree
        tree.uncover(track_id, depth)
        pinned = tree.lane_of(track_id).is_pinned
        top_px, bottom_px = self._extent(pinned)
        down_px = (tree.row_top_px(track_id, depth) or 0) - top_px
        spare_px = bottom_px - top_px - tree.row_px
        if not 0 <= down_px <= spare_px:
            self._scroll(pinned, down_px - spare_px // 2)

    def reveal_rows(self, rows: Sequence[RowKey]) -> None:
        """Uncover them all, and scroll to the first and as many others as fit beside it."""
        tree = self.tree
        for row in reversed(rows):
            self.reveal_row(*row)
        top_px, bottom_px = self._extent(pinned=False)
        spare_px = bottom_px - top_px - tree.row_px
        kept_px: list[int] = []
        for row in rows:
            if not tree.lane_of(row[0]).is_pinned:
                wider_px = [*kept_px, tree.row_top_px(*row) or 0]
                kept_px = wider_px if max(wider_px) - min(wider_px) <= spare_px else kept_px
        if kept_px and not top_px <= min(kept_px) <= max(kept_px) <= top_px + spare_px:
            middle_px = (min(kept_px) + max(kept_px) - spare_px + 1) // 2
            self.scroll_px = max(middle_px - tree.pinned_px, 0)

    def reveal_lane(self, lane: TimelineLane) -> None:
        """Scroll no further than it takes."""
        top_px, bottom_px = self._extent(lane.is_pinned)
        self._scroll(lane.is_pinned, min(max(lane.bottom_px - bottom_px, 0), lane.top_px - top_px))

    def toggle(self, lane: TimelineLane) -> None:
        """Fold or unfold, and keep the lane's top in sight."""
        self.tree.toggle(lane)
        self._scroll(lane.is_pinned, min(lane.top_px - self._extent(lane.is_pinned)[0], 0))

    def _scroll(self, pinned: bool, by_px: int) -> None:
        if pinned:
            self.tree.scroll_pinned(by_px)
        else:
            self.scroll_px += by_px

    def _extent(self, pinned: bool) -> tuple[int, int]:
        """The part of the tree that a pane shows."""
        top_px = self.scroll_px
        edge_px = top_px + self.tree.pinned_px
        return (top_px, edge_px) if pinned else (edge_px, top_px + self.plot.height())

    def _lanes(self, pinned: bool, spare_px: int) -> list[tuple[TimelineLane, range]]:
        top_px, bottom_px = self._extent(pinned)
        reach = top_px - spare_px, bottom_px + spare_px
        lanes = self.tree.lanes_between(*reach, pinned)
        return [(lane, self.tree.depths_between(lane, *reach)) for lane in lanes]

    def request_rows(self) -> None:
        shown, near = self._row_keys(0), self._row_keys(_SPARE_ROWS * self.tree.row_px)
        self.cache.want(shown, near, self.axis.view, self.device_width_px)

    def _row_keys(self, spare_px: int) -> list[RowKey]:
        keys = []
        for lane, depths in self.lanes(spare_px):
            if lane.track is not None:
                keys += [(lane.track.id, depth) for depth in ((0,) if lane.is_counter else depths)]
            elif lane.shows_activity:
                keys += [(track.id, 0) for track in lane.overlap.values()]
        return list(dict.fromkeys(keys))

    def activity_shares(self, lane: TimelineLane, edges_ns: Ints) -> Floats:
        """Between the times: the shares of computing, of exposed communication and of idle."""
        shares, lengths_ns = np.zeros((3, len(edges_ns) - 1)), np.maximum(np.diff(edges_ns), 1)
        rows = {meaning: self.cache.rows.get((one.id, 0)) for meaning, one in lane.overlap.items()}
        if self.cache.kinds is None or not all(rows.values()):
            return shares
        known = [self.cache.kinds.recorded(lane.members[0].id)]
        known += [row.span for row in rows.values() if row]
        first_ns, last_ns = max(one.start_ns for one in known), min(one.end_ns for one in known)
        edges_ns = edges_ns.clip(first_ns, max(first_ns, last_ns))
        for number, meaning in enumerate((Meaning.COMPUTING, Meaning.EXPOSED)):
            if (row := rows.get(meaning)) and isinstance(row.items, RowItems):
                shares[number] = np.diff(busy_before(row.items, edges_ns)) / lengths_ns
        shares[2] = np.diff(edges_ns) / lengths_ns - shares[0] - shares[1]
        return shares


class CanvasLayer(pg.GraphicsObject):  # type: ignore[misc]
    """One part of the picture. Layers only draw; the canvas takes the input."""

    follows_view = True
    """One that does not is kept as a pixmap while the view moves."""

    def __init__(self, model: CanvasModel) -> None:
        super().__init__()
        self.model = model
        self._bounds = QRectF()
        if not self.follows_view:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def area(self) -> QRect:
        return self.model.plot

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
        if self.model.capture is not None:
            area = self.area()
            painter.setClipRect(area)
            painter.setFont(self.model.labels.font)
            self.draw(painter, area)
