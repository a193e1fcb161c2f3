"""A simulated PyTorch process: threads that call operators, and the queue that launches them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from random import Random

from npuscope.demo import trace
from npuscope.demo.network import BF16, FLOAT, INT64, DemoTensor
from npuscope.demo.trace import OS_PID, Point, TraceWriter, host_thread
from npuscope.readers.meaning.flows import FlowKind

MAIN, AUTOGRAD = host_thread(trace.PYTHON, OS_PID), host_thread(trace.PYTHON, OS_PID + 57)

_QUEUE = host_thread(trace.PYTHON, OS_PID + 31)
_LAUNCHER = host_thread(trace.CANN, _QUEUE.tid)
_TORCH_TYPES = {BF16: "c10::BFloat16", FLOAT: "float", INT64: "long int"}
_SEPARATOR = ";\r\n"

Start = Callable[[int, int], Point]
"""Starts a device task, given when its launch ended and its connection id."""


class Host:
    """One clock serves both calling threads, since the main one waits while autograd runs."""

    def __init__(self, events: TraceWriter, random: Random, start_ns: int) -> None:
        self.now_ns = start_ns
        self.thread = MAIN
        self._trace = events
        self._random = random
        self._frames: list[str] = []
        self._operators: list[Point] = []
        self._queue_free_ns = 0
        self._loaded: set[str] = set()
        self._ids = count(1)

    def spend(self, about_ns: int) -> None:
        self.now_ns += self._about(about_ns)

    @contextmanager
    def python(self, frame: str) -> Iterator[None]:
        self._frames.append(frame)
        with self._span(frame, "python_function", {}, 3000):
            yield
        self._frames.pop()

    @contextmanager
    def operator(
        self, name: str, inputs: Sequence[DemoTensor] = (), sequence: int = -1
    ) -> Iterator[Point]:
        backward = self.thread is AUTOGRAD
        args: dict[str, object] = {
            "Sequence number": sequence,
            "Fwd thread id": int(backward and sequence >= 0),
        }
        if inputs:
            args["Input Dims"] = _SEPARATOR.join(",".join(map(str, one.shape)) for one in inputs)
            args["Input type"] = _SEPARATOR.join(_TORCH_TYPES[one.dtype] for one in inputs)
        if self._frames and not backward:
            frames = (frame for frame in reversed(self._frames) if ".py(" in frame)
            args["Call stack"] = _SEPARATOR.join(frames)
        with self._span(name, "cpu_op", args, 5000) as start:
            self._operators.append(start)
            yield start
            self._operators.pop()

    def launch(self, api: str, item: str, start: Start) -> None:
        """Queue a call from the current operator. `item` names its kernel, if it has one."""
        number, connection = next(self._ids), next(self._ids)
        args = {"correlation_id": number}
        with self._span(f"Enqueue@{api}", "enqueue", args, 1500) as enqueue:
            pass
        dequeue = Point(_QUEUE, max(self._queue_free_ns, self.now_ns) + self._about(6000))
        call = Point(_LAUNCHER, dequeue.time_ns + self._about(2000))
        launch, time_ns = call, call.time_ns + self._about(7000)
        if item and api not in self._loaded:
            self._loaded.add(api)
            loading, time_ns = Point(_LAUNCHER, time_ns), time_ns + self._about(3_200_000)
            self._cann(loading, time_ns, "Runtime@BinaryLoad", "runtime", next(self._ids))
        if item:
            launch, time_ns = Point(_LAUNCHER, time_ns + 500), time_ns + self._about(9000)
            self._cann(launch, time_ns, "Node@launch", "node", connection, item)
        end_ns = time_ns + self._about(2000)
        self._cann(call, end_ns, f"AscendCL@{api}", "acl", next(self._ids) if item else connection)
        self._queue_free_ns = end_ns + self._about(1500)
        self._trace.slice(dequeue, self._queue_free_ns, f"Dequeue@{api}", args, "dequeue")
        task = start(time_ns, connection)
        self._trace.flow(FlowKind.QUEUE, number, enqueue, dequeue)
        self._trace.flow(FlowKind.LAUNCH, connection, launch, task)
        self._trace.flow(FlowKind.OPERATOR, task.time_ns, self._operators[-1], task)

    def synchronize(self, device_free_ns: int) -> None:
        start = Point(host_thread(trace.CANN, self.thread.tid), self.now_ns)
        self.now_ns = max(self.now_ns, device_free_ns) + self._about(25_000)
        self._cann(start, self.now_ns, "AscendCL@aclrtSynchronizeStream", "acl", next(self._ids))

    def collect_garbage(self, about_ns: int) -> None:
        start = Point(host_thread(trace.GC, self.thread.tid), self.now_ns)
        self.spend(about_ns)
        self._trace.slice(start, self.now_ns, "GC", {}, "GC")

    @contextmanager
    def _span(
        self, name: str, category: str, args: Mapping[str, object], own_ns: int
    ) -> Iterator[Point]:
        start = Point(self.thread, self.now_ns)
        self.spend(own_ns)
        yield start
        self.spend(own_ns // 2)
        self._trace.slice(start, self.now_ns, name, args, category)
        self.spend(800)

    def _cann(
        self, start: Point, end_ns: int, name: str, level: str, connection: int, item: str = "0"
    ) -> None:
        args = {"Thread Id": start.thread.tid, "level": level, "item_id": item}
        self._trace.slice(start, end_ns, name, args | {"connection_id": connection})

    def _about(self, duration_ns: int) -> int:
        return round(duration_ns * self._random.uniform(0.8, 1.3))
