"""The slices of a trace that could be kernels, and which of them are, by the trace alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, look_up, no_ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import COMMUNICATION, COMMUNICATION_CORE, COMPUTE
from npuscope.model.timeline import Role
from npuscope.readers.chrome.ascend import number_in
from npuscope.readers.collector import SLICE, Collector
from npuscope.readers.meaning.tasks import KERNEL_CORES, UNTYPED

_NO_KERNEL = re.compile(
    r"MEMCPY|SDMA|MODEL_EXECUTE|EVENT[_ ]|NOTIFY[_ ]|PROFILING_|WRITE.VALUE", re.IGNORECASE
)
_COLLECTIVE_SUFFIX = re.compile(r"(_\d+)+$")


@dataclass(frozen=True, slots=True)
class DeviceSlices:
    records: Array  # of SLICE
    device: Ints
    stream: Ints
    collective: Flags
    models: Mapping[str, Array]  # as `TraceImport.models`

    @classmethod
    def of(cls, collector: Collector, models: Mapping[str, Array]) -> "DeviceSlices":
        records, facts = [np.empty(0, SLICE)], []
        for lane_id, lane in sorted(collector.lanes.items()):
            if lane.role in (Role.STREAM, Role.COLLECTIVE):
                records.append(collector.slices.read(lane_id))
                known = (lane.device, number_in(lane.name), lane.role is Role.COLLECTIVE)
                facts.append([NONE if fact is None else fact for fact in known])
        if not facts:
            return cls(records[0], no_ints(), no_ints(), np.empty(0, bool), models)
        counts = [len(part) for part in records[1:]]
        device, stream, collective = (np.repeat(column, counts) for column in np.array(facts).T)
        return cls(np.concatenate(records), device, stream, collective.astype(bool), models)

    def model_columns(self, refs: Ints) -> dict[str, Ints]:
        """The ids of those of these slices that belong to a model."""
        return {
            key: look_up(self.models["ref"], self.models[key], refs)
            for key in ("model_id", "task_id")
            if self.models
        }

    def typed_kernels(self, collector: Collector) -> Flags:
        return self.collective | np.isin(
            self.records["category"], collector.string_ids(KERNEL_CORES)
        )


def add_trace_kernels(slices: DeviceSlices, collector: Collector) -> None:
    chosen = slices.typed_kernels(collector)
    untyped = slices.records["category"] == collector.string_ids([UNTYPED])
    strings = collector.strings()
    if untyped.sum() > chosen.sum():
        names = np.unique(slices.records["name"][untyped]).tolist()
        others = [name for name in names if _NO_KERNEL.match(strings[name])]
        chosen |= untyped & ~np.isin(slices.records["name"], others)
        collector.receipt.warn(
            "This trace does not say which device tasks are kernels, so that was guessed from "
            "their names"
        )
    if not chosen.any():
        return
    collector.receipt.note(
        "The kernels come from the trace alone. For their op types, shapes and PMU columns, open "
        "the folder that also holds kernel_details.csv or op_summary.csv"
    )
    collector.add_kernels(slices.records["ref"][chosen], kernel_columns(slices, chosen, collector))


def kernel_columns(
    slices: DeviceSlices, chosen: Flags, collector: Collector
) -> dict[str, ColumnData]:
    records, collective = slices.records[chosen], slices.collective[chosen]
    strings = collector.strings()
    names, name_codes = np.unique(records["name"][collective], return_inverse=True)
    type_codes = np.zeros(len(records), np.int64)
    type_codes[collective] = name_codes + 1
    types = ["", *(_COLLECTIVE_SUFFIX.sub("", strings[name]) for name in names.tolist())]
    task_types, core_codes = np.unique(records["category"], return_inverse=True)
    cores = Texts.of(KERNEL_CORES.get(strings[one], "") for one in task_types.tolist())[core_codes]
    return {
        "name": Texts(records["name"], strings),
        "type": Texts(type_codes, types),
        "core": cores.replaced(collective, COMMUNICATION_CORE),
        "kind": Texts(collective.astype(np.int64), [COMPUTE, COMMUNICATION]),
        "start_ns": records["start_ns"],
        "duration_ns": records["duration_ns"],
        "device": slices.device[chosen],
        "stream": slices.stream[chosen],
        **slices.model_columns(records["ref"]),
    }
