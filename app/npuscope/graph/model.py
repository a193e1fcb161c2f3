"""Nodes, edges and nested graphs, whatever file or profile they came from."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from npuscope.graph.definitions import Definition
from npuscope.model.progress import Progress
from npuscope.model.receipt import Archive, Receipt

CONTROL = -1
"""The port at both ends of a control edge."""

MAX_SUBGRAPH_NESTING = 100
SYNTHETIC_ATTR = "npuscope_synthetic"  # on a generated model, or its root graph
ORIGINAL_NAMES_ATTR = "_datadump_original_op_names"  # on a fused node


class Port(NamedTuple):
    node: "Node"
    number: int


class Edge(NamedTuple):
    """A connection from an output of one node to an input of another. Read-only.

    Attributes:
        source: The node that the edge leaves.
        output: The number of the source's output, from 0. It is -1 on a control edge.
        target: The node that the edge enters.
        input: The number of the target's input, from 0. It is -1 on a control edge.
    """

    source: "Node"
    output: int
    target: "Node"
    input: int

    @property
    def is_control(self) -> bool:
        """Whether the edge only makes the target run after the source, and carries no data."""
        return self.output == CONTROL


@dataclass(frozen=True, eq=False, slots=True)
class Group:
    """Nodes that fold into one box: of one compute node, name scope or part of a model."""

    title: str
    subtitle: str = ""
    starts_folded: bool = True
    is_fusion: bool = False  # its nodes are compiled into one kernel


@dataclass(eq=False, slots=True)
class Node:
    """An operator in a graph. Read it freely, but change it only through the document's edits.

    Nodes are compared and hashed by identity.

    Attributes:
        name: Its name, which need not be unique.
        type: The operator's type, such as "MatMul".
        input_count: The number of its data inputs, connected or not.
        output_count: The number of its data outputs, connected or not.
        graph: The graph that holds it, or None after it was removed.
        subgraphs: The graphs that it owns, such as the branches of an If, in their order.
        in_edges: The data and control edges that enter it, in no set order.
        out_edges: The data and control edges that leave it, in no set order.
    """

    name: str
    type: str
    input_count: int = 0
    output_count: int = 0
    definition: Definition = field(default_factory=Definition)
    graph: "Graph | None" = None
    subgraphs: list["Graph"] = field(default_factory=list)
    in_edges: list[Edge] = field(default_factory=list)
    out_edges: list[Edge] = field(default_factory=list)
    groups: tuple[Group, ...] = ()  # outermost first

    def __repr__(self) -> str:
        return f"<Node {self.name!r} {self.type}>"

    def edge_into(self, number: int) -> Edge | None:
        """The edge that feeds a data input."""
        return next((edge for edge in self.in_edges if edge.input == number), None)


@dataclass(eq=False, slots=True)
class Graph:
    """A root graph or a subgraph. Read it freely, but change it only through the document's edits.

    Graphs are compared and hashed by identity.

    Attributes:
        name: Its name, which need not be unique.
        parent: The node that owns it, or None for a root graph or a subgraph without an owner.
        nodes: Its own nodes, without those of subgraphs. They need not be in running order, and
            their edges can form cycles.
    """

    name: str
    definition: Definition = field(default_factory=Definition)
    parent: Node | None = None
    nodes: list[Node] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<Graph {self.name!r} of {len(self.nodes)} nodes>"

    def walk(self) -> Iterator[Node]:
        """Yield every node, depth first: a node, its subgraphs in order, then the next node."""
        for node in self.nodes:
            yield node
            for subgraph in node.subgraphs:
                yield from subgraph.walk()


def connect(source: Node, output: int, target: Node, input: int) -> Edge:
    """For building a graph: nothing is checked. Edits go through `graph.edit`."""
    edge = Edge(source, output, target, input)
    source.out_edges.append(edge)
    target.in_edges.append(edge)
    return edge


class GraphKind(StrEnum):
    COMPUTE = "compute"
    EXECUTE = "execute"
    LAUNCH = "launch"  # derived from a profile: execution order, not data flow
    MAP = "map"  # the model tree of a profile, as nested boxes


@dataclass(frozen=True, slots=True)
class GraphSource:
    """One file that holds a graph, as found: one stage of one graph of a dump."""

    path: Path
    format: str  # names the reader
    stage: str = ""
    graph_id: int | None = None
    compute_graph: Path | None = None  # for an execute graph: the one it was lowered from
    archive: Archive | None = None

    @property
    def files(self) -> list[Path]:
        paths = self.path, self.compute_graph, self.archive and self.archive.path
        return [path for path in paths if path]


SourceText = Callable[[Progress, Counter[str]], Iterator[bytes]]
"""Gives a file as ge_proto text, and counts by a sentence what that cannot hold."""


@dataclass(frozen=True, eq=False, slots=True)
class Original:
    """A model as it was read, so that a save can tell what was edited."""

    nodes: dict[Graph, tuple[Node, ...]]  # both in the file's order
    in_edges: dict[Node, tuple[Edge, ...]]
    owners: dict[Graph, Node | None]
    text: SourceText | None  # None if the file holds no `ge.proto` message that is whole
    is_damaged: bool
    unresolved_edges: int


@dataclass(eq=False, slots=True, weakref_slot=True)
class Model:
    """A root graph with all that belongs to it."""

    root: Graph
    kind: GraphKind
    source: GraphSource | None = None  # None for a launch graph
    definition: Definition = field(default_factory=Definition)
    detached: list[Graph] = field(default_factory=list)  # subgraphs that no node is known to own
    receipt: Receipt = field(default_factory=Receipt)
    synthetic: bool = False
    original: Original | None = None
    lock: threading.RLock = field(default_factory=threading.RLock)
    """Held by a background job while it edits the structure, or reads it."""

    @property
    def is_partial(self) -> bool:
        """Whether its file is cut short or damaged."""
        return self.original is not None and self.original.is_damaged

    @property
    def tops(self) -> Sequence[Graph]:
        return (self.root, *self.detached)

    def walk(self) -> Iterator[Node]:
        for graph in self.tops:
            yield from graph.walk()

    def graphs(self) -> list[Graph]:
        """The root first."""
        return [*self.tops, *(graph for node in self.walk() for graph in node.subgraphs)]
