"""Cuts a long, thin layout into columns that stand side by side, as a newspaper's do."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from npuscope.graph.layout.items import WIRE_GAP
from npuscope.graph.layout.result import FRAME_TITLE_HEIGHT, GraphLayout
from npuscope.model.arrays import Floats, Ints

_ASPECT = 1.3  # of the room that a view usually has
_LEAST_HEIGHT = 1100.0  # a shorter layout can be read as it is
_LEAST_GAIN = 1.4  # in zoom
_MOST_LINKS = 6  # that may lead from one column to the next
_GAP = 16.0
_MOST_TRIED_BOXES = 2000  # with more, there is time for only one number of columns

_Point = tuple[float, float]


def wrapped(layout: GraphLayout) -> GraphLayout:
    """The layout itself, unless columns let all of it be seen much larger."""
    count = round(math.sqrt(_ASPECT * layout.height / (layout.width + 2 * _GAP)))
    if layout.height < _LEAST_HEIGHT or count < 2:
        return layout
    places = _places_to_cut(layout, 2 * layout.height / count)
    if not len(places):
        return layout
    tries = []
    is_small = len(layout.boxes) <= _MOST_TRIED_BOXES
    for own in range(max(count - 1, 2), count + 3) if is_small else [count]:
        wanted = np.arange(1, own) * layout.height / own
        nearest = np.searchsorted((places[1:] + places[:-1]) / 2, wanted)
        tries.append(_Columns(layout, np.unique(places[nearest])).layout())
    best = min(tries, key=_span)
    return best if _span(best) * _LEAST_GAIN <= _span(layout) else layout


def _span(layout: GraphLayout) -> float:
    return max(layout.width / _ASPECT, layout.height)


def _places_to_cut(layout: GraphLayout, tall: float) -> Floats:
    """Heights that few links cross, no box, and no frame but a tall one."""
    frames = layout.frames
    is_tall = frames[:, 3] - frames[:, 1] > tall
    solid = np.vstack([layout.boxes, frames[~is_tall]])
    solid = solid[np.argsort(solid[:, 1])]
    ends = np.maximum.accumulate(solid[:, 3])[:-1]
    places = ends[ends < solid[1:, 1]]
    link_ends = layout.points[[layout.first_point[:-1], layout.first_point[1:] - 1], 1]
    begun, ended = (
        np.searchsorted(np.sort(side), places, side="right") for side in np.sort(link_ends, axis=0)
    )
    clear: Floats = places[begun - ended <= _MOST_LINKS]
    for bottom in frames[is_tall, 3].tolist():  # or an empty strip of it would head a column
        clear = clear[(clear >= bottom) | (clear < solid[solid[:, 3] <= bottom, 3].max())]
    return clear


class _Columns:
    """What lies on a cut belongs to the column before it."""

    def __init__(self, layout: GraphLayout, cuts: Floats) -> None:
        self._old, self._cuts = layout, cuts
        self._starts, self._ends = np.r_[0, cuts], np.r_[cuts, layout.height]
        self._of_box, self._of_point = self._at(layout.boxes[:, 3]), self._at(layout.points[:, 1])
        self._crossings = self._find_crossings()
        self._frames = [
            (frame, column)
            for frame, (first, last) in enumerate(self._at(layout.frames[:, 1::2]).tolist())
            for column in range(first, last + 1)
        ]
        # A frame that goes on in a column has its title again, above what is in it.
        self._continued: defaultdict[int, list[int]] = defaultdict(list)
        for frame, column in self._frames:
            if layout.frames[frame, 1] < self._starts[column]:
                self._continued[column].append(frame)
        self._titles = FRAME_TITLE_HEIGHT * max(map(len, self._continued.values()), default=0)
        self._lanes = WIRE_GAP * max(map(len, self._crossings.values()), default=0)
        left, right = self._extents()
        steps = right - left + self._lanes + 2 * _GAP
        self._rights = _GAP + np.cumsum(steps) - self._lanes - 2 * _GAP
        self._top = _GAP + self._lanes + self._titles
        self._shifts = np.column_stack([self._rights - right, self._top - self._starts])

    def layout(self) -> GraphLayout:
        old = self._old
        places, added = self._detours()
        return replace(
            old,
            boxes=old.boxes + np.tile(self._shifts[self._of_box], 2),
            points=np.insert(old.points + self._shifts[self._of_point], places, added, axis=0),
            first_point=old.first_point + np.searchsorted(places, old.first_point),
            groups=[old.groups[frame] for frame, _ in self._frames],
            frames=np.array([self._frame(*one) for one in self._frames]).reshape(-1, 4),
            width=float(self._rights[-1] + _GAP),
            height=float(self._top + (self._ends - self._starts).max() + self._lanes + 2 * _GAP),
            unwrapped_tops=old.boxes[:, 1],
        )

    def _at(self, y: Floats) -> Ints:
        return np.searchsorted(self._cuts, y)

    def _find_crossings(self) -> dict[int, list[tuple[float, int]]]:
        """By cut, from right to left: where a link crosses it, and the point that comes next."""
        points, columns = self._old.points, self._of_point
        after = np.setdiff1d(np.flatnonzero(np.diff(columns)) + 1, self._old.first_point)
        crossings = defaultdict(list)
        for point in after.tolist():
            (x0, y0), (x1, y1) = points[point - 1 : point + 1].tolist()
            for cut in range(*sorted(columns[point - 1 : point + 1].tolist())):
                crossings[cut].append((x0 + (x1 - x0) * (self._cuts[cut] - y0) / (y1 - y0), point))
        return {cut: sorted(own, reverse=True) for cut, own in crossings.items()}

    def _extents(self) -> tuple[Floats, Floats]:
        old, count = self._old, len(self._starts)
        others = [(one, x) for frame, one in self._frames for x in old.frames[frame, ::2].tolist()]
        for cut, own in self._crossings.items():
            others += [(column, x) for x, _ in own for column in (cut, cut + 1)]
        columns = np.r_[self._of_box, self._of_box, self._of_point, [one for one, _ in others]]
        x = np.r_[old.boxes[:, 0], old.boxes[:, 2], old.points[:, 0], [x for _, x in others]]
        left, right = np.full(count, np.inf), np.full(count, -np.inf)
        np.minimum.at(left, columns.astype(np.int64), x)
        np.maximum.at(right, columns.astype(np.int64), x)
        return left, right

    def _frame(self, frame: int, column: int) -> Floats:
        left, top, right, bottom = self._old.frames[frame].tolist()
        if frame in (continued := self._continued[column]):
            titles = len(continued) - continued.index(frame)
            top = self._starts[column] - titles * FRAME_TITLE_HEIGHT
        bottom = min(bottom, self._ends[column] + _GAP / 2)
        corners: Floats = np.tile(self._shifts[column], 2) + np.array([left, top, right, bottom])
        return corners

    def _detours(self) -> tuple[Ints, Floats]:
        """Under a column, up beside it and over the next. Each with the point that it precedes."""
        detours: defaultdict[int, list[_Point]] = defaultdict(list)
        for cut, own in sorted(self._crossings.items()):
            (before, down), (after, _) = self._shifts[cut : cut + 2].tolist()
            end = self._cuts[cut] + down
            for lane, (x, point) in enumerate(own):
                aside = _GAP + lane * WIRE_GAP
                under, beside = end + aside, self._rights[cut] + aside
                detours[point] += [
                    *((x + before, end), (x + before, under), (beside, under)),
                    *((beside, aside), (x + after, aside), (x + after, self._top)),
                ]
        places, added = [], []
        for point, route in sorted(detours.items()):
            is_upward = self._of_point[point] < self._of_point[point - 1]
            last = self._old.points[point] + self._shifts[self._of_point[point]]
            turns = route[::-1] if is_upward else route
            if np.allclose(turns[-1], last):  # the arrowhead needs a segment with a length
                turns.pop()
            places += [point] * len(turns)
            added += turns
        return np.array(places, np.int64), np.array(added).reshape(-1, 2)
