"""Chooses how much detail an area gets."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from npuscope.model.arrays import Flags
from npuscope.ui.graph.canvas.far import Far
from npuscope.ui.graph.canvas.inks import Inks
from npuscope.ui.graph.canvas.near import OVERHANG, Near
from npuscope.ui.graph.canvas.scene import Scene, grown
from npuscope.ui.graph.canvas.surface import PainterSurface

TEXT_ZOOM = 0.4
"""Further out than this, no label could be read."""

_MOST_LEGS = 3000  # more are a solid bundle, in which dashes and arrowheads are lost anyway
_MOST_MARKS = 150  # of the selection, which is drawn anew in every frame


class Drawing:
    """The painter's transform leads from the layout's units to its device."""

    def __init__(self, painter: QPainter, scene: Scene, inks: Inks, family: str) -> None:
        self._scene, self._inks = scene, inks
        self._zoom = painter.worldTransform().m11()
        self.surface = PainterSurface(painter, family)
        self._near, self._far = Near(self.surface, scene, inks), Far(painter, scene, inks)

    def diagram(self, area: QRectF) -> None:
        area = self._reach(area)
        if self._zoom < TEXT_ZOOM:
            self._far.everything(area)
            return
        legs = self._scene.legs.touching(area)
        self._near.frames(area)
        if len(legs) > _MOST_LEGS:
            self._far.legs(legs, self._inks.link)
        else:
            self._near.legs(legs, self._inks.link, 1)
        self._near.path(legs)
        self._near.frame_titles(area)
        self._near.boxes(area)

    def selection(self, area: QRectF, is_selected: Flags, leg_is_selected: Flags) -> None:
        area, accent = self._reach(area), self._inks.theme.accent
        boxes, legs = self._scene.boxes.touching(area), self._scene.legs.touching(area)
        boxes, legs = boxes[is_selected[boxes]], legs[leg_is_selected[legs]]
        if self._zoom < TEXT_ZOOM or len(legs) > _MOST_MARKS:
            self._far.legs(legs, accent)
        else:
            self._near.legs(legs, accent, 2)
        if self._zoom < TEXT_ZOOM or len(boxes) > _MOST_MARKS:
            self._far.rings(boxes, accent, [2, 3])
        else:
            for box in boxes.tolist():
                is_marked = self._inks.is_match[box] or self._inks.is_on_path[box]
                self._near.ring(box, accent, 5 if is_marked else 2.5)
                self._near.badge(box)

    def _reach(self, area: QRectF) -> QRectF:
        return grown(area, OVERHANG + 4 / self._zoom)
