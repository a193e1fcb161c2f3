"""Which compute node each kernel of an execute graph was made for."""

import threading
from typing import NamedTuple
from weakref import WeakKeyDictionary

from npuscope.graph.execute.tables import Tables
from npuscope.graph.formats import read_graph
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.model import Model, Node
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

COMPUTE_NODE_INDEX, KERNEL_INDEX = "ComputeNodeIndex", "KernelExtendInfoIndex"

_LOWERINGS: "WeakKeyDictionary[Model, Lowering]" = WeakKeyDictionary()


class ComputeNodeRef(NamedTuple):
    name: str
    type: str  # "" if neither the tables nor the compute graph tell it
    entry: int | None = None  # in ComputeNodeInfo; None if the name was parsed from a kernel's


def int_attr(node: Node, key: str) -> int | None:
    value = node.definition.attr(key)
    return value if type(value) is int else None


def name_within(node: Node) -> str | None:
    """The compute node in a name of the form `<type>_<compute node>_<counter>`."""
    head, _, counter = node.name.rpartition("_")
    prefix = f"{node.type}_"
    if counter.isdecimal() and head.startswith(prefix):
        return head[len(prefix) :] or None
    return None


def lowering_of(model: Model) -> "Lowering":
    """Made once for each model, and kept as long as the model is."""
    if model not in _LOWERINGS:
        _LOWERINGS[model] = Lowering(model)
    return _LOWERINGS[model]


class Lowering:
    """An execute graph's tables, and its compute graph, which is read when it is first needed."""

    def __init__(self, model: Model) -> None:
        self.tables = Tables(model.root.definition, model.receipt)
        self.compute_graph_path = model.source.compute_graph if model.source else None
        self.compute_graph_error = ""
        self._originals: dict[str, list[Node]] | None = None
        self._reading = threading.Lock()
        self._of_node: dict[Node, ComputeNodeRef | None] = {}
        self._of_index: dict[int, ComputeNodeRef | None] = {}
        # Without the table an index still groups, so one well-named kernel names the others.
        self._parsed_names: dict[int, str] = {}
        for node in () if self.tables.has_compute_nodes else model.walk():
            index, name = int_attr(node, COMPUTE_NODE_INDEX), name_within(node)
            if index is not None and name:
                self._parsed_names.setdefault(index, name)

    def compute_node_of(self, node: Node) -> ComputeNodeRef | None:
        if node not in self._of_node:
            self._of_node[node] = self._find(node)
        return self._of_node[node]

    def original(self, name: str, kind: str = "") -> Node | None:
        """The compute graph's one node of that name, and of that type if one is given."""
        named = self.read_compute_graph(Progress()).get(name, ())
        matches = [node for node in named if kind in ("", node.type)]
        return matches[0] if len(matches) == 1 else None

    def read_compute_graph(self, progress: Progress) -> dict[str, list[Node]]:
        """Its nodes by name. A file that cannot be read has none."""
        with self._reading:
            if self._originals is None:
                originals: dict[str, list[Node]] = {}
                for node in self._compute_nodes(progress):
                    originals.setdefault(node.name, []).append(node)
                self._originals = originals
            return self._originals

    def _compute_nodes(self, progress: Progress) -> list[Node]:
        if self.compute_graph_path is None:
            return []
        try:
            sources = find_graphs(self.compute_graph_path, progress)
            if not sources:
                raise InputError(f"{self.compute_graph_path.name} holds no graph.")
            return list(read_graph(sources[0], progress).walk())
        except InputError as error:
            self.compute_graph_error = str(error)
            return []

    def _find(self, node: Node) -> ComputeNodeRef | None:
        index = int_attr(node, COMPUTE_NODE_INDEX)
        if index is None:
            return None if self.tables.has_compute_nodes else self._parsed(name_within(node))
        if index not in self._of_index:
            names = self.tables.compute_node_names(index)
            self._of_index[index] = ComputeNodeRef(*names, index) if names else None
        return self._of_index[index] or self._parsed(
            self._parsed_names.get(index) or name_within(node)
        )

    def _parsed(self, name: str | None) -> ComputeNodeRef | None:
        if name is None:
            return None
        named = (self._originals or {}).get(name, ())
        return ComputeNodeRef(name, named[0].type if len(named) == 1 else "")
