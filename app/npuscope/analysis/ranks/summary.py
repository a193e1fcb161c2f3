"""Reduces one rank to its steps, collectives and kernel statistics."""

from itertools import repeat

import msgspec
import numpy as np

from npuscope.analysis.communication.collectives import collectives
from npuscope.analysis.host import host_time
from npuscope.analysis.idle.gaps import find_gaps
from npuscope.analysis.idle.table import cause_table
from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import group_labels
from npuscope.analysis.parts.places import kernel_places
from npuscope.analysis.parts.tree import model_tree
from npuscope.analysis.ranks.model import (
    Collective,
    HostTotal,
    KernelTotal,
    Link,
    RankSummary,
    on_main_device,
)
from npuscope.analysis.ranks.pipeline import coarse_stretches
from npuscope.analysis.steps.breakdown import step_breakdown, step_of_kernels, vendor_steps
from npuscope.model.arrays import NONE, sums_by
from npuscope.model.columns import Texts
from npuscope.model.kernels import COMPUTE_ROLES, KernelRole
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity
from npuscope.model.side_tables import (
    VENDOR_COLLECTIVES,
    VENDOR_MATRIX,
    VENDOR_STEPS,
    SideTable,
    rows_of,
)
from npuscope.store.capture import Capture
from npuscope.store.meaning import group_hash, numbers_in, operation_of
from npuscope.store.vendor_ranks import VendorRank


def summary_of_vendor_rank(key: str, found: VendorRank) -> RankSummary:
    return RankSummary(
        key,
        found.who.rank,
        found.who.host,
        vendor_steps(found.tables.get(VENDOR_STEPS)),
        _vendor_collectives(found.tables.get(VENDOR_COLLECTIVES), found.who),
        _links(found.tables.get(VENDOR_MATRIX), found.has_global_ranks),
        vendor=True,
        warnings=list(map(str, found.receipt.warnings)),
        groups=list(found.who.groups.values()),
        world_size=found.who.world_size,
        declares_world_size=found.who.declares_world_size,
    )


def kernel_labels(capture: Capture, progress: Progress) -> dict[str, Texts]:
    """The text fields of `KernelTotal`, for each kernel. One outside every step has code NONE."""
    kernels, rows = Kernels(capture.kernels), step_breakdown(capture, progress)
    names = Texts.of(row.step or "" for row in rows)
    step = np.append(names.codes, NONE)[step_of_kernels(capture, progress)]
    phase, module = kernel_places(model_tree(capture, progress))
    return {
        "step": Texts(step, names.values),
        "type": group_labels(kernels, "type"),
        "name": kernels.texts("name"),
        "shape": kernels.texts("input_shapes"),
        "operator": kernels.texts("framework_operator"),
        "phase": phase,
        "module": module,
    }


def summary_of_capture(key: str, capture: Capture, progress: Progress) -> RankSummary:
    return RankSummary(
        key,
        capture.identity.rank,
        capture.identity.host,
        step_breakdown(capture, progress),
        _collectives(capture, progress)
        or _vendor_collectives(capture.table(VENDOR_COLLECTIVES), capture.identity),
        _links(capture.table(VENDOR_MATRIX), has_global_ranks=False),
        msgspec.Raw(msgspec.json.encode(_kernel_totals(capture, progress))),
        capture.is_gpu,
        capture.identity.synthetic,
        not len(capture.kernels),
        list(map(str, capture.receipt.warnings)),
        list(capture.identity.groups.values()),
        capture.identity.world_size,
        capture.identity.declares_world_size,
        fused=_fused(capture),
        idle_by_cause_ns=_idle_by_cause_ns(capture, progress),
        computing_stretches=_computing_stretches(capture),
        host_totals=msgspec.Raw(msgspec.json.encode(_host_totals(capture, progress))),
    )


def _collectives(capture: Capture, progress: Progress) -> list[Collective]:
    found = collectives(capture, progress)
    groups = [own or key for own, key in rows_of(found.table, "group_hash group_key")]
    columns: SideTable = {
        "step": found.step,
        "start_ns": found.start_ns,
        "duration_ns": found.duration_ns,
    }
    table = {**found.table, **columns, "group": Texts.of(groups)}
    return [Collective(*row) for row in rows_of(table, " ".join(Collective.__struct_fields__))]


def _fused(capture: Capture) -> list[Collective]:
    kernels = capture.kernels
    rows = np.flatnonzero(kernels.has_role(KernelRole.FUSED))
    if not len(rows):
        return []
    step, name = kernels.texts("step", rows), group_labels(Kernels(kernels), "type")[rows]
    numbers = (
        kernels.numbers(key, rows).tolist() for key in ("start_ns", "duration_ns", "slice_id")
    )
    return list(
        map(Collective, step.tolist(), repeat(KernelRole.FUSED.value), name.tolist(), *numbers)
    )


def _computing_stretches(capture: Capture) -> list[tuple[int, int]]:
    kernels = capture.kernels
    if not kernels.has_role(KernelRole.P2P).any():
        return []
    rows = np.flatnonzero(kernels.has_role(*COMPUTE_ROLES))
    start_ns = kernels.numbers("start_ns", rows)
    return coarse_stretches(start_ns, start_ns + kernels.durations_ns(rows))


def _idle_by_cause_ns(capture: Capture, progress: Progress) -> dict[str, int]:
    gaps, steps = find_gaps(capture, progress), on_main_device(step_breakdown(capture, progress))
    device = NONE if not steps or steps[0].device is None else steps[0].device
    return dict(
        cause_table(gaps, gaps.device == device)[1:].select("cause", "duration_ns").tuples()
    )


def _kernel_totals(capture: Capture, progress: Progress) -> list[KernelTotal]:
    if not len(capture.kernels):
        return []
    labels = list(kernel_labels(capture, progress).values())
    rows = np.flatnonzero(labels[0].codes != NONE)
    group = np.zeros(len(rows), np.int64)
    for one in labels:
        combined = group * len(one.values) + one.codes[rows]
        _, firsts, group = np.unique(combined, return_index=True, return_inverse=True)
    total_ns = sums_by(group, capture.kernels.durations_ns(rows), len(firsts))
    *texts, phase, module = (one[rows[firsts]].tolist() for one in labels)
    sums = np.bincount(group).tolist(), total_ns.tolist()
    return list(map(KernelTotal, *texts, *sums, phase, module))


def _host_totals(capture: Capture, progress: Progress) -> list[HostTotal]:
    """Within each step's wall time. Of several devices, one stands for all."""
    steps = {row.step or "": row for row in step_breakdown(capture, progress) if row.wall_ns}
    from_ns = np.array([row.wall_start_ns for row in steps.values()], np.int64)
    wall_ns = np.array([row.wall_ns for row in steps.values()], np.int64)
    found = host_time(capture, progress, (from_ns, from_ns + wall_ns))
    names = Texts(found.span, list(steps)).tolist()
    return list(map(HostTotal, names, found.name.tolist(), found.duration_ns.tolist()))


def _vendor_collectives(table: SideTable | None, who: Identity) -> list[Collective]:
    keys, found = {group_hash(key): key for key in who.groups}, []
    for step, group, name, start_ns, elapse_ns in rows_of(
        table, "step group name start_ns elapse_ns"
    ):
        if elapse_ns != NONE:
            told = operation_of(name), keys.get(group, group), numbers_in(name)[1]
            found.append(Collective(step, group, name, start_ns, elapse_ns, NONE, *told))
    return sorted(found, key=lambda one: one.start_ns)


def _links(table: SideTable | None, has_global_ranks: bool) -> list[Link]:
    keys = "sample step operation group source target size_bytes transit_ns link"
    return [
        Link(step, f"{operation}@{group}", "" if has_global_ranks else group, *rest)
        for sample, step, operation, group, *rest in rows_of(table, keys)
        if sample == "total" and min(rest[:4]) >= 0
    ]
