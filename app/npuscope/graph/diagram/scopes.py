"""Groups for big compute graphs: by name scope, and the constants of one node together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from npuscope.graph.model import Group, Model, Node
from npuscope.model.modules import scopes_of

BIG_GRAPH_NODES = 200
"""A graph of no more nodes than this is shown as it is."""

_START_BOXES = 80
_LARGE_SHARE = 0.2  # of the nodes; a smaller scope starts folded
_CONSTANT_TYPES = frozenset({"Const", "Constant", "FileConstant", "ConstPlaceHolder"})


@dataclass(eq=False, slots=True)
class _Scope:
    title: str
    nodes: list[Node] = field(default_factory=list)  # those directly in it
    scopes: dict[str, "_Scope"] = field(default_factory=dict)
    size: int = 0
    is_open: bool = False


def assign_scopes(model: Model) -> None:
    """Sets `Node.groups` in every big graph of the model."""
    for graph in model.graphs():
        if len(graph.nodes) > BIG_GRAPH_NODES:
            constants = _private_constants(graph.nodes)
            private = {node for nodes in constants.values() for node in nodes}
            root = _tree([node for node in graph.nodes if node not in private])
            _open_largest(root)
            _assign(root, (), constants)


def _private_constants(nodes: Sequence[Node]) -> dict[Node, list[Node]]:
    """For a node: the constants, and what is computed from them alone, that only it uses."""
    constant = [node for node in nodes if node.type in _CONSTANT_TYPES and not node.in_edges]
    waiting: dict[Node, int] = {}
    for node in constant:
        for edge in node.out_edges:
            target = edge.target
            waiting[target] = waiting.get(target, len(target.in_edges)) - 1
            if not waiting[target] and target.out_edges:
                constant.append(target)
    user_of: dict[Node, Node] = {}
    owned: dict[Node, list[Node]] = {}
    for node in reversed(constant):
        users = {user_of.get(edge.target, edge.target) for edge in node.out_edges}
        if len(users) == 1:
            user_of[node] = user = users.pop()
            owned.setdefault(user, []).append(node)
    return owned


def _tree(nodes: Sequence[Node]) -> _Scope:
    root = _Scope("", size=len(nodes))
    for node in nodes:
        scope = root
        for title in scopes_of(node.name):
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


def _assign(scope: _Scope, around: tuple[Group, ...], constants: dict[Node, list[Node]]) -> None:
    for node in scope.nodes:
        node.groups = groups = around
        own = constants.get(node, ())
        if len(own) > 1:
            title = f"Constants of {node.name.rpartition('/')[2]}"
            groups = (*around, Group(title))
        for constant in own:
            constant.groups = groups
    for inner in scope.scopes.values():
        _assign(inner, (*around, Group(inner.title, starts_folded=not inner.is_open)), constants)
