"""Writes the kernel table in time order, with the columns that no reader has to work out."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, group_order, look_up, no_ints, run_starts
from npuscope.model.columns import Column, ColumnData, Texts, Unit
from npuscope.model.kernels import STANDARD_COLUMNS
from npuscope.model.text import natural_key
from npuscope.model.timeline import MAX_TIME_NS, FlowKind, Step
from npuscope.readers.collector import Collector
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockWriter, pack, pack_tiles
from npuscope.store.build.flows import BoundFlows
from npuscope.store.series import write_series

Batches = Sequence[tuple[Ints, Mapping[str, ColumnData]]]


def kernel_refs(collector: Collector) -> Ints:
    return np.concatenate([no_ints(), *(refs for refs, _ in collector.kernels)])


def write_kernels(
    collector: Collector, slice_id: Ints, flows: BoundFlows, out: BlockWriter
) -> list[str]:
    """Returns the keys of the columns in which every value is missing."""
    batches = collector.kernels
    start_ns = joined_numbers(batches, STANDARD_COLUMNS["start_ns"])
    order = np.argsort(start_ns, kind="stable")
    start_ns, slice_id = start_ns[order], slice_id[order]
    end_ns = start_ns + joined_numbers(batches, STANDARD_COLUMNS["duration_ns"])[order]
    device = joined_numbers(batches, STANDARD_COLUMNS["device"])[order]

    launch_id, launch_ns = _sources(flows, (FlowKind.LAUNCH, FlowKind.GPU_LAUNCH), slice_id)
    operator_id, operator_ns = _sources(flows, (FlowKind.OPERATOR, FlowKind.GPU_OPERATOR), slice_id)
    derived: dict[str, ColumnData] = {
        "wait_ns": _waits(start_ns, end_ns, device),
        "slice_id": slice_id,
        "launch_id": launch_id,
        "operator_id": operator_id,
    }
    if not any(joined_texts(batches, "step").values):
        asked_ns = np.where(launch_id != NONE, launch_ns, operator_ns)
        derived["step"] = _steps(collector.steps, start_ns, end_ns, device, asked_ns)

    empty_keys = []
    for column in (*STANDARD_COLUMNS.values(), *collector.extra_kernel_columns):
        data = derived.get(column.key)
        if data is None and column.unit is Unit.TEXT:
            data = joined_texts(batches, column.key)[order]
        elif data is None:
            data = joined_numbers(batches, column)[order]
        if not _write_column(column, data, out):
            empty_keys.append(column.key)

    out.put(names.KERNEL_REFS, 0, pack([kernel_refs(collector)[order]]))
    rows = np.flatnonzero(slice_id != NONE)
    rows = rows[np.argsort(slice_id[rows], kind="stable")]
    write_series(out, names.KERNEL_OF_SLICE, [(0, [slice_id[rows], rows])])
    return empty_keys


def _write_column(column: Column, data: ColumnData, out: BlockWriter) -> bool:
    """Returns whether it has any value."""
    if isinstance(data, Texts):
        used = np.flatnonzero(np.bincount(data.codes, minlength=len(data.values))).tolist()
        key = natural_key if column.key == "step" else None
        values = sorted({data.values[code] for code in used}, key=key)
        places = {text: place for place, text in enumerate(values)}
        recode = np.zeros(len(data.values), np.int64)
        recode[used] = [places[data.values[code]] for code in used]
        out.put(names.kernel_texts_name(column.key), 0, msgspec.json.encode(values))
        filled, data = any(values), recode[data.codes]
    else:
        filled = bool((~np.isnan(data) if column.unit is Unit.REAL else data != NONE).any())
    out.put_all(names.kernel_name(column.key), pack_tiles([data], names.KERNELS_PER_BLOCK))
    return filled


def joined_numbers(batches: Batches, column: Column) -> Array:
    real = column.unit is Unit.REAL
    joined = np.full(sum(len(refs) for refs, _ in batches), np.nan if real else NONE)
    at = 0
    for refs, columns in batches:
        if (data := columns.get(column.key)) is not None:
            joined[at : at + len(refs)] = data
        at += len(refs)
    return joined


def joined_texts(batches: Batches, key: str) -> Texts:
    """Only the values in use are kept: batches may share one large list of strings."""
    places: dict[str, int] = {}
    parts = [no_ints()]
    for refs, columns in batches:
        data = columns.get(key)
        if not isinstance(data, Texts):
            data = Texts.repeat("", len(refs))
        used = np.flatnonzero(np.bincount(data.codes)).tolist()
        recode = np.zeros(used[-1] + 1, np.int64)
        recode[used] = [places.setdefault(data.values[code], len(places)) for code in used]
        parts.append(recode[data.codes])
    return Texts(np.concatenate(parts), list(places))


def _sources(flows: BoundFlows, kinds: Sequence[str], slice_id: Ints) -> tuple[Ints, Ints]:
    """Where a flow of these kinds into each slice starts: its slice or NONE, and its time."""
    numbers = [flows.kinds.index(kind) for kind in kinds if kind in flows.kinds]
    chosen = np.flatnonzero(np.isin(flows.kind, numbers))
    found = look_up(flows.target_id[chosen], np.arange(len(chosen)), slice_id)
    return (
        np.append(flows.source_id[chosen], NONE)[found],
        np.append(flows.source_ns[chosen], -MAX_TIME_NS)[found],
    )


def _waits(start_ns: Ints, end_ns: Ints, device: Ints) -> Ints:
    """The vendor's definition: since the end of the device's previous row, on any stream."""
    order = group_order(device - device.min(initial=0))
    gap_ns = np.maximum(start_ns[order[1:]] - end_ns[order[:-1]], 0)
    wait_ns = np.zeros(len(start_ns), np.int64)
    wait_ns[order[1:]] = np.where(device[order[1:]] == device[order[:-1]], gap_ns, 0)
    return wait_ns


def _steps(steps: list[Step], start_ns: Ints, end_ns: Ints, device: Ints, asked_ns: Ints) -> Texts:
    """A kernel belongs to the step whose device window holds its start.

    The window opens with the first kernel launched inside the host's step, and closes with the
    last of them or with the host's step, whichever is later.
    """
    codes = np.full(len(start_ns), len(steps), np.int64)
    host_start_ns = np.array([step.start_ns for step in steps], np.int64)
    host_end_ns = np.array([step.end_ns for step in steps], np.int64)
    by_device = group_order(device - device.min(initial=0))
    for rows in np.split(by_device, run_starts(device[by_device])[1:]) if steps else ():
        step = np.searchsorted(host_start_ns, asked_ns[rows], "right") - 1
        inside = (step >= 0) & (asked_ns[rows] <= host_end_ns[step])
        open_ns, close_ns = np.full(len(steps), MAX_TIME_NS), host_end_ns.copy()
        np.minimum.at(open_ns, step[inside], start_ns[rows[inside]])
        np.maximum.at(close_ns, step[inside], end_ns[rows[inside]])
        by_opening = np.argsort(open_ns, kind="stable")
        latest = np.searchsorted(open_ns[by_opening], start_ns[rows], "right") - 1
        held = (latest >= 0) & (start_ns[rows] <= close_ns[by_opening[latest]])
        codes[rows[held]] = by_opening[latest[held]]
    return Texts(codes, [*(step.name for step in steps), ""])
