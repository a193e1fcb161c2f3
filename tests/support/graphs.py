"""Small graphs in a short notation: `a0>b1` is a data edge, and `a~b` a control edge."""

import re

from npuscope.graph.model import CONTROL, Graph, GraphKind, Model, Node, connect

_EDGE = re.compile(r"(.*?)(?:(\d)>(.*)(\d)|~(.*))?")


def model_of(notation, kind=GraphKind.COMPUTE, **types):
    """Every node has two inputs and two outputs, and the type `Op` unless given one by name."""
    graph, nodes = Graph("root"), {}

    def node(name):
        if name not in nodes:
            nodes[name] = Node(name, types.get(name, "Op"), 2, 2, graph=graph)
            graph.nodes.append(nodes[name])
        return nodes[name]

    for word in notation.split():
        source, output, target, input_, follower = _EDGE.fullmatch(word).groups()
        if target:
            connect(node(source), int(output), node(target), int(input_))
        elif follower:
            connect(node(source), CONTROL, node(follower), CONTROL)
        else:
            node(source)
    return Model(graph, kind)


def node_named(model, name):
    return next(node for node in model.walk() if node.name == name)


def edges_of(model):
    """In the same notation, sorted."""
    return sorted(
        f"{edge.source.name}~{edge.target.name}"
        if edge.is_control
        else f"{edge.source.name}{edge.output}>{edge.target.name}{edge.input}"
        for node in model.walk()
        for edge in node.in_edges
    )
