"""Which node of one graph is which of another."""

from collections.abc import Sequence

from npuscope.graph.execute.context import compute_node_of
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.graph.timing.origins import original_names
from npuscope.model.progress import Progress


def same_nodes(before: Sequence[Node], after: Sequence[Node]) -> dict[Node, Node]:
    """By name. Nodes that share one pair up within graphs of one name first, then in order."""
    pairs: dict[Node, Node] = {}
    for key in (lambda node: (node.graph and node.graph.name, node.name), lambda node: node.name):
        taken = set(pairs.values())
        free: dict[object, list[Node]] = {}
        for node in reversed(after):
            if node not in taken:
                free.setdefault(key(node), []).append(node)
        for node in before:
            if node not in pairs and (alike := free.get(key(node))):
                pairs[node] = alike.pop()
    return pairs


class Heirs:
    """Finds the node that took over the work of one that is gone, by GE's original names."""

    def __init__(self, nodes: Sequence[Node], progress: Progress) -> None:
        self.by_origin: dict[str, Node] = {}
        origins = []
        for node in nodes:
            progress.check()
            if names := original_names(node):
                origins.append((node, names))
        # A Cast put beside a fused node can inherit some of its names, so the longest list wins.
        for node, names in sorted(origins, key=lambda one: -len(one[1])):
            for name in names:
                self.by_origin.setdefault(name, node)

    def of(self, node: Node) -> Node | None:
        if not self.by_origin:
            return None
        if found := self.by_origin.get(node.name):
            return found
        return next(filter(None, map(self.by_origin.get, original_names(node))), None)


def lowered_nodes(model: Model) -> dict[str, list[Node]]:
    """Of an execute graph: its nodes by the name of the compute node that they work for."""
    lowered: dict[str, list[Node]] = {}
    for node in model.walk() if model.kind is GraphKind.EXECUTE else ():
        if compute := compute_node_of(model, node):
            lowered.setdefault(compute.name, []).append(node)
    return lowered


def counterparts(
    nodes: Sequence[Node], own: Model, other: Model, progress: Progress
) -> dict[Node, list[Node]]:
    """What stands for each node in an earlier or a later stage, through fusion and lowering."""
    with other.lock:
        others = list(other.walk())
        found = {node: [same] for node, same in same_nodes(nodes, others).items()}
        if not (lost := [node for node in nodes if node not in found]):
            return found
        named = {node.name: node for node in reversed(others)}
        heirs, lowered = Heirs(others, progress), lowered_nodes(other)
    for node in lost:
        compute = compute_node_of(own, node)
        names = [compute.name] if compute else [node.name, *original_names(node)]
        # Back from a fusion, each origin is there by itself or within a smaller fused node.
        parts = (named.get(name) or heirs.by_origin.get(name) for name in names)
        stand_ins = list(dict.fromkeys(filter(None, parts))) or lowered.get(names[0])
        if stand_ins:
            found[node] = stand_ins
    return found
