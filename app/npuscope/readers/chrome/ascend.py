"""Ascend's dialect: what its process and thread names mean."""

import re
from dataclasses import replace

from npuscope.model.timeline import Meaning, Role
from npuscope.readers import lanes
from npuscope.readers.chrome.threads import (
    CounterKey,
    Processes,
    ProcessInfo,
    ThreadKey,
    ThreadLane,
)
from npuscope.readers.collector import LaneInfo

_OWN_PROCESSES = frozenset(("CANN", "Ascend Hardware", "HCCL", "Overlap Analysis"))
_GROUP = re.compile(r"(?:Group (.*) )?Communication(?: Kernel)?")
_NUMBERED = re.compile(r"(?:Plane|Stream|NPU) (\d{1,18})")
_UNIT = re.compile(r"(.*)\((.+)\)|()([KMG]?B|MHz)")
_HOST = 31


def is_ascend(processes: Processes) -> bool:
    return has_npu(processes) or any(
        (process.name, process.label) == ("Python", "CPU") for process in processes.values()
    )


def has_npu(processes: Processes) -> bool:
    return any(
        process.name in _OWN_PROCESSES or process.label.startswith("NPU")
        for process in processes.values()
    )


def number_in(name: str) -> int | None:
    found = _NUMBERED.fullmatch(name)
    return int(found[1]) if found else None


class AscendLanes:
    def __init__(self, processes: Processes, known_device: int | None) -> None:
        self._processes = processes
        self._devices = {pid: _device(pid, process) for pid, process in processes.items()}
        named = set(self._devices.values()) - {None}
        self.only_device = named.pop() if len(named) == 1 else None if named else known_device

    def lane(self, key: ThreadKey | CounterKey) -> LaneInfo | None:
        """None where Ascend gives it no meaning."""
        process = self._processes[key.pid]
        device = self._devices.get(key.pid)
        device = self.only_device if device is None else device
        if isinstance(key, CounterKey):
            return _counter(key, process, device if process.label.startswith("NPU") else None)
        if key.part not in (ThreadLane.MAIN, ThreadLane.PYTHON):
            return None
        name = process.thread_names.get(key.tid, "")
        match process.name:
            case "Python":
                role = Role.PYTHON if key.part is ThreadLane.PYTHON else Role.OPERATOR
                return lanes.python_lane(key.tid, role)
            case "Python GC":
                lane = lanes.python_lane(key.tid, Role.GC)
                return replace(lane, name=f"{lane.name} GC")
            case "CANN":
                lane = lanes.cann_lane(key.tid)
                return replace(lane, name=name or lane.name)
            case "Ascend Hardware" if name.startswith("Step Trace"):
                return replace(lanes.stream_lane(device, None), name=name, role=Role.MARKER)
            case "Ascend Hardware":
                return replace(lanes.stream_lane(device, None), name=name or f"Stream {key.tid}")
            case "HCCL" | "Communication":
                return _communication(key.tid, process, device)
            case "Overlap Analysis":
                known = lanes.VENDOR_OVERLAP_LANES
                place = known.index(name) if name in known else 9
                return LaneInfo(
                    (lanes.device_group(lanes.VENDOR_OVERLAP, device),),
                    name or f"Thread {key.tid}",
                    Role.OVERLAP,
                    (*lanes.device_order(device, lanes.OVERLAP), place),
                    device,
                )
        return None


def _device(pid: str, process: ProcessInfo) -> int | None:
    if not process.label.startswith("NPU"):
        return None
    if (device := number_in(process.label)) is not None:
        return device
    # Since mid-2024 a pid is OS pid × 1024 + sort index × 32 + device.
    if re.fullmatch(r"[0-9]{4,18}", pid) and int(pid) >> 5 & 31 == process.sort_index:
        return None if int(pid) & 31 == _HOST else int(pid) & 31
    return None


def _communication(tid: str, process: ProcessInfo, device: int | None) -> LaneInfo:
    """A plane belongs to the last group before it."""
    group = ""
    for other in sorted(process.thread_names, key=lambda text: (len(text), text)):
        if found := _GROUP.fullmatch(process.thread_names[other]):
            group = found[1] or ""
        if other == tid:
            break
    name = process.thread_names.get(tid, "")
    if _GROUP.fullmatch(name):
        return lanes.communication_lane(device, group)
    return replace(lanes.communication_lane(device, group, 0), name=name or f"Thread {tid}")


def _counter(key: CounterKey, process: ProcessInfo, device: int | None) -> LaneInfo:
    """The unit is in the key: `KB`, `Read(MB/s)`."""
    found = _UNIT.fullmatch(key.key)
    measure, unit = (found[1] or "", found[2] or found[4]) if found else (key.key, "")
    if measure == "Hit Rate":
        unit = ""  # it says %, and holds a fraction
    name = key.title if measure == "value" or measure in key.name else f"{key.title} {measure}"
    lane = lanes.counter_lane(device, process.name or f"Process {key.pid}", name, unit)
    is_frequency = process.name == "AI Core Freq" and unit == "MHz"
    return replace(lane, meaning=Meaning.CORE_FREQUENCY) if is_frequency else lane
