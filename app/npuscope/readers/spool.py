"""Records that arrive in any order and are read back by lane, in bounded memory."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from npuscope.model import held_files
from npuscope.model.arrays import Array, group_order, run_starts
from npuscope.model.errors import CacheError

RUN_RECORDS = 1 << 19
_BUFFER_RECORDS = 1 << 15


class Spool:
    """Keeps arrival order within a lane. Once filled, any thread may read it."""

    def __init__(self, path: Path, dtype: np.dtype[Any]) -> None:
        self._path = path
        self._file = path.open("w+b")
        self._dtype = dtype
        self._lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1)  # sorts and writes a run while the next one fills
        self._writing: Future[None] | None = None
        self._lanes: list[Array] = []
        self._records: list[Array] = []
        self._held = 0
        self._written = 0
        self._runs: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (first, count)

    def add(self, lanes: Array, **columns: Array | int) -> None:
        records = np.empty(len(lanes), self._dtype)
        for name, column in columns.items():
            records[name] = column
        self._lanes.append(lanes)
        self._records.append(records.view(f"V{self._dtype.itemsize}"))  # copied whole, so faster
        self._held += len(lanes)
        if self._held >= RUN_RECORDS:
            self._writing = self._writer.submit(self._write, *self._next_run())

    def counts(self) -> dict[int, int]:
        with self._lock:
            self._flush()
            return {lane: sum(count for _, count in runs) for lane, runs in self._runs.items()}

    def read(self, lane: int) -> Array:
        with self._lock:
            self._flush()
            runs = self._runs.get(lane, [])
            records, at = np.empty(sum(count for _, count in runs), self._dtype), 0
            for first, count in runs:
                self._read_into(records[at : at + count], first)
                at += count
        return records

    def columns(self, lane: int, fields: Sequence[str]) -> list[Array]:
        """Fields of `read`, each contiguous, without ever holding all the records beside them."""
        with self._lock:
            self._flush()
            runs = self._runs.get(lane, [])
        total = sum(count for _, count in runs)
        columns = [np.empty(total, self._dtype[field]) for field in fields]
        buffer, at = np.empty(min(total, _BUFFER_RECORDS), self._dtype), 0
        for first, count in runs:
            for skipped in range(0, count, _BUFFER_RECORDS):
                records = buffer[: count - skipped]
                with self._lock:
                    self._read_into(records, first + skipped)
                for column, field in zip(columns, fields, strict=True):
                    column[at : at + len(records)] = records[field]
                at += len(records)
        return columns

    def move(self, lane: int, to: int | None) -> None:
        """Puts a lane's records after those of another, or drops them."""
        with self._lock:
            self._flush()
            if (runs := self._runs.pop(lane, None)) and to is not None:
                self._runs[to] += runs

    def close(self) -> None:
        self._writer.shutdown()
        self._file.close()
        held_files.remove(self._path)

    def _read_into(self, records: Array, first: int) -> None:
        self._file.seek(first * self._dtype.itemsize)
        if self._file.readinto(records.view(np.uint8).data) != records.nbytes:
            raise CacheError("A temporary file in the cache folder was cut short. Try again.")

    def _flush(self) -> None:
        self._write(*self._next_run())

    def _next_run(self) -> tuple[list[Array], list[Array]]:
        """The lanes and records that are held, once the run before them is written."""
        if self._writing:
            self._writing.result()
        run = self._lanes, self._records
        self._lanes, self._records, self._held = [], [], 0
        return run

    def _write(self, lane_parts: list[Array], records: list[Array]) -> None:
        if not any(map(len, records)):
            return
        lanes = np.concatenate(lane_parts)
        order = group_order(lanes)
        self._file.seek(self._written * self._dtype.itemsize)
        self._file.write(np.concatenate(records).take(order).view(np.uint8).data)
        lanes = lanes[order]
        starts = run_starts(lanes)
        counts = np.diff(starts, append=len(lanes))
        for lane, start, count in np.column_stack((lanes[starts], starts, counts)).tolist():
            self._runs[lane].append((self._written + start, count))
        self._written += len(lanes)
