"""Where each step's time went on the device."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from statistics import median
from weakref import WeakKeyDictionary

import numpy as np

from npuscope.analysis.steps.inferred import infer_steps
from npuscope.model.arrays import NONE, Array, Flags, Ints, group_order, narrowed, run_starts
from npuscope.model.columns import Texts
from npuscope.model.errors import InputError
from npuscope.model.intervals import covered_before, union
from npuscope.model.kernels import COMMUNICATION
from npuscope.model.overlap import CARRIER_SUFFIXES
from npuscope.model.progress import Progress
from npuscope.model.side_tables import VENDOR_STEPS, SideTable
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.store.capture import Capture

OUTLIER_RATIO = 1.1
_FEWEST_FOR_OUTLIERS = 3
_RECEIVE_PREFIX = "hcom_receive"


class StepMode(StrEnum):
    MARKED = "marked"  # WHOLE, if no kernel lies in a marked step
    WHOLE = "whole"
    INFERRED = "inferred"  # no rows, if nothing repeats

    @classmethod
    def chosen(cls, *, whole: bool, inferred: bool) -> "StepMode":
        if whole and inferred:
            raise ValueError("Choose either whole or inferred.")
        return cls.WHOLE if whole else cls.INFERRED if inferred else cls.MARKED


@dataclass(frozen=True, slots=True)
class StepRow:
    """One step of one device. The vendor's rows have no place in time: both ends are 0."""

    step: str | None
    device: int | None
    inferred: bool
    vendor: bool
    start_ns: int
    end_ns: int
    computing_ns: int | None
    communication_ns: int | None
    not_overlapped_ns: int | None
    overlapped_ns: int | None
    free_ns: int | None
    stage_ns: int | None
    bubble_ns: int | None
    preparing_ns: int | None
    gap_after_ns: int | None = None
    is_outlier: bool = False


_Breakdown = tuple[list[StepRow], Array]
_remembered: WeakKeyDictionary[Capture, dict[StepMode, _Breakdown]] = WeakKeyDictionary()


def step_breakdown(
    capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED
) -> list[StepRow]:
    """By device, then in time order. Without kernels, the vendor's rows, whatever the mode."""
    return list(_breakdown(capture, progress, mode)[0])


def step_of_kernels(capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED) -> Ints:
    """For each kernel, its index into `step_breakdown`, or NONE."""
    return _breakdown(capture, progress, mode)[1].astype(np.int64)


def kernel_roles(capture: Capture) -> tuple[Flags, Flags]:
    """Which kernels compute, and which communicate. One that carries a collective does neither."""
    kind, name = capture.kernels.texts("kind"), capture.kernels.texts("name")
    communicates = _flags(kind, [text == COMMUNICATION for text in kind.values])
    carries = _flags(name, [text.endswith(CARRIER_SUFFIXES) for text in name.values])
    return ~communicates & ~carries, communicates


def _breakdown(capture: Capture, progress: Progress, mode: StepMode) -> _Breakdown:
    known = _remembered.setdefault(capture, {})
    if mode not in known:
        if len(capture.kernels):
            known[mode] = _from_kernels(capture, progress, mode)
        else:
            known[mode] = vendor_steps(capture.table(VENDOR_STEPS)), np.empty(0, np.int64)
    return known[mode]


def _flags(texts: Texts, by_value: list[bool]) -> Flags:
    return np.array(by_value, bool)[texts.codes]


def _membership(
    capture: Capture, progress: Progress, mode: StepMode
) -> tuple[Ints, list[str | None]]:
    """Each kernel's step or NONE, and the names of the steps."""
    count = len(capture.kernels)
    if mode is StepMode.INFERRED:
        codes, found = np.full(count, NONE), infer_steps(capture, progress)
        for code, (first, end) in enumerate(found):
            codes[first:end] = code
        return codes, [str(code + 1) for code in range(len(found))]
    if mode is StepMode.MARKED and "step" not in capture.kernels.empty_keys:
        # The index has already placed each kernel in its device window.
        step = capture.kernels.texts("step")
        has_step = _flags(step, [bool(text) for text in step.values])
        return np.where(has_step, step.codes, NONE), list(step.values)
    return np.zeros(count, np.int64), [None]


def _from_kernels(capture: Capture, progress: Progress, mode: StepMode) -> _Breakdown:
    kernels = capture.kernels
    codes, names = _membership(capture, progress, mode)
    index = np.full(len(kernels), NONE)
    rows = np.flatnonzero(codes != NONE)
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
    duration_ns = np.maximum(kernels.numbers("duration_ns", rows), 0)
    first_ns, last_ns = start_ns[firsts], np.maximum.reduceat(start_ns + duration_ns, firsts)
    span_ns = last_ns - first_ns
    if span_ns.sum(dtype=np.float64) > MAX_TIME_NS:
        raise InputError(
            f"The steps of {capture.source.shown_path} span centuries, so some kernel times are "
            "damaged. Export the capture again."
        )
    # With the steps laid end to end, one union serves them all and none reaches into another.
    edges_ns = np.append(0, np.cumsum(span_ns))
    laid_ns = start_ns - first_ns[group] + edges_ns[group]

    def covered_ns(chosen: Flags) -> Ints:
        progress.check()
        at_ns = laid_ns[chosen]
        return np.diff(covered_before(*union(at_ns, at_ns + duration_ns[chosen]), edges_ns))

    computes, communicates = (flags[rows] for flags in kernel_roles(capture))
    computing_ns, communication_ns = covered_ns(computes), covered_ns(communicates)
    busy_ns = covered_ns(computes | communicates)
    name = kernels.texts("name", rows)
    receives = _flags(name, [text.startswith(_RECEIVE_PREFIX) for text in name.values])
    bubble_ns = np.add.reduceat(duration_ns * receives, firsts)
    exposed_ns = busy_ns - computing_ns

    order = np.lexsort((first_ns, device[rows[firsts]]))
    index[rows] = np.argsort(order)[group]
    figures = {
        "start_ns": first_ns,
        "end_ns": last_ns,
        "computing_ns": computing_ns,
        "communication_ns": communication_ns,
        "not_overlapped_ns": exposed_ns,
        "overlapped_ns": communication_ns - exposed_ns,
        "free_ns": span_ns - busy_ns,
        "stage_ns": span_ns - bubble_ns,
        "bubble_ns": bubble_ns,
    }
    marked = capture.steps if mode is StepMode.MARKED else ()
    host_ns: dict[str | None, int] = {step.name: step.start_ns for step in marked}
    by_device: dict[int, list[StepRow]] = {}
    table = np.column_stack([codes[rows[firsts]], device[rows[firsts]], *figures.values()])
    for code, number, *values in table[order].tolist():
        step, fields = names[code], dict(zip(figures, values, strict=True))
        by_device.setdefault(number, []).append(
            StepRow(
                step,
                _known(number),
                inferred=mode is StepMode.INFERRED,
                vendor=False,
                preparing_ns=fields["start_ns"] - host_ns[step] if step in host_ns else None,
                **fields,
            )
        )
    return [row for steps in by_device.values() for row in _compared(steps)], narrowed(index)


def _compared(steps: list[StepRow]) -> list[StepRow]:
    """One device's steps, with gaps and outliers. A late start counts against the late step."""
    gaps_ns = [max(after.start_ns - row.end_ns, 0) for row, after in pairwise(steps)]
    before_ns = [int(median(gaps_ns or [0])), *gaps_ns]
    taken_ns = [row.end_ns - row.start_ns + gap for row, gap in zip(steps, before_ns, strict=True)]
    return [
        replace(row, gap_after_ns=gap_ns, is_outlier=is_outlier)
        for row, gap_ns, is_outlier in zip(
            steps, [*gaps_ns, None], _outliers(taken_ns), strict=True
        )
    ]


def _outliers(taken_ns: list[int]) -> list[bool]:
    if len(taken_ns) < _FEWEST_FOR_OUTLIERS:
        return [False] * len(taken_ns)
    limit_ns = OUTLIER_RATIO * median(taken_ns)
    return [one_ns > limit_ns for one_ns in taken_ns]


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
    rows: list[StepRow] = []
    for _, steps in sorted(by_device.items()):
        flags = _outliers([(one.stage_ns or 0) + (one.bubble_ns or 0) for one in steps])
        rows += (replace(one, is_outlier=flag) for one, flag in zip(steps, flags, strict=True))
    return rows


def _known(value: int) -> int | None:
    return None if value == NONE else value
