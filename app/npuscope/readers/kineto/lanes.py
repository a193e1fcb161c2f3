"""The track tree: each host thread's lanes together, then each GPU's streams."""

import re
from dataclasses import replace

import numpy as np

from npuscope.model.arrays import NONE
from npuscope.model.timeline import Role
from npuscope.readers import lanes
from npuscope.readers.chrome.gpu_events import OPERATOR_CATEGORIES, GpuActivity
from npuscope.readers.chrome.threads import Processes, ThreadKey, ThreadLane
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector, LaneInfo

HOST_GROUP = "Host"
_NUMBER = re.compile(r"(?:GPU |stream )?(-?[0-9]{1,18})")
_THREAD_TITLE = re.compile(r"(thread|stream) -?\d+ ?")
_SYNC_TID = 1_000_000  # plus the number of the stream
_HOST_PARTS = {
    ThreadLane.MAIN: ("", Role.OPERATOR),
    ThreadLane.PYTHON: (" Python stack", Role.PYTHON),
    ThreadLane.RUNTIME: (" runtime calls", Role.RUNTIME),
    ThreadLane.MEMORY: (" memory events", Role.OTHER),
}
_DEVICE_PARTS = {
    ThreadLane.STREAM: ("", Role.STREAM),
    ThreadLane.ANNOTATION: (" annotations", Role.MARKER),
    ThreadLane.SYNC: (" syncs", Role.OTHER),
}


def gpu_group(device: int | None) -> str:
    return "GPU" if device is None else f"GPU {device}"


def describe_lanes(trace: TraceImport, collector: Collector) -> None:
    on_device = _device_lanes(trace)
    filled = collector.slices.counts()
    hosts = {
        lane_id: key
        for lane_id, key in trace.lane_keys.items()
        if isinstance(key, ThreadKey) and key.part in _HOST_PARTS
        if lane_id in filled and lane_id not in on_device
        if _number(key.pid) is not None and _is_host(lane_id, key, trace.processes, collector)
    }
    several = len({key.pid for key in hosts.values()}) > 1
    for lane_id, key in trace.lane_keys.items():
        if lane_id in hosts:
            lane = _host_lane(hosts[lane_id], trace.processes, several)
        elif lane_id in on_device and isinstance(key, ThreadKey):
            lane = _device_lane(key, trace.processes, *on_device[lane_id])
        else:
            lane = trace.processes.generic_lane(key)
            if _number(key.pid) is None:  # the profiler's own spans and marks
                name = lane.name if key.pid else "Marks"
                lane = replace(lane, groups=("Profiler",), name=name, order=(lanes.DEVICE + 1,))
        collector.lanes[lane_id] = lane


def _is_host(lane_id: int, key: ThreadKey, processes: Processes, collector: Collector) -> bool:
    """A host's pid can equal a GPU's number, and then has the GPU's label."""
    if key.part is not ThreadLane.MAIN or not processes[key.pid].label.startswith("GPU"):
        return True
    of_host = collector.string_ids((*OPERATOR_CATEGORIES, "user_annotation"))
    return bool(np.isin(collector.slices.read(lane_id)["category"], of_host).any())


def _device_lanes(trace: TraceImport) -> dict[int, tuple[int, int]]:
    """The device and the stream that each lane's first event names, or NONE."""
    table = trace.activities
    if not table:
        return {}
    rows = np.flatnonzero(table["activity"] != GpuActivity.CALL)
    rows = rows[np.unique(table["lane"][rows], return_index=True)[1]]
    columns = (table[key][rows].tolist() for key in ("lane", "device", "stream"))
    return {lane: (device, stream) for lane, device, stream in zip(*columns, strict=True)}


def _host_lane(key: ThreadKey, processes: Processes, several: bool) -> LaneInfo:
    suffix, role = _HOST_PARTS[key.part]
    given = processes[key.pid].thread_names.get(key.tid, "")
    title = _THREAD_TITLE.sub("", given, 1) if key.part is ThreadLane.MAIN else ""
    if title and not title.startswith("("):
        title = f"({title})"
    number = _number(key.tid) or 0
    return LaneInfo(
        (f"{HOST_GROUP} (process {key.pid})" if several else HOST_GROUP,),
        f"Thread {key.tid}{suffix} {title}".strip(),
        role,
        (
            lanes.PYTHON,
            _number(key.pid) or 0,
            key.tid != key.pid,  # the main thread leads
            number < 0,  # a thread that only CUPTI saw has a pthread id
            number,
            list(_HOST_PARTS).index(key.part),
        ),
        thread=f"{key.pid}/{key.tid}",
    )


def _device_lane(key: ThreadKey, processes: Processes, device: int, stream: int) -> LaneInfo:
    suffix, role = _DEVICE_PARTS[key.part]
    named = (device, _number(processes[key.pid].label), _number(key.pid))
    on = next((one for one in named if one is not None and one != NONE), None)
    number = _number(key.tid)
    number = stream if number is None else number
    if key.part is ThreadLane.SYNC and number != stream and number >= _SYNC_TID - 1:
        number -= _SYNC_TID  # -1 stands for the whole device
    name = f"Stream {number}" if number >= 0 else "Device" if suffix else f"Stream {key.tid}"
    place = (number < 0, number, list(_DEVICE_PARTS).index(key.part))
    order = (*lanes.device_order(on, lanes.HARDWARE), *place)
    return LaneInfo((gpu_group(on),), name + suffix, role, order, on)


def _number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found else None
