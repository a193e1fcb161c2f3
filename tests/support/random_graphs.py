"""Random graphs with cycles, loops, hubs, loose parts and nested groups."""

from npuscope.graph.model import CONTROL, Graph, Group, Node, connect


def random_graph(chance):
    graph, nests = Graph("random"), [()]
    for number in range(chance.choice([0, 3, 10])):
        nests.append((*chance.choice(nests), Group(f"g{number}", "", chance.random() < 0.3)))
    for number in range(chance.randrange(1, 50)):
        name = f"n{number}" + "x" * chance.randrange(30)
        graph.nodes.append(Node(name, "Op", graph=graph, groups=chance.choice(nests)))
    nodes = graph.nodes
    for _ in range(int(len(nodes) * chance.uniform(0.3, 2))):
        port = chance.choice([CONTROL, 0, 1])
        connect(chance.choice(nodes), port, chance.choice(nodes), port)
    if chance.random() < 0.3:
        for node in nodes[1::2]:
            connect(nodes[0], 0, node, 2)
    return graph
