"""In which layer each item lies."""

from collections.abc import Sequence

from npuscope.graph.layout.items import OUTSIDE, Wire


def rank(count: int, wires: Sequence[Wire]) -> tuple[list[int], list[int], list[int]]:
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
