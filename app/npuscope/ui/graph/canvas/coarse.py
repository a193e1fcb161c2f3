"""The diagram without text, in a few bulk calls and in device pixels: for when it is small."""

from collections.abc import Sequence

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from npuscope.model.arrays import Array, Floats, Ints
from npuscope.ui.graph.canvas.colours import NO_TASK, DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene
from npuscope.ui.theme import mix

_CURVED_SCALE = 0.12  # below this a bend is too small to see
_CURVE_PIECES = 8
_MOST_CURVES = 4000
_HASH = np.array([0x9E3779B97F4A7C1, 0x42B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x27D4EB2F16566795])


class CoarsePainter:
    """Takes the transform that the painter has now, and leaves the painter as it finds it."""

    def __init__(self, painter: QPainter, scene: GraphScene, colours: DiagramColours) -> None:
        self._painter, self._scene, self._colours = painter, scene, colours
        self._ratio = painter.device().devicePixelRatioF()
        # Not the device transform: on a widget, that adds the widget's place in its window.
        to = painter.worldTransform() * QTransform.fromScale(self._ratio, self._ratio)
        self._scale = np.array([to.m11(), to.m22()] * 2)
        self._shift = np.array([to.dx(), to.dy()] * 2)
        self._size = np.array([painter.device().width(), painter.device().height()] * 2)

    def draw_all(self, area: QRectF, with_links: bool = True) -> None:
        scene, colours, theme = self._scene, self._colours, self._colours.theme
        shown = scene.frames.touching(area)
        frames = self._pixels(scene.layout.frames, shown)
        is_large = (frames[:, 2:] - frames[:, :2]).min(axis=1) >= 4
        is_fusion, wash = scene.frame_is_fusion[shown], mix(theme.background, theme.band, 0.7)
        # Edges after all fills: the shapes come in no set order, and frames nest.
        self._rects(frames[is_large], wash)
        self._rects(frames[is_large], None, theme.border)
        edge = mix(colours.fusion_wash, theme.fusion, 0.6)
        self._rects(frames[is_large & is_fusion], colours.fusion_wash, edge)
        if with_links:
            segments = scene.segments.touching(area)
            self.segments(segments, colours.faint_link)
            self.segments(segments[colours.segment_is_on_path[segments]], colours.path)
            for mark in colours.marks:
                self.segments(segments[mark.has_segment[segments]], mark.colour)
        boxes = scene.boxes.touching(area)
        shades = colours.shades[boxes]
        corners = self._pixels(scene.layout.boxes, boxes)
        outlined = self._scale.min() >= _CURVED_SCALE
        # The slowest come last, so that they show where boxes share a pixel.
        for shade in sorted(np.unique(shades).tolist(), key=lambda one: (one != NO_TASK, one)):
            if outlined:
                self._rects(corners[shades == shade], colours.fills[shade], colours.outlines[shade])
            else:
                self._rects(corners[shades == shade], colours.dots[shade])
        for mark in colours.marks:
            self.rings(boxes[mark.has_box[boxes]], mark.colour, [0, 1])
        self.rings(boxes[colours.is_on_path[boxes]], colours.path, [1])
        self.rings(boxes[colours.is_match[boxes]], colours.match, [1, 2])

    def rings(self, boxes: Ints, colour: QColor, gaps_px: Sequence[int]) -> None:
        corners = self._pixels(self._scene.layout.boxes, boxes)
        for gap_px in gaps_px:
            self._rects(corners + np.array([-1, -1, 1, 1]) * gap_px, None, colour)

    def segments(self, segments: Ints, colour: QColor) -> None:
        ends = self._scene.segment_ends[segments] * self._scale + self._shift
        is_smooth = bool(self._scale.min() >= _CURVED_SCALE) and len(segments) <= _MOST_CURVES
        if is_smooth:
            is_straight = ends[:, 0] == ends[:, 2]
            ends = np.vstack([ends[is_straight], _curves(ends[~is_straight])])
        else:
            ends = np.floor(ends).astype(np.int64)
            ends = _distinct(ends[(ends[:, 0] != ends[:, 2]) | (ends[:, 1] != ends[:, 3])])
        self._draw(QLineF, ends, None, colour, is_smooth)

    def _pixels(self, corners: Floats, chosen: Ints) -> Ints:
        exact = corners.reshape(-1, 4)[chosen] * self._scale + self._shift
        pixels: Ints = np.floor(np.clip(exact, -16, self._size * self._ratio + 16)).astype(np.int64)
        return pixels

    def _rects(self, corners: Ints, fill: QColor | None, edge: QColor | None = None) -> None:
        rects = _distinct(corners)
        rects[:, 2:] = np.maximum(rects[:, 2:] - rects[:, :2], 1 if edge else 2)
        self._draw(QRectF, rects, fill, edge, False)

    def _draw(
        self, kind: type, rows: Array, fill: QColor | None, edge: QColor | None, is_smooth: bool
    ) -> None:
        if not len(rows):
            return
        shapes, painter = PrimitiveArray(kind, 4), self._painter
        shapes.resize(len(rows))
        shapes.ndarray()[:] = rows
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / self._ratio, 1 / self._ratio))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_smooth)
        painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, 0))
        painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        if kind is QLineF:
            painter.drawLines(*shapes.drawargs())
        else:
            painter.drawRects(*shapes.drawargs())
        painter.restore()


def _distinct(rows: Ints) -> Ints:
    """Far out, thousands of shapes fall on the same pixels."""
    return rows[np.unique(rows @ _HASH, return_index=True)[1]]


def _curves(ends: Floats) -> Floats:
    """The curve of `Surface.segment`, as straight pieces."""
    t = np.linspace(0, 1, _CURVE_PIECES + 1)[:, None]
    shares = np.hstack([t * t * (3 - 2 * t), 1.5 * t * (1 - t) + t**3])
    points = ends[:, None, :2] + (ends[:, None, 2:] - ends[:, None, :2]) * shares
    return np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 4)
