"""Draws one connected part. Wires run straight down through layers, and slant only between."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from npuscope.graph.layout.columns import centres
from npuscope.graph.layout.grid import LayerGrid
from npuscope.graph.layout.items import ITEM_GAP, OUTSIDE, WIRE_GAP, Effort, Placement, Size, Wire
from npuscope.graph.layout.order import order_layers
from npuscope.model.progress import Progress

_MIN_LAYER_GAP = 30.0
_MAX_LAYER_GAP = 160.0
_RIM_GAP = 18.0
_SLOPE = 0.12  # the flattest that a wire should be
_PORT_GAP = 26.0
_PORT_MARGIN = 10.0
_IN_LINE = 0.01
_ALWAYS_CUT_ITEMS = 20_000  # there is no time for a second try
_VERTICES_PER_WIRE = 6  # with more spacers than this, there is time for fewer sweeps


def draw_part(
    sizes: Sequence[Size], wires: Sequence[Wire], effort: Effort, progress: Progress
) -> Placement:
    grid, x = _arrange(sizes, wires, effort, progress)
    width = max([centre + own / 2 for centre, own in zip(x, grid.widths, strict=True)])
    lanes = _detour_lanes(grid, wires, width + ITEM_GAP)
    width = max(lanes.values(), default=width)
    lanes.update((number, x[spacer]) for number, spacer in grid.spacer_of.items())

    starts, ends = [], []
    for number, (upper, upper_port, lower, lower_port) in enumerate(wires):
        starts.append(lanes[number] if upper == OUTSIDE else x[upper] + (upper_port or 0.0))
        ends.append(lanes[number] if lower == OUTSIDE else x[lower] + (lower_port or 0.0))
    leaving: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    arriving: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for number, (upper, upper_port, lower, lower_port) in enumerate(wires):
        if upper_port is None and upper != OUTSIDE:
            leaving[upper].append((lanes.get(number, ends[number]), number))
        if lower_port is None and lower != OUTSIDE:
            arriving[lower].append((lanes.get(number, starts[number]), number))
    for side, ports in ((leaving, starts), (arriving, ends)):
        for item, headings in side.items():
            if len(headings) > 1:
                _spread_ports(headings, x[item], grid.widths[item], ports)

    progress.check()
    tops, bottoms = _layer_edges(grid, sizes, starts, lanes, ends)
    fed = {lower for _, _, lower, _ in wires}
    y = [
        tops[layer] if item in fed else bottoms[layer] - sizes[item][1]
        for item, layer in enumerate(grid.layer_of)
    ]
    routes: list[tuple[float, ...]] = []
    for number, (upper, _, lower, _) in enumerate(wires):
        first, last = grid.spans[number]
        start, end = starts[number], ends[number]
        start_y = 0.0 if upper == OUTSIDE else y[upper] + sizes[upper][1]
        end_y = tops[last] if lower == OUTSIDE else y[lower]
        if last - first > 1:
            middle = lanes[number], tops[first + 1], lanes[number], bottoms[last - 1]
        else:
            middle = end, tops[last], end, tops[last]
        routes.append((start, start_y, start, bottoms[first], *middle, end, tops[last], end, end_y))
    corners = [(x[item] - own / 2, y[item]) for item, (own, _) in enumerate(sizes)]
    return Placement(width, bottoms[-1], corners, routes)


def _arrange(
    sizes: Sequence[Size], wires: Sequence[Wire], effort: Effort, progress: Progress
) -> tuple[LayerGrid, list[float]]:
    is_cut = len(sizes) > _ALWAYS_CUT_ITEMS
    while True:
        grid = LayerGrid(sizes, wires, effort, is_cut)
        affordable = effort.sweeps * _VERTICES_PER_WIRE * len(wires) // len(grid.widths)
        sweeps = min(effort.sweeps, max(affordable, 2))
        if x := centres(grid, order_layers(grid, sweeps, progress), sweeps, progress):
            return grid, x
        is_cut = True


def _detour_lanes(grid: LayerGrid, wires: Sequence[Wire], left: float) -> dict[int, float]:
    """Lanes to the right of everything. Wires from one port share theirs."""
    bundles = defaultdict(list)
    for number in grid.detours:
        upper, port, _, _ = wires[number]
        bundles[upper, number if upper == OUTSIDE else port].append(number)
    lane_of, count = {}, 0
    taken: list[tuple[int, int]] = []
    for numbers in sorted(bundles.values(), key=lambda own: grid.spans[own[0]][0]):
        if taken and taken[0][0] <= grid.spans[numbers[0]][0]:
            lane = heapq.heappop(taken)[1]
        else:
            lane, count = count, count + 1
        heapq.heappush(taken, (max(grid.spans[number][1] for number in numbers), lane))
        lane_of.update(dict.fromkeys(numbers, lane))
    return {number: left + (count - 1 - lane) * WIRE_GAP for number, lane in lane_of.items()}


def _spread_ports(
    headings: list[tuple[float, int]], centre: float, width: float, ports: list[float]
) -> None:
    """In the order in which the wires head off. One that runs straight keeps the centre."""
    headings.sort()
    last = len(headings) - 1
    straight = (at for at, (x, _) in enumerate(headings) if abs(x - centre) < _IN_LINE)
    middle = next(straight, last / 2)
    step = min(_PORT_GAP, (width / 2 - _PORT_MARGIN) / max(middle, last - middle))
    for at, (_, number) in enumerate(headings):
        ports[number] = centre + (at - middle) * step


def _layer_edges(
    grid: LayerGrid,
    sizes: Sequence[Size],
    starts: Sequence[float],
    lanes: dict[int, float],
    ends: Sequence[float],
) -> tuple[list[float], list[float]]:
    """The top and bottom of each layer. A gap grows with how far its wires travel sideways."""
    count = len(grid.layers)
    heights, travel = [0.0] * count, [0.0] * count
    for layer, (_, height) in zip(grid.layer_of, sizes, strict=True):
        if heights[layer] < height:
            heights[layer] = height
    for number, (first, last) in enumerate(grid.spans):
        lane = lanes.get(number, ends[number])
        travel[first] = max(travel[first], abs(lane - starts[number]))
        travel[last - 1] = max(travel[last - 1], abs(lane - ends[number]))
    tops, bottoms, y = [], [], 0.0
    for layer, height in enumerate(heights):
        tops.append(y)
        bottoms.append(y + height)
        at_rim = layer in (0, count - 2)
        least = (_RIM_GAP if travel[layer] > _IN_LINE else 0.0) if at_rim else _MIN_LAYER_GAP
        y += height + min(max(least, round(travel[layer] * _SLOPE)), _MAX_LAYER_GAP)
    return tops, bottoms
