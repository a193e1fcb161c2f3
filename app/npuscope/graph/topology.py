"""Topological orders, for graphs that may have cycles."""

from collections.abc import Iterable, Sequence

from npuscope.graph.model import Node


def topological_order(nodes: Sequence[Node]) -> list[Node]:
    """By the edges among these nodes. Those on or after a cycle are left out."""
    waiting = dict.fromkeys(nodes, 0)
    for node in nodes:
        waiting[node] = sum(edge.source in waiting for edge in node.in_edges)
    order = [node for node in nodes if not waiting[node]]
    for node in order:  # grows as it is read
        for edge in node.out_edges:
            if edge.target in waiting:
                waiting[edge.target] -= 1
                if not waiting[edge.target]:
                    order.append(edge.target)
    return order


def downward_order(count: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """A place for each item, such that only a pair that closes a cycle goes to an earlier one."""
    after: list[list[int]] = [[] for _ in range(count)]
    is_fed = [False] * count
    for source, target in pairs:
        after[source].append(target)
        is_fed[target] = True
    place, seen, left = [0] * count, [False] * count, count
    for root in sorted(range(count), key=is_fed.__getitem__):
        if seen[root]:
            continue
        seen[root] = True
        path = [(root, iter(after[root]))]
        while path:
            for item in path[-1][1]:
                if not seen[item]:
                    seen[item] = True
                    path.append((item, iter(after[item])))
                    break
            else:
                left -= 1
                place[path.pop()[0]] = left
    return place
