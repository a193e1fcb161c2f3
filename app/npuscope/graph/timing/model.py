"""Measured time on the nodes of a graph."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from npuscope.graph.model import Node
from npuscope.model.arrays import Ints


@dataclass(frozen=True, eq=False, slots=True)
class NodeWork:
    """Time that belongs to one node, or to several together, as the origins of a fused kernel."""

    nodes: tuple[Node, ...]
    total_ns: int
    ids: Ints  # on the device, kernel rows; on the host, slice ids; ascending


@dataclass(slots=True)
class NodeTimes:
    """The work on one side, device or host. A node without an entry has no task: not zero time."""

    of_node: dict[Node, list[NodeWork]] = field(default_factory=dict)

    def add(self, work: NodeWork) -> None:
        for node in work.nodes:
            self.of_node.setdefault(node, []).append(work)

    def works(self, nodes: Iterable[Node]) -> list[NodeWork]:
        """Shared work comes once."""
        return list(dict.fromkeys(work for node in nodes for work in self.of_node.get(node, ())))

    def total_ns(self, nodes: Iterable[Node]) -> int | None:
        works = self.works(nodes)
        return sum(work.total_ns for work in works) if works else None

    def work_with(self, wanted_id: int) -> NodeWork | None:
        for work in self.works(self.of_node):
            at = int(work.ids.searchsorted(wanted_id))
            if at < len(work.ids) and work.ids[at] == wanted_id:
                return work
        return None


def with_contents(nodes: Sequence[Node]) -> list[Node]:
    """The nodes and all in their subgraphs, whose time is theirs too."""
    return [*nodes, *(one for node in nodes for graph in node.subgraphs for one in graph.walk())]


@dataclass(slots=True)
class Timing:
    device: NodeTimes = field(default_factory=NodeTimes)
    host: NodeTimes = field(default_factory=NodeTimes)
    kernels: int = 0  # that were offered
    matched_kernels: int = 0
    notes: list[str] = field(default_factory=list)  # such as which model of the profile was chosen

    @property
    def is_linked(self) -> bool:
        return bool(self.matched_kernels or self.host.of_node)
