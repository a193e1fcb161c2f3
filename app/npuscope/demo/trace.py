"""Collects events, and writes them as the Ascend PyTorch profiler's `trace_view.json`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from npuscope.model.trace_marks import SYNTHETIC_MARK
from npuscope.model.units import decimal
from npuscope.readers.meaning.flows import FlowKind

OS_PID = 41_200
NO_ID = 4_294_967_295
_HOST = 31  # in place of a device number in a pid
_FLOW_NAMES = {FlowKind.QUEUE: "enqueue_to_dequeue", FlowKind.OPERATOR: "torch_to_npu"}


@dataclass(frozen=True, slots=True)
class DemoProcess:
    name: str
    order: int
    on_device: bool = True

    @property
    def pid(self) -> int:
        if not self.order:
            return OS_PID
        return OS_PID * 1024 + self.order * 32 + (0 if self.on_device else _HOST)


PYTHON = DemoProcess("Python", 0, on_device=False)
GC = DemoProcess("Python GC", 1, on_device=False)
CANN = DemoProcess("CANN", 7, on_device=False)
HARDWARE = DemoProcess("Ascend Hardware", 13)
FREQUENCY = DemoProcess("AI Core Freq", 14)
COMMUNICATION = DemoProcess("Communication", 15)
MEMORY = DemoProcess("NPU MEM", 19)


@dataclass(frozen=True, slots=True)
class Thread:
    process: DemoProcess
    tid: int
    name: str


def host_thread(process: DemoProcess, tid: int) -> Thread:
    return Thread(process, tid, f"Thread {tid}")


@dataclass(frozen=True, slots=True)
class Point:
    """The start of a slice."""

    thread: Thread
    time_ns: int

    def fields(self) -> dict[str, object]:
        return {"pid": self.thread.process.pid, "tid": self.thread.tid, "ts": decimal(self.time_ns)}


class TraceWriter:
    def __init__(self) -> None:
        self._events: list[dict[str, object]] = []
        self._threads: dict[Thread, None] = {}
        self._processes: dict[DemoProcess, None] = {}

    def slice(
        self, start: Point, end_ns: int, name: str, args: Mapping[str, object], category: str = ""
    ) -> None:
        self._threads[start.thread] = self._processes[start.thread.process] = None
        event = {"ph": "X", "name": name, **start.fields(), "dur": (end_ns - start.time_ns) / 1000}
        self._events.append(event | ({"cat": category} if category else {}) | {"args": args})

    def flow(self, kind: FlowKind, number: int, source: Point, target: Point) -> None:
        launch = kind is FlowKind.LAUNCH
        name = f"{kind}{number}" if launch else _FLOW_NAMES.get(kind, kind)
        shared = {"bp": "e", "name": name, "id": str(number) if launch else number, "cat": kind}
        for phase, point in (("s", source), ("f", target)):
            self._events.append({"ph": phase, **shared, **point.fields()})

    def sample(
        self, process: DemoProcess, name: str, time_ns: int, unit: str, value: float
    ) -> None:
        self._processes[process] = None
        where = Point(Thread(process, 0, ""), time_ns).fields()
        self._events.append({"ph": "C", "name": name, **where, "args": {unit: value}})

    def write(self, path: Path) -> None:
        events: list[dict[str, object]] = [
            {"ph": "M", "name": SYNTHETIC_MARK, "pid": 0, "args": {}}
        ]

        def describe(process: DemoProcess, tid: int, what: str, **args: object) -> None:
            events.append({"ph": "M", "name": what, "pid": process.pid, "tid": tid, "args": args})

        for process in self._processes:
            describe(process, 0, "process_name", name=process.name)
            describe(process, 0, "process_labels", labels="NPU 0" if process.on_device else "CPU")
            describe(process, 0, "process_sort_index", sort_index=process.order)
        for thread in self._threads:
            describe(thread.process, thread.tid, "thread_name", name=thread.name)
            describe(thread.process, thread.tid, "thread_sort_index", sort_index=thread.tid)
        path.write_text(json.dumps(events + self._events), "utf-8")
