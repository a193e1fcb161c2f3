"""How a change of structure is made so that it can be taken back exactly.

A list of nodes or edges is never changed in place. It is replaced, and the old one is kept, so
undoing restores the order too, and costs only as much as the number of nodes that were touched.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from npuscope.graph.model import Edge, Graph, Node


class Change:
    """The other state of each node and graph that one step touched."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._nodes: dict[Node, tuple[list[Edge], list[Edge], list[Graph], Graph | None]] = {}
        self._graphs: dict[Graph, tuple[list[Node], Node | None]] = {}

    def __bool__(self) -> bool:
        return bool(self._nodes or self._graphs)

    def keep_node(self, node: Node) -> None:
        """Call before assigning to the node's edges, subgraphs or graph."""
        if node not in self._nodes:
            self._nodes[node] = node.in_edges, node.out_edges, node.subgraphs, node.graph

    def keep_graph(self, graph: Graph) -> None:
        """Call before assigning to the graph's nodes or parent."""
        if graph not in self._graphs:
            self._graphs[graph] = graph.nodes, graph.parent

    def absorb(self, later: "Change") -> None:
        for node, node_state in later._nodes.items():
            self._nodes.setdefault(node, node_state)
        for graph, graph_state in later._graphs.items():
            self._graphs.setdefault(graph, graph_state)

    def flip(self) -> None:
        """Undo the step, or redo it if it was undone."""
        for node, node_state in self._nodes.items():
            self._nodes[node] = node.in_edges, node.out_edges, node.subgraphs, node.graph
            node.in_edges, node.out_edges, node.subgraphs, node.graph = node_state
        for graph, graph_state in self._graphs.items():
            self._graphs[graph] = graph.nodes, graph.parent
            graph.nodes, graph.parent = graph_state

    def rewire(self, cut: Collection[Edge] = (), add: Iterable[Edge] = ()) -> None:
        """Unchecked, and in one pass over each node's edges, however many of them change."""
        gone = set(cut)
        ins: defaultdict[Node, list[Edge]] = defaultdict(list, {e.target: [] for e in gone})
        outs: defaultdict[Node, list[Edge]] = defaultdict(list, {e.source: [] for e in gone})
        for edge in add:
            ins[edge.target].append(edge)
            outs[edge.source].append(edge)
        for node, added in ins.items():
            self.keep_node(node)
            node.in_edges = [edge for edge in node.in_edges if edge not in gone] + added
        for node, added in outs.items():
            self.keep_node(node)
            node.out_edges = [edge for edge in node.out_edges if edge not in gone] + added

    def place(self, node: Node, graph: Graph | None) -> None:
        """Take the node out of its graph, and put it last in the given one."""
        self.keep_node(node)
        if node.graph is not None:
            self.keep_graph(node.graph)
            node.graph.nodes = [other for other in node.graph.nodes if other is not node]
        if graph is not None:
            self.keep_graph(graph)
            graph.nodes = [*graph.nodes, node]
        node.graph = graph

    def drop_subgraphs(self, node: Node) -> None:
        self.keep_node(node)
        for subgraph in node.subgraphs:
            self.keep_graph(subgraph)
            subgraph.parent = None
        node.subgraphs = []
