"""Look-ups in nested graphs. All but `search` are GE's, with its scopes; None finds nothing."""

from npuscope.graph.model import Graph, Model, Node


def find_root_graph(graph: Graph | None) -> Graph | None:
    """The topmost ancestor. A root gives itself."""
    while graph is not None and graph.parent is not None and graph.parent.graph is not None:
        graph = graph.parent.graph
    return graph


def find_node_from_all_nodes(graph: Graph | None, name: str | None) -> Node | None:
    """The first node of this name, in the given graph and below."""
    return next((node for node in graph.walk() if node.name == name), None) if graph else None


def get_node_map_from_all_nodes(graph: Graph | None) -> dict[str, Node]:
    """By name, in the given graph and below. The first of duplicate names wins."""
    nodes: dict[str, Node] = {}
    for node in graph.walk() if graph else ():
        nodes.setdefault(node.name, node)
    return nodes


def find_nodes_by_type_from_all_nodes(graph: Graph | None, type: str | None) -> list[Node]:
    """All of this type from the root down, whichever graph is given."""
    root = find_root_graph(graph)
    return [node for node in root.walk() if node.type == type] if root else []


def find_first_node_match_type(graph: Graph | None, type: str | None) -> Node | None:
    """The first of this type in the given graph only."""
    return next((node for node in graph.nodes if node.type == type), None) if graph else None


def search(model: Model, text: str) -> list[Node]:
    """Nodes with the text in their name or type, in any case: whole names, whole types, others."""
    wanted = text.strip().casefold()
    named, typed, others = [], [], []
    for node in model.walk() if wanted else ():
        name, type_ = node.name.casefold(), node.type.casefold()
        if name == wanted:
            named.append(node)
        elif type_ == wanted:
            typed.append(node)
        elif wanted in name or wanted in type_:
            others.append(node)
    return named + typed + others
