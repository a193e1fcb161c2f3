"""From a graph to a diagram: groups folded into boxes, hub edges hidden, a neighbourhood kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from npuscope.graph.diagram.model import Box, BoxLink, Diagram, Folding
from npuscope.graph.model import Edge, Graph, Group, Node

HUB_READERS = 12
"""An output that reaches more boxes than this is a hub."""

HUB_SOURCES = 48
"""So is a node that more boxes than this lead to."""

_TITLE_CHARACTERS = 30

_Pair = tuple[int, int]


def toggled(folding: Folding, group: Group) -> Folding:
    return replace(folding, toggled=folding.toggled ^ {group})


def with_groups_open(folding: Folding, groups: Iterable[Group]) -> Folding:
    closed = {group for group in groups if is_folded(group, folding)}
    return replace(folding, toggled=folding.toggled ^ closed)


def with_node_shown(folding: Folding, node: Node) -> Folding:
    """Opens the groups around the node, and drops a focus that hides it."""
    folding = with_groups_open(folding, node.groups)
    if folding.focus and (node.graph is None or node not in fold(node.graph, folding).box_of):
        return replace(folding, focus=frozenset())
    return folding


def fold(graph: Graph, folding: Folding) -> Diagram:
    """An edge is inside one box, in one link, or counted in `hidden_links` at its shown ends."""
    members = list(_members(graph.nodes, folding).items())
    box_of = {node: box for box, (_, nodes) in enumerate(members) for node in nodes}
    focus = {box_of[node] for node in folding.focus if node in box_of}
    shown, hidden = _pairs(box_of, folding.hide_hubs, focus)
    kept: Sequence[int] = range(len(members))
    if focus:
        near = _neighbourhood(shown, focus, folding.focus_hops)
        hidden += [pair for pair in shown if not near.issuperset(pair)]
        kept = sorted(near)
        number = {box: at for at, box in enumerate(kept)}
        box_of = {node: number[box] for node, box in box_of.items() if box in near}
        shown = {
            (number[source], number[target]): edges
            for (source, target), edges in shown.items()
            if source in near and target in near
        }
    hidden_at = Counter(box for pair in hidden for box in pair)
    boxes = [_box(*members[box], hidden_at.get(box, 0)) for box in kept]
    links = [BoxLink(source, target, tuple(edges)) for (source, target), edges in shown.items()]
    return Diagram(graph, boxes, links, box_of)


def is_folded(group: Group, folding: Folding) -> bool:
    starts_folded = group.starts_folded if folding.all_folded is None else folding.all_folded
    return starts_folded != (group in folding.toggled)


def _members(nodes: Sequence[Node], folding: Folding) -> dict[Group | Node, list[Node]]:
    """The nodes of each box, by what it shows: their outermost folded group, or one node."""
    outermost_folded = {
        groups: next((group for group in groups if is_folded(group, folding)), None)
        for groups in {node.groups for node in nodes}
    }
    members: dict[Group | Node, list[Node]] = {}
    for node in nodes:
        members.setdefault(outermost_folded[node.groups] or node, []).append(node)
    return members


def _pairs(
    box_of: dict[Node, int], hide_hubs: bool, focus: set[int]
) -> tuple[dict[_Pair, list[Edge]], list[_Pair]]:
    """The edges between boxes, and the pairs of boxes that only hub edges join."""
    shown: defaultdict[_Pair, list[Edge]] = defaultdict(list)
    of_hubs: defaultdict[_Pair, list[Edge]] = defaultdict(list)
    sinks = {
        node
        for node, box in box_of.items()
        if len(node.in_edges) > HUB_SOURCES
        and hide_hubs
        and box not in focus
        and len({box_of[edge.source] for edge in node.in_edges} - {box}) > HUB_SOURCES
    }
    for node, box in box_of.items():
        may_be_hub = len(node.out_edges) > HUB_READERS and hide_hubs and box not in focus
        outputs = _hub_outputs(node, box_of) if may_be_hub else ()
        for edge in node.out_edges:
            target = edge.target
            other = box_of[target]
            if other != box:
                is_hub = target in sinks or edge.output in outputs
                (of_hubs if is_hub else shown)[box, other].append(edge)
    for pair in of_hubs.keys() & shown.keys():
        shown[pair] += of_hubs.pop(pair)
    return shown, list(of_hubs)


def _hub_outputs(node: Node, box_of: dict[Node, int]) -> set[int]:
    readers = {(edge.output, box_of[edge.target]) for edge in node.out_edges}
    counts = Counter(output for output, box in readers if box != box_of[node])
    return {output for output, count in counts.items() if count > HUB_READERS}


def _neighbourhood(pairs: Iterable[_Pair], focus: set[int], hops: int) -> set[int]:
    neighbours = defaultdict(list)
    for source, target in pairs:
        neighbours[source].append(target)
        neighbours[target].append(source)
    near, rim = set(focus), focus
    for _ in range(hops):
        rim = {other for box in rim for other in neighbours[box]} - near
        near |= rim
    return near


def _box(shown: Group | Node, nodes: list[Node], hidden: int) -> Box:
    groups = nodes[0].groups
    if isinstance(shown, Node):
        title = _title(shown.name, groups) or shown.type
        loops = tuple([edge for edge in shown.in_edges if edge.source is shown])
        return Box(title, shown.type, (shown,), None, groups, hidden, loops)
    subtitle = shown.subtitle or ("1 node" if len(nodes) == 1 else f"{len(nodes):,} nodes")
    return Box(shown.title, subtitle, tuple(nodes), shown, groups[: groups.index(shown)], hidden)


def _title(name: str, inside: tuple[Group, ...]) -> str:
    """Without the scope or compute node that a frame shows. Scoped names differ at their ends."""
    for group in (one for one in inside if not one.is_fusion):
        name = name.removeprefix(f"{group.title}/").replace(f"_{group.title}_", "_", 1)
    if len(name) <= _TITLE_CHARACTERS:
        return name
    cut = name.find("/", len(name) - _TITLE_CHARACTERS)
    cut = name.rfind("/") if cut < 0 else cut
    return f"…{name[cut:]}" if cut > 0 else name
