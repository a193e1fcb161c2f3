"""Lays the map out like a page: boxes run left to right and wrap, and frames take whole lines."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from npuscope.analysis.parts.choice import MODULE_KINDS
from npuscope.analysis.parts.model import PartKind
from npuscope.graph.diagram.fold import is_folded
from npuscope.graph.diagram.model import Diagram, Folding
from npuscope.graph.layout.items import Size
from npuscope.graph.layout.result import CHARACTER_WIDTH, FRAME_TITLE_HEIGHT, GraphLayout
from npuscope.graph.model import Group
from npuscope.graph.parts.build import Item, ModelMap
from npuscope.graph.parts.cards import computing_ns
from npuscope.model.text import width_of

CARD_HEIGHT = 36.0
SPREAD_HEIGHT = 20.0  # under the title of repeated layers
_GAP, _PADDING = 6.0, 6.0
_NARROWEST, _WIDEST, _LANE = 124.0, 250.0, 400.0
_BESIDE_TITLE = 62.0  # the margins, the mark and the share
_ZOOMS = 1.5, 1.35, 1.2, 1.1, 1, 0.95, 0.9
_MOST_TRIES = 80
_LARGE = 0.15  # of all time or of all computing


class _Page:
    def __init__(self, made: ModelMap, opened: Collection[Item], width: float) -> None:
        self._made, self._opened = made, opened
        self.rects: dict[Item, tuple[float, float, float, float]] = {}
        phases = made.children[None]
        self.width = max([width, *map(self._least_width, phases)])
        self.height = self._phases(phases)

    def _least_width(self, item: Item) -> float:
        if not isinstance(item, Group) or item not in self._opened:
            return _NARROWEST
        inner = max(map(self._least_width, self._made.children[item]))
        return max(inner + 2 * _PADDING, _WIDEST)

    def _phases(self, phases: Sequence[Item]) -> float:
        """Those that hold modules stand side by side, where there is room."""
        cards = self._made.cards
        large = [
            one
            for one in phases
            if one in self._opened
            and any(part.kind in MODULE_KINDS for part in cards[one].part.children)
        ]
        lane = max([_LANE, *map(self._least_width, phases)])
        lanes = min(len(large), int((self.width + _GAP) // (lane + _GAP)))
        if lanes < 2:
            return self._lines(phases, 0, 0, self.width)
        width, ends = (self.width + _GAP) / lanes - _GAP, [0.0] * lanes
        for phase in phases:
            at = ends.index(min(ends))
            ends[at] = self._lines([phase], at * (width + _GAP), ends[at], width) + _GAP
        return max(ends) - _GAP

    def _lines(self, items: Sequence[Item], left: float, top: float, width: float) -> float:
        """Returns where they end."""
        for is_open, run in groupby(items, self._opened.__contains__):
            if not is_open:
                top = self._boxes(list(run), left, top, width)
                continue
            for group in run:
                assert isinstance(group, Group)
                self.rects[group] = (0, 0, 0, 0)  # it must come before those inside it
                head = FRAME_TITLE_HEIGHT + (SPREAD_HEIGHT if group.subtitle else 4)
                inside = self._made.children[group], left + _PADDING, top + head
                bottom = self._lines(*inside, width - 2 * _PADDING) + _PADDING
                self.rects[group], top = (left, top, left + width, bottom), bottom + _GAP
        return max(top - _GAP, 0)

    def _boxes(self, items: Sequence[Item], left: float, top: float, width: float) -> float:
        """Each is as wide as its title needs, and they share what is left of a line."""
        lines: list[dict[Item, float]] = [{}]
        for item in items:
            text = width_of(self._made.cards[item].title) * CHARACTER_WIDTH + _BESIDE_TITLE
            own = min(max(text, _NARROWEST), _WIDEST, width) + _GAP
            if sum(lines[-1].values()) + own > width + _GAP + 0.01:
                lines.append({})
            lines[-1][item] = own
        for line in lines:
            x, spare = left, (width + _GAP - sum(line.values())) / len(line)
            for item, own in line.items():
                self.rects[item] = x, top, x + own + spare - _GAP, top + CARD_HEIGHT
                x += own + spare
            top += CARD_HEIGHT + _GAP
        return top


def lay_out_map(made: ModelMap, diagram: Diagram, width: float) -> GraphLayout:
    opened = {group for box in diagram.boxes for group in box.inside}
    page = _Page(made, opened, width)
    groups = [one for one in page.rects if isinstance(one, Group) and one in opened]
    boxes = [page.rects[box.group or box.nodes[0]] for box in diagram.boxes]
    return GraphLayout(
        diagram,
        np.array(boxes, float).reshape(-1, 4),
        np.zeros((0, 2)),
        np.zeros(1, np.int64),
        groups,
        np.array([page.rects[one] for one in groups], float).reshape(-1, 4),
        page.width,
        page.height,
    )


def _fits(made: ModelMap, opened: Collection[Item], room: Size, zoom: float) -> bool:
    return _Page(made, opened, room[0] / zoom).height * zoom <= room[1]


def page_width(made: ModelMap, folding: Folding, room: Size) -> float:
    """The room's width at the largest zoom at which the whole map fits."""
    groups = (one for one in made.children if one is not None)
    opened = {one for one in groups if not is_folded(one, folding)}
    for zoom in _ZOOMS:
        width = room[0] / zoom
        if (zoom <= 1 or width >= _LANE * 1.3) and _fits(made, opened, room, zoom):
            return width
    return room[0]


def first_folding(made: ModelMap, room: Size) -> Folding:
    """Opens what computes most, for as long as the map fits the room."""
    cards, opened = made.cards, set[Group]()
    whole_ns = sum(map(computing_ns, made.tree.phases))

    def is_large(group: Group) -> bool:
        own_ns = computing_ns(cards[group].part)
        return max(own_ns / max(whole_ns, 1), cards[group].share) >= _LARGE

    def shows_model(group: Group) -> bool:
        part = cards[group].part
        return bool(part.layers) or any(one.kind in MODULE_KINDS for one in part.children)

    def is_worth_opening(group: Group) -> bool:
        part = cards[group].part
        if part.kind is PartKind.OPERATOR:
            return False
        has_more = part.kind is PartKind.PHASE or len(part.children) > 1
        return shows_model(group) or (is_large(group) and has_more)

    def rank(group: Group) -> tuple[bool, int]:
        """The model comes first, unless most of the time is outside it."""
        return shows_model(group) or cards[group].share > 0.5, computing_ns(cards[group].part)

    waiting = [one for one in made.children[None] if isinstance(one, Group)]
    for _ in range(_MOST_TRIES):
        if not (waiting := list(filter(is_worth_opening, waiting))):
            break
        waiting.remove(group := max(waiting, key=rank))
        zoom = _ZOOMS[-1] if is_large(group) and shows_model(group) else 1
        if cards[group].share > 0.5 or _fits(made, {*opened, group}, room, zoom):
            opened.add(group)
            waiting += [one for one in made.children[group] if isinstance(one, Group)]
    return Folding(frozenset(opened))
