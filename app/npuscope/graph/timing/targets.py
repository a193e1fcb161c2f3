"""From the names that a profile uses to the nodes of a graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from npuscope.graph.execute.context import compute_node_of
from npuscope.graph.execute.roles import ExeRole, role_of
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.graph.timing.kernels import HELPER_SUFFIXES
from npuscope.graph.timing.model import NodeTimes, NodeWork
from npuscope.graph.timing.origins import fusions, original_names, static_subgraphs
from npuscope.model.arrays import Ints, Key, codes, numbering, run_starts
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress

Nodes = tuple[Node, ...]

ANY_LAUNCH = "launch"
"""What a profile calls every type of launch kernel."""

_NO_COMPUTE_NODE = "UnknownNodeName"
_RUNS_STATIC_SUBGRAPH = "DavinciModelExecute"


class Targets:
    """Indexes are built, and other files read, only when a name needs them."""

    def __init__(self, model: Model, profile: Path, progress: Progress, notes: list[str]) -> None:
        self._model = model
        self._profile = profile
        self._progress = progress
        self._notes = notes
        self._executes = model.kind is GraphKind.EXECUTE

    def of_kernel(self, name: str) -> Nodes:
        """The nodes that share a kernel's time; none if it is not of this graph."""
        if nodes := self._named(name, is_helper=False):
            return nodes
        suffix = next((suffix for suffix in HELPER_SUFFIXES if name.endswith(suffix)), "")
        owner = name.removesuffix(suffix)
        if suffix and (nodes := self._named(owner, is_helper=True)):
            return nodes
        if self._executes:
            return self._static.get(name) or self._static.get(owner, ())
        origins = self._fusions.get(name) or self._fusions.get(owner, ())
        return tuple(
            dict.fromkeys(node for one in origins for node in self._by_original_name.get(one, ()))
        )

    def of_kernels(self, names: Texts) -> list[Nodes]:
        """By the code of each name. A code that does not occur has no nodes."""
        nodes_of: list[Nodes] = [()] * len(names.values)
        for code in np.unique(names.codes).tolist():
            self._progress.check()
            nodes_of[code] = self.of_kernel(names.values[code])
        return nodes_of

    def of_host_event(self, name: str, kernel_type: str) -> Nodes:
        if not self._executes or kernel_type == ANY_LAUNCH:
            return self.of_kernel(name)
        return self._in_main.get((name, kernel_type), ())

    def _named(self, name: str, is_helper: bool) -> Nodes:
        nodes = self._by_name.get(name, ())
        if self._executes and len(nodes) > 1:  # an atomic launch runs the helper task
            return tuple(one for one in nodes if ("Atomic" in one.type) == is_helper) or nodes
        return nodes

    @cached_property
    def _by_name(self) -> dict[str, Nodes]:
        nodes = list(self._model.walk())
        if not self._executes:
            return _index((node.name, node) for node in nodes)
        launching = {one for one in {node.type for node in nodes} if role_of(one) is ExeRole.LAUNCH}
        return _index((self._compute_name(node), node) for node in nodes if node.type in launching)

    @cached_property
    def _in_main(self) -> dict[tuple[str, str], Nodes]:
        graphs = (
            one for top in self._model.root.nodes if top.type == "Main" for one in top.subgraphs
        )
        nodes = (node for graph in graphs for node in graph.walk())
        return _index(((self._compute_name(node), node.type), node) for node in nodes)

    @cached_property
    def _static(self) -> dict[str, Nodes]:
        """The launch kernel of each node that runs inside a static subgraph."""
        runners = _index(
            (name, node)
            for name, nodes in self._by_name.items()
            for node in nodes
            if node.type == _RUNS_STATIC_SUBGRAPH
        )
        if not runners:
            return {}
        inner = static_subgraphs(self._model, runners.keys(), self._progress, self._notes)
        return _index(
            (one, node) for name in inner for one in inner[name] for node in runners[name]
        )

    @cached_property
    def _fusions(self) -> dict[str, Sequence[str]]:
        return fusions(self._model, self._profile, self._progress, self._notes)

    @cached_property
    def _by_original_name(self) -> dict[str, Nodes]:
        """By original name: that node, or what it has been fused into by this stage."""
        return _index(
            (name, node)
            for node in self._model.walk()
            for name in {node.name, *original_names(node)}
        )

    def _compute_name(self, node: Node) -> str:
        compute_node = compute_node_of(self._model, node)
        return compute_node.name if compute_node else _NO_COMPUTE_NODE


def node_times_of(nodes_of: Sequence[Nodes], key: Ints, ids: Ints, duration_ns: Ints) -> NodeTimes:
    """An event is on `nodes_of[key]`. The events of the same nodes make one work."""
    numbers: defaultdict[Nodes, int] = numbering()
    target = codes(numbers, nodes_of, len(nodes_of))[key]
    order = np.lexsort((ids, target))
    starts = run_starts(target[order])
    total_ns = np.add.reduceat(np.maximum(duration_ns[order], 0), starts).tolist()
    own_ids = np.split(ids[order], starts)[1:]
    node_times = NodeTimes()
    for first, own_ns, own in zip(key[order[starts]].tolist(), total_ns, own_ids, strict=True):
        node_times.add(NodeWork(nodes_of[first], own_ns, own))
    return node_times


def _index(pairs: Iterable[tuple[Key, Node]]) -> dict[Key, Nodes]:
    found: dict[Key, list[Node]] = {}
    for key, node in pairs:
        found.setdefault(key, []).append(node)
    return {key: tuple(nodes) for key, nodes in found.items()}
