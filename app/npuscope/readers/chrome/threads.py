"""What a trace's metadata says of its processes and threads, and the lanes of a generic trace."""

import contextlib
import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import msgspec

from npuscope.model.timeline import Meaning, Role
from npuscope.model.trace_marks import KERNELS_MARK, TRACK_MARK
from npuscope.readers.chrome.columns import ASYNC_PHASES, EventSource, Metadata
from npuscope.readers.chrome.repair import Value, as_text
from npuscope.readers.collector import LaneInfo
from npuscope.readers.lanes import OTHER_HOST

_ROLES_BY_MEANING: dict[str, Role] = {
    **dict.fromkeys((Meaning.ALLOCATED, Meaning.RESERVED, Meaning.CORE_FREQUENCY), Role.COUNTER),
    Meaning.MODULE_RANGES: Role.MARKER,
}
"""The meanings that an exported track can have. Analyses trust a meaning, so others are dropped."""


class ThreadLane(Enum):
    """Which of a thread's lanes."""

    MAIN = auto()
    PYTHON = auto()  # mixed with operators, Python calls overlap without nesting
    ASYNC = auto()  # `tid` is then the category
    # Kineto puts these on the thread or stream that they concern.
    STREAM = auto()  # in a container, a host thread can have the pid and tid of a GPU's stream
    RUNTIME = auto()
    MEMORY = auto()
    ANNOTATION = auto()
    SYNC = auto()


@dataclass(frozen=True, slots=True)
class ThreadKey:
    pid: str
    tid: str
    part: ThreadLane


@dataclass(frozen=True, slots=True)
class CounterKey:
    pid: str
    name: str
    key: str
    instance: str

    @property
    def title(self) -> str:
        return f"{self.name} [{self.instance}]" if self.instance else self.name


def thread_key(origin: EventSource) -> ThreadKey:
    if origin.phase in ASYNC_PHASES or origin.phase == "n":
        return ThreadKey(origin.pid, origin.category, ThreadLane.ASYNC)
    part = ThreadLane.PYTHON if origin.category == "python_function" else ThreadLane.MAIN
    return ThreadKey(origin.pid, origin.tid, part)


@dataclass(slots=True)
class ProcessInfo:
    name: str = ""
    label: str = ""
    sort_index: float = 0
    thread_names: dict[str, str] = field(default_factory=dict)
    thread_sort_indexes: dict[str, float] = field(default_factory=dict)


class Processes(defaultdict[str, ProcessInfo]):
    def __init__(self) -> None:
        super().__init__(ProcessInfo)
        self.declared: dict[tuple[str, str], LaneInfo] = {}
        """By pid, and tid or a counter's id."""
        self.exported_kernels: list[str] = []

    def take(self, metadata: Metadata) -> None:
        args = metadata.args if isinstance(metadata.args, dict) else {}
        process = self[metadata.pid]
        match metadata.name:
            case "process_name":
                process.name = _text(args.get("name"))
            case "process_labels":
                process.label = _text(args.get("labels"))
            case "process_sort_index":
                process.sort_index = _number(args.get("sort_index"))
            case "thread_name":
                process.thread_names[metadata.tid] = _text(args.get("name"))
            case "thread_sort_index":
                process.thread_sort_indexes[metadata.tid] = _number(args.get("sort_index"))
            case name if name == KERNELS_MARK:
                self.exported_kernels.append(_text(args.get("rows")))
            case name if name == TRACK_MARK:
                # One that cannot be read leaves the track its usual name.
                with contextlib.suppress(msgspec.DecodeError, UnicodeError):
                    lane = msgspec.json.decode(_text(args.get("track")), type=LaneInfo)
                    if lane.mirror or _ROLES_BY_MEANING.get(lane.meaning) is not lane.role:
                        lane = replace(lane, meaning="")
                    if lane.groups and 0 <= (lane.device or 0) < 1 << 31:
                        self.declared[metadata.pid, metadata.tid] = lane

    def declared_lane(self, key: ThreadKey | CounterKey) -> LaneInfo | None:
        lane = self.declared.get((key.pid, key.tid if isinstance(key, ThreadKey) else key.instance))
        fits = lane is not None and (lane.role is Role.COUNTER) == isinstance(key, CounterKey)
        return lane if fits else None

    def generic_lane(self, key: ThreadKey | CounterKey) -> LaneInfo:
        process = self[key.pid]
        suffix = ", ".join(filter(None, (process.label, key.pid)))
        group = f"{process.name} ({suffix})" if process.name else f"Process {key.pid}".strip()
        order = (OTHER_HOST, process.sort_index)
        if isinstance(key, CounterKey):
            name = key.title if key.key in (key.name, "value") else f"{key.title} {key.key}"
            return LaneInfo((group, "Counters"), name, Role.COUNTER, (*order, 2))
        if key.part is ThreadLane.ASYNC:
            return LaneInfo((group,), f"{key.tid} (async)".strip(), Role.OTHER, (*order, 1))
        numbered = not key.tid or key.tid.lstrip("-").isdigit()
        name = process.thread_names.get(key.tid) or (f"Thread {key.tid}" if numbered else key.tid)
        python = key.part is ThreadLane.PYTHON
        return LaneInfo(
            (group,),
            name.strip() + (" Python stack" if python else ""),
            Role.PYTHON if python else Role.OTHER,
            (*order, 0, process.thread_sort_indexes.get(key.tid, 0)),
            thread=f"{key.pid}/{key.tid}",
        )


def _text(value: Value) -> str:
    return "" if value is None else as_text(value).strip()


def _number(value: Value) -> float:
    try:
        number = float(_text(value))
    except ValueError:
        return 0
    return number if math.isfinite(number) else 0
