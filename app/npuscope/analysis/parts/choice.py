"""Leads from the timeline to a part of the model tree, and back."""

import threading
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.parts.lane import module_span
from npuscope.analysis.parts.model import Layer, ModelTree, Part, PartKind
from npuscope.analysis.parts.tree import model_tree
from npuscope.analysis.remember import remembered
from npuscope.model.arrays import NONE
from npuscope.model.modules import ModelPhase, modules_in
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.timeline import TRACK_SHIFT, Role, Slice
from npuscope.store.capture import Capture
from npuscope.store.modules import calls_outward

MODULE_KINDS = (PartKind.MODULE, PartKind.LAYERS)


@dataclass(frozen=True, eq=False, slots=True)
class PartChoice:
    tree: ModelTree
    step: Scope
    trail: tuple[Part, ...]  # from its phase down to the part
    layer: Layer | None = None  # one of the part's layers

    @property
    def part(self) -> Part:
        return self.trail[-1]

    def longest_kernel(self, capture: Capture) -> int:
        rows = self.tree.kernel_rows(self.layer or self.part)
        return int(rows[capture.kernels.numbers("duration_ns", rows).argmax()])


@remembered
def _latest(capture: Capture, progress: Progress) -> tuple[threading.Lock, dict[Scope, ModelTree]]:
    return threading.Lock(), {}


def shared_tree(capture: Capture, progress: Progress, step: Scope) -> ModelTree:
    """The same parts for all who ask about one step. Only the latest step's are kept."""
    lock, kept = _latest(capture, progress)
    with lock:
        if step not in kept:
            tree = model_tree(capture, progress, step)
            kept.clear()
            kept[step] = tree
        return kept[step]


def host_call(capture: Capture, choice: PartChoice, kernel_row: int) -> Slice | None:
    """The part's call that launched this kernel. For a module, it is the forward call."""
    kernels, row = capture.kernels, np.array([kernel_row])
    if choice.part.kind not in MODULE_KINDS:
        keys = "framework_id", "operator_id", "launch_id"
        ids = [int(kernels.numbers(key, row)[0]) for key in keys]
        is_call = choice.part.kind in (PartKind.OPERATOR, PartKind.KERNEL)
        return next((capture.slice(one) for one in ids if one != NONE and is_call), None)
    outward = len(modules_in(kernels.texts("module", row).tolist()[0])) + 1 - len(choice.trail)
    calls = calls_outward(capture, kernels.numbers("module_id", row))[outward:, 0]
    return capture.slice(int(calls[0])) if len(calls) and calls[0] != NONE else None


def first_kernel(capture: Capture, chosen: Slice) -> tuple[int, int | None] | None:
    """Of a module's call or stretch, with the module's depth; or of an operator or a launch."""
    kernels = capture.kernels
    if span := module_span(capture, chosen):
        return int(span.kernel_rows[0]), len(modules_in(span.path))
    if capture.tracks[chosen.track_id].role is not Role.PYTHON:
        for key in ("framework_id", "operator_id", "launch_id"):
            if len(rows := np.flatnonzero(kernels.numbers(key) == chosen.id)):
                return int(rows[0]), None
    call_id = kernels.numbers("module_id")
    rows = np.flatnonzero((call_id != NONE) & (call_id >> TRACK_SHIFT == chosen.track_id))
    rows = rows[kernels.texts("phase", rows).where(ModelPhase.BACKWARD.__ne__)]
    calls = capture.host_slices(call_id[rows])
    rows = rows[(calls.start_ns >= chosen.start_ns) & (calls.end_ns <= chosen.end_ns)][:1]
    if len(rows) and chosen.id in (around := calls_outward(capture, call_id[rows])[:, 0].tolist()):
        modules = modules_in(kernels.texts("module", rows).tolist()[0])
        return int(rows[0]), len(modules) - around.index(chosen.id)
    return None


def part_at(
    capture: Capture, tree: ModelTree, step: Scope, kernel_row: int | None, chosen: Slice | None
) -> PartChoice | int | None:
    """The part of a kernel, or else of a slice. A kernel's row, if the tree does not hold that."""
    if kernel_row is not None:
        trail = tuple(tree.trail_of(kernel_row))
        return PartChoice(tree, step, trail) if trail else kernel_row
    if chosen is None or (found := first_kernel(capture, chosen)) is None:
        return None
    row, depth = found
    if not (trail := tuple(tree.trail_of(row))):
        return row
    trail, group = trail[: -1 if depth is None else depth + 1], int(tree.group_of_kernel[row])
    layer = next((one for one in trail[-1].layers if group in one.groups), None)
    return PartChoice(tree, step, trail, layer)
