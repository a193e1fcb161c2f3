"""Draws the arrows of the selection, and those of one kind of flow."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from npuscope.analysis.launch.chain import Part
from npuscope.analysis.launch.links import Links
from npuscope.model.arrays import Flags, Floats, Ints
from npuscope.model.timeline import POSITION_BITS, split_slice_id
from npuscope.store.flows import FlowSample
from npuscope.ui.theme import translucent
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.tree import PAD_PX
from npuscope.ui.translation import tr

_HEAD_PX = 8
_SMALL_HEAD_PX = 5
_EDGE_PX = 4
_MAX_FAN = 4  # more arrows from one slice would merge into a wedge; its details list them
_TURN = np.array([[0.0, 1.0], [-1.0, 0.0]])  # by a right angle


def selection_ends(links: Links) -> Ints:
    """A row for each arrow: source id, target id, source ns, target ns."""
    ends = [
        # A Python call may have begun long before; the arrow leaves it where it calls.
        (
            a.slice.id,
            b.slice.id,
            (b if a.part is Part.PYTHON else a).slice.start_ns,
            b.slice.start_ns,
        )
        for a, b in pairwise(links.chain)
    ]
    on_chain = {hop.slice for hop in links.chain}
    one = links.slice
    kernels = [(one.id, k.id, one.start_ns, k.start_ns) for k in links.kernels if k not in on_chain]
    flows = (link.flow for link in links.others)
    others = [(f.source_id, f.target_id, f.source_ns, f.target_ns) for f in flows]
    for fan in (kernels, others):
        ends += fan if len(fan) <= _MAX_FAN else fan[:1]
    return np.array(ends, np.int64).reshape(-1, 4)


class ArrowLayer(CanvasLayer):
    selected: Ints | None = None
    sample: FlowSample | None = None

    def show_selected(self, ends: Ints | None) -> None:
        self.selected = ends if ends is not None and len(ends) else None
        self._show()

    def show_sample(self, sample: FlowSample | None) -> None:
        self.sample = sample
        self._show()

    def draw(self, painter: QPainter, area: QRect) -> None:
        if self.sample is not None:
            self._draw_sample(painter, area, self.sample)
        if self.selected is not None:
            self._draw_selected(painter, self.selected)

    def _show(self) -> None:
        self.setVisible(self.selected is not None or self.sample is not None)
        self.refresh()

    def _draw_sample(self, painter: QPainter, area: QRect, sample: FlowSample) -> None:
        theme, labels = self.model.theme, self.model.labels
        points, _ = self.place(sample.ends)
        # Only hairlines are fast, and smoothing doubles their cost.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not sample.is_thinned)
        painter.setPen(QPen(translucent(theme.text, 0.35 if sample.is_thinned else 0.5), 0))
        painter.drawLines(_lines(points))
        if sample.is_thinned:
            text = tr("Arrows are thinned: zoom in to see all")
            box = painter.fontMetrics().boundingRect(text).adjusted(-6, 0, 6, 0)
            box.setHeight(labels.height_px + 4)
            box.moveBottomRight(area.bottomRight())
            painter.fillRect(box, theme.band)
            painter.setPen(theme.text)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        else:
            for barbs in _barbs(points, _SMALL_HEAD_PX):
                painter.drawLines(_lines(np.hstack([barbs, points[:, 2:]])))

    def _draw_selected(self, painter: QPainter, ends: Ints) -> None:
        theme = self.model.theme
        points, is_hidden = self.place(ends)
        lines = _lines(points)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        across = np.tile(_directions(points) @ _TURN, 2)
        # Hairlines side by side, as a wide pen costs many times more. The outer two are a halo.
        for colour, shifts_px in ((theme.background, (-1.2, 1.2)), (theme.text, (-0.3, 0.3))):
            painter.setPen(QPen(colour, 0))
            for shift_px in shifts_px:
                painter.drawLines(_lines(points + across * shift_px))
        painter.setPen(QPen(theme.text, 1))
        left, right = (barbs.tolist() for barbs in _barbs(points, _HEAD_PX))
        for line, hidden, one, other in zip(lines, is_hidden.tolist(), left, right, strict=True):
            painter.setBrush(theme.background if hidden[0] else theme.text)
            painter.drawEllipse(line.p1(), 2.5, 2.5)
            painter.setBrush(theme.background if hidden[1] else theme.text)
            painter.drawPolygon(QPolygonF([line.p2(), QPointF(*one), QPointF(*other)]))

    def place(self, ends: Ints) -> tuple[Floats, Flags]:
        """x1, y1, x2, y2 of the arrows that show, and which of their ends are out of sight."""
        plot, view = self.model.plot, self.model.axis.view
        shares = (ends[:, 2:] - view.start_ns) / view.length_ns
        x_px = plot.left() + shares.clip(-0.5, 1.5) * plot.width()
        rows, index = np.unique(ends[:, :2].ravel() >> POSITION_BITS, return_inverse=True)
        heights = np.array([self._height(row) for row in rows.tolist()], float).reshape(-1, 2)
        y_px, is_folded = heights[index, 0].reshape(-1, 2), heights[index, 1].reshape(-1, 2) > 0
        above, below = y_px < plot.top(), y_px > plot.bottom()
        shows = ~np.isnan(y_px).any(axis=1)
        for outside in (above, below, shares < 0, shares > 1):
            shows &= ~outside.all(axis=1)
        y_px[above] = plot.top() + self.model.tree.pinned_px + _EDGE_PX
        y_px[below] = plot.bottom() - _EDGE_PX
        points = np.stack([x_px, y_px], axis=2).reshape(-1, 4)
        return points[shows], (is_folded | above | below)[shows]

    def _height(self, row: int) -> tuple[float, bool]:
        """The middle of a row, or of what stands for it while it is folded. NaN if it is hidden."""
        model, tree = self.model, self.model.tree
        track_id, depth, _ = split_slice_id(row << POSITION_BITS)
        if (box := model.box((track_id, depth), 0, 0)) is not None:
            return box.center().y(), False
        lane = tree.lane_of(track_id)
        if not lane.listed and not lane.is_pinned:
            return math.nan, True
        while not lane.is_shown and lane.parent is not None:
            lane = lane.parent
        y_px = model.y_of(lane.bottom_px - PAD_PX - tree.row_px // 2)
        edge_px = model.top_px + tree.pinned_px
        if lane.is_pinned:
            return min(y_px, edge_px - _EDGE_PX), True
        return (y_px if y_px >= edge_px else -math.inf), True


def _lines(points: Floats) -> list[QLineF]:
    return [QLineF(*line) for line in points.tolist()]


def _directions(points: Floats) -> Floats:
    along = points[:, 2:] - points[:, :2]
    return along / np.maximum(np.hypot(along[:, :1], along[:, 1:]), 1e-9)


def _barbs(points: Floats, size_px: int) -> tuple[Floats, Floats]:
    """The two back corners of each arrow's head."""
    along = _directions(points) * size_px
    back, across = points[:, 2:] - along, along @ _TURN * 0.4
    return back + across, back - across
