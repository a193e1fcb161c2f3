"""Items in layers, with a spacer wherever a long wire passes through one."""

from collections.abc import Sequence

from npuscope.graph.layout.items import OUTSIDE, Effort, Size, Wire

CUT_PERIOD = 16

Neighbour = tuple[int, float, float]
"""A vertex in the next layer, the port on it, and the port on this one."""


class LayerGrid:
    """Vertices are the items, then the spacers. The first and last layers are the frame's rim.

    Long wires that overlap in height can each lie further out than the last. To stop that, a cut
    grid has a layer now and then that no column enters. Long wires take a detour round it.
    """

    def __init__(
        self, sizes: Sequence[Size], wires: Sequence[Wire], effort: Effort, is_cut: bool
    ) -> None:
        self.is_cut = is_cut
        self.items = len(sizes)
        self.layer_of, self.depth, self.height = _rank(self.items, wires)
        rim = max(self.layer_of) + 1
        self.layers: list[list[int]] = [[] for _ in range(rim + 1)]
        for item, layer in enumerate(self.layer_of):
            self.layers[layer].append(item)
        self.spans = [
            (
                0 if upper == OUTSIDE else self.layer_of[upper],
                rim if lower == OUTSIDE else self.layer_of[lower],
            )
            for upper, _, lower, _ in wires
        ]
        self.widths = [width for width, _ in sizes]
        self.above: list[list[Neighbour]] = [[] for _ in sizes]
        self.below: list[list[Neighbour]] = [[] for _ in sizes]
        self.spacer_of: dict[int, int] = {}  # a wire's first; its others are in line with it
        self.detours: list[int] = []  # wires that are cut, or too long to afford spacers

        lengths = [last - first - 1 for first, last in self.spans]
        allowance = effort.spacers_per_wire * len(wires)
        for number in sorted(range(len(wires)), key=lengths.__getitem__):
            first, last = self.spans[number]
            meets_cut = is_cut and first // CUT_PERIOD < (last - 1) // CUT_PERIOD
            if meets_cut or allowance < lengths[number]:
                self.detours.append(number)
            else:
                allowance -= lengths[number]
                self._add_spacers(number, wires[number])

    def _add_spacers(self, number: int, wire: Wire) -> None:
        upper, upper_port, lower, lower_port = wire
        first, last = self.spans[number]
        above, below = self.above, self.below
        port = upper_port or 0.0
        layers = range(first + (upper != OUTSIDE), last + (lower == OUTSIDE))
        if layers:
            self.spacer_of[number] = len(above)
            self.widths += [0.0] * len(layers)
        for layer in layers:
            spacer = len(above)
            self.layers[layer].append(spacer)
            below.append([])
            if upper == OUTSIDE:
                above.append([])
            else:
                above.append([(upper, port, 0.0)])
                below[upper].append((spacer, 0.0, port))
            upper, port = spacer, 0.0
        if lower != OUTSIDE:
            above[lower].append((upper, port, lower_port or 0.0))
            below[upper].append((lower, lower_port or 0.0, port))


def _rank(count: int, wires: Sequence[Wire]) -> tuple[list[int], list[int], list[int]]:
    """Each item's layer, from 1; and the lengths of the longest paths to it and from it."""
    before: list[list[int]] = [[] for _ in range(count)]
    after: list[list[int]] = [[] for _ in range(count)]
    for upper, _, lower, _ in wires:
        if upper != OUTSIDE and lower != OUTSIDE:
            after[upper].append(lower)
            before[lower].append(upper)
    waiting = [len(items) for items in before]
    order = [item for item in range(count) if not waiting[item]]
    depth = [1] * count
    for item in order:
        below = depth[item] + 1
        for other in after[item]:
            if depth[other] < below:
                depth[other] = below
            waiting[other] -= 1
            if not waiting[other]:
                order.append(other)
    # Everything sinks to its first consumer; what has more wires above than below rises again.
    layer, height = depth.copy(), [1] * count
    layer_of = layer.__getitem__
    for item in reversed(order):
        if after[item]:
            layer[item] = min(map(layer_of, after[item])) - 1
            height[item] = max(map(height.__getitem__, after[item])) + 1
    for item in order:
        if len(before[item]) > len(after[item]):
            layer[item] = max(map(layer_of, before[item])) + 1
    return layer, depth, height
