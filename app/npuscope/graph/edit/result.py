"""What the edits of a model come to: the time that they take out, and what they break."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from npuscope.graph.edit.fit import Fits, Misfit
from npuscope.graph.edit.history import EditHistory
from npuscope.graph.model import Edge, GraphKind, Model, Node
from npuscope.graph.timing.heaviest_path import heaviest_path
from npuscope.graph.timing.model import NodeTimes, Timing
from npuscope.graph.value_text import desc_text
from npuscope.model.translation import say

_NOTES_LISTED = 5


@dataclass(frozen=True, slots=True)
class Gain:
    """Of one side, device or host."""

    removed_ns: int  # an upper bound on the gain
    shared_ns: int  # of removed nodes too, but a node that stays still needs it
    path_before_ns: int
    path_after_ns: int


@dataclass(frozen=True, eq=False, slots=True)
class EditResult:
    edits: Sequence[str]
    removed: Sequence[Node]
    added: Sequence[Node]
    misfits: Sequence[Misfit]
    unfed: Sequence[Edge]  # the file's edges into inputs that now have none
    unchecked: Sequence[Edge]  # new, and with an end that nothing describes
    device: Gain | None  # None without measured time
    host: Gain | None

    def record(self) -> dict[str, Any]:
        return {
            "edits": list(self.edits),
            "removed": [node.name for node in self.removed],
            "added": [node.name for node in self.added],
            **_gain_record("device", self.device),
            **_gain_record("host", self.host),
            "mismatches": [
                {
                    **_edge_record(one.edge),
                    "differs": list(one.differs),
                    "given": desc_text(one.given),
                    "expected": desc_text(one.expected),
                }
                for one in self.misfits
            ],
            "unconnected": list(map(_edge_record, self.unfed)),
            "unchecked": list(map(_edge_record, self.unchecked)),
        }


def edit_result(model: Model, history: EditHistory, timing: Timing | None) -> EditResult:
    """`timing` must be that of the model without its edits."""
    sides = (timing.device, timing.host) if timing else (NodeTimes(), NodeTimes())
    with model.lock:
        with history.unedited():
            before = dict.fromkeys(model.walk())
            file_edges = _data_edges(model)
            before_ns = [_path_ns(model, side) for side in sides]
        after = dict.fromkeys(model.walk())
        edges = _data_edges(model)
        removed = [node for node in before if node not in after]
        device, host = (
            _gain(side, removed, path_ns, _path_ns(model, side)) if side.of_node else None
            for side, path_ns in zip(sides, before_ns, strict=True)
        )
        labels = history.labels
    fits, fed = Fits(file_edges), {(edge.target, edge.input) for edge in edges}
    new = [edge for edge in edges if edge not in file_edges]
    # An execute graph's tensor descriptions are placeholders.
    checked = dict.fromkeys(
        filter(fits.is_described, new if model.kind is GraphKind.COMPUTE else ())
    )
    return EditResult(
        labels,
        removed,
        [node for node in after if node not in before],
        [misfit for edge in checked if (misfit := fits.misfit(edge))],
        [e for e in file_edges if e.target in after and (e.target, e.input) not in fed],
        [edge for edge in new if edge not in checked],
        device,
        host,
    )


def broken_inputs(model: Model, history: EditHistory) -> list[str]:
    """Notes for whoever saves the graph."""
    if not history.labels:
        return []
    result = edit_result(model, history, None)
    notes = [
        say("{edge} no longer fits: it gives {given}, and the input expects {expected}.").format(
            edge=edge_text(one.edge),
            given=desc_text(one.given),
            expected=desc_text(one.expected),
        )
        for one in result.misfits
    ]
    notes += [
        say("Input {port} of {name} is no longer connected.").format(
            port=edge.input, name=edge.target.name
        )
        for edge in result.unfed
    ]
    if (more := len(notes) - _NOTES_LISTED) > 0:
        notes[_NOTES_LISTED:] = [say("Further broken inputs: {count:,}.").format(count=more)]
    return notes


def edge_text(edge: Edge) -> str:
    return f"{edge.source.name}:{edge.output} → {edge.target.name}:{edge.input}"


def _data_edges(model: Model) -> dict[Edge, None]:
    return dict.fromkeys(e for node in model.walk() for e in node.in_edges if not e.is_control)


def _path_ns(model: Model, side: NodeTimes) -> int:
    return (side.total_ns(heaviest_path(model.root, side)) or 0) if side.of_node else 0


def _gain(side: NodeTimes, removed: Sequence[Node], before_ns: int, after_ns: int) -> Gain:
    gone, works = set(removed), side.works(removed)
    own_ns = sum(work.total_ns for work in works if gone.issuperset(work.nodes))
    return Gain(own_ns, sum(work.total_ns for work in works) - own_ns, before_ns, after_ns)


def _gain_record(side: str, gain: Gain | None) -> dict[str, int | None]:
    return {
        f"removed_{side}_ns": gain.removed_ns if gain else None,
        f"shared_{side}_ns": gain.shared_ns if gain else None,
        f"{side}_path_before_ns": gain.path_before_ns if gain else None,
        f"{side}_path_after_ns": gain.path_after_ns if gain else None,
    }


def _edge_record(edge: Edge) -> dict[str, Any]:
    return {
        "source": edge.source.name,
        "output": edge.output,
        "target": edge.target.name,
        "input": edge.input,
    }
