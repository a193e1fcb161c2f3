"""A layout as arrays that say quickly what lies in an area."""

from collections.abc import Collection
from functools import cached_property
from operator import attrgetter
from zlib import crc32

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from npuscope.graph.layout.result import FRAME_TITLE_HEIGHT, GraphLayout
from npuscope.graph.model import Group
from npuscope.model.arrays import NONE, Flags, Floats, Ints, codes, numbering, run_starts


class Extents:
    """Rectangles, stored by column since that is several times quicker to search."""

    def __init__(self, corners: Floats) -> None:
        x0, y0, x1, y1 = corners.reshape(-1, 4).T
        self.left, self.right = np.minimum(x0, x1), np.maximum(x0, x1)
        self.top, self.bottom = np.minimum(y0, y1), np.maximum(y0, y1)

    def touching(self, area: QRectF) -> Ints:
        return np.flatnonzero(
            (self.bottom >= area.top())
            & (self.top <= area.bottom())
            & (self.right >= area.left())
            & (self.left <= area.right())
        )

    def rect(self, index: int) -> QRectF:
        return QRectF(
            QPointF(self.left[index], self.top[index]),
            QPointF(self.right[index], self.bottom[index]),
        )


class GraphScene:
    """A route is cut into segments at its points, so that a long one costs only what shows."""

    def __init__(self, layout: GraphLayout) -> None:
        self.layout, self.diagram = layout, layout.diagram
        self.bounds = QRectF(0, 0, max(layout.width, 1), max(layout.height, 1))
        self.boxes, self.frames = Extents(layout.boxes), Extents(layout.frames)
        points = layout.points.reshape(-1, 2)
        owner = np.repeat(np.arange(len(self.diagram.links)), np.diff(layout.first_point))
        starts = np.flatnonzero(owner[1:] == owner[:-1])
        self.segment_ends: Floats = np.hstack([points[starts], points[starts + 1]])
        self.segment_link: Ints = owner[starts]
        self.segment_is_first: Flags = starts == layout.first_point[self.segment_link]
        self.segment_is_last: Flags = starts + 2 == layout.first_point[self.segment_link + 1]
        self.segments = Extents(self.segment_ends)

    @cached_property
    def sources(self) -> Ints:
        return np.fromiter(map(attrgetter("source"), self.diagram.links), np.int64)

    @cached_property
    def targets(self) -> Ints:
        return np.fromiter(map(attrgetter("target"), self.diagram.links), np.int64)

    @cached_property
    def type_hashes(self) -> Ints:
        """A number for each box that depends only on its type."""
        boxes, kinds = self.diagram.boxes, numbering()  # type: ignore[var-annotated]
        names = (box.nodes[0].type if box.group is None else box.group.subtitle for box in boxes)
        numbers = codes(kinds, names, len(boxes))
        hashes = [crc32(kind.encode(errors="replace")) for kind in kinds]
        return np.array(hashes, np.int64)[numbers]

    @cached_property
    def has_hidden_links(self) -> bool:
        return any(box.hidden_links for box in self.diagram.boxes)

    @cached_property
    def frame_is_fusion(self) -> Flags:
        return np.array([group.is_fusion for group in self.layout.groups], bool)

    def flags(self, boxes: Collection[int]) -> Flags:
        chosen = np.fromiter(boxes, np.int64, len(boxes))
        return np.isin(np.arange(len(self.diagram.boxes)), chosen)

    def segments_at(self, boxes: Flags) -> Flags:
        """Of the links into and out of these boxes."""
        if not boxes.any():
            return np.zeros(len(self.segment_link), bool)
        return (boxes[self.sources] | boxes[self.targets])[self.segment_link]

    def segments_along(self, path: Flags) -> Flags:
        """Of the links from each box of a path to its next, leaving out short cuts."""
        if not path.any():
            return np.zeros(len(self.segment_link), bool)
        links = np.flatnonzero(path[self.sources] & path[self.targets])
        links = links[np.lexsort((self.layout.depths[self.targets[links]], self.sources[links]))]
        return np.isin(self.segment_link, links[run_starts(self.sources[links])])

    def box_at(self, point: QPointF, slack: float) -> int:
        return self.nearest(self.boxes.touching(grown(QRectF(point, point), slack)), point)

    def nearest(self, boxes: Ints, point: QPointF) -> int:
        if not len(boxes):
            return NONE
        at, x, y = self.boxes, point.x(), point.y()
        across = np.clip(x, at.left[boxes], at.right[boxes]) - x
        down = np.clip(y, at.top[boxes], at.bottom[boxes]) - y
        return int(boxes[np.argmin(np.hypot(across, down))])

    def group_titled_at(self, point: QPointF) -> Group | None:
        around = self.frames.touching(QRectF(point, point))
        titled = around[point.y() <= self.frames.top[around] + FRAME_TITLE_HEIGHT]
        return self.layout.groups[titled[-1]] if len(titled) else None

    def neighbour(self, box: int, across: int, down: int) -> int:
        """Up and down follow a link if there is one; otherwise the nearest box that way."""
        at, rect = self.boxes, self.boxes.rect(box)
        if across:
            beside = at.left >= rect.right() if across > 0 else at.right <= rect.left()
            level = beside & (at.top < rect.bottom()) & (at.bottom > rect.top())
            return self.nearest(np.flatnonzero(level if level.any() else beside), rect.center())
        if down > 0:
            linked, beyond = self.targets[self.sources == box], at.top >= rect.bottom()
        else:
            linked, beyond = self.sources[self.targets == box], at.bottom <= rect.top()
        linked = linked[(self.layout.depths[linked] - self.layout.depths[box]) * down > 0]
        return self.nearest(linked if len(linked) else np.flatnonzero(beyond), rect.center())


def grown(area: QRectF, margin: float) -> QRectF:
    return area.adjusted(-margin, -margin, margin, margin)
