"""The plot: slices, counters and the activity of collapsed groups, as one image with labels."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from npuscope.model.arrays import Array, Floats, Ints
from npuscope.model.timeline import CounterItems, Track
from npuscope.ui.theme import (
    COMMUNICATION_SHADE,
    COMPUTING_SHADE,
    DIMMED,
    IDLE_SHADE,
    PEER_WAIT_SHADE,
    WAIT_SHADE,
    translucent,
)
from npuscope.ui.timeline import raster
from npuscope.ui.timeline.canvas_model import CanvasLayer, CanvasModel
from npuscope.ui.timeline.row_cache import LABELLED_PX, Row, resolution_of
from npuscope.ui.timeline.tree import PAD_PX, TimelineLane
from npuscope.ui.translation import tr

_MAX_LABELS = 450  # the widest slices get them; more would cost the frame rate
_MAX_INSTANT_MARKS = 2000  # more would only blur into the bars under them
_INSET_PX = 4
_HATCH_PX = 6  # from one stripe to the next
_BACKGROUND, _BAND, _RULE, _FIRST_ROW = range(4)


def counter_scale(track: Track) -> tuple[float, float]:
    """The values at the bottom and the top of a counter's lane."""
    return min(track.value_range[0], 0), max(track.value_range[1], 0)


class PlotLayer(CanvasLayer):
    def __init__(self, model: CanvasModel) -> None:
        super().__init__(model)
        self.was_stale = False
        """Whether the last frame had to make do with missing or too coarse data."""
        self._buffer: Array = np.empty((0, 0), np.uint32)
        self._pixels = self._buffer  # down to the end of the pane that is being drawn
        self._resolution_ns = 1

    def draw(self, painter: QPainter, area: QRect) -> None:
        model = self.model
        width_px, height_px = model.device_width_px, round(area.height() * model.pixel_ratio)
        if self._buffer.shape != (height_px, width_px):
            self._buffer = np.empty((height_px, width_px), np.uint32)
        self.was_stale = False
        for pane, lanes in model.panes():
            self._pixels = self._buffer[: round((pane.bottom() + 1 - area.y()) * model.pixel_ratio)]
            painter.setClipRect(pane & area)
            self._draw_lanes(painter, area, lanes)
        if pinned_px := model.tree.pinned_px:
            edge = QRect(area.x(), area.y() + pinned_px - 2, area.width(), 2)
            painter.fillRect(edge, model.theme.faint_text)

    def _draw_lanes(
        self, painter: QPainter, area: QRect, lanes: list[tuple[TimelineLane, range]]
    ) -> None:
        model, view = self.model, self.model.axis.view
        height_px, width_px = self._pixels.shape
        self._resolution_ns = resolution_of(view, width_px)
        names, strips, tops = [], [], []
        for lane, depths in lanes:
            for depth in depths:
                if (row := self._row(lane, depth)) and row.strip:
                    names.append(row.names)
                    strips.append(row.strip)
                    tops.append(lane.top_px + PAD_PX + depth * model.tree.row_px)
        tops_px = np.array(tops, np.int64)
        grid, boxes = raster.PixelGrid(view, width_px), raster.Boxes(strips, view, width_px)
        lines = self._distinct_lines(strips, grid, boxes)
        self._copy_lines(lines, [lane for lane, _ in lanes], tops)
        self._hatch_waits(boxes, tops_px)
        self._mark_instants(boxes, tops_px)
        for lane, _ in lanes:
            self._fill_graph(lane, grid)
        image = QImage(self._pixels.data, width_px, height_px, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(model.pixel_ratio)
        painter.drawImage(area.topLeft(), image)
        self._draw_labels(painter, boxes, names, tops_px)
        for lane, _ in lanes:
            if lane.hidden_rows:
                self._draw_fold(painter, lane)

    def _row(self, lane: TimelineLane, depth: int) -> Row | None:
        view = self.model.axis.view
        row = self.model.cache.rows.get((lane.track.id, depth)) if lane.track else None
        if row is None or not row.is_exact(view, self._resolution_ns):
            self.was_stale = True
        return row

    def _heights(self, top_px: int, bottom_px: int) -> slice:
        """The part of the image that shows a part of the tree."""
        scroll_px, ratio = self.model.scroll_px, self.model.pixel_ratio
        top, bottom = round((top_px - scroll_px) * ratio), round((bottom_px - scroll_px) * ratio)
        return slice(max(top, 0), max(bottom, 0))

    def _distinct_lines(
        self, strips: list[raster.Strip], grid: raster.PixelGrid, boxes: raster.Boxes
    ) -> Array:
        """A line of pixels for each kind of background, then one for each row."""
        theme, view, width_px = self.model.theme, self.model.axis.view, self._pixels.shape[1]
        lines = np.empty((_FIRST_ROW + len(strips), width_px), np.uint32)
        lines[_BACKGROUND] = theme.background.rgb()
        for time_ns, _ in self.model.ticks(view):
            x_px = int(view.share_of(time_ns) * width_px)
            lines[_BACKGROUND, x_px : x_px + 1] = theme.grid.rgb()
        lines[_BAND], lines[_RULE] = theme.band.rgb(), theme.grid.rgb()
        for number, strip in enumerate(strips, _FIRST_ROW):
            lines[number] = strip.line(grid, theme.faded, lines[_BACKGROUND])
        edged = np.flatnonzero((boxes.width_px >= raster.EDGED_PX) & (boxes.left_px > 0))
        lines[_FIRST_ROW + boxes.row[edged], boxes.left_px[edged]] = theme.edges[boxes.shade[edged]]
        if self.model.cache.hits is not None:
            raster.mark_hits(lines[_FIRST_ROW:], strips, view, theme.hit.rgb())
        return lines

    def _copy_lines(self, lines: Array, lanes: list[TimelineLane], tops_px: list[int]) -> None:
        line_at = np.full(len(self._pixels), _BACKGROUND)
        for lane in lanes:
            if lane.is_heading:
                line_at[self._heights(lane.top_px, lane.bottom_px)] = _BAND
            line_at[self._heights(lane.bottom_px - 1, lane.bottom_px)] = _RULE
        for number, top_px in enumerate(tops_px, _FIRST_ROW):
            line_at[self._heights(top_px, top_px + self.model.tree.row_px - 1)] = number
        np.take(lines, line_at, axis=0, out=self._pixels, mode="clip")

    def _hatch_waits(self, boxes: raster.Boxes, tops_px: Ints) -> None:
        theme, period_px = self.model.theme, round(_HATCH_PX * self.model.pixel_ratio)
        for shade in (WAIT_SHADE, PEER_WAIT_SHADE):
            is_wait = (boxes.shade == shade) & (boxes.width_px >= raster.EDGED_PX)
            for top_px in set(tops_px[boxes.row[is_wait]].tolist()):
                row = self._pixels[self._heights(top_px, top_px + self.model.tree.row_px - 1)]
                for y_px, line in enumerate(row):
                    stripes = line[-y_px % period_px :: period_px]
                    stripes[stripes == theme.fills[shade]] = theme.edges[shade]

    def _fill_activity(self, lane: TimelineLane, grid: raster.PixelGrid) -> None:
        """Each column is stacked from the bottom: computing, exposed communication, idle."""
        model, top_px = self.model, lane.top_px + PAD_PX
        keys = [(track.id, 0) for track in lane.overlap.values()]
        for row in map(model.cache.rows.get, keys):
            self.was_stale |= row is None or not row.is_exact(model.axis.view, self._resolution_ns)
        part = self._heights(top_px, top_px + model.tree.row_px - 1)
        target, full_px = self._pixels[part], round((model.tree.row_px - 1) * model.pixel_ratio)
        heights_px = (part.stop - part.start - 0.5 - np.arange(len(target)))[:, None]
        # Below one ns a pixel, the pixels of one ns share its column.
        edges_ns, column = np.unique(grid.first_ns, return_inverse=True)
        shares = model.activity_shares(lane, edges_ns)[:, column[1:] - 1]
        shades = COMPUTING_SHADE, COMMUNICATION_SHADE, IDLE_SHADE
        for shade, reach in reversed(list(zip(shades, shares.cumsum(axis=0), strict=True))):
            np.copyto(target, model.theme.fills[shade], where=heights_px < reach * full_px)

    def _mark_instants(self, boxes: raster.Boxes, tops_px: Ints) -> None:
        """A pin head on the one-pixel bar of each."""
        marked = np.flatnonzero(boxes.is_instant)
        if not 0 < len(marked) <= _MAX_INSTANT_MARKS:
            return
        model, (height_px, width_px) = self.model, self._pixels.shape
        size_px = round(3 * model.pixel_ratio)
        down, across = np.mgrid[: 2 * size_px, -size_px : size_px + 1]
        in_head = abs(across) <= size_px - down // 2
        top_px = np.rint((tops_px[boxes.row[marked]] - model.scroll_px) * model.pixel_ratio)
        y = top_px.astype(np.int64)[:, None] + down[in_head]
        x = boxes.left_px[marked, None] + across[in_head]
        inside = (y >= 0) & (y < height_px) & (x >= 0) & (x < width_px)
        pins = np.broadcast_to(model.theme.pins[boxes.shade[marked], None], y.shape)
        self._pixels[y[inside], x[inside]] = pins[inside]

    def _fill_graph(self, lane: TimelineLane, grid: raster.PixelGrid) -> None:
        model, theme = self.model, self.model.theme
        if lane.track is not None and lane.is_counter:
            if (row := self._row(lane, 0)) and isinstance(row.items, CounterItems):
                bottom, top = counter_scale(lane.track)
                values = raster.counter_columns(row.items, grid)
                with np.errstate(all="ignore"):  # a trace may hold any float
                    shares = (values - bottom) / (top - bottom or 1)
                self._fill_steps(lane, shares, theme.counter.rgb(), theme.accent.rgb())
        elif lane.shows_activity:
            self._fill_activity(lane, grid)
        elif not lane.is_open and (overview := model.cache.overview) and lane in overview.groups:
            view, sharp = model.axis.view, model.activity.get(lane)
            bins, span = (
                sharp if sharp and sharp[1].holds(view) else (overview.groups[lane], model.focus)
            )
            shares = raster.activity_columns(bins, span, view, self._pixels.shape[1])
            shares[shares == 0] = np.nan
            colour = theme.activity.rgb()
            self._fill_steps(lane, np.stack((shares, shares)), colour, colour)

    def _fill_steps(self, lane: TimelineLane, shares: Floats, area: int, line: int) -> None:
        """In each column a line between two shares of the lane's height, and the area below."""
        top_px, inner_px = lane.top_px + PAD_PX, lane.height_px - 2 * PAD_PX
        part = self._heights(top_px, top_px + inner_px)
        target = self._pixels[part]
        if not len(target):
            return
        full_px = round(inner_px * self.model.pixel_ratio)
        heights = (part.stop - part.start - 1 - np.arange(len(target), dtype=np.int16))[:, None]
        # fmax turns NaN, a column without a value, into a height below the lane.
        low_px, high_px = np.fmax(shares.clip(0, 1) * (full_px - 1) + 0.5, -1).astype(np.int16)
        thickness_px = round(self.model.pixel_ratio)
        if len(low_px) == 1:  # one level across the view: two fills instead of the masks below
            level_px = int(heights[0, 0] - low_px[0])
            target[max(level_px, 0) :] = area
            target[max(level_px, 0) : max(level_px + thickness_px, 0)] = line
            return
        idle = target[0].copy()
        # Only the heights that the line crosses differ from column to column.
        first = max(int(heights[0, 0] - high_px.max()), 0)
        end = max(int(heights[0, 0] - low_px.min()) + thickness_px, 0)
        target[end:] = area
        target, heights = target[first:end], heights[first:end]
        under = heights <= high_px
        # Sums that wrap around: several times as fast as a masked copy on a jagged graph.
        np.multiply(under, np.uint32(area) - idle, out=target)
        target += idle
        under &= heights > low_px - thickness_px
        target += under * np.uint32((line - area) % 2**32)

    def _draw_labels(
        self, painter: QPainter, boxes: raster.Boxes, names: list[dict[int, str]], tops_px: Ints
    ) -> None:
        """Boxes are clipped to the view, so the label of a slice that began earlier stays in it."""
        model, ratio = self.model, self.model.pixel_ratio
        widths_px = boxes.width_px
        wide = np.flatnonzero(widths_px >= LABELLED_PX * ratio)
        wide = wide[np.argsort(-widths_px[wide], kind="stable")[:_MAX_LABELS]]
        columns = (
            boxes.row[wide],
            boxes.name_id[wide],
            boxes.left_px[wide] / ratio + model.header_px + _INSET_PX,
            tops_px[boxes.row[wide]] + model.y_of(1),
            widths_px[wide] / ratio - _INSET_PX - 1,
        )
        draw, fitted = painter.drawStaticText, model.labels.fitted
        labels, shades = np.column_stack(columns).astype(int), boxes.shade[wide]
        pens = np.where(shades == DIMMED, model.theme.faint_text.rgb(), model.theme.labels[shades])
        for pen in set(pens.tolist()):
            painter.setPen(QColor(pen))
            for row, name_id, x_px, y_px, room_px in labels[pens == pen].tolist():
                if name := names[row].get(name_id):
                    draw(x_px, y_px, fitted(name, room_px))

    def _draw_fold(self, painter: QPainter, lane: TimelineLane) -> None:
        model = self.model
        text = tr("{0} deeper rows: click to unfold")
        painter.setPen(model.theme.faint_text)
        painter.drawStaticText(
            model.header_px + _INSET_PX,
            model.y_of(lane.top_px + PAD_PX + lane.shown_rows * model.tree.row_px + 1),
            model.labels.fitted(text.format(lane.hidden_rows), model.plot.width()),
        )


class HighlightLayer(CanvasLayer):
    """The item under the pointer, and the selected slice."""

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme = self.model, self.model.theme
        if (hit := model.hover) and (box := self._box(hit.row, hit.start_ns, hit.end_ns)):
            painter.setPen(translucent(theme.text, 0.6))
            painter.setBrush(translucent(theme.text, 0.13))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        if (one := model.selected) and (
            box := self._box((one.track_id, one.depth), one.start_ns, one.end_ns)
        ):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            # The halo keeps a hair-thin slice findable among its neighbours.
            for colour, out_px in ((translucent(theme.accent, 0.55), 3), (theme.text, 1)):
                painter.setPen(QPen(colour, 2, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(box.adjusted(-out_px, -out_px, out_px, out_px))

    def _box(self, row: tuple[int, int], start_ns: int, end_ns: int) -> QRectF | None:
        box = self.model.box(row, start_ns, end_ns)
        if box is None:
            return None
        grow_px = max(4 - box.width(), 0) / 2
        return QRectF(box.adjusted(-grow_px, 0, grow_px, 0).toAlignedRect())
