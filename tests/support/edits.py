"""Random graphs, and slow, obvious ways to look at what an edit did to one."""

from npuscope.graph.model import CONTROL, Graph, GraphKind, Model, Node, connect


def random_graph(rng, name, size, types=("Op",), cyclic=False):
    graph = Graph(name)
    graph.nodes = [Node(f"{name}{at}", rng.choice(types), 2, 2, graph=graph) for at in range(size)]
    for at, node in enumerate(graph.nodes):
        sources = graph.nodes if cyclic and rng.random() < 0.3 else graph.nodes[:at]
        for number in (0, 1, CONTROL, CONTROL) if sources else ():
            if rng.random() < 0.45:
                output = CONTROL if number == CONTROL else rng.randrange(2)
                connect(rng.choice(sources), output, node, number)
    rng.shuffle(graph.nodes)
    return graph


def random_model(rng, size=9, types=("Op",), cyclic=False, kind=GraphKind.COMPUTE):
    root = random_graph(rng, "r", size, types, cyclic)
    inner = random_graph(rng, "s", 4, types, cyclic)
    inner.parent = rng.choice(root.nodes)
    inner.parent.subgraphs.append(inner)
    return Model(root, kind)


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
