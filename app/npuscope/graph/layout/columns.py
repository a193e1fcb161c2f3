"""Horizontal positions: chains are tied into straight columns, which then settle side by side."""

from bisect import bisect_left
from itertools import pairwise

from npuscope.graph.layout.grid import CUT_PERIOD, LayerGrid
from npuscope.graph.layout.items import ITEM_GAP, WIRE_GAP
from npuscope.model.progress import Progress

_SPRAWL = 1.5  # times the width of the widest layer
_HOPELESS_SPRAWL = 4.0
_SIDE_CHAIN_PERIOD = 4

_Offsets = list[list[tuple[int, float]]]
"""For each column: other columns, and a distance from each."""


def centres(
    grid: LayerGrid, place: list[int], rounds: int, progress: Progress
) -> list[float] | None:
    """The x of every vertex. The leftmost edge is at zero. None if the grid needs cutting."""
    widest = max([sum([grid.widths[one] + ITEM_GAP for one in layer]) for layer in grid.layers])
    for period in (len(grid.layers), _SIDE_CHAIN_PERIOD):
        progress.check()
        column, shift, count = _columns(grid, place, period)
        lefts, rights = _separations(grid, column, shift, count)
        order = _left_to_right(lefts, rights)
        x = _spread([0.0] * count, order, lefts, rights)
        packed = [x[own] + by for own, by in zip(column, shift, strict=True)]
        if max(packed) - min(packed) <= widest * _SPRAWL:
            break
    if not grid.is_cut and max(packed) - min(packed) > widest * _HOPELESS_SPRAWL:
        return None
    pulls: _Offsets = [[] for _ in range(count)]
    for vertex, neighbours in enumerate(grid.below):
        own = column[vertex]
        for other, port, own_port in neighbours:
            if column[other] != own:
                distance = shift[other] + port - shift[vertex] - own_port
                pulls[own].append((column[other], distance))
                pulls[column[other]].append((own, -distance))
    for _ in range(0 if grid.is_cut else rounds):  # slabs would drift away from their detours
        progress.check()
        for own in order:
            if pulls[own]:
                x[own] = sum([x[other] + by for other, by in pulls[own]]) / len(pulls[own])
        x = _spread(x, order, lefts, rights)
    for _ in range(1 + rounds // 4):
        progress.check()
        _settle(x, order + order[::-1], lefts, rights, pulls)
    found = [x[own] + by for own, by in zip(column, shift, strict=True)]
    left = min([centre - width / 2 for centre, width in zip(found, grid.widths, strict=True)])
    return [centre - left for centre in found]


def _columns(grid: LayerGrid, place: list[int], period: int) -> tuple[list[int], list[float], int]:
    """Each vertex's column and distance from its axis. Columns never cross.

    Long wires are tied first, then the items of the longest paths, then the ends of long wires.
    Side chains that overlap in height would step ever further out, so all but the main one are
    cut at every `period`th layer.
    """
    column, shift, count = [-1] * len(place), [0.0] * len(place), 0
    items, depth, height = grid.items, grid.depth, grid.height
    for number, layer in enumerate(grid.layers):
        ties = []
        for lower in () if grid.is_cut and not number % CUT_PERIOD else layer:
            neighbours = grid.above[lower]
            if len(neighbours) > 2:
                neighbours = sorted(neighbours, key=lambda one: place[one[0]])
            middle = (len(neighbours) - 1) / 2
            for at, (upper, port, own_port) in enumerate(neighbours):
                if upper < items and lower < items:
                    urgency = (1, -depth[upper] - height[lower], len(grid.below[upper]))
                else:
                    urgency = (0 if upper >= items and lower >= items else 2, 0, 0)
                ties.append((urgency, abs(at - middle), lower, upper, port - own_port))
        ties.sort()
        uppers: list[int] = []
        lowers: list[int] = []
        for urgency, _, lower, upper, by in ties:
            if column[lower] >= 0:
                continue
            at = bisect_left(uppers, place[upper])
            if at == bisect_left(lowers, place[lower]) and place[upper] not in uppers[at : at + 1]:
                uppers.insert(at, place[upper])
                lowers.insert(at, place[lower])
                column[lower], shift[lower] = column[upper], shift[upper] + by
                if urgency[0] and not number % period:
                    break
        for vertex in layer:
            if column[vertex] < 0:
                column[vertex] = count
                count += 1
    return column, shift, count


def _separations(
    grid: LayerGrid, column: list[int], shift: list[float], count: int
) -> tuple[_Offsets, _Offsets]:
    """The least distances to the columns on the left, and to those on the right."""
    widths = grid.widths
    least: dict[tuple[int, int], float] = {}
    for layer in grid.layers:
        for left, right in pairwise(layer):
            both = widths[left] + widths[right]
            distance = both / 2 + (ITEM_GAP if both else WIRE_GAP) + shift[left] - shift[right]
            pair = column[left], column[right]
            if least.setdefault(pair, distance) < distance:
                least[pair] = distance
    lefts: _Offsets = [[] for _ in range(count)]
    rights: _Offsets = [[] for _ in range(count)]
    for (left, right), distance in least.items():
        lefts[right].append((left, distance))
        rights[left].append((right, distance))
    return lefts, rights


def _left_to_right(lefts: _Offsets, rights: _Offsets) -> list[int]:
    waiting = [len(others) for others in lefts]
    order = [own for own, others in enumerate(lefts) if not others]
    for own in order:
        for other, _ in rights[own]:
            waiting[other] -= 1
            if not waiting[other]:
                order.append(other)
    return order


def _spread(
    wanted: list[float], order: list[int], lefts: _Offsets, rights: _Offsets
) -> list[float]:
    """Pushing right clears all overlaps, and so does pushing left; hence so does their mean."""
    high, low = wanted.copy(), wanted.copy()
    for own in order:
        for other, distance in lefts[own]:
            if high[own] < high[other] + distance:
                high[own] = high[other] + distance
    for own in reversed(order):
        for other, distance in rights[own]:
            if low[own] > low[other] - distance:
                low[own] = low[other] - distance
    return [(one + other) / 2 for one, other in zip(high, low, strict=True)]


def _settle(
    x: list[float], order: list[int], lefts: _Offsets, rights: _Offsets, pulls: _Offsets
) -> None:
    """Moves each column towards those it is wired to, as far as there is room."""
    for own in order:
        if pulls[own]:
            wanted = sum([x[other] + by for other, by in pulls[own]]) / len(pulls[own])
            for other, distance in lefts[own]:
                if wanted < x[other] + distance:
                    wanted = x[other] + distance
            for other, distance in rights[own]:
                if wanted > x[other] - distance:
                    wanted = x[other] - distance
            x[own] = wanted
