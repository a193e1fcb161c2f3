"""The nodes and the parts of a map that fit the search."""

from itertools import compress

from npuscope.analysis.search.names import match_regex
from npuscope.graph.model import Model, Node
from npuscope.graph.parts.build import Item, ModelMap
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


def find_parts(made: ModelMap, query: Query, progress: Progress) -> list[Item]:
    """The costliest first. A layer finds the box of its run, and an operator covers its kernels."""
    items = sorted(made.cards, key=lambda one: -made.cards[one].share)
    named = [
        (item, name)
        for item, card in zip(items, map(made.cards.__getitem__, items), strict=True)
        for name in (card.title, card.part.name, *(one.module for one in card.part.layers))
    ]
    if query.is_regex:
        fits = match_regex([[name for _, name in named]], query.text, progress).tolist()
    else:
        fits = [query.text.strip().casefold() in name.casefold() for _, name in named]
    hits = dict.fromkeys(item for item, _ in compress(named, fits))
    return [one for one in hits if not (isinstance(one, Node) and one.groups[-1] in hits)]
