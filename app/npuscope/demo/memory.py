"""A simulated caching allocator, and the two tables that the profiler writes about it."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from npuscope.demo import trace
from npuscope.demo.network import DemoTensor
from npuscope.demo.trace import TraceWriter
from npuscope.model.units import decimal

_KB, _MB = 1 << 10, 1 << 20
_BLOCK_BYTES, _SEGMENT_BYTES = 512, 256 * _MB
_RUNTIME_BYTES = 650 * _MB  # what CANN and HCCL hold beside the allocator
_DEVICE = "NPU:0"


@dataclass(frozen=True, slots=True)
class _Totals:
    time_ns: int
    allocated_bytes: int
    reserved_bytes: int

    def cells(self) -> list[object]:
        return [f"{decimal(self.time_ns)}\t", self.allocated_bytes / _MB, self.reserved_bytes / _MB]


@dataclass(slots=True)
class _Block:
    operator: str
    size_bytes: int
    allocated: _Totals
    released: _Totals | None = None


class Allocator:
    """It runs on the host, so its times are those of the operators and not of their kernels."""

    def __init__(self, events: TraceWriter, start_ns: int, resident_bytes: int) -> None:
        self._trace = events
        self._blocks: list[_Block] = []
        self._alive: dict[str, _Block] = {}
        self._records: list[_Totals] = []
        self._record(start_ns, resident_bytes)

    def allocate(self, time_ns: int, operator: str, tensors: Iterable[DemoTensor]) -> None:
        for number, tensor in enumerate(tensors):
            if tensor.name not in self._alive:
                size_bytes = _rounded_up(tensor.size_bytes, _BLOCK_BYTES)
                totals = self._record(time_ns + 100 * number, size_bytes)
                self._blocks.append(_Block(operator, size_bytes, totals))
                self._alive[tensor.name] = self._blocks[-1]

    def release(self, time_ns: int, tensors: Iterable[DemoTensor] | None = None) -> None:
        """By default, all but what was there before the capture."""
        names = list(self._alive) if tensors is None else [tensor.name for tensor in tensors]
        for number, name in enumerate(names):
            if block := self._alive.pop(name, None):
                block.released = self._record(time_ns + 100 * number, -block.size_bytes)

    def write_records(self, path: Path) -> None:
        header = "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type"
        _write(path, header, (["PTA", *totals.cells(), _DEVICE] for totals in self._records))

    def write_blocks(self, path: Path) -> None:
        header = (
            "Name,Size(KB),Allocation Time(us),Release Time(us),Duration(us),"
            "Allocation Total Allocated(MB),Allocation Total Reserved(MB),"
            "Release Total Allocated(MB),Release Total Reserved(MB),Device Type"
        )
        _write(path, header, map(_row, self._blocks))

    def _record(self, time_ns: int, change_bytes: int) -> _Totals:
        last = self._records[-1] if self._records else _Totals(time_ns, 0, 0)
        allocated_bytes = last.allocated_bytes + change_bytes
        reserved_bytes = max(last.reserved_bytes, _rounded_up(allocated_bytes, _SEGMENT_BYTES))
        if reserved_bytes > last.reserved_bytes:
            held_kb = (reserved_bytes + _RUNTIME_BYTES) / _KB
            self._trace.sample(trace.MEMORY, "APP/HBM", time_ns, "KB", held_kb)
        self._records.append(_Totals(time_ns, allocated_bytes, reserved_bytes))
        return self._records[-1]


def _rounded_up(size_bytes: int, unit_bytes: int) -> int:
    return -(-size_bytes // unit_bytes) * unit_bytes


def _row(block: _Block) -> list[object]:
    start, *before = block.allocated.cells()
    end, *after = block.released.cells() if block.released else ("", "", "")
    held = decimal(block.released.time_ns - block.allocated.time_ns) if block.released else ""
    return [block.operator, block.size_bytes / _KB, start, end, held, *before, *after, _DEVICE]


def _write(path: Path, header: str, rows: Iterable[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
