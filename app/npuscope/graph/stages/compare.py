"""Two graphs compared: which nodes came, went, were fused or changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from npuscope.graph.formats.outline import outline_of
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.graph.stages.changes import Aspect, Change, edge_changes, outline_changes
from npuscope.graph.stages.matching import Heirs, same_nodes
from npuscope.model.progress import Progress

_REPORT_EVERY = 512


@dataclass(frozen=True, eq=False, slots=True)
class Comparison:
    before: Model
    after: Model
    earlier: Mapping[Node, Node]
    """For each node of `after` that both have, the same in `before`."""
    added: Sequence[Node]
    removed: Sequence[Node]
    """The nodes that were fused away too."""
    fused: Mapping[Node, Sequence[Node]]
    """For a node of `after`, the removed nodes whose work it took over."""
    changed: Mapping[Node, Sequence[Change]]
    """By the node of `after`."""
    bookkeeping: Counter[str]
    """The attributes that differ but are left out, each with its number of nodes."""

    @property
    def is_lowering(self) -> bool:
        return (self.before.kind, self.after.kind) == (GraphKind.COMPUTE, GraphKind.EXECUTE)


def compare(before: Model, after: Model, progress: Progress) -> Comparison:
    with before.lock, after.lock:
        olds, news = list(before.walk()), list(after.walk())
        later = same_nodes(olds, news)
        earlier = {new: old for old, new in later.items()}
        removed = [node for node in olds if node not in later]
        rewired = {
            new: edges
            for new, old in earlier.items()
            if (edges := list(edge_changes(old, new, later, earlier)))
        }
    heirs = Heirs(news if removed else (), progress)
    fused: dict[Node, list[Node]] = {}
    for node in removed:
        if heir := heirs.of(node):
            fused.setdefault(heir, []).append(node)
    # One file after the other, and each in its own order, as they are read a block at a time.
    outlines = {}
    for at, node in enumerate(olds):
        if not at % _REPORT_EVERY:
            progress.report("Comparing", at / len(olds) / 2)
        if node in later:
            outlines[node] = outline_of(node.definition)
    changed: dict[Node, list[Change]] = {}
    bookkeeping: Counter[str] = Counter()
    for at, new in enumerate(news):
        if not at % _REPORT_EVERY:
            progress.report("Comparing", (1 + at / len(news)) / 2)
        if (old := earlier.get(new)) is None:
            continue
        changes = [Change(Aspect.TYPE, "", old.type, new.type)] if old.type != new.type else []
        outline = outline_of(new.definition)
        changes += outline_changes(new.name, outlines.pop(old), outline, bookkeeping)
        changes += rewired.get(new, ())
        if changes:
            changed[new] = changes
    added = [node for node in news if node not in earlier]
    return Comparison(before, after, earlier, added, removed, fused, changed, bookkeeping)
