"""The kernels of a step, in groups that belong to the same place in the model."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.model.arrays import NONE, Ints, run_starts, stable_order
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import COMMUNICATION_ROLES, WORK_ROLES
from npuscope.model.modules import ModelPhase, ModuleSource
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.store.capture import Capture
from npuscope.store.modules import has_module_calls, launched_earlier


class Reason(StrEnum):
    """Why a kernel has no module. The first that fits is given."""

    OPTIMIZER = "optimizer"  # it works on parameters, outside all modules
    EARLIER = "launched_before_recording"  # the device was still on the step before
    REPLAY = "replay"  # no capture trace is there, or none fits
    COMMUNICATION = "communication"  # such as the all-reduce of gradients
    NO_LAYER = "outside_inferred_layers"  # such as the embedding, the head and the loss
    NOT_RECORDED = "not_recorded"
    NO_LAUNCH = "no_launch"  # the profiler lost the link, or the host's events are missing
    NO_FORWARD = "no_forward_link"  # such as the accumulation of gradients
    OUTSIDE = "outside"  # such as the loss, sampling and copies of the input


@dataclass(frozen=True, slots=True)
class KernelGroup:
    phase: str
    module: str  # its path, or ""
    source: str  # a `ModuleSource`, or ""
    reason: str  # a `Reason`, or "" if it has a module
    operator: str  # the framework's, or else the op type
    name: str
    shapes: str
    is_communication: bool
    kernels: int
    device_ns: int
    host_ns: int  # of the operator calls whose first kernel is in this group


@dataclass(frozen=True, slots=True)
class KernelGroups:
    groups: list[KernelGroup]  # in the order of their first kernels
    of_kernel: Ints  # for each row of the kernel table, its group or NONE


def kernel_groups(capture: Capture, progress: Progress, step: Scope) -> KernelGroups:
    kernels = capture.kernels
    rows = np.flatnonzero(kernels.has_role(*WORK_ROLES) & Kernels(kernels).in_step(step))
    of_kernel = np.full(len(kernels), NONE)
    if not len(rows):
        return KernelGroups([], of_kernel)
    labels = [one[rows] for one in _labels(capture)]
    key = communicates = kernels.has_role(*COMMUNICATION_ROLES)[rows].astype(np.int64)
    for texts in labels:
        progress.check()
        if (int(key.max()) + 1) * len(texts.values) >> 62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * len(texts.values) + texts.codes
    order = stable_order(key)
    starts = run_starts(key[order])
    counts, by_time = np.diff(starts, append=len(order)), np.argsort(order[starts])
    first = order[starts][by_time]
    of_kernel[rows[order]] = np.argsort(by_time).repeat(counts)

    durations_ns = kernels.durations_ns(rows), _host_ns(capture, rows)
    sums_ns = (np.add.reduceat(one[order], starts)[by_time] for one in durations_ns)
    columns: list[ColumnData] = [one[first] for one in labels]
    columns += [communicates[first] > 0, counts[by_time], *sums_ns]
    found = zip(*(one.tolist() for one in columns), strict=True)
    return KernelGroups([KernelGroup(*one) for one in found], of_kernel)


def _labels(capture: Capture) -> list[Texts]:
    kernels = capture.kernels
    phase, module, source, operator, op_type, name, shapes = map(
        kernels.texts,
        ("phase", "module", "module_source", "framework_operator", "type", "name", "input_shapes"),
    )
    op_type = op_type.or_else(name)
    # Each call of a collective, and each node of a compiled graph, has a name of its own.
    name = name.replaced(kernels.has_role(*COMMUNICATION_ROLES), "").or_else(op_type)
    reason = _reasons(capture, phase).replaced(module.where(bool), "")
    return [phase, module, source, reason, operator.or_else(op_type), name, shapes]


def _reasons(capture: Capture, phase: Texts) -> Texts:
    kernels = capture.kernels
    is_linked = (kernels.numbers("launch_id") != NONE) | (kernels.numbers("operator_id") != NONE)
    source = kernels.texts("module_source")
    sources, is_paired = source.values, source.where(ModuleSource.CAPTURED.__eq__)
    is_unrecorded = np.where(
        is_paired,
        not (is_paired & kernels.texts("module").where(bool)).any(),
        not has_module_calls(capture) and ModuleSource.SCOPE not in sources,
    )
    fits = {
        Reason.OPTIMIZER: phase.where(ModelPhase.OPTIMIZER.__eq__),
        Reason.EARLIER: launched_earlier(kernels.numbers) & ~is_paired,
        Reason.REPLAY: (kernels.numbers("replay") != NONE) & ~is_paired,
        Reason.COMMUNICATION: kernels.has_role(*COMMUNICATION_ROLES),
        Reason.NO_LAYER: is_unrecorded & (ModuleSource.INFERRED in sources),
        Reason.NOT_RECORDED: is_unrecorded,
        Reason.NO_LAUNCH: ~is_linked & ~is_paired & (ModuleSource.SCOPE not in sources),
        Reason.NO_FORWARD: phase.where(ModelPhase.BACKWARD.__eq__),
        Reason.OUTSIDE: np.ones(len(kernels), np.bool_),
    }
    return Texts(np.select(list(fits.values()), range(len(fits))), [one.value for one in fits])


def _host_ns(capture: Capture, rows: Ints) -> Ints:
    """The duration of each operator call, at its first kernel. A replay's is no operator's."""
    kernels = capture.kernels
    ids = np.where(
        kernels.numbers("replay", rows) == NONE, kernels.numbers("framework_id", rows), NONE
    )
    distinct, first = np.unique(ids, return_index=True)
    known, host_ns = distinct != NONE, np.zeros(len(rows), np.int64)
    host_ns[first[known]] = capture.slice_columns(distinct[known])[1]
    return host_ns
