"""The plot: slices, counters and the activity of collapsed groups, as one image with labels."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from npuscope.model.arrays import Array, Floats, Ints
from npuscope.model.timeline import CounterItems, RowItems, Track
from npuscope.ui.colours import mix, translucent
from npuscope.ui.timeline import raster
from npuscope.ui.timeline.feed import LABELLED_PX, Row, resolution_of
from npuscope.ui.timeline.stage import Layer, Stage
from npuscope.ui.timeline.tree import PAD_PX, Lane

_MAX_LABELS = 450  # the widest slices get them; more would cost the frame rate
_MAX_INSTANT_MARKS = 2000  # more would only blur into the bars under them
_INSET_PX = 4
_BACKGROUND, _BAND, _RULE, _FIRST_ROW = range(4)


def counter_scale(track: Track) -> tuple[float, float]:
    """The values at the bottom and the top of a counter's lane."""
    return min(track.value_range[0], 0), max(track.value_range[1], 0)


class PlotLayer(Layer):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.was_stale = False
        """Whether the last frame had to make do with missing or too coarse data."""
        self._pixels: Array = np.empty((0, 0), np.uint32)

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage = self.stage
        width_px, height_px = stage.device_width_px, round(area.height() * stage.pixel_ratio)
        if self._pixels.shape != (height_px, width_px):
            self._pixels = np.empty((height_px, width_px), np.uint32)
        self.was_stale = False
        lanes = stage.lanes()
        rows, items, tops = [], [], []
        for lane, depths in lanes:
            for depth in depths:
                if (row := self._row(lane, depth)) and isinstance(row.items, RowItems):
                    rows.append(row)
                    items.append(row.items)
                    tops.append(lane.top_px + PAD_PX + depth * stage.tree.row_px)
        tops_px = np.array(tops, np.int64)
        boxes = raster.boxes(items, stage.axis.view, width_px)
        self._fill_slices([lane for lane, _ in lanes], boxes, tops_px)
        for lane, _ in lanes:
            self._fill_graph(lane)
        image = QImage(self._pixels.data, width_px, height_px, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(stage.pixel_ratio)
        painter.drawImage(area.topLeft(), image)
        self._draw_labels(painter, boxes, rows, tops_px)
        for lane, _ in lanes:
            if lane.hidden_rows:
                self._draw_fold(painter, lane)

    def _row(self, lane: Lane, depth: int) -> Row | None:
        view = self.stage.axis.view
        row = self.stage.feed.rows.get((lane.track.id, depth)) if lane.track else None
        if row is None or not row.is_exact(view, resolution_of(view, self._pixels.shape[1])):
            self.was_stale = True
        return row

    def _lines(self, top_px: int, bottom_px: int) -> slice:
        """The lines of the image that show a part of the tree."""
        scroll_px, ratio = self.stage.scroll_px, self.stage.pixel_ratio
        return slice(*(max(round((y - scroll_px) * ratio), 0) for y in (top_px, bottom_px)))

    def _fill_slices(self, lanes: list[Lane], boxes: raster.Boxes, tops_px: Ints) -> None:
        """Each distinct line of pixels is made once, then copied to every height that shows it."""
        stage, theme = self.stage, self.stage.theme
        assert stage.capture is not None
        view, (height_px, width_px) = stage.axis.view, self._pixels.shape
        shades = theme.shades(stage.capture.tints.take(boxes.name_id))
        fills = theme.fills.take(shades)
        busy = raster.pixel_rows(boxes, fills, theme.edges.take(shades), len(tops_px), width_px)
        lines = np.empty((_FIRST_ROW + len(busy), width_px), np.uint32)
        lines[_BACKGROUND] = theme.background.rgb()
        for time_ns, _ in stage.ticks(view):
            x_px = int(view.share_of(time_ns) * width_px)
            lines[_BACKGROUND, x_px : x_px + 1] = theme.grid.rgb()
        lines[_BAND], lines[_RULE] = theme.band.rgb(), theme.grid.rgb()
        lines[_FIRST_ROW:] = np.where(busy, busy, lines[_BACKGROUND])
        line_at = np.full(height_px, _BACKGROUND)
        for lane in lanes:
            bottom_px = lane.top_px + lane.height_px
            if lane.track is None:
                line_at[self._lines(lane.top_px, bottom_px)] = _BAND
            line_at[self._lines(bottom_px - 1, bottom_px)] = _RULE
        for number, top_px in enumerate(tops_px.tolist(), _FIRST_ROW):
            line_at[self._lines(top_px, top_px + stage.tree.row_px - 1)] = number
        np.take(lines, line_at, axis=0, out=self._pixels, mode="clip")
        if 0 < len(marked := np.flatnonzero(boxes.is_instant)) <= _MAX_INSTANT_MARKS:
            colours = (
                theme.edges[shades[marked]] if theme.label.lightness() < 128 else fills[marked]
            )
            self._mark_instants(boxes.left_px[marked], tops_px[boxes.row[marked]], colours)

    def _mark_instants(self, x_px: Ints, tops_px: Ints, colours: Array) -> None:
        """A pin head on the one-pixel bar of each."""
        ratio = self.stage.pixel_ratio
        size_px = round(3 * ratio)
        down, across = np.mgrid[: 2 * size_px, -size_px : size_px + 1]
        in_head = abs(across) <= size_px - down // 2
        top_px = np.rint((tops_px - self.stage.scroll_px) * ratio).astype(np.int64)
        y, x = top_px[:, None] + down[in_head], x_px[:, None] + across[in_head]
        inside = (y >= 0) & (y < self._pixels.shape[0]) & (x >= 0) & (x < self._pixels.shape[1])
        self._pixels[y[inside], x[inside]] = np.broadcast_to(colours[:, None], y.shape)[inside]

    def _fill_graph(self, lane: Lane) -> None:
        stage, theme = self.stage, self.stage.theme
        view, width_px = stage.axis.view, self._pixels.shape[1]
        if lane.track is not None and lane.is_counter:
            if (row := self._row(lane, 0)) and isinstance(row.items, CounterItems):
                bottom, top = counter_scale(lane.track)
                low, high = raster.counter_columns(row.items, view, width_px)
                with np.errstate(all="ignore"):  # a trace may hold any float
                    low, high = ((values - bottom) / (top - bottom or 1) for values in (low, high))
                area = mix(theme.background, theme.accent, 0.22)
                self._fill_steps(lane, low, high, area.rgb(), theme.accent.rgb())
        elif not lane.is_open and (outline := stage.feed.outline) and lane in outline.groups:
            shares = raster.activity_columns(outline.groups[lane], stage.focus, view, width_px)
            shares[shares == 0] = np.nan
            self._fill_steps(lane, shares, shares, theme.activity.rgb(), theme.activity.rgb())

    def _fill_steps(self, lane: Lane, low: Floats, high: Floats, area: int, line: int) -> None:
        """A line from `low` to `high` in each column, as shares of the lane, and the area below."""
        top_px, inner_px = lane.top_px + PAD_PX, lane.height_px - 2 * PAD_PX
        lines = self._lines(top_px, top_px + inner_px)
        target = self._pixels[lines]
        full_px = round(inner_px * self.stage.pixel_ratio)
        above_px = full_px - 1 - np.arange(len(target)) - (full_px - (lines.stop - lines.start))
        heights = above_px.clip(0).astype(np.int16)[:, None]
        low_px, high_px = (
            np.where(np.isnan(shares), -1, np.rint(shares.clip(0, 1) * (full_px - 1))).astype(
                np.int16
            )
            for shares in (low, high)
        )
        under = heights <= high_px
        np.copyto(target, np.uint32(area), where=under)
        if line != area:
            thickness_px = round(self.stage.pixel_ratio)
            np.copyto(target, np.uint32(line), where=under & (heights > low_px - thickness_px))

    def _draw_labels(
        self, painter: QPainter, boxes: raster.Boxes, rows: list[Row], tops_px: Ints
    ) -> None:
        """Boxes are clipped to the view, so the label of a slice that began earlier stays in it."""
        stage, ratio = self.stage, self.stage.pixel_ratio
        widths_px = boxes.right_px - boxes.left_px
        wide = np.flatnonzero(widths_px >= LABELLED_PX * ratio)
        wide = wide[np.argsort(-widths_px[wide], kind="stable")[:_MAX_LABELS]]
        columns = (
            boxes.row[wide],
            boxes.name_id[wide],
            boxes.left_px[wide] / ratio + stage.header_px + _INSET_PX,
            tops_px[boxes.row[wide]] + stage.y_of(1),
            widths_px[wide] / ratio - _INSET_PX - 1,
        )
        painter.setPen(stage.theme.label)
        draw, fitted = painter.drawStaticText, stage.labels.fitted
        for row, name_id, x_px, y_px, room_px in np.column_stack(columns).astype(int).tolist():
            if name := rows[row].names.get(name_id):
                draw(x_px, y_px, fitted(name, room_px))

    def _draw_fold(self, painter: QPainter, lane: Lane) -> None:
        stage = self.stage
        text = QCoreApplication.translate("Timeline", "{0} deeper rows: click to unfold")
        painter.setPen(stage.theme.faint_text)
        painter.drawStaticText(
            stage.header_px + _INSET_PX,
            stage.y_of(lane.top_px + PAD_PX + lane.shown_rows * stage.tree.row_px + 1),
            stage.labels.fitted(text.format(lane.hidden_rows), stage.plot.width()),
        )


class HighlightLayer(Layer):
    """The item under the pointer, and the selected slice."""

    def draw(self, painter: QPainter, area: QRect) -> None:
        stage, theme = self.stage, self.stage.theme
        if (hit := stage.hover) and (box := self._box(hit.row, hit.start_ns, hit.end_ns)):
            painter.setPen(translucent(theme.text, 0.6))
            painter.setBrush(translucent(theme.text, 0.13))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        if (one := stage.selected) and (
            box := self._box((one.track_id, one.depth), one.start_ns, one.end_ns)
        ):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            # The halo keeps a hair-thin slice findable among its neighbours.
            for colour, width_px in ((translucent(theme.accent, 0.45), 6), (theme.text, 2)):
                painter.setPen(QPen(colour, width_px, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(box)

    def _box(self, row: tuple[int, int], start_ns: int, end_ns: int) -> QRectF | None:
        box = self.stage.box(row, start_ns, end_ns)
        if box is None:
            return None
        grow_px = max(4 - box.width(), 0) / 2
        return QRectF(box.adjusted(-grow_px, 0, grow_px, 0).toAlignedRect())
