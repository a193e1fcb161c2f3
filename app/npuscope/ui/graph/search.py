"""The nodes whose name or type fits the search."""

from itertools import compress

from npuscope.analysis.search.names import match_regex
from npuscope.graph.model import Model, Node
from npuscope.graph.queries import search
from npuscope.model.progress import Progress
from npuscope.ui.search import Query


def find_nodes(model: Model, query: Query, progress: Progress) -> list[Node]:
    with model.lock:
        if not query.is_regex:
            return search(model, query.text)
        nodes = list(model.walk())
    texts = [text for node in nodes for text in (node.name, node.type)]
    fits = match_regex([texts], query.text, progress)
    return list(compress(nodes, fits[::2] | fits[1::2]))
