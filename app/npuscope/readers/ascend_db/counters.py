"""Memory, bandwidth and other time series: a lane for each series key and value column."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from npuscope.readers import lanes
from npuscope.readers.ascend_db.keys import group, optional
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.collector import Lane

_STRING = "STRING_IDS"
_BYTES, _RATE = "B", "B/s"


@dataclass(frozen=True, slots=True)
class _Series:
    family: str
    # Key columns, each with the table that names its values, or a format for the number.
    keys: dict[str, str] = field(default_factory=dict)
    unit: str = ""
    units: dict[str, str] = field(default_factory=dict)  # of the columns that differ
    ignored: tuple[str, ...] = ()  # every other column is a value
    time: str = "timestampNs"


_NETWORK_UNITS = {"bandwidth": _RATE} | {
    f"{way}{name}": unit
    for way in ("rx", "tx")
    for name, unit in (("ByteRate", _RATE), ("Bytes", _BYTES), ("PacketRate", "1/s"))
}
TABLES = {
    # The totals are those of the whole allocator, whichever stream caused the record.
    "MEMORY_RECORD": _Series(
        "Memory", {"component": _STRING}, _BYTES, ignored=("streamPtr",), time="timestamp"
    ),
    "NPU_OP_MEM": _Series(
        "Operator memory",
        {"component": _STRING},
        _BYTES,
        ignored=("operatorName", "addr", "type", "size", "globalTid"),
    ),
    "NPU_MEM": _Series("NPU MEM", {"type": _STRING}, _BYTES),
    "NPU_MODULE_MEM": _Series("Module memory", {"moduleId": "ENUM_MODULE"}, _BYTES),
    "AICORE_FREQ": _Series("AI Core Freq", {"dieId": "Die {}"}, "MHz"),
    "HBM": _Series("HBM", {"hbmId": "HBM {}", "type": _STRING}, _RATE),
    "LLC": _Series("LLC", {"llcId": "LLC {}", "mode": _STRING}, _RATE, {"hitRate": "%"}),
    "DDR": _Series("DDR", unit=_RATE),
    "ACC_PMU": _Series("Acc PMU", {"accId": "Acc {}"}),
    "SOC_BANDWIDTH_LEVEL": _Series("Stars Soc Info"),
    "QOS": _Series("QoS", {"dieId": "Die {}", "eventName": _STRING}, _RATE),
    "HCCS": _Series("HCCS", unit=_RATE),
    "PCIE": _Series("PCIe", unit=_RATE),
    "NIC": _Series("NIC", {"funcId": "Port {}"}, units=_NETWORK_UNITS),
    "ROCE": _Series("RoCE", {"funcId": "Port {}"}, units=_NETWORK_UNITS),
    "NETDEV_STATS": _Series("Network device"),
    "SIO": _Series("SIO", {"name": _STRING}),
    "UB": _Series("UB", {"portId": "Port {}"}),
    "SAMPLE_PMU_TIMELINE": _Series(
        "AI Core samples", {"coreType": _STRING, "coreId": "Core {}"}, units={"freq": "MHz"}
    ),
    "CPU_USAGE": _Series("Host CPU", {"cpuId": "CPU {}"}, "%"),
    "HOST_MEM_USAGE": _Series("Host memory", unit="%"),
    "HOST_DISK_USAGE": _Series("Host disk", unit=_RATE, units={"usage": "%"}),
    "HOST_NETWORK_USAGE": _Series("Host network", unit=_RATE, units={"usage": "%"}),
}


def read(scan: Scan) -> None:
    for table, series in TABLES.items():
        if scan.db.has(table):
            _read_table(scan, table, series)


def _read_table(scan: Scan, table: str, series: _Series) -> None:
    namers = dict(series.keys)
    if table == "NPU_MEM" and scan.db.has("ENUM_MEMORY"):
        namers["type"] = "ENUM_MEMORY"
    enums = {namer: scan.db.enum(namer) for namer in namers.values() if namer.startswith("ENUM_")}
    times = (series.time, "timestampNs", "timestamp")
    time = next((name for name in times if scan.db.has(table, name)), series.time)
    others = (*times, "deviceId", *namers, *series.ignored)
    values = [name for name in scan.db.tables[table] if name not in (*others, "ref")]

    def label(namer: str, key: int) -> str:
        if optional(key) is None:
            return ""
        if namer in enums:
            return enums[namer].get(key, str(key))
        return scan.text(key) if namer == _STRING else namer.format(key)

    def lane_for(column: str, device: int, *key: int) -> Lane:
        name = " ".join(filter(None, (*map(label, namers.values(), key), column)))
        unit = series.units.get(column, series.unit)
        return lanes.counter_lane(optional(device), series.family, name, unit)

    for batch in scan.batches(table, (time, "deviceId", *namers), values):
        key_columns = [batch[name] for name in ("deviceId", *namers)]
        examples, codes = group(*key_columns)
        for column in values:
            lane = scan.lanes(partial(lane_for, column), *(key[examples] for key in key_columns))
            given = ~np.isnan(batch[column])
            rows = slice(None) if given.all() else given
            scan.collector.add_samples(lane[codes[rows]], batch[time][rows], batch[column][rows])
