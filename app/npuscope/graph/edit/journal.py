"""How a change of structure is made so that it can be taken back exactly.

A list of nodes or edges is never changed in place. It is replaced, and the old one is kept, so
undoing restores the order too, and costs only as much as the number of nodes that were touched.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from npuscope.graph.model import Edge, Graph, Node


class Change:
    """The other value of each field that one step set, on a node or a graph."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._other: dict[tuple[Node | Graph, str], object] = {}

    def __bool__(self) -> bool:
        return bool(self._other)

    def assign(self, owner: Node | Graph, field: str, value: object) -> None:
        self._other.setdefault((owner, field), getattr(owner, field))
        setattr(owner, field, value)

    def absorb(self, later: "Change") -> None:
        for key, value in later._other.items():
            self._other.setdefault(key, value)

    def flip(self) -> None:
        """Undo the step, or redo it if it was undone."""
        for (owner, field), value in self._other.items():
            self._other[owner, field] = getattr(owner, field)
            setattr(owner, field, value)

    def restore_contents(self, done: "Change") -> None:
        """Set the lists that `done` replaced. What a node or graph lies in stays as it is."""
        for (owner, field), value in done._other.items():
            if isinstance(value, list):
                self.assign(owner, field, value)

    def rewire(self, cut: Collection[Edge] = (), add: Iterable[Edge] = ()) -> None:
        """Unchecked, and in one pass over each node's edges, however many of them change."""
        gone = set(cut)
        ins: defaultdict[Node, list[Edge]] = defaultdict(list, {e.target: [] for e in gone})
        outs: defaultdict[Node, list[Edge]] = defaultdict(list, {e.source: [] for e in gone})
        for edge in add:
            ins[edge.target].append(edge)
            outs[edge.source].append(edge)
        for node, added in ins.items():
            self.assign(node, "in_edges", [e for e in node.in_edges if e not in gone] + added)
        for node, added in outs.items():
            self.assign(node, "out_edges", [e for e in node.out_edges if e not in gone] + added)

    def place(self, node: Node, graph: Graph | None) -> None:
        """Take the node out of its graph, and put it last in the given one."""
        if node.graph is not None:
            self.assign(node.graph, "nodes", [one for one in node.graph.nodes if one is not node])
        if graph is not None:
            self.assign(graph, "nodes", [*graph.nodes, node])
        self.assign(node, "graph", graph)

    def drop_subgraphs(self, node: Node) -> None:
        for subgraph in node.subgraphs:
            self.assign(subgraph, "parent", None)
        self.assign(node, "subgraphs", [])
