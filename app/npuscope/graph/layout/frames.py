"""Cuts links at the frames that they cross, draws from the inside out, and joins the results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from npuscope.graph.diagram.model import Box, Diagram
from npuscope.graph.layout.components import Packer
from npuscope.graph.layout.items import OUTSIDE, ROUTE_POINTS, Effort, Placement, Size, Wire
from npuscope.graph.layout.result import (
    BOX_HEIGHT,
    CHARACTER_WIDTH,
    FRAME_TITLE_HEIGHT,
    MAX_BOX_WIDTH,
    MIN_BOX_WIDTH,
    GraphLayout,
)
from npuscope.graph.topology import downward_order
from npuscope.model.arrays import Flags, Floats, Ints
from npuscope.model.progress import Progress
from npuscope.model.translation import translatable

_STAGE = translatable("Laying out the graph")
_PADDING = 12.0
_TEXT_MARGIN = 30.0
_TIME_CHARACTERS = 8
_BOLD_CHARACTER_WIDTH = 8.0
_FOLD_MARK_WIDTH = 14.0
_BADGE_WIDTH = 24.0
_MAX_TITLE_WIDTH = 360.0
_TOLERANCE = 1e-4


@dataclass(eq=False, slots=True)
class _Frame:
    """An open group, or the whole diagram."""

    item: int  # boxes are numbered first, then frames
    items: list[int] = field(default_factory=list)
    stretches: list[tuple[int, int, int]] = field(default_factory=list)  # link, upper, lower


class _Tree:
    """The last item is the whole diagram, which is its own parent."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.groups = list(dict.fromkeys(chain.from_iterable(box.inside for box in boxes)))
        frames = {group: _Frame(item) for item, group in enumerate(self.groups, len(boxes))}
        self.root = _Frame(len(boxes) + len(frames))
        self.frames = list(frames.values())
        count = self.root.item + 1
        self.parent = [self.root] * count
        self.depth = [0] * count
        self.slot = [-1] * count
        for item, box in enumerate(boxes):
            around = self.root
            for group in box.inside:
                frame = frames[group]
                if self.slot[frame.item] < 0:
                    self._add(frame.item, around)
                around = frame
            self._add(item, around)

    def _add(self, item: int, frame: _Frame) -> None:
        self.parent[item] = frame
        self.depth[item] = self.depth[frame.item] + 1
        self.slot[item] = len(frame.items)
        frame.items.append(item)

    def siblings(self, one: int, other: int) -> tuple[int, int]:
        """The items that stand for two boxes in the innermost frame that holds both."""
        parent, depth = self.parent, self.depth
        while parent[one] is not parent[other]:
            if depth[one] > depth[other]:
                one = parent[one].item
            else:
                other = parent[other].item
        return one, other


def lay_out(diagram: Diagram, progress: Progress) -> GraphLayout:
    """A link that closes a cycle runs upwards, from its source's top to its target's bottom."""
    progress.report(_STAGE, 0)
    tree = _Tree(diagram.boxes)
    upward = _cut_links(diagram, tree, progress)
    progress.report(_STAGE, 0.2)
    sizes = [(_box_width(box), BOX_HEIGHT) for box in diagram.boxes]
    sizes += [(0.0, 0.0)] * (len(tree.frames) + 1)
    placements = _draw_frames(tree, sizes, progress)
    progress.report(_STAGE, 0.9)

    corners = [(0.0, 0.0)] * len(sizes)
    origins, links, routes = [], [], []
    for frame, placement in placements[::-1]:
        left, top = corners[frame.item]
        left += (sizes[frame.item][0] - placement.width) / 2
        top += _PADDING + (0.0 if frame is tree.root else FRAME_TITLE_HEIGHT)
        for item, (x, y) in zip(frame.items, placement.corners, strict=True):
            corners[item] = left + x, top + y
        origins.append((left, top))
        links += [link for link, _, _ in frame.stretches]
        routes += placement.routes
    points = np.fromiter(chain.from_iterable(routes), np.float64).reshape(-1, ROUTE_POINTS, 2)
    points += np.repeat(origins, [len(one.routes) for _, one in placements[::-1]], axis=0)[:, None]
    near = np.array(corners)
    rectangles = np.hstack((near, near + sizes))
    count = len(diagram.boxes)
    return GraphLayout(
        diagram,
        rectangles[:count],
        *_join(points, np.array(links, np.int64), np.array(upward, np.bool_)),
        tree.groups,
        rectangles[count:-1],
        *sizes[-1],
    )


def _box_width(box: Box) -> float:
    marks = (box.group is not None) * _FOLD_MARK_WIDTH + bool(box.hidden_links) * _BADGE_WIDTH
    title = len(box.title) * _BOLD_CHARACTER_WIDTH + marks
    subtitle = (len(box.subtitle) * 0.85 + _TIME_CHARACTERS) * CHARACTER_WIDTH
    width = (max(title, subtitle) + _TEXT_MARGIN) // 10 * 10
    return min(max(width, MIN_BOX_WIDTH), MAX_BOX_WIDTH)


def _cut_links(diagram: Diagram, tree: _Tree, progress: Progress) -> list[bool]:
    """Gives each frame its stretches of links. Returns which links run upwards."""
    pairs = [tree.siblings(link.source, link.target) for link in diagram.links]
    progress.check()
    # Where two groups lead to each other, as when one frees the other's input, data runs down.
    data = {pair for pair, link in zip(pairs, diagram.links, strict=True) if not link.is_control}
    place = downward_order(
        tree.root.item, (pair for pair in pairs if pair[::-1] not in data or pair in data)
    )
    progress.check()
    parent, upward = tree.parent, []
    for number, (link, (high, low)) in enumerate(zip(diagram.links, pairs, strict=True)):
        upper, lower = link.source, link.target
        upward.append(place[high] > place[low])
        if upward[-1]:
            upper, lower, high, low = lower, upper, low, high
        parent[high].stretches.append((number, high, low))
        while upper != high:
            parent[upper].stretches.append((number, upper, OUTSIDE))
            upper = parent[upper].item
        while lower != low:
            parent[lower].stretches.append((number, OUTSIDE, lower))
            lower = parent[lower].item
    return upward


def _draw_frames(
    tree: _Tree, sizes: list[Size], progress: Progress
) -> list[tuple[_Frame, Placement]]:
    """Inner frames first. Fills in their sizes."""
    frames = [*tree.frames[::-1], tree.root]
    titles = ["" if one.is_fusion else f"{one.title}  {one.subtitle}" for one in tree.groups[::-1]]
    titles.append("")
    packer = Packer(_effort(sum(len(frame.stretches) for frame in frames)), progress)
    slot = [*tree.slot, OUTSIDE]
    ports: dict[tuple[int, int], float] = {}  # by link and frame
    placements = []
    for frame, title in zip(frames, titles, strict=True):
        progress.check()
        wires: list[Wire] = [
            (slot[upper], ports.get((link, upper)), slot[lower], ports.get((link, lower)))
            for link, upper, lower in frame.stretches
        ]
        placement = packer.draw([sizes[item] for item in frame.items], wires)
        for (link, upper, lower), route in zip(frame.stretches, placement.routes, strict=True):
            if upper == OUTSIDE or lower == OUTSIDE:
                ports[link, frame.item] = route[0 if upper == OUTSIDE else -2] - placement.width / 2
        title_width = min(len(title) * CHARACTER_WIDTH + _TEXT_MARGIN, _MAX_TITLE_WIDTH)
        sizes[frame.item] = (
            max(placement.width + 2 * _PADDING, title_width),
            placement.height + 2 * _PADDING + (0.0 if frame is tree.root else FRAME_TITLE_HEIGHT),
        )
        placements.append((frame, placement))
    return placements


def _effort(wires: int) -> Effort:
    wires = max(wires, 1)
    return Effort(min(max(40_000 // wires, 2), 16), max(40_000 / wires, 1.0))


def _join(routes: Floats, links: Ints, upward: Flags) -> tuple[Floats, Ints]:
    """Strings each link's stretches together, and keeps only the points where it bends."""
    flipped = upward[links]
    routes[flipped] = routes[flipped, ::-1]
    order = np.lexsort((np.where(flipped, -1, 1) * routes[:, :, 1].sum(axis=1), links))
    points, link = routes[order].reshape(-1, 2), np.repeat(links[order], ROUTE_POINTS)
    keep = np.ones(len(link), np.bool_)
    step = np.abs(np.diff(points, axis=0)) > _TOLERANCE
    keep[1:] = step[:, 0] | step[:, 1] | (link[1:] != link[:-1])
    points, link = points[keep], link[keep]
    turns = (np.abs(np.diff(points[:, 0])) > _TOLERANCE) | (link[1:] != link[:-1])
    keep = np.ones(len(link), np.bool_)
    keep[1:-1] = turns[1:] | turns[:-1]
    return points[keep], np.searchsorted(link[keep], np.arange(len(upward) + 1))
