"""Kernels from a kernel table: joined to a trace's slices, or as slices of their own."""

from typing import cast

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, narrowed
from npuscope.model.columns import Texts
from npuscope.model.kernels import COMMUNICATION
from npuscope.readers import lanes
from npuscope.readers.collector import Collector
from npuscope.readers.sheets.kernels import SPREADSHEET_GRAIN_NS, KernelSheet
from npuscope.readers.text.device_slices import DeviceSlices, kernel_columns

JOIN_TOLERANCE_NS = 500
"""Older tables went through float64, which moves a start by up to 250 ns."""


def join_to_trace(sheet: KernelSheet, slices: DeviceSlices, collector: Collector) -> None:
    """A row's slice has its name, and the nearest start. The slice's exact times win."""
    records = slices.records
    found = _nearest(
        records["name"],
        records["start_ns"],
        _name_ids(sheet, collector),
        _numbers(sheet, "start_ns"),
    )
    joined = found != NONE
    columns = dict(sheet.columns)
    for key in ("start_ns", "duration_ns"):
        columns[key] = np.where(joined, records[key][found], _numbers(sheet, key))
    for key, of_lane in (("device", slices.device), ("stream", slices.stream)):
        given = _numbers(sheet, key)
        columns[key] = np.where(joined & (given == NONE), of_lane[found], given)
    refs = np.where(joined, records["ref"][found], NONE)
    for key, of_slice in slices.model_columns(refs).items():
        given = _numbers(sheet, key)
        columns[key] = np.where(given == NONE, of_slice, given)
    collector.extra_kernel_columns += sheet.extra_columns
    collector.add_kernels(refs, columns)

    unlisted = slices.typed_kernels(collector)
    unlisted[found[joined]] = False
    if not cast(Texts, columns["kind"]).where(COMMUNICATION.__eq__).any():
        _add_collectives(sheet, slices, unlisted & slices.collective, collector)
        unlisted &= ~slices.collective
    if not joined.all():
        collector.receipt.warn(
            "Rows of the kernel table have no slice in the trace; check that both files are "
            "whole and from the same run",
            int((~joined).sum()),
        )
    if unlisted.any():
        collector.receipt.warn(
            "Kernels of the trace have no row in the kernel table, and so are not in its totals",
            int(unlisted.sum()),
        )


def _add_collectives(
    sheet: KernelSheet, slices: DeviceSlices, chosen: Flags, collector: Collector
) -> None:
    """Tables of 2023 list none. Each is in the step of the last row to start before it."""
    if not chosen.any():
        return
    columns = kernel_columns(slices, chosen, collector)
    if isinstance(steps := sheet.columns.get("step"), Texts):
        start_ns = _numbers(sheet, "start_ns")
        order = np.argsort(start_ns)
        begun = np.searchsorted(start_ns[order], slices.records["start_ns"][chosen], "right")
        columns["step"] = steps[order[np.maximum(begun - 1, 0)]]
    collector.add_kernels(slices.records["ref"][chosen], columns)
    collector.receipt.note("The kernel table lists no collectives, so they are the trace's")


def take_inference_steps(sheet: KernelSheet) -> None:
    """`Infer ID` counts each model's runs. Those of the model that runs longest are the steps."""
    given = sheet.columns.get("step")
    if "infer_id" not in sheet.columns or (isinstance(given, Texts) and any(given.values)):
        return
    number, model = _numbers(sheet, "infer_id"), _numbers(sheet, "model_id")
    if isinstance(number, Texts) or not len(rows := np.flatnonzero(number != NONE)):
        return
    models, codes = np.unique(model[rows], return_inverse=True)
    longest = models[np.bincount(codes, _numbers(sheet, "duration_ns")[rows]).argmax()]
    own = (model == longest) & (number != NONE)
    if longest == NONE and np.ptp(number[own]) == 0:
        return  # outside any model, one number for all rows is only a default
    numbers, codes = np.unique(np.where(own, number, NONE), return_inverse=True)
    sheet.columns["step"] = Texts(
        codes, ["" if one == NONE else str(one) for one in numbers.tolist()]
    )


def add_as_slices(sheet: KernelSheet, collector: Collector, first_ref: int) -> None:
    columns = dict(sheet.columns)
    start_ns, duration_ns = _numbers(sheet, "start_ns"), _numbers(sheet, "duration_ns")
    if sheet.starts_lost:
        start_ns = columns["start_ns"] = np.cumsum(duration_ns) - duration_ns
        collector.receipt.warn(
            "With no start times, the timeline lays the kernels end to end in the table's "
            "order: starts, waits and idle time mean nothing"
        )
    device = _numbers(sheet, "device")
    if collector.identity.device is not None:
        device = columns["device"] = np.where(device == NONE, collector.identity.device, device)
    if device.min() == device.max() != NONE:
        collector.identity.device = int(device[0])
    cores = cast(Texts, columns["core"])
    refs = np.arange(first_ref, first_ref + len(start_ns))
    collector.add_slices(
        _lane_ids(sheet, device, collector),
        start_ns,
        start_ns + duration_ns,
        narrowed(_name_ids(sheet, collector)),
        narrowed(collector.string_ids(cores.values))[cores.codes],
        refs,
    )
    collector.extra_kernel_columns += sheet.extra_columns
    collector.add_kernels(refs, columns)


def _lane_ids(sheet: KernelSheet, device: Ints, collector: Collector) -> Array:
    collective = cast(Texts, sheet.columns["kind"]).where(COMMUNICATION.__eq__)
    stream = np.where(collective, NONE, _numbers(sheet, "stream"))
    devices, device_codes = np.unique(device, return_inverse=True)
    streams, stream_codes = np.unique(stream, return_inverse=True)
    places, place = np.unique(
        (device_codes * len(streams) + stream_codes) * 2 + collective, return_inverse=True
    )
    lane_ids = []
    for code in places.tolist():
        on, number = (
            None if value == NONE else int(value)
            for value in (devices[code // 2 // len(streams)], streams[code // 2 % len(streams)])
        )
        lane = lanes.communication_lane(on, "") if code % 2 else lanes.stream_lane(on, number)
        lane_ids.append(collector.add_lane(lane))
    return np.array(lane_ids, np.int32)[place]


def _numbers(sheet: KernelSheet, key: str) -> Array:
    if (data := sheet.columns.get(key)) is None:
        return np.full(len(sheet.columns["name"]), NONE)
    is_integer = isinstance(data, np.ndarray) and data.dtype.kind == "i"
    return cast(Array, np.asarray(data, np.int64) if is_integer else data)


def _name_ids(sheet: KernelSheet, collector: Collector) -> Ints:
    names = cast(Texts, sheet.columns["name"])
    return collector.string_ids(names.values)[names.codes]


def _nearest(name: Array, start_ns: Ints, wanted_name: Ints, wanted_ns: Ints) -> Ints:
    # Ranks in place of times let (name, start) fit one sortable integer.
    times_ns = np.sort(start_ns)
    scale = len(times_ns) + 1
    keys = name.astype(np.int64) * scale + np.searchsorted(times_ns, start_ns)
    order = np.argsort(keys)
    after = np.searchsorted(keys[order], wanted_name * scale + np.searchsorted(times_ns, wanted_ns))
    best = np.full(len(wanted_ns), NONE, np.int64)
    rounded = not (wanted_ns % SPREADSHEET_GRAIN_NS).any()
    best_ns = np.full(len(wanted_ns), (SPREADSHEET_GRAIN_NS if rounded else JOIN_TOLERANCE_NS) + 1)
    for place in (after - 1, after):
        candidate = order[np.clip(place, 0, len(order) - 1)]
        apart_ns = np.abs(start_ns[candidate] - wanted_ns)
        better = (name[candidate] == wanted_name) & (apart_ns < best_ns)
        best[better], best_ns[better] = candidate[better], apart_ns[better]

    # A slice belongs to one row only: the nearest.
    claims = np.lexsort((best_ns, best))
    best[claims[1:][best[claims[1:]] == best[claims[:-1]]]] = NONE
    return best
