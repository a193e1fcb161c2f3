"""Chooses how much detail an area gets."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from npuscope.model.arrays import Flags
from npuscope.ui.graph.canvas.coarse import CoarsePainter
from npuscope.ui.graph.canvas.colours import DiagramColours
from npuscope.ui.graph.canvas.detailed import OVERHANG, DetailedPainter
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.graph.canvas.surface import Lettering, PainterSurface

TEXT_ZOOM = 0.4
"""Further out than this, no label could be read."""

_SIGNPOST_ZOOM = 0.6  # further out, a graph on screen has fewer and larger letters
_MOST_MARKS = 150  # of the selection, which is drawn anew in every frame


class DiagramRenderer:
    """The painter's transform leads from the layout's units to its device."""

    def __init__(
        self, painter: QPainter, scene: GraphScene, colours: DiagramColours, lettering: Lettering
    ) -> None:
        self._scene, self._colours = scene, colours
        self._zoom = painter.worldTransform().m11()
        self.is_coarse = self._zoom < (TEXT_ZOOM if colours.appearance.cards else _SIGNPOST_ZOOM)
        self.surface = PainterSurface(painter, lettering)
        self._detailed = DetailedPainter(self.surface, scene, colours)
        self._coarse = CoarsePainter(painter, scene, colours)

    def diagram(self, area: QRectF) -> None:
        if self.is_coarse:
            self._coarse.draw_all(self._reach(area))
        else:
            self._detailed.draw_all(self._reach(area), self._coarse)

    def selection(self, area: QRectF, is_selected: Flags, segment_is_selected: Flags) -> None:
        area, accent = self._reach(area), self._colours.theme.accent
        boxes, segments = self._scene.boxes.touching(area), self._scene.segments.touching(area)
        boxes, segments = boxes[is_selected[boxes]], segments[segment_is_selected[segments]]
        segments = self._colours.unmarked(segments)
        if self.is_coarse or len(segments) > _MOST_MARKS:
            self._coarse.segments(segments, accent)
        else:
            self._detailed.segments(segments, accent, 2)
            self._detailed.link_words(self._scene.segments.touching(area))
        if self.is_coarse or len(boxes) > _MOST_MARKS:
            self._coarse.rings(boxes, accent, [2, 3])
        else:
            for box in boxes.tolist():
                is_marked = self._colours.is_match[box] or self._colours.is_on_path[box]
                self._detailed.ring(box, accent, 5 if is_marked else 2.5)
                self._detailed.badge(box)

    def _reach(self, area: QRectF) -> QRectF:
        return grown(area, OVERHANG + 4 / self._zoom)
