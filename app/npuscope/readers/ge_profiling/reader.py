"""Pairs the Start and End records of executor logs into slices."""

import re
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np

from npuscope.model.arrays import numbering
from npuscope.model.fields import OwnLabel
from npuscope.model.receipt import Source
from npuscope.model.timeline import ARGUMENTS, MAX_TIME_NS, NODE_CATEGORY, Role, Section
from npuscope.readers import lanes
from npuscope.readers.collector import FIRST_LOG_REF, Collector, Kept, LaneInfo, Lookup
from npuscope.readers.ge_profiling import BLOCK_START
from npuscope.workers import Pool

_BLOCK_END = b"Profiling dump end"
_RECORD = re.compile(rb"(\d{1,19}) (\d{1,19}) \[(.*)\] \[([^\[\]]*)\] (Start|End)\s*")
_MAX_LINE_BYTES = 1 << 16
_BATCH = 1 << 16
_KEYS = "executor keys"

# A ref is (FIRST_LOG_REF, key, serial number), which is enough for the details.
_SERIAL_BITS = 34


def read(source: Source, collector: Collector, pool: Pool) -> None:
    if not collector.lanes:
        collector.receipt.note(
            "An executor log holds host time only. For kernels, put it in the folder of the "
            "run's profile, and open that"
        )
    parser = _LogParser(collector)
    for path in source.files:
        parser.read(path, name_file=len(source.files) > 1)
    collector.keep(_KEYS, 0, msgspec.json.encode(parser.keys))


def open_lookup(source: Source, folder: Path, kept: Kept) -> Lookup:
    return _LogLookup(msgspec.json.decode(kept(_KEYS, 0), type=list[tuple[str, str]]))


class _LogParser:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._key_ids: defaultdict[tuple[bytes, bytes], int] = numbering()
        self.keys: list[tuple[str, str]] = []
        """(node, kernel type), by key."""
        self._name_ids: list[int] = []
        self._category_ids: list[int] = []
        self._serial = 0
        self._slices: list[tuple[int, int, int, int]] = []  # lane, start, end, key
        self._open: defaultdict[tuple[bytes, int], list[tuple[int, int]]] = defaultdict(list)
        self._path = Path()

    def read(self, path: Path, name_file: bool) -> None:
        self._path = path
        groups = ("GE executor", path.name) if name_file else ("GE executor",)
        lane_ids: dict[bytes, int] = {}
        announced, found, number = None, 0, 0  # records of the open block
        size_bytes = max(path.stat().st_size, 1)
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
                if (record := _RECORD.fullmatch(line)) and int(record[1]) <= MAX_TIME_NS:
                    found += 1
                    if record[2] not in lane_ids:
                        lane_ids[record[2]] = self._lane(groups, record[2].decode())
                    self._take(record, lane_ids[record[2]], number)
                elif (start := BLOCK_START.search(line)) or _BLOCK_END in line:
                    self._close_block(announced, found, number, ended=not start)
                    announced, found = int(start[1]) if start else None, 0
                elif line[:1].isdigit() and announced is not None:
                    self._warn("Damaged lines of the executor log were skipped", 1, number)
                elif line.strip():
                    self._collector.receipt.note(
                        "Lines of the executor log that are not records were skipped", 1
                    )
                if not number % _BATCH:
                    self._flush()
                    self._collector.report(file.tell() / size_bytes)
        self._close_block(announced, found, number, ended=False)
        self._flush()

    def _lane(self, groups: tuple[str, ...], thread: str) -> int:
        lane = self._collector.lane_id((_KEYS, self._path, thread))
        self._collector.lanes[lane] = LaneInfo(
            groups, f"Thread {thread}", Role.RUNTIME, (lanes.CANN, 1), thread=thread
        )
        return lane

    def _take(self, record: re.Match[bytes], lane: int, number: int) -> None:
        time_ns, thread, node, kernel_type, mark = record.groups()
        key = self._key_ids[node, kernel_type]
        begun = self._open[thread, key]
        if mark == b"Start":
            begun.append((int(time_ns), number))
        elif begun:
            self._slices.append((lane, begun.pop()[0], int(time_ns), key))
        else:
            self._warn("End records without a Start were skipped", 1, number)

    def _close_block(self, announced: int | None, found: int, number: int, ended: bool) -> None:
        if unpaired := [line for begun in self._open.values() for _, line in begun]:
            self._warn("Start records without an End were skipped", len(unpaired), min(unpaired))
        self._open.clear()
        if announced is not None and not ended:
            self._warn("A block of the executor log is cut short", 0, number)
        if announced is not None and found < announced:
            missing = announced - found
            self._warn("Records that the executor log announces are missing", missing, number)

    def _flush(self) -> None:
        collector = self._collector
        new = [
            (node.decode(errors="replace"), kernel_type.decode(errors="replace"))
            for node, kernel_type in list(self._key_ids)[len(self.keys) :]
        ]
        self.keys += new
        self._name_ids += collector.string_ids(f"{kind} [{node}]" for node, kind in new).tolist()
        self._category_ids += collector.string_ids(NODE_CATEGORY + node for node, _ in new).tolist()
        lane, start_ns, end_ns, key = np.array(self._slices, np.int64).reshape(-1, 4).T
        ref = FIRST_LOG_REF + (key << _SERIAL_BITS) + self._serial + np.arange(len(key))
        name, category = (np.array(ids)[key] for ids in (self._name_ids, self._category_ids))
        collector.add_slices(lane, start_ns, end_ns, name, category, ref)
        self._serial += len(key)
        self._slices.clear()

    def _warn(self, text: str, count: int, line: int) -> None:
        self._collector.receipt.warn(text, count, f"line {line:,} of {self._path.name}")


class _LogLookup(Lookup):
    def __init__(self, keys: list[tuple[str, str]]) -> None:
        self._keys = keys

    def details(self, ref: int) -> list[Section]:
        node, kernel_type = self._keys[(ref - FIRST_LOG_REF) >> _SERIAL_BITS]
        return [
            Section(ARGUMENTS, ((OwnLabel("Node"), node), (OwnLabel("Kernel type"), kernel_type)))
        ]
