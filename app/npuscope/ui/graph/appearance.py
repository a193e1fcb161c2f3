"""Turns measured time and search hits into the colours and marks of a diagram's boxes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from npuscope.graph.diagram.marks import Mark, place
from npuscope.graph.diagram.model import Diagram
from npuscope.graph.model import Group, Node
from npuscope.graph.parts.build import Item, ModelMap
from npuscope.graph.parts.cards import computing_ns
from npuscope.graph.timed import TimedModel
from npuscope.graph.timing.heaviest_path import heaviest_path
from npuscope.graph.timing.model import NodeTimes, with_contents
from npuscope.ui.graph.canvas.colours import Appearance
from npuscope.ui.graph.content import ShownGraph
from npuscope.ui.translation import tr


class ColourMode(StrEnum):
    DEVICE = "device"
    HOST = "host"
    TYPE = "type"


@dataclass(frozen=True, slots=True)
class AppearanceOptions:
    colour: ColourMode = ColourMode.DEVICE
    with_path: bool = False
    hits: Sequence[Item] = ()
    marks: Sequence[Mark] = ()


def build_appearance(timed: TimedModel, shown: ShownGraph, style: AppearanceOptions) -> Appearance:
    if timed.map is not None:
        return _of_map(timed.map, shown, style)
    with timed.model.lock:
        placed = [place(mark, shown.layout.diagram) for mark in style.marks]
    marks = [one for one in placed if one.counts or one.links]
    appearance = replace(
        _of_graph(timed, shown, style), marks=marks, is_edited=timed.edits is not None
    )
    if timed.timing is None or (time_ns := appearance.time_ns) is None:
        return appearance
    node_times = timed.timing.host if style.colour is ColourMode.HOST else timed.timing.device
    diagram = shown.layout.diagram
    with timed.model.lock:
        frame_ns = _frame_times(diagram, time_ns, node_times)
    return replace(appearance, frame_ns=frame_ns, runs_in=_kernel_boxes(diagram, time_ns))


def _frame_times(
    diagram: Diagram, time_ns: Sequence[int | None], node_times: NodeTimes
) -> dict[Group, int]:
    """From the nodes, since a kernel that several boxes share counts once."""
    nodes: defaultdict[Group, list[Node]] = defaultdict(list)
    for box, own_ns in zip(diagram.boxes, time_ns, strict=True):
        for group in box.inside if own_ns is not None else ():
            nodes[group] += box.nodes
    return {group: node_times.total_ns(with_contents(own)) or 0 for group, own in nodes.items()}


def _kernel_boxes(diagram: Diagram, time_ns: Sequence[int | None]) -> dict[int, int]:
    """For each box of a fusion scope that has no time: the scope's box that has the most."""
    scopes = defaultdict(list)
    for at, box in enumerate(diagram.boxes):
        if box.inside and box.inside[-1].is_fusion:
            scopes[box.inside[-1]].append(at)
    runs_in: dict[int, int] = {}
    for boxes in scopes.values():
        if time_ns[kernel := max(boxes, key=lambda at: time_ns[at] or 0)] is not None:
            runs_in |= {at: kernel for at in boxes if time_ns[at] is None}
    return runs_in


def _of_graph(timed: TimedModel, shown: ShownGraph, style: AppearanceOptions) -> Appearance:
    timing, diagram, colour = timed.timing, shown.layout.diagram, style.colour
    with timed.model.lock:
        matches = frozenset(shown.boxes_of(one for one in style.hits if isinstance(one, Node)))
        if timing is None:
            return Appearance(matches=matches)
        node_times = timing.host if colour is ColourMode.HOST else timing.device
        path = heaviest_path(shown.graph, node_times) if style.with_path else []
        time_ns = None
        if colour is not ColourMode.TYPE:
            time_ns = [node_times.total_ns(with_contents(box.nodes)) for box in diagram.boxes]
    title = tr("Host time") if colour is ColourMode.HOST else tr("Device time")
    if timed.step is not None:
        title = tr("{side}, step {step}").format(side=title, step=timed.step)
    if timed.edits:
        title = tr("{side}, before edits").format(side=title)
    on_path = frozenset(diagram.box_of[node] for node in path if node in diagram.box_of)
    return Appearance(time_ns, title, matches, on_path, node_times.total_ns(path))


def _of_map(made: ModelMap, shown: ShownGraph, style: AppearanceOptions) -> Appearance:
    is_device, layout = style.colour is not ColourMode.HOST, shown.layout
    parts = (made.cards[box.group or box.nodes[0]].part for box in layout.diagram.boxes)
    hits = {one for one in style.hits if one in made.cards}
    frames: frozenset[Group] = frozenset(one for one in layout.groups if one in hits)
    return Appearance(
        [computing_ns(part) if is_device else part.host_ns for part in parts],
        tr("Computing") if is_device else tr("Host time"),
        frozenset(shown.boxes_of(made.nodes_in(one)[0] for one in hits - frames)),
        cards=made.cards,
        is_device=is_device,
        matched_groups=frames,
    )
