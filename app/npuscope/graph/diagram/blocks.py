"""Where a node of a compute graph belongs: its name scopes or its block, and its fusion scope."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from npuscope.graph.model import Node
from npuscope.graph.topology import topological_order
from npuscope.model.modules import scopes_of

ScopePath = tuple[str, ...]

_FUSION_SCOPE = "fusion_scope"
_PROBED_NODES = 1000
_BLOCK = re.compile(
    r"[a-z]+\d+[a-z]?(?=[._]|$)"  # res2a_branch1
    r"|[A-Za-z][A-Za-z._]{0,80}[._]\d+(?=[._][A-Za-z])"  # blocks.0.attn, model_layers_3_mlp
)


def fusion_scopes(nodes: Sequence[Node]) -> list[list[Node]]:
    """The nodes that the compiler has chosen to make one kernel of, each after its inputs.

    Most stages have none, so a large graph is read in full only if a sample of it has some.
    """
    probed = nodes[:: len(nodes) // _PROBED_NODES | 1]  # an odd step meets both nodes of pairs
    if all(node.definition.attr(_FUSION_SCOPE) is None for node in probed):
        return []
    members = defaultdict(list)
    for node in nodes:
        if isinstance(number := node.definition.attr(_FUSION_SCOPE), int) and number >= 0:
            members[number].append(node)
    several = (own for own in members.values() if len(own) > 1)
    return [list(dict.fromkeys([*topological_order(own), *own])) for own in several]


def fused_with(node: Node) -> list[Node]:
    """The others of its fusion scope, found along its edges so that few nodes are read."""
    number, found = node.definition.attr(_FUSION_SCOPE), [node]
    for one in found if isinstance(number, int) and number >= 0 else ():
        for other in (*(e.source for e in one.in_edges), *(e.target for e in one.out_edges)):
            if other not in found and other.definition.attr(_FUSION_SCOPE) == number:
                found.append(other)
    return found[1:]


def scope_paths(nodes: Sequence[Node]) -> dict[Node, ScopePath]:
    """A node whose name says nothing, as an inserted Cast's, joins the scope on both its sides."""
    types = {node.type.lower() for node in nodes}
    paths = {node: tuple(scopes_of(node.name)) or _block(node.name, types) for node in nodes}
    loose = [node for node in nodes if not paths[node]]
    if len(loose) < len(nodes):
        order, before, after = topological_order(loose), dict(paths), dict(paths)
        for node in order:
            sources = (edge.source for edge in node.in_edges)
            before[node] = _shared(before[one] for one in sources if one in before)
        for node in reversed(order):
            targets = (edge.target for edge in node.out_edges)
            after[node] = _shared(after[one] for one in targets if one in after)
            paths[node] = _shared((before[node], after[node]))
    return paths


def _block(name: str, types: set[str]) -> ScopePath:
    """`relu6_1` and `relu6_2` are only numbered operators."""
    found = _BLOCK.match(name)
    return (found[0],) if found and found[0] not in types else ()


def _shared(paths: Iterable[ScopePath]) -> ScopePath:
    levels = zip(*paths, strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
