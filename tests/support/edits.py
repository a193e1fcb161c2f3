"""Slow, obvious ways to look at what an edit did to a graph."""


def state_of(model):
    """Everything that an edit can change, in its order."""
    return [
        (
            graph,
            graph.parent,
            [(n, n.graph, [*n.in_edges], [*n.out_edges], [*n.subgraphs]) for n in graph.nodes],
        )
        for graph in model.graphs()
    ]


def order_of(model):
    """Every pair (a, b) with a path from a to b."""
    pairs = {(edge.source, edge.target) for node in model.walk() for edge in node.in_edges}
    while more := {(a, e.target) for a, b in pairs for e in b.out_edges} - pairs:
        pairs |= more
    return pairs


def assert_sound(model):
    for graph in model.graphs():
        ins = [edge for node in graph.nodes for edge in node.in_edges]
        outs = [edge for node in graph.nodes for edge in node.out_edges]
        assert sorted(ins, key=hash) == sorted(outs, key=hash)
        taken = [(edge.target, edge.input) for edge in ins if not edge.is_control]
        assert len(taken) == len(set(taken))
        for node in graph.nodes:
            assert node.graph is graph
            assert all(edge.target is node for edge in node.in_edges)
            assert all(edge.source is node for edge in node.out_edges)
            assert all(subgraph.parent is node for subgraph in node.subgraphs)
