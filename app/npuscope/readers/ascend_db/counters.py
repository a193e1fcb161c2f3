"""Memory, bandwidth and other time series: a lane for each series key and value column."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np

from npuscope.model.arrays import NONE
from npuscope.model.timeline import Meaning
from npuscope.readers import lanes
from npuscope.readers.ascend_db.keys import group, optional
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.collector import Collector, LaneInfo

_STRING = "STRING_IDS"
_BYTES, _RATE = "B", "B/s"
# For the columns of tables that mix units, by the end of the name in lower case.
_UNIT_ENDINGS = {
    "bandwidth": _RATE,
    "throughput": _RATE,
    "byterate": _RATE,
    "byte": _BYTES,
    "bytes": _BYTES,
    "packetrate": "1/s",
}
# Whose totals are the framework's, best first. Other components come before these two.
_FRAMEWORKS, _LAST_RESORTS = ("PTA", "MindSpore"), ("GE", "APP")
_TOTALS = {"totalAllocated": Meaning.ALLOCATED, "totalReserved": Meaning.RESERVED}


@dataclass(frozen=True, slots=True)
class _Series:
    family: str
    # Key columns, each with the table that names its values, or a format for the number.
    keys: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # by value column
    unit: str = ""  # of the others, where their names do not tell
    ignored: tuple[str, ...] = ()  # every other column is a value
    time: str = "timestampNs"


def _all(unit: str, *columns: str) -> dict[str, str]:
    return dict.fromkeys(columns, unit)


_PCIE_RATES = [
    way + kind + figure
    for way in ("tx", "rx")
    for kind in ("Post", "Nonpost", "Cpl")
    for figure in ("Min", "Max", "Avg")
]
# In display order.
TABLES = {
    # The totals are those of the whole allocator, whichever stream caused the record.
    "MEMORY_RECORD": _Series(
        "Memory",
        {"component": _STRING},
        _all(_BYTES, *_TOTALS, "totalActive"),
        ignored=("streamPtr",),
        time="timestamp",
    ),
    "NPU_OP_MEM": _Series(
        "Operator memory",
        {"component": _STRING},
        _all(_BYTES, "totalAllocate", "totalReserve"),
        ignored=("operatorName", "addr", "type", "size", "globalTid"),  # see `derived`
    ),
    "NPU_MEM": _Series("NPU MEM", {"type": _STRING}, _all(_BYTES, "ddr", "hbm")),
    "NPU_MODULE_MEM": _Series(
        "Module memory", {"moduleId": "ENUM_MODULE"}, {"totalReserved": _BYTES}
    ),
    "AICORE_FREQ": _Series("AI Core Freq", units={"freq": "MHz"}),
    "SAMPLE_PMU_TIMELINE": _Series(
        "AI Core samples", {"coreType": _STRING, "coreId": "Core {}"}, {"freq": "MHz"}
    ),
    "HBM": _Series("HBM", {"hbmId": "HBM {}", "type": _STRING}),
    "LLC": _Series("LLC", {"llcId": "LLC {}", "mode": _STRING}, {"hitRate": "%"}),
    "DDR": _Series("DDR", units=_all(_RATE, "read", "write")),
    "ACC_PMU": _Series("Acc PMU", {"accId": "Acc {}"}),
    "SOC_BANDWIDTH_LEVEL": _Series("Stars Soc Info"),
    "QOS": _Series("QoS", {"eventName": _STRING}),
    "HCCS": _Series("HCCS"),
    "PCIE": _Series("PCIe", units=_all(_RATE, *_PCIE_RATES)),
    "NIC": _Series("NIC", {"funcId": "Port {}"}),
    "ROCE": _Series("RoCE", {"funcId": "Port {}"}),
    "NETDEV_STATS": _Series("Network device"),
    "SIO": _Series("SIO", {"name": _STRING}, unit=_RATE),
    "UB": _Series("UB", {"portId": "Port {}"}),
    "CPU_USAGE": _Series("Host CPU", {"cpuId": "CPU {}"}, {"usage": "%"}),
    "HOST_MEM_USAGE": _Series("Host memory", units={"usage": "%"}),
    "HOST_DISK_USAGE": _Series(
        "Host disk", units={"usage": "%"} | _all(_RATE, "readRate", "writeRate")
    ),
    "HOST_NETWORK_USAGE": _Series("Host network", units={"usage": "%", "speed": _RATE}),
}


def read(scan: Scan) -> None:
    for table, series in TABLES.items():
        if scan.db.has(table):
            _read_table(scan, table, series)


def lane_in(table: str, device: int | None, name: str, unit: str = "") -> LaneInfo:
    """A lane in the group of a table's counters."""
    lane = lanes.counter_lane(device, TABLES[table].family, name, unit)
    if TABLES[table].family.startswith("Host "):
        groups = ("Host counters", *lane.groups[1:])
        lane = replace(lane, groups=groups, order=(lanes.OTHER_HOST, 1), device=None)
    return replace(lane, order=(*lane.order, list(TABLES).index(table)))


def mark_allocator_totals(collector: Collector, lane_ids: Iterable[int]) -> None:
    """Gives a meaning to those of these lanes that stand for each device's framework allocator."""
    choices = defaultdict(list)
    for lane_id in lane_ids:
        lane = collector.lanes[lane_id]
        component, _, column = lane.name.rpartition(" ")
        if lane.groups[-1] == TABLES["MEMORY_RECORD"].family and column in _TOTALS:
            place = component not in _FRAMEWORKS, component in _LAST_RESORTS, component
            choices[lane.device, _TOTALS[column]].append((place, lane_id))
    for (_, meaning), found in choices.items():
        _, lane_id = min(found)
        collector.lanes[lane_id] = replace(collector.lanes[lane_id], meaning=meaning)


def _read_table(scan: Scan, table: str, series: _Series) -> None:
    namers = ({"dieId": "Die {}"} if scan.db.has(table, "dieId") else {}) | series.keys
    if table == "NPU_MEM" and scan.db.has("ENUM_MEMORY"):
        namers["type"] = "ENUM_MEMORY"
    enums = {namer: scan.db.enum(namer) for namer in namers.values() if namer.startswith("ENUM_")}
    times = (series.time, "timestampNs", "timestamp")
    time = next((name for name in times if scan.db.has(table, name)), series.time)
    others = (*times, "deviceId", *namers, *series.ignored)
    values = [name for name in scan.db.tables[table] if name not in others]
    is_allocator = table == "MEMORY_RECORD"
    streams = defaultdict[int | None, set[int]](set)  # the allocator's, by device

    def label(namer: str, key: int) -> str:
        if optional(key) is None:
            return ""
        if namer in enums:
            return enums[namer].get(key, str(key))
        return scan.text(key) if namer == _STRING else namer.format(key)

    @cache
    def lane_for(column: str, device: int, *key: int) -> LaneInfo:
        name = " ".join(filter(None, (*map(label, namers.values(), key), column)))
        lane = lane_in(table, optional(device), name, _unit(series, column))
        if (table, column) == ("AICORE_FREQ", "freq"):
            return replace(lane, meaning=Meaning.CORE_FREQUENCY)
        return lane

    ints = (time, "deviceId", *namers, *(("streamPtr",) if is_allocator else ()))
    for batch in scan.batches(table, ints, values):
        key_columns = [batch[name] for name in ("deviceId", *namers)]
        examples, codes = group(*key_columns)
        for column in values:
            lane = scan.lanes(partial(lane_for, column), *(key[examples] for key in key_columns))
            given = ~np.isnan(batch[column])
            rows = slice(None) if given.all() else given
            scan.collector.add_samples(lane[codes[rows]], batch[time][rows], batch[column][rows])
        if is_allocator:
            devices, pointers = batch["deviceId"], batch["streamPtr"]
            examples, _ = group(devices, pointers)
            for row in examples[pointers[examples] != NONE]:
                streams[optional(int(devices[row]))].add(int(pointers[row]))
    for device, found in streams.items():
        title = lanes.device_group("Allocator stream pointers", device)
        scan.collector.identity.facts[title] = ", ".join(map(str, sorted(found)))
    if is_allocator:
        mark_allocator_totals(scan.collector, scan.collector.samples.counts())


def _unit(series: _Series, column: str) -> str:
    guesses = (unit for end, unit in _UNIT_ENDINGS.items() if column.lower().endswith(end))
    return series.units.get(column) or next(guesses, series.unit)
