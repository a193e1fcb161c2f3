"""Which nodes hold weights and other constants."""

from collections.abc import Callable, Sequence

from npuscope.graph.model import Node

_TYPES = frozenset({"Const", "Constant", "ConstData", "ConstPlaceHolder", "FileConstant"})


def is_constant(node: Node) -> bool:
    """In the dump of a partition, a placeholder stands for a node of another partition."""
    if node.type == "PlaceHolder":
        parent_type = node.definition.attr("parentOpType")
        return isinstance(parent_type, str) and parent_type in _TYPES
    return node.type in _TYPES


def with_derived(constants: Sequence[Node], counts: Callable[[Node], bool]) -> list[Node]:
    """And, each after its inputs, the nodes that count and are computed from them alone."""
    found = list(constants)
    given, waiting = set(found), dict[Node, int]()
    for node in found:  # grows as it is read
        for edge in node.out_edges:
            target = edge.target
            waiting[target] = waiting.get(target, len(target.in_edges)) - 1
            if not waiting[target] and target.out_edges and target not in given and counts(target):
                found.append(target)
    return found
