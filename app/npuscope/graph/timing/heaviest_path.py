"""The path through a graph that carries the most measured time."""

from typing import NamedTuple

from npuscope.graph.model import Graph, Node
from npuscope.graph.timing.model import NodeTimes, NodeWork
from npuscope.graph.topology import downward_order

MAX_PATHS = 64
"""Kept per node. Only shared work calls for more than one, and with it the problem is NP-hard."""


class _Path(NamedTuple):
    total_ns: int
    counted: frozenset[NodeWork]  # shared work on it that a later node has too
    node: int
    before: "_Path | None"


_EMPTY = _Path(0, frozenset(), -1, None)


def heaviest_path(graph: Graph, node_times: NodeTimes) -> list[Node]:
    """Along data and control edges, from a node with work to one with work; empty if none has.

    Shared work counts once. An edge that closes a cycle is not followed. The owner of subgraphs
    is followed by the heaviest path through each of them.
    """
    nodes = _in_order(graph)
    place = {node: at for at, node in enumerate(nodes)}
    with_inner = [
        [node, *(one for inner in node.subgraphs for one in heaviest_path(inner, node_times))]
        for node in nodes
    ]
    works = [node_times.works(own) for own in with_inner]
    last_place = {work: at for at, own in enumerate(works) for work in own}
    paths: list[list[_Path]] = []
    best = None
    for at, node in enumerate(nodes):
        sources = (place.get(edge.source, at) for edge in node.in_edges)
        arriving = [path for source in sources if source < at for path in paths[source]]
        by_counted: dict[frozenset[NodeWork], _Path] = {}
        for path in arriving or ([_EMPTY] if works[at] else []):
            new = [work for work in works[at] if work not in path.counted]
            total_ns = path.total_ns + sum(work.total_ns for work in new)
            counted = frozenset(work for work in (*path.counted, *new) if last_place[work] > at)
            if counted not in by_counted or total_ns > by_counted[counted].total_ns:
                by_counted[counted] = _Path(total_ns, counted, at, path)
        paths.append(_worth_keeping(list(by_counted.values())))
        if works[at] and (best is None or paths[at][0].total_ns >= best.total_ns):
            best = paths[at][0]

    found: list[Node] = []
    while best is not None and best is not _EMPTY:
        found += reversed(with_inner[best.node])
        best = best.before
    return found[::-1]


def _worth_keeping(paths: list[_Path]) -> list[_Path]:
    """The heaviest, then those that can overtake it with work which it has counted already."""
    if len(paths) < 2:
        return paths
    first, *others = sorted(paths, key=lambda path: -path.total_ns)
    may_overtake = (
        path
        for path in others
        if path.total_ns + sum(work.total_ns for work in first.counted - path.counted)
        > first.total_ns
    )
    return [first, *may_overtake][:MAX_PATHS]


def _in_order(graph: Graph) -> list[Node]:
    """Producers first, but for the edges that close cycles."""
    number = {node: at for at, node in enumerate(graph.nodes)}
    pairs = ((number[node], number[e.target]) for node in graph.nodes for e in node.out_edges)
    place = downward_order(len(number), pairs)
    return sorted(graph.nodes, key=lambda node: place[number[node]])
