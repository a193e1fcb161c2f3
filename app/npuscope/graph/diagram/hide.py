"""Hide nodes of little interest, and keep the order of the others.

This is `Editor.isolate_node` and `Editor.remove` for many nodes in one pass. One at a time, each
would go through the edges of every hub next to it, and add edges that the next one removes.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from npuscope.graph.diagram.constants import is_constant, with_derived
from npuscope.graph.edit.journal import Change
from npuscope.graph.execute.context import compute_node_of
from npuscope.graph.execute.roles import ExeRole, role_of
from npuscope.graph.model import CONTROL, Edge, Graph, GraphKind, Group, Model, Node
from npuscope.graph.topology import topological_order

_CONVERSIONS = frozenset({"Cast", "TransData", "TransDataRNN"})

_MAX_GROWTH = 8
"""A node stays if it takes more than this many edges to stand for each of its own."""


class Hide(StrEnum):
    CONVERSIONS = "conversions"
    CONSTANTS = "constants"
    MEMORY = "memory"


@dataclass(slots=True)
class Hidden:
    nodes: set[Node] = field(default_factory=set)
    spared: list[Node] = field(default_factory=list)  # junctions, and nodes on or after a cycle


@contextmanager
def hidden(model: Model, kinds: Collection[Hide]) -> Iterator[Hidden]:
    """Inside, the model lacks those nodes, is locked, and must not be edited."""
    change, outcome = Change("Hide"), Hidden()
    with model.lock:
        try:
            if kinds:
                choose = _chooser(model, kinds)
                for graph in model.graphs():
                    if chosen := choose(graph):
                        _bypass_all(change, graph, chosen, outcome)
            yield outcome
        finally:
            change.flip()


def _chooser(model: Model, kinds: Collection[Hide]) -> Callable[[Graph], list[Node]]:
    execute = model.kind is GraphKind.EXECUTE
    types: set[str] = set()
    if Hide.CONVERSIONS in kinds:
        types |= _CONVERSIONS
    if Hide.MEMORY in kinds and execute:
        present = {node.type for graph in model.graphs() for node in graph.nodes}
        types |= {each for each in present if role_of(each) is ExeRole.MEMORY}

    def choose(graph: Graph) -> list[Node]:
        chosen = {node for node in graph.nodes if node.type in types}
        if Hide.CONSTANTS in kinds:
            constants = list(filter(is_constant, graph.nodes))
            chosen.update(constants if execute else with_derived(constants, _prepares_weights))
        if execute and Hide.CONVERSIONS in kinds:
            groups = _converting_groups(model, graph)
            chosen.update(node for node in graph.nodes if node.groups in groups)
        return [node for node in graph.nodes if node in chosen and not node.subgraphs]

    return choose


def _prepares_weights(node: Node) -> bool:
    """Not every node with constant inputs: a random generator has them too."""
    return node.type in _CONVERSIONS or node.type == "Reshape" or node.type.endswith("Host")


def _converting_groups(model: Model, graph: Graph) -> set[tuple[Group, ...]]:
    """The kernels of one compute node are a group, with constants that name no compute node."""
    owners = ((node, compute_node_of(model, node)) for node in graph.nodes if node.groups)
    return {node.groups for node, owner in owners if owner and owner[1] in _CONVERSIONS}


def _bypass_all(change: Change, graph: Graph, chosen: list[Node], outcome: Hidden) -> None:
    earlier, feeds = _trace(chosen)
    outcome.nodes.update(earlier)
    outcome.spared.extend(node for node in chosen if node not in earlier)
    staying = [node for node in graph.nodes if node not in earlier]
    change.assign(graph, "nodes", staying)
    for node in staying:
        change.assign(node, "out_edges", [])
    for node in staying:
        edges = [edge for edge in node.in_edges if edge.source not in earlier]
        if len(edges) < len(node.in_edges):
            _bridge(node, edges, earlier, feeds)
            change.assign(node, "in_edges", edges)
        for edge in edges:
            edge.source.out_edges.append(edge)


def _trace(chosen: list[Node]) -> tuple[dict[Node, tuple[Node, ...]], dict[Node, Edge]]:
    """For each node that goes, the nearest staying nodes before it.

    And for each conversion among them, the edge from a staying node whose value it passes on.
    """
    earlier: dict[Node, tuple[Node, ...]] = {}
    feeds: dict[Node, Edge] = {}
    for node in topological_order(chosen):
        sources: list[Node] = []
        for edge in node.in_edges:
            sources += earlier.get(edge.source, (edge.source,))
        distinct = tuple(dict.fromkeys(sources) if len(sources) > 1 else sources)
        fan_out = len(node.out_edges)
        if len(distinct) * fan_out <= _MAX_GROWTH * (len(node.in_edges) + fan_out):
            earlier[node] = distinct
            feed = node.edge_into(0) if node.type in _CONVERSIONS else None
            if feed and feed.source in earlier:
                feed = feeds.get(feed.source)
            if feed:
                feeds[node] = feed
    return earlier, feeds


def _bridge(
    node: Node, edges: list[Edge], earlier: dict[Node, tuple[Node, ...]], feeds: dict[Node, Edge]
) -> None:
    """Add to the node's remaining `edges` those that stand for its edges from hidden nodes."""
    sources: list[Node] = []
    for source, _, _, input_ in node.in_edges:
        if before := earlier.get(source):
            sources += before
            feed = feeds.get(source)
            if feed and input_ != CONTROL and feed.source is not node:
                edges.append(Edge(feed.source, feed.output, node, input_))
    if sources:
        ordered = {edge.source for edge in edges}
        ordered.add(node)
        for source in sources:
            if source not in ordered:
                ordered.add(source)
                edges.append(Edge(source, CONTROL, node, CONTROL))
