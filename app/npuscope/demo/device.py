"""A simulated NPU: a compute stream and two communication streams, each running tasks in order."""

from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

from npuscope.demo import trace
from npuscope.demo.network import CUBE, MIXED, Kernel
from npuscope.demo.trace import NO_ID, Point, Thread, TraceWriter

COMPUTE_STREAM = Thread(trace.HARDWARE, 2, "Stream 2")
RATED_MHZ = 1800
UNALIGNED_SLOWDOWN = 3.8

_FIRST_COMMUNICATION_STREAM = 4  # each plane has its own
_GROUP = Thread(trace.COMMUNICATION, 0, "Group 0 Communication")
_PLANES = [Thread(trace.COMMUNICATION, plane + 1, f"Plane {plane}") for plane in range(2)]
_FLOPS_PER_NS = {CUBE: 270_000, MIXED: 165_000}
_MEMORY_BYTES_PER_NS, _LINK_BYTES_PER_NS, _HOST_BYTES_PER_NS = 1200, 28, 20
_LAUNCH_DELAY_NS, _TASK_GAP_NS, _SHORTEST_TASK_NS = 9000, 1200, 2500
_EVENT_NS = 1700  # for one stream to learn that another has finished
_CHUNKS = 4


class PlaneTask(NamedTuple):
    name: str
    on_stream: str  # its name there
    size_bytes: int
    duration_ns: int


@dataclass(frozen=True, slots=True)
class Execution:
    """One row of the kernel table. A collective has no `kernel`."""

    step: int
    name: str
    start_ns: int
    end_ns: int
    kernel: Kernel | None = None
    task_id: int = 0
    mhz: int = RATED_MHZ
    planes: tuple[list[PlaneTask], ...] = ()  # of a collective


class Device:
    def __init__(self, events: TraceWriter, random: Random) -> None:
        self.executions: list[Execution] = []
        self.step = 0
        self.compute_free_ns = 0
        self._communication_free_ns = 0
        self._mhz = RATED_MHZ
        self._trace = events
        self._random = random
        self._task_ids = count(1)
        self._collectives = count()

    def set_frequency(self, time_ns: int, mhz: int) -> None:
        self._mhz = mhz
        time_ns = max(time_ns, self.compute_free_ns)
        self._trace.sample(trace.FREQUENCY, "AI Core Freq", time_ns, "MHz", mhz)

    def run(self, kernel: Kernel, launched_ns: int, connection: int) -> Point:
        moved_bytes = sum(tensor.size_bytes for tensor in kernel.inputs + kernel.outputs)
        busy_ns = moved_bytes / _MEMORY_BYTES_PER_NS
        if kernel.cube_flops:
            cube_ns = kernel.cube_flops / _FLOPS_PER_NS[kernel.core] * RATED_MHZ / self._mhz
            busy_ns = max(busy_ns, cube_ns * (UNALIGNED_SLOWDOWN if kernel.is_unaligned else 1))
        busy_ns *= self._random.uniform(1, 1.05)
        start, task_id = self._compute(kernel.name, kernel.core, launched_ns, busy_ns, connection)
        times = start.time_ns, self.compute_free_ns
        self.executions.append(
            Execution(self.step, kernel.name, *times, kernel, task_id, self._mhz)
        )
        return start

    def copy(self, size_bytes: int, launched_ns: int, connection: int) -> Point:
        busy_ns = size_bytes / _HOST_BYTES_PER_NS
        return self._compute("MEMCPY_ASYNC", "PCIE_DMA_SQE", launched_ns, busy_ns, connection)[0]

    def wait_for_collectives(self, launched_ns: int, connection: int) -> Point:
        busy_ns = max(self._communication_free_ns - max(self.compute_free_ns, launched_ns), 0)
        return self._compute("EVENT_WAIT", "EVENT_WAIT_SQE", launched_ns, busy_ns, connection)[0]

    def all_reduce(self, name: str, size_bytes: int, launched_ns: int, connection: int) -> Point:
        """Starts once the kernels launched before it have made its input."""
        ready_ns = max(self.compute_free_ns, self._communication_free_ns) + _EVENT_NS
        start = Point(_GROUP, max(ready_ns, launched_ns + _LAUNCH_DELAY_NS))
        planes = tuple(self._plan(size_bytes // len(_PLANES)) for _ in _PLANES)
        end_ns = max(
            self._exchange(plane, start.time_ns, tasks, connection)
            for plane, tasks in zip(_PLANES, planes, strict=True)
        )
        args = {"connection_id": connection, "model id": NO_ID, "count": size_bytes // 2}
        kinds = {"data_type": "BFP16", "alg_type": "MESH-RING"}
        self._trace.slice(start, end_ns, name, kinds | args)
        self.executions.append(Execution(self.step, name, start.time_ns, end_ns, planes=planes))
        self._communication_free_ns = end_ns
        return start

    def next_collective_name(self) -> str:
        return f"hcom_allReduce__503_{next(self._collectives)}_1"

    def _plan(self, size_bytes: int) -> list[PlaneTask]:
        """One plane's tasks: meet the other rank, then reduce and gather in chunks."""
        chunk_bytes = size_bytes // _CHUNKS
        tasks = []
        for chunk, transfer in enumerate(["Reduce_Inline"] * _CHUNKS + ["Memcpy"] * _CHUNKS):
            wait_ns = self._random.randint(2000, 30_000 if chunk else 250_000)
            tasks += [
                PlaneTask("Notify_Record", "Write Value", 0, 700),
                PlaneTask("Notify_Wait", "Notify Wait", 0, wait_ns),
                PlaneTask(transfer, "SDMA", chunk_bytes, chunk_bytes // _LINK_BYTES_PER_NS),
            ]
        return tasks

    def _exchange(
        self, plane: Thread, time_ns: int, tasks: list[PlaneTask], connection: int
    ) -> int:
        stream = _FIRST_COMMUNICATION_STREAM + _PLANES.index(plane)
        thread = Thread(trace.HARDWARE, stream, f"Stream {stream}")
        for name, on_stream, moved_bytes, duration_ns in tasks:
            end_ns = time_ns + duration_ns
            task_id = self._task(Point(thread, time_ns), end_ns, on_stream, on_stream, connection)
            args = {
                "stream id": stream,
                "task id": task_id,
                "task type": name,
                "src rank": 0,
                "dst rank": 1,
                "transport type": "SDMA",
                "size(Byte)": moved_bytes,
                "link type": "HCCS" if moved_bytes else "INVALID_TYPE",
                "bandwidth(GB/s)": round(moved_bytes / duration_ns, 3),
            }
            self._trace.slice(Point(plane, time_ns), end_ns, name, args)
            time_ns = end_ns + _TASK_GAP_NS
        return end_ns

    def _compute(
        self, name: str, task_type: str, launched_ns: int, busy_ns: float, connection: int
    ) -> tuple[Point, int]:
        start_ns = max(self.compute_free_ns + _TASK_GAP_NS, launched_ns + _LAUNCH_DELAY_NS)
        start = Point(COMPUTE_STREAM, start_ns)
        self.compute_free_ns = start_ns + _SHORTEST_TASK_NS + round(busy_ns)
        return start, self._task(start, self.compute_free_ns, name, task_type, connection)

    def _task(self, start: Point, end_ns: int, name: str, task_type: str, connection: int) -> int:
        task_id = next(self._task_ids)
        args = {
            "Model Id": NO_ID,
            "Task Type": task_type,
            "Physic Stream Id": start.thread.tid,
            "Task Id": task_id,
            "Batch Id": 0,
            "Subtask Id": NO_ID,
            "connection_id": connection,
        }
        self._trace.slice(start, end_ns, name, args)
        return task_id
