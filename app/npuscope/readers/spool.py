"""Records that arrive in any order and are read back by lane, in bounded memory."""

import threading
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from npuscope.model.arrays import Array, group_order, run_starts
from npuscope.model.errors import CacheError

RUN_RECORDS = 1 << 19


class Spool:
    """Keeps arrival order within a lane. Once filled, any thread may read it."""

    def __init__(self, path: Path, dtype: np.dtype[Any]) -> None:
        self._file = path.open("w+b")
        self._dtype = dtype
        self._lock = threading.Lock()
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
            self._flush()

    def counts(self) -> dict[int, int]:
        with self._lock:
            self._flush()
            return {lane: sum(count for _, count in runs) for lane, runs in self._runs.items()}

    def read(self, lane: int) -> Array:
        size = self._dtype.itemsize
        with self._lock:
            self._flush()
            runs = self._runs.get(lane, [])
            raw = np.empty(sum(count for _, count in runs) * size, np.uint8)
            at = 0
            for first, count in runs:
                self._file.seek(first * size)
                at += self._file.readinto(raw.data[at : at + count * size])
        if at != len(raw):
            raise CacheError("A temporary file in the cache folder was cut short. Try again.")
        return raw.view(self._dtype)

    def close(self) -> None:
        self._file.close()

    def _flush(self) -> None:
        if not self._held:
            return
        lanes = np.concatenate(self._lanes)
        order = group_order(lanes)
        self._file.seek(self._written * self._dtype.itemsize)
        self._file.write(np.concatenate(self._records).take(order).view(np.uint8).data)
        lanes = lanes[order]
        starts = run_starts(lanes)
        counts = np.diff(starts, append=len(lanes))
        for lane, start, count in np.column_stack((lanes[starts], starts, counts)).tolist():
            self._runs[lane].append((self._written + start, count))
        self._written += self._held
        self._lanes, self._records, self._held = [], [], 0
