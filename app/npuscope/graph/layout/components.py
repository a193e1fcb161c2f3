"""Draws the inside of one frame: each connected part alone, then all of them in rows."""

import math
from collections.abc import Sequence

from npuscope.graph.layout.items import OUTSIDE, Effort, Placement, Size, Wire
from npuscope.graph.layout.wires import draw_part
from npuscope.model.progress import Progress

_PART_GAP = 28.0
_ASPECT = 1.6


class Packer:
    """Remembers its drawings, since the groups of a big graph are mostly alike."""

    def __init__(self, effort: Effort, progress: Progress) -> None:
        self._effort = effort
        self._progress = progress
        self._drawn: dict[tuple[tuple[Size, ...], tuple[Wire, ...]], Placement] = {}

    def draw(self, sizes: Sequence[Size], wires: Sequence[Wire]) -> Placement:
        key = tuple(sizes), tuple(wires)
        placement = self._drawn.get(key)
        if placement is None:
            placement = self._drawn[key] = self._draw(sizes, wires)
        return placement

    def _draw(self, sizes: Sequence[Size], wires: Sequence[Wire]) -> Placement:
        if len(sizes) == 1 and not wires:
            return Placement(*sizes[0], [(0.0, 0.0)], [])
        parts = _parts(len(sizes), wires)
        if len(parts) == 1:
            return draw_part(sizes, wires, self._effort, self._progress)
        placements = []
        for items, numbers in parts.values():
            local = {item: at for at, item in enumerate(items)} | {OUTSIDE: OUTSIDE}
            own = (wires[number] for number in numbers)
            placements.append(
                self.draw(
                    [sizes[item] for item in items],
                    [(local[upper], out, local[lower], into) for upper, out, lower, into in own],
                )
            )
        whole = Placement(0.0, 0.0, [(0.0, 0.0)] * len(sizes), [()] * len(wires))
        origins = _pack_in_rows(
            placements, list(parts).index(OUTSIDE) if OUTSIDE in parts else None
        )
        for (items, numbers), placement, (x, y) in zip(
            parts.values(), placements, origins, strict=True
        ):
            whole.width = max(whole.width, x + placement.width)
            whole.height = max(whole.height, y + placement.height)
            for item, (left, top) in zip(items, placement.corners, strict=True):
                whole.corners[item] = left + x, top + y
            for number, route in zip(numbers, placement.routes, strict=True):
                if x or y:
                    route = tuple([value + (y if at % 2 else x) for at, value in enumerate(route)])
                whole.routes[number] = route
        return whole


def _parts(count: int, wires: Sequence[Wire]) -> dict[int, tuple[list[int], list[int]]]:
    """Items and wires. All that is wired to the outside is one part, with OUTSIDE as its key."""
    leader = [*range(count), OUTSIDE]

    def find(item: int) -> int:
        while leader[item] != item:
            leader[item] = leader[leader[item]]
            item = leader[item]
        return item

    for upper, _, lower, _ in wires:
        one, other = find(upper), find(lower)
        if one < other:
            leader[other] = one
        else:
            leader[one] = other
    parts: dict[int, tuple[list[int], list[int]]] = {}
    for item in range(count):
        parts.setdefault(find(item), ([], []))[0].append(item)
    for number, wire in enumerate(wires):
        parts[find(wire[0])][1].append(number)
    return parts


def _pack_in_rows(placements: Sequence[Placement], wired: int | None) -> list[tuple[float, float]]:
    """The tallest first, and the others in rows beside it.

    The part that is wired to the outside goes first instead: nothing may be above or below it.
    """
    origins = [(0.0, 0.0)] * len(placements)
    order = sorted(range(len(placements)), key=lambda at: (at != wired, -placements[at].height))
    if not order:
        return origins
    first, rest = placements[order[0]], [placements[at] for at in order[1:]]
    area = sum((one.width + _PART_GAP) * (one.height + _PART_GAP) for one in rest)
    left = first.width + _PART_GAP
    right = left + math.sqrt(area * _ASPECT)
    x, y, next_y = left, 0.0, 0.0
    for at, placement in zip(order[1:], rest, strict=True):
        if x > left and x + placement.width > right:
            x, y = left, next_y
        origins[at] = x, y
        x += placement.width + _PART_GAP
        next_y = max(next_y, y + placement.height + _PART_GAP)
    return origins
