"""Where each step's time went on the device."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

import numpy as np

from npuscope.analysis.remember import remembered
from npuscope.analysis.steps.inferred import infer_steps
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.outliers import with_outliers
from npuscope.analysis.steps.wall_time import with_wall_times
from npuscope.model.arrays import (
    NONE,
    Array,
    Flags,
    Ints,
    group_order,
    narrowed,
    run_starts,
    sums_by,
)
from npuscope.model.errors import InputError
from npuscope.model.intervals import covered_between, union
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES, WORK_ROLES, KernelRole, Trait
from npuscope.model.progress import Progress
from npuscope.model.side_tables import VENDOR_STEPS, SideTable
from npuscope.model.timeline import MAX_TIME_NS, Step
from npuscope.store.capture import Capture
from npuscope.store.kernel_table import KernelTable


class StepMode(StrEnum):
    MARKED = "marked"  # WHOLE, if no kernel lies in a marked step
    WHOLE = "whole"
    INFERRED = "inferred"  # no rows, if nothing repeats

    @classmethod
    def chosen(cls, *, whole: bool, inferred: bool) -> "StepMode":
        if whole and inferred:
            raise ValueError("Choose either whole or inferred.")
        return cls.WHOLE if whole else cls.INFERRED if inferred else cls.MARKED


_Breakdown = tuple[list[StepRow], Array]


def step_breakdown(
    capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED
) -> list[StepRow]:
    """By device, then in time order. Without kernels, the vendor's rows, whatever the mode."""
    return list(_breakdown(capture, progress, mode)[0])


def step_of_kernels(capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED) -> Ints:
    """For each kernel, its index into `step_breakdown`. Carriers and copies have NONE."""
    return _breakdown(capture, progress, mode)[1].astype(np.int64)


def marks_by_wall_time(capture: Capture, progress: Progress) -> list[Step]:
    """The capture's steps, each over its wall time on any device. One without kernels stays."""
    edges_ns: dict[str | None, list[int]] = {}
    for row in step_breakdown(capture, progress):
        if (start_ns := row.wall_start_ns) is not None:
            edges_ns.setdefault(row.step, []).extend((start_ns, start_ns + row.duration_ns))
    return [
        replace(one, start_ns=min(own), end_ns=max(own)) if (own := edges_ns.get(one.name)) else one
        for one in capture.steps
    ]


@remembered
def _breakdown(capture: Capture, progress: Progress, mode: StepMode) -> _Breakdown:
    if len(capture.kernels):
        return _from_kernels(capture, progress, mode)
    return vendor_steps(capture.table(VENDOR_STEPS)), np.empty(0, np.int64)


def _membership(
    capture: Capture, progress: Progress, mode: StepMode
) -> tuple[Ints, list[str | None], StepMode]:
    """Each kernel's step or NONE, the names of the steps, and the mode that gave them."""
    count, step = len(capture.kernels), capture.kernels.texts("step")
    marked = np.where(step.where(bool), step.codes, NONE)
    if mode is StepMode.INFERRED:
        codes, found = np.full(count, NONE), infer_steps(capture, progress)
        for code, (first, end) in enumerate(found):
            codes[first:end] = code
        cut = marked[[first for first, _ in found[1:]]]
        if np.bincount(cut[cut != NONE]).max(initial=0) < 2:  # or else they are layers
            return codes, [str(code + 1) for code in range(len(found))], mode
    if mode is not StepMode.WHOLE and (marked != NONE).any():
        return marked, list(step.values), StepMode.MARKED
    return np.zeros(count, np.int64), [None], StepMode.WHOLE


def _from_kernels(capture: Capture, progress: Progress, mode: StepMode) -> _Breakdown:
    kernels = capture.kernels
    codes, names, mode = _membership(capture, progress, mode)
    index = np.full(len(kernels), NONE)
    rows = np.flatnonzero((codes != NONE) & kernels.has_role(*WORK_ROLES))
    if not len(rows):
        return [], narrowed(index)
    progress.check()
    device = kernels.numbers("device")
    rows = rows[group_order(codes[rows])]
    rows = rows[group_order(device[rows] - device.min())]
    firsts = np.union1d(run_starts(codes[rows]), run_starts(device[rows]))
    group = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(rows)))
    progress.check()

    start_ns = kernels.numbers("start_ns", rows)
    duration_ns = kernels.durations_ns(rows)
    first_ns, last_ns = start_ns[firsts], np.maximum.reduceat(start_ns + duration_ns, firsts)
    span_ns = last_ns - first_ns
    if span_ns.sum(dtype=np.float64) > MAX_TIME_NS:
        raise InputError(
            f"The steps of {capture.source.shown_path} span centuries, so some kernel times are "
            "damaged. Export the capture again."
        )
    # With the steps laid end to end, one union serves them all and none reaches into another.
    edges_ns = np.append(0, np.cumsum(span_ns + 1))
    shift_ns, of_step = edges_ns[:-1] - first_ns, device[rows[firsts]]

    def own_spans(roles: Sequence[KernelRole]) -> _Spans:
        progress.check()
        chosen = kernels.has_role(*roles)[rows]
        laid_ns = start_ns[chosen] + shift_ns[group[chosen]]
        from_ns, to_ns = union(laid_ns, laid_ns + duration_ns[chosen])
        step = np.searchsorted(edges_ns, from_ns, "right") - 1
        return _Spans(from_ns - shift_ns[step], to_ns - shift_ns[step], step, of_step)

    computing, communication = own_spans(COMPUTE_ROLES), own_spans(COMMUNICATION_ROLES)
    computing_ns, communication_ns = computing.total_ns(), communication.total_ns()
    # Steps can overlap, so another step's work hides communication too, and is no free time.
    exposed_ns = communication.outside_ns(kernels, COMPUTE_ROLES)
    order = np.lexsort((first_ns, of_step))
    opens_ns = first_ns.copy()
    for own in np.split(order, run_starts(of_step[order])[1:]):
        reach_ns = np.maximum.accumulate(last_ns[own])[:-1]
        opens_ns[own[1:]] = reach_ns.clip(first_ns[own[1:]], last_ns[own[1:]])
    spans = _Spans(opens_ns, last_ns, np.arange(len(firsts)), of_step)
    bubble_ns = np.add.reduceat(duration_ns * _receives(kernels)[rows], firsts)

    index[rows] = np.argsort(order)[group]
    figures = {
        "start_ns": first_ns,
        "end_ns": last_ns,
        "computing_ns": computing_ns,
        "communication_ns": communication_ns,
        "not_overlapped_ns": exposed_ns,
        "overlapped_ns": communication_ns - exposed_ns,
        "free_ns": spans.outside_ns(kernels, WORK_ROLES),
        "stage_ns": span_ns - bubble_ns,
        "bubble_ns": bubble_ns,
    }
    marked = capture.steps if mode is StepMode.MARKED else ()
    marks: dict[str | None, Step] = {step.name: step for step in marked}
    by_device: dict[int, list[StepRow]] = {}
    table = np.column_stack([codes[rows[firsts]], of_step, *figures.values()])
    for code, number, *values in table[order].tolist():
        step, fields = names[code], dict(zip(figures, values, strict=True))
        mark = marks.get(step)
        by_device.setdefault(number, []).append(
            StepRow(
                step,
                _known(number),
                inferred=mode is StepMode.INFERRED,
                vendor=False,
                preparing_ns=fields["start_ns"] - mark.start_ns if mark and mark.on_host else None,
                phase=mark.phase.value if mark and mark.phase else None,
                batch_size=mark.batch_size if mark else None,
                **fields,
            )
        )
    completed = (_completed(steps, marks, kernels) for steps in by_device.values())
    return [row for steps in completed for row in steps], narrowed(index)


@dataclass(frozen=True, slots=True)
class _Spans:
    """Stretches of time that belong to steps."""

    start_ns: Ints
    end_ns: Ints
    step: Ints
    device_of_step: Ints

    def total_ns(self) -> Ints:
        return self._by_step(self.end_ns - self.start_ns)

    def outside_ns(self, kernels: KernelTable, roles: Sequence[KernelRole]) -> Ints:
        """Each step's time in which no kernel of these roles ran on its device."""
        start_ns, device = kernels.numbers("start_ns"), kernels.numbers("device")
        end_ns = start_ns + kernels.durations_ns()
        chosen, outside_ns = kernels.has_role(*roles), self.end_ns - self.start_ns
        for number in np.unique(self.device_of_step).tolist():
            on, own = chosen & (device == number), self.device_of_step[self.step] == number
            busy = union(start_ns[on], end_ns[on])
            outside_ns[own] -= covered_between(*busy, self.start_ns[own], self.end_ns[own])
        return self._by_step(outside_ns)

    def _by_step(self, values: Ints) -> Ints:
        return sums_by(self.step, values, len(self.device_of_step))


def _receives(kernels: KernelTable) -> Flags:
    return kernels.has_trait(Trait.RECEIVE) & kernels.has_role(*COMMUNICATION_ROLES)


def _completed(
    steps: list[StepRow], marks: Mapping[str | None, Step], kernels: KernelTable
) -> list[StepRow]:
    """One device's steps, with what depends on their neighbours."""
    gaps_ns = [max(after.start_ns - row.end_ns, 0) for row, after in pairwise(steps)]
    steps = [replace(row, gap_after_ns=ns) for row, ns in zip(steps, [*gaps_ns, None], strict=True)]
    return with_outliers(with_wall_times(steps, marks, kernels))


def vendor_steps(table: SideTable | None) -> list[StepRow]:
    columns = {key: data.tolist() for key, data in (table or {}).items()}
    by_device: dict[int, list[StepRow]] = {}
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        by_device.setdefault(row["device"], []).append(
            StepRow(
                row["step"] or None,
                _known(row["device"]),
                inferred=False,
                vendor=True,
                start_ns=0,
                end_ns=0,
                computing_ns=_known(row["computing_ns"]),
                communication_ns=_known(row["communication_ns"]),
                not_overlapped_ns=_known(row["exposed_ns"]),
                overlapped_ns=_known(row["overlapped_ns"]),
                free_ns=_known(row["free_ns"]),
                stage_ns=_known(row["stage_ns"]),
                bubble_ns=_known(row["bubble_ns"]),
                preparing_ns=_known(row["preparing_ns"]),
            )
        )
    return [row for _, steps in sorted(by_device.items()) for row in with_outliers(steps)]


def _known(value: int) -> int | None:
    return None if value == NONE else value
