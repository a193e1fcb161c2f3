"""Hypothesis strategies for graphs. A failing one shrinks to a few nodes, and is printed."""

from hypothesis import strategies as st

from npuscope.graph.model import CONTROL, Graph, GraphKind, Group, Model, Node, connect
from tests.support.graphs import edges_of


def _print_graph(graph, printer, _):
    nodes = [(node.name, node.type, *(one.title for one in node.groups)) for node in graph.walk()]
    printer.text(f"<Graph {graph.name}: {nodes} {' '.join(edges_of(graph))}>")


# Hypothesis would print every field of every node, and follow each edge.
Graph._repr_pretty_ = _print_graph
Node._repr_pretty_ = lambda node, printer, _: printer.text(node.name)


@st.composite
def grouped_graphs(draw):
    """With cycles, loops, hubs, loose parts and nested groups."""
    graph, nests = Graph("random"), [()]
    for number in range(draw(st.integers(0, 10))):
        nests.append((*draw(st.sampled_from(nests)), Group(f"g{number}", "", draw(st.booleans()))))
    for number in range(draw(st.integers(1, 50))):
        name = f"n{number}" + "x" * draw(st.integers(0, 30))
        graph.nodes.append(Node(name, "Op", graph=graph, groups=draw(st.sampled_from(nests))))
    nodes = graph.nodes
    edges = st.tuples(st.sampled_from(nodes), st.sampled_from([CONTROL, 0, 1]))
    for source in nodes:
        for target, port in draw(st.lists(edges, max_size=2)):
            connect(source, port, target, port)
    if draw(st.booleans()):
        for node in nodes[1::2]:
            connect(nodes[0], 0, node, 2)
    return graph


@st.composite
def _graphs(draw, name, size, types, cyclic):
    graph = Graph(name)
    for at in range(size):
        graph.nodes.append(Node(f"{name}{at}", draw(st.sampled_from(types)), 2, 2, graph=graph))
    for at, node in enumerate(graph.nodes):
        sources = graph.nodes if cyclic and draw(st.booleans()) else graph.nodes[:at]
        for number in (0, 1, CONTROL, CONTROL) if sources else ():
            if draw(st.booleans()):
                output = CONTROL if number == CONTROL else draw(st.integers(0, 1))
                connect(draw(st.sampled_from(sources)), output, node, number)
    graph.nodes = draw(st.permutations(graph.nodes))
    return graph


@st.composite
def models(draw, most_nodes=9, types=("Op",), cyclic=False, kind=GraphKind.COMPUTE):
    """A root and one subgraph, whose nodes have two inputs and two outputs."""
    root = draw(_graphs("r", draw(st.integers(2, most_nodes)), types, cyclic))
    inner = draw(_graphs("s", draw(st.integers(1, 4)), types, cyclic))
    inner.parent = draw(st.sampled_from(root.nodes))
    inner.parent.subgraphs.append(inner)
    return Model(root, kind)
