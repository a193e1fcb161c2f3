"""What an edit may not do, and the message that says so."""

from collections.abc import Sequence

from npuscope.graph.edit.journal import Change
from npuscope.graph.model import CONTROL, MAX_SUBGRAPH_NESTING, Edge, Graph, Model, Node
from npuscope.graph.queries import find_root_graph
from npuscope.model.errors import EditError


def check_graph(model: Model, graph: Graph) -> None:
    if not isinstance(graph, Graph):
        raise EditError(f"A graph is needed, not {graph!r}.")
    if find_root_graph(graph) not in model.tops:
        raise EditError(f"Graph {graph.name} was removed, or belongs to another model.")


def home_of(model: Model, *nodes: Node) -> Graph:
    """The one graph of the model that holds all these nodes."""
    for node in nodes:
        if not isinstance(node, Node):
            raise EditError(f"A node is needed, not {node!r}.")
    home = nodes[0].graph
    for node in nodes:
        if node.graph is None or find_root_graph(node.graph) not in model.tops:
            raise EditError(f"Node {node.name} was removed, or belongs to another model.")
        if node.graph is not home:
            raise EditError(
                f"{nodes[0].name} and {node.name} are in different graphs. Move one of them first."
            )
    assert home is not None
    return home


def check_directly_in(model: Model, graph: Graph, node: Node) -> None:
    check_graph(model, graph)
    if home_of(model, node) is not graph:
        raise EditError(f"{node.name} is not directly in {graph.name}. Give the node's own graph.")


def check_port(node: Node, side: str, number: int) -> None:
    count = node.input_count if side == "input" else node.output_count
    if not isinstance(number, int) or not 0 <= number < count:
        remedy = f"Choose one from 0 to {count - 1}." if count else "It has none."
        if side == "input":
            raise EditError(f"{node.name} has no data input {number!r}. {remedy}")
        raise EditError(f"{node.name} has no data output {number!r}. {remedy}")


def check_map(node: Node, side: str, entries: Sequence[int]) -> None:
    """A map has at most one entry for each of the node's ports on that side."""
    count = node.input_count if side == "input" else node.output_count
    if len(entries) > count:
        raise EditError(f"{node.name} has {count} {side}s, so its map cannot have {len(entries)}.")


def check_destination(node: Node, graph: Graph) -> None:
    """A node takes its subgraphs along, so they must fit there."""
    depth = 0
    outer: Graph | None = graph
    while outer is not None and outer.parent is not None:
        if outer.parent is node:
            raise EditError(f"{graph.name} lies inside {node.name}. Choose a graph outside it.")
        depth, outer = depth + 1, outer.parent.graph
    level = node.subgraphs
    while level:
        depth += 1
        level = [inner for each in level for owner in each.nodes for inner in owner.subgraphs]
    if depth > MAX_SUBGRAPH_NESTING:
        raise EditError(
            f"Subgraphs would be nested more than {MAX_SUBGRAPH_NESTING} deep. "
            "Choose a graph nearer the root."
        )


def check_data_edges(cut: Sequence[Edge], add: Sequence[Edge]) -> None:
    gone = set(cut)
    feeders = {
        (target, edge.input): edge.source
        for target in {edge.target for edge in add}
        for edge in target.in_edges
        if edge not in gone
    }
    for source, output, target, input_ in add:
        check_port(source, "output", output)
        check_port(target, "input", input_)
        if source is target:
            raise EditError(f"{source.name} would feed itself. Choose another node.")
        if (target, input_) in feeders:
            raise EditError(
                f"Input {input_} of {target.name} is taken by {feeders[target, input_].name}. "
                "Choose a free input."
            )
        feeders[target, input_] = source


def missing_control_edges(pairs: Sequence[tuple[Node, Node]]) -> list[Edge]:
    """For these (earlier, later) pairs, without self-loops and duplicates."""
    present = {
        (edge.source, target)
        for target in {later for _, later in pairs}
        for edge in target.in_edges
        if edge.is_control
    }
    return [
        Edge(earlier, CONTROL, later, CONTROL)
        for earlier, later in dict.fromkeys(pairs)
        if earlier is not later and (earlier, later) not in present
    ]


def check_no_new_cycle(change: Change, pivot: Node, *, spliced: bool = False) -> None:
    """For a change whose new edges all touch `pivot`.

    Nodes that were on a cycle together may stay so, and a `spliced` pivot may join them.
    """
    cycle = _cycle_mates(pivot)
    others = cycle - {pivot}
    if not others:
        return
    mate = min(others, key=lambda node: node.name)
    change.flip()
    try:
        before = _cycle_mates(mate)
    finally:
        change.flip()
    if not (others if spliced else cycle) <= before:
        raise EditError(
            f"This would close a cycle through {pivot.name} and {mate.name}. "
            "Choose a node that does not depend on the other."
        )


def _cycle_mates(start: Node) -> set[Node]:
    """The nodes both before and after `start`: itself too, if it is on a cycle at all."""
    after: set[Node] = set()
    pending = [start]
    while pending:
        for edge in pending.pop().out_edges:
            if edge.target not in after:
                after.add(edge.target)
                pending.append(edge.target)
    mates: set[Node] = set()
    pending = [start]
    while pending:
        for edge in pending.pop().in_edges:
            if edge.source in after and edge.source not in mates:
                mates.add(edge.source)
                pending.append(edge.source)
    return mates
