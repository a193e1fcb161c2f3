"""Makes the map: a node for each kind of kernel, in a group for each part around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from npuscope.analysis.parts.choice import MODULE_KINDS, PartChoice
from npuscope.analysis.parts.model import ModelTree, Part, PartKind
from npuscope.analysis.parts.tables import title_of
from npuscope.graph.model import Graph, GraphKind, Group, Model, Node
from npuscope.graph.parts.cards import Card, card_of, computing_ns, headline
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.translation import say

Item = Group | Node

_MOST_OPERATORS = 15  # side by side; the smaller ones share a box
_SMALL = 0.005  # of all computing time


@dataclass(eq=False, slots=True)
class ModelMap:
    model: Model
    tree: ModelTree
    step: Scope
    headline: str
    children: dict[Group | None, list[Item]] = field(default_factory=dict)  # None: the phases
    cards: dict[Item, Card] = field(default_factory=dict)
    trails: dict[Item, tuple[Part, ...]] = field(default_factory=dict)
    item_of: dict[Part, Item] = field(default_factory=dict)

    def choice(self, item: Item) -> PartChoice:
        return PartChoice(self.tree, self.step, self.trails[item])

    def nodes_in(self, item: Item) -> list[Node]:
        if isinstance(item, Node):
            return [item]
        return [node for one in self.children[item] for node in self.nodes_in(one)]


def model_map(tree: ModelTree, step: Scope, synthetic: bool, progress: Progress) -> ModelMap:
    """Its text is in the current language."""
    model = Model(Graph(say("Map of the model")), GraphKind.MAP, synthetic=synthetic)
    made = ModelMap(model, tree, step, headline(tree))
    whole_ns = tree.device_ns
    small_ns = _SMALL * sum(map(computing_ns, tree.phases))

    def add(part: Part, outer: tuple[Part, ...], around: tuple[Group, ...], is_own: bool) -> Item:
        progress.check()
        chain = [part]  # a module that only wraps another shares its box
        while part.kind is PartKind.MODULE and _is_wrapper(part):
            chain.append(part := part.children[0])
        trail, title = (*outer, *chain), " › ".join(map(title_of, chain))
        in_module = any(one.kind in MODULE_KINDS for one in (*trail, *part.children))
        card = card_of(part, title, whole_ns, not in_module)
        item: Item
        if part.children:
            item = Group(title, card.note if part.layers else "")
            own, rest = _split(part.children, small_ns) if is_own else (part.children, None)
            inside, place = (*around, item), trail if is_own else outer
            made.children[item] = [add(one, place, inside, True) for one in own]
            made.children[item] += [add(rest, trail, inside, False)] if rest else []
        else:
            item = Node(title, card.note, graph=model.root, groups=around)
            model.root.nodes.append(item)
        made.cards[item], made.trails[item] = card, trail
        made.item_of |= dict.fromkeys(chain, item)
        return item

    made.children[None] = [add(one, (), (), True) for one in tree.phases]
    return made


def _is_wrapper(part: Part) -> bool:
    return len(part.children) == 1 and part.children[0].kind is PartKind.MODULE


def _split(parts: Sequence[Part], small_ns: float) -> tuple[Sequence[Part], Part | None]:
    """The parts that get a box of their own, and one that stands for the small operators."""
    operators = [one for one in parts if one.kind is PartKind.OPERATOR]
    ranked = sorted(operators, key=lambda one: -one.device_ns)[:_MOST_OPERATORS]
    kept = {one for one in ranked if one.device_ns >= small_ns}
    small = [one for one in operators if one not in kept]
    if len(small) < 3 or len(small) == len(parts):
        return parts, None
    rest = Part(
        PartKind.OPERATOR,
        say("{0:,} small operators", len(small)),
        sorted(group for one in small for group in one.groups),
        sum(one.kernels for one in small),
        sum(one.device_ns for one in small),
        sum(one.communication_ns for one in small),
        sum(one.host_ns or 0 for one in small) or None,
        children=small,
    )
    return [one for one in parts if one in kept or one.kind is not PartKind.OPERATOR], rest
