"""Groups of compute graphs: fusion scopes; in big ones also blocks, and the constants of a node."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from npuscope.graph.diagram.blocks import fusion_scopes, scope_paths
from npuscope.graph.diagram.constants import is_constant, with_derived
from npuscope.graph.model import Group, Model, Node

BIG_GRAPH_NODES = 200
"""A graph of no more nodes than this has only its fusion scopes."""

_START_BOXES = 80
_LARGE_SHARE = 0.2  # of the nodes; a smaller scope starts folded


@dataclass(eq=False, slots=True)
class _Scope:
    title: str
    nodes: list[Node] = field(default_factory=list)  # those directly in it
    scopes: dict[str, "_Scope"] = field(default_factory=dict)
    size: int = 0
    is_open: bool = False


def assign_scopes(model: Model) -> None:
    """Sets `Node.groups`. A fusion scope stays whole, where its first node belongs."""
    for graph in model.graphs():
        fused = fusion_scopes(graph.nodes)
        followers = {node: scope[0] for scope in fused for node in scope[1:]}
        constants: dict[Node, list[Node]] = {}
        if len(graph.nodes) > BIG_GRAPH_NODES:
            constants = _private_constants(graph.nodes, {one for own in fused for one in own})
            private = {node for nodes in constants.values() for node in nodes}
            paths = scope_paths([node for node in graph.nodes if node not in private])
            root = _tree({node: path for node, path in paths.items() if node not in followers})
            _open_largest(root)
            _assign(root, ())
        for node, first in followers.items():
            node.groups = first.groups
        for node, own in constants.items():
            title = f"Constants of {node.name.rpartition('/')[2]}"
            groups = (*node.groups, Group(title)) if len(own) > 1 else node.groups
            for constant in own:
                constant.groups = groups
        for scope in fused:
            title, types = scope[0].name.rpartition("/")[2], " + ".join(one.type for one in scope)
            groups = (*scope[0].groups, Group(title, types, starts_folded=False, is_fusion=True))
            for node in scope:
                node.groups = groups


def _private_constants(nodes: Sequence[Node], fused: set[Node]) -> dict[Node, list[Node]]:
    """For a node: the constants, and what is computed from them alone, that only it uses."""
    sources = [node for node in nodes if not node.in_edges and is_constant(node)]
    constant = with_derived(
        [one for one in sources if one not in fused], lambda one: one not in fused
    )
    user_of: dict[Node, Node] = {}
    owned: dict[Node, list[Node]] = {}
    for node in reversed(constant):
        users = {user_of.get(edge.target, edge.target) for edge in node.out_edges}
        if len(users) == 1:
            user_of[node] = user = users.pop()
            owned.setdefault(user, []).append(node)
    return owned


def _tree(paths: dict[Node, tuple[str, ...]]) -> _Scope:
    root = _Scope("", size=len(paths))
    for node, path in paths.items():
        scope = root
        for title in path:
            if title not in scope.scopes:
                scope.scopes[title] = _Scope(title)
            scope = scope.scopes[title]
            scope.size += 1
        scope.nodes.append(node)
    _simplify(root)
    return root


def _simplify(scope: _Scope) -> None:
    """A scope of one node is no group, and one that holds only a scope is joined with it."""
    for title, inner in list(scope.scopes.items()):
        _simplify(inner)
        if inner.size == 1:
            scope.nodes += scope.scopes.pop(title).nodes
        elif not inner.nodes and len(inner.scopes) == 1:
            (only,) = inner.scopes.values()
            only.title = f"{title}/{only.title}"
            scope.scopes[title] = only


def _open_largest(root: _Scope) -> None:
    """While there is room; and a scope that holds most of the graph, even if there is none."""
    boxes = len(root.nodes) + len(root.scopes)
    waiting = list(root.scopes.values())
    while waiting := [scope for scope in waiting if scope.size >= root.size * _LARGE_SHARE]:
        scope = max(waiting, key=lambda one: one.size)
        waiting.remove(scope)
        more = len(scope.nodes) + len(scope.scopes) - 1
        if boxes + more <= _START_BOXES or scope.size * 2 > root.size:
            scope.is_open = True
            boxes += more
            waiting += scope.scopes.values()


def _assign(scope: _Scope, around: tuple[Group, ...]) -> None:
    for node in scope.nodes:
        node.groups = around
    for inner in scope.scopes.values():
        _assign(inner, (*around, Group(inner.title, starts_folded=not inner.is_open)))
