"""What the panel shows of one graph: boxes and links after folding, then their places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from npuscope.graph.model import Edge, Graph, Group, Node


@dataclass(frozen=True, slots=True)
class Folding:
    """The user's choices. The same graph and folding always give the same diagram."""

    toggled: frozenset[Group] = frozenset()  # groups that are not as they start
    all_folded: bool | None = None  # overrides how every group starts
    hide_hubs: bool = True
    focus: frozenset[Node] = frozenset()  # if any, only these and their neighbours are shown
    focus_hops: int = 2


@dataclass(frozen=True, eq=False, slots=True)
class Box:
    """One node, or a folded group."""

    title: str
    subtitle: str
    nodes: tuple[Node, ...]
    group: Group | None = None  # set if it is a folded group
    inside: tuple[Group, ...] = ()  # the open groups around it, outermost first
    hidden_links: int = 0  # to hubs, or out of the focus
    loops: tuple[Edge, ...] = ()  # from a node to itself


@dataclass(frozen=True, slots=True)
class BoxLink:
    """All edges from one box to another."""

    source: int  # index of a box
    target: int
    edges: tuple[Edge, ...]

    @property
    def is_control(self) -> bool:
        return all(edge.is_control for edge in self.edges)


@dataclass(frozen=True, eq=False, slots=True)
class Diagram:
    graph: Graph
    boxes: Sequence[Box]
    links: Sequence[BoxLink]
    box_of: Mapping[Node, int] = field(default_factory=dict)  # for the nodes that are shown

    def box_around(self, node: Node) -> int | None:
        """A node in a subgraph is stood for by the box that owns the subgraph."""
        while node not in self.box_of and node.graph and node.graph.parent:
            node = node.graph.parent
        return self.box_of.get(node)
