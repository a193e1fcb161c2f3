"""From flat lists of named things to linked nodes and nested graphs."""

from collections import deque
from dataclasses import dataclass, field

from npuscope.graph.definitions import Definition
from npuscope.graph.formats.messages import TreeDefinition, last
from npuscope.graph.formats.text import Tree, text_of
from npuscope.graph.model import CONTROL, MAX_SUBGRAPH_NESTING, Graph, Node, SourceText, connect
from npuscope.graph.topology import topological_order
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt

MAX_PORTS = 1 << 16


@dataclass(eq=False, slots=True)
class FlatGraph:
    """A graph whose edges and subgraphs are still names."""

    graph: Graph
    inputs: list[list[str]] = field(default_factory=list)  # for each node
    owned: list[tuple[Node, str]] = field(default_factory=list)

    def add(self, node: Node, inputs: list[str], subgraphs: list[str]) -> None:
        node.graph = self.graph
        self.graph.nodes.append(node)
        self.inputs.append(inputs)
        self.owned += [(node, name) for name in subgraphs if name]

    def add_op(self, op: Tree, definition: Definition) -> None:
        ports = len(op.get("input_desc", ())), len(op.get("output_desc", ()))
        node = Node(text_of(last(op, "name")), text_of(last(op, "type")), *ports, definition)
        self.add(node, texts(op, "input"), texts(op, "subgraph_name"))


@dataclass(slots=True)
class FlatModel:
    """What every reader yields. The root is the first graph."""

    graphs: list[FlatGraph] = field(default_factory=list)
    definition: Definition = field(default_factory=Definition)
    receipt: Receipt = field(default_factory=Receipt)
    damage: str = ""  # why the file was not read to its end
    records_owners: bool = True
    text: SourceText | None = None
    unresolved_edges: int = 0


def texts(tree: Tree, name: str) -> list[str]:
    return [text_of(value) for value in tree.get(name, ())]


def flat_model(model: Tree, damage: str = "") -> FlatModel:
    """For a ModelDef that was parsed whole."""
    flat = FlatModel(definition=TreeDefinition("ModelDef", model), damage=damage)
    for tree in model.get("graph", ()):
        graph = FlatGraph(Graph(text_of(last(tree, "name")), TreeDefinition("GraphDef", tree)))
        for op in tree.get("op", ()):
            graph.add_op(op, TreeDefinition("OpDef", op))
        flat.graphs.append(graph)
    return flat


def assemble(flat: FlatModel, progress: Progress) -> list[Graph]:
    """The root, then the graphs that no node owns."""
    for graph in flat.graphs:
        flat.unresolved_edges += _connect(graph, flat.receipt, progress)
        _report_cycles(graph.graph, flat.receipt)
    return _nest(flat)


def _connect(flat: FlatGraph, receipt: Receipt, progress: Progress) -> int:
    """Gives the number of edges that were left out."""
    nodes, unresolved = flat.graph.nodes, 0
    by_name: dict[str, Node] = {}
    for node in nodes:
        if by_name.setdefault(node.name, node) is not node:
            receipt.warn("Nodes of one graph share a name; edges start at the first", 1, node.name)
    for node, entries in zip(nodes, flat.inputs, strict=True):
        progress.check()
        number = 0
        for entry in entries:
            name, colon, port = entry.rpartition(":")
            control = port == "-1"
            output = int(port) if len(port) < 8 and port.isdecimal() else MAX_PORTS
            source = by_name.get(name) if colon else None
            if source and control:
                connect(source, CONTROL, node, CONTROL)
            elif source and output < MAX_PORTS:
                connect(source, output, node, number)
                source.output_count = max(source.output_count, output + 1)
            elif entry:
                unresolved += 1
                where = f"{entry[:200]} into {node.name}"
                receipt.warn("Edges from unknown nodes or ports were left out", 1, where)
            number += not control
        node.input_count = max(node.input_count, number)
    return unresolved


def _report_cycles(graph: Graph, receipt: Receipt) -> None:
    stuck = set(graph.nodes).difference(topological_order(graph.nodes))
    if stuck:
        node, seen = next(node for node in graph.nodes if node in stuck), set()
        while node not in seen:
            seen.add(node)
            node = next(edge.source for edge in node.in_edges if edge.source in stuck)
        receipt.warn("Graphs have a cycle, so their nodes have no running order", 1, node.name)


def _nest(flat: FlatModel) -> list[Graph]:
    receipt = flat.receipt
    by_name: dict[str, deque[FlatGraph]] = {}
    for graph in flat.graphs[1:]:
        if graph.graph.name in by_name:
            receipt.warn("Subgraphs share a name; owners take them in order", 1, graph.graph.name)
        by_name.setdefault(graph.graph.name, deque()).append(graph)
    placed: set[FlatGraph] = set()
    tops: list[Graph] = []

    def place(graph: FlatGraph, depth: int) -> None:
        placed.add(graph)
        for node, name in graph.owned:
            free = by_name.get(name, deque())
            while free and free[0] in placed:
                free.popleft()
            if not free and (name in by_name or name == tops[0].name):
                receipt.warn("Subgraphs are owned twice or in a cycle; each is shown once", 1, name)
            elif not free:
                receipt.warn("Subgraphs that nodes name are not in the file", 1, name)
            elif depth == MAX_SUBGRAPH_NESTING:
                text = f"Subgraphs nested more than {MAX_SUBGRAPH_NESTING} deep are shown apart"
                receipt.warn(text, 1, name)
            else:
                node.subgraphs.append(free[0].graph)
                free[0].graph.parent = node
                place(free[0], depth + 1)

    named = {name for graph in flat.graphs for _, name in graph.owned}
    # Those that nothing names go first, so that they keep their own subgraphs.
    for graph in [flat.graphs[0], *sorted(flat.graphs[1:], key=lambda g: g.graph.name in named)]:
        if graph not in placed:
            if tops and flat.records_owners and graph.graph.name not in named:
                receipt.warn("Subgraphs that no node owns are shown apart", 1, graph.graph.name)
            tops.append(graph.graph)
            place(graph, 0)
    return tops
