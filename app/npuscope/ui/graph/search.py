"""The nodes and the parts of a map that fit the search."""

from itertools import compress

from npuscope.analysis.search.names import match_regex
from npuscope.graph.matches import matches, named_texts
from npuscope.graph.model import Model, Node
from npuscope.graph.parts.build import Item, ModelMap
from npuscope.model.progress import Progress
from npuscope.model.translation import in_language
from npuscope.ui.search import Query
from npuscope.ui.translation import window_language


class NodeHits(list[Node]):
    def __init__(self, reasons: dict[Node, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons


def find_nodes(model: Model, query: Query, progress: Progress) -> NodeHits:
    return NodeHits(_reasons(model, query, progress))


def _reasons(model: Model, query: Query, progress: Progress) -> dict[Node, str]:
    """With why each was found. A regular expression leaves out attributes: all would be decoded."""
    with in_language(window_language()):
        if not query.is_regex:
            return matches(model, query.text, progress)
        with model.lock:
            nodes = list(model.walk())
        named = [(node, *one) for node in nodes for one in named_texts(node)]
    fits = match_regex([[text for _, text, _ in named]], query.text, progress)
    found: dict[Node, str] = {}
    for node, _, reason in compress(named, fits):
        found.setdefault(node, reason)
    return found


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
