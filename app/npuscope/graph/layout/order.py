"""The order within each layer, chosen for few crossings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from npuscope.graph.layout.grid import LayerGrid, Neighbour
from npuscope.model.progress import Progress

_PER_PIXEL = 1e-7  # ports break ties, but never outweigh a place in the layer


def order_layers(grid: LayerGrid, sweeps: int, progress: Progress) -> list[int]:
    """Returns each vertex's place. After any sweep, long wires cross only at their ends."""
    layers = grid.layers
    place = [0] * len(grid.widths)
    _number(layers, place)
    fewest, best = None, layers
    for sweep in range(sweeps):
        progress.check()
        if sweep % 2:
            _sweep(layers[1:], grid.above, place)
        else:
            _sweep(layers[-2::-1], grid.below, place)
        if sweep >= 4:
            _swap_neighbours(grid, place)
        crossings = _crossings(grid, place)
        if fewest is None or crossings < fewest:
            fewest, best = crossings, [layer.copy() for layer in layers]
        if not crossings:
            break
    grid.layers = best
    _number(best, place)
    return place


def _number(layers: Sequence[list[int]], place: list[int]) -> None:
    for layer in layers:
        for at, vertex in enumerate(layer):
            place[vertex] = at


def _sweep(layers: Sequence[list[int]], fixed: list[list[Neighbour]], place: list[int]) -> None:
    """Sorts by the mean place of the neighbours. A vertex without any stays where it is."""
    for layer in layers:
        if len(layer) < 2:
            continue
        slots, keyed = [], []
        for at, vertex in enumerate(layer):
            if neighbours := fixed[vertex]:
                total = 0.0
                for other, port, _ in neighbours:
                    total += place[other] + port * _PER_PIXEL
                slots.append(at)
                keyed.append((total / len(neighbours), at, vertex))
        keyed.sort()
        for at, (_, _, vertex) in zip(slots, keyed, strict=True):
            layer[at] = vertex
            place[vertex] = at


def _swap_neighbours(grid: LayerGrid, place: list[int]) -> None:
    """Where that saves crossings. Two spacers are never swapped, which would bend their wires."""
    for layer in grid.layers:
        for at in range(len(layer) - 1):
            left, right = layer[at], layer[at + 1]
            if min(left, right) >= grid.items:
                continue
            gain = 0
            for side in (grid.above, grid.below):
                ends = sorted([(place[other], port) for other, port, _ in side[right]])
                for other, port, _ in side[left]:
                    own = (place[other], port)
                    gain += bisect_left(ends, own) - (len(ends) - bisect_right(ends, own))
            if gain > 0:
                layer[at], layer[at + 1] = right, left
                place[right], place[left] = at, at + 1


def _crossings(grid: LayerGrid, place: list[int]) -> int:
    count = 0
    for layer in grid.layers:
        seen: list[float] = []
        for vertex in layer:
            neighbours = grid.below[vertex]
            if len(neighbours) > 1:
                neighbours = sorted(neighbours, key=lambda one: (one[2], place[one[0]], one[1]))
            for other, port, _ in neighbours:
                end = place[other] + port * _PER_PIXEL
                at = bisect_right(seen, end)
                count += len(seen) - at
                seen.insert(at, end)
    return count
