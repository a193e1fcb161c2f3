"""Marks: how any feature points at nodes and edges in the picture."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from npuscope.graph.diagram.model import Diagram
from npuscope.graph.model import Edge, Node


class Tone(Enum):
    """The theme has a colour for each."""

    GREEN = auto()
    RED = auto()
    BLUE = auto()
    PURPLE = auto()


@dataclass(frozen=True, eq=False, slots=True)
class Mark:
    """Its texts are shown as they are, so they come translated."""

    word: str  # on the box or the link, such as "added"
    meaning: str  # after the word in the legend; may be empty
    tone: Tone
    nodes: Collection[Node] = ()
    edges: Collection[Edge] = ()
    notes: Mapping[Node | Edge, str] = field(default_factory=dict)  # for tooltips


@dataclass(frozen=True, eq=False, slots=True)
class PlacedMark:
    """Where a mark shows in one diagram."""

    mark: Mark
    counts: Mapping[int, int]  # by box: how many marked nodes and edges it stands for
    links: frozenset[int]
    notes: Mapping[int, list[str]]  # by box; that of an edge is at its target

    def word_at(self, diagram: Diagram, box: int) -> str:
        count, word = self.counts[box], self.mark.word
        return f"{count:,} {word}" if count > 1 or diagram.boxes[box].group else word


def place(mark: Mark, diagram: Diagram) -> PlacedMark:
    """An edge that no link shows, as inside a folded box, counts for the box of its target."""
    edges, links = set(mark.edges), set()
    unlinked = set(edges)
    for number, link in enumerate(diagram.links if edges else ()):
        if not edges.isdisjoint(link.edges):
            links.add(number)
            unlinked.difference_update(link.edges)
    boxes = map(diagram.box_around, [*mark.nodes, *(edge.target for edge in unlinked)])
    notes = defaultdict(list)
    for item, note in mark.notes.items():
        if (box := diagram.box_around(item if isinstance(item, Node) else item.target)) is not None:
            notes[box].append(note)
    counts = Counter(box for box in boxes if box is not None)
    return PlacedMark(mark, counts, frozenset(links), dict(notes))
