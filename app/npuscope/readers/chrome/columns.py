"""One chunk's events as columns. This is the hot loop of opening a trace, run in workers."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

import msgspec
import numpy as np
from isal import isal_zlib

from npuscope.model.arrays import Array, Ints, codes, numbering
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome.arguments import (
    Samples,
    counter_samples,
    implied_categories,
    recorded_options,
)
from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.collectives import ChunkCollectives, chunk_collectives
from npuscope.readers.chrome.events import (
    NULL,
    Event,
    Events,
    Scalar,
    decode_events,
    scalar_text,
    spans_of,
)
from npuscope.readers.chrome.gpu_events import (
    MEMORY_EVENT,
    OPERATOR_CATEGORIES,
    activities,
    memory_changes,
    sequence_numbers,
)
from npuscope.readers.chrome.models import model_events
from npuscope.readers.chrome.operator_inputs import ChunkInputs, chunk_inputs
from npuscope.readers.chrome.pair_keys import async_keys, flow_keys, text_hashes
from npuscope.readers.chrome.parts import split_pid
from npuscope.readers.chrome.repair import Value, parse_value
from npuscope.readers.decimals import spans_to_ns


class EventKind(IntEnum):
    COMPLETE = 0
    INSTANT = 1
    MARK = 2  # one end of a slice
    FLOW = 3
    COUNTER = 4
    METADATA = 5
    UNKNOWN = 6
    OTHER_RANK = 7  # in a merged trace


_SAMPLED_OPERATORS = 64
ASYNC_PHASES = frozenset("beSF")
_KINDS = {
    "X": EventKind.COMPLETE,
    **dict.fromkeys("iInR", EventKind.INSTANT),
    **dict.fromkeys(("B", "E", *ASYNC_PHASES), EventKind.MARK),
    **dict.fromkeys("stf", EventKind.FLOW),
    "C": EventKind.COUNTER,
    "M": EventKind.METADATA,
}


class EventSource(msgspec.Struct, frozen=True):
    """What many events have in common."""

    phase: str
    pid: str
    tid: str
    category: str


_NO_LANE = EventSource("M", "", "", "")


@dataclass(frozen=True, slots=True)
class Metadata:
    name: str
    pid: str
    tid: str
    args: Value


@dataclass(slots=True)
class Columns:
    """In each table, `origin` indexes `origins`, `name` and `category` index `strings`, and
    `index` is the event's place in the chunk."""

    event_count: int
    used_bytes: int
    closed: bool
    receipt: Receipt
    packed_chunk: bytes | None  # for details, where the file has no random access
    origins: list[EventSource] = field(default_factory=list)
    strings: list[str] = field(default_factory=list)
    slices: dict[str, Array] = field(default_factory=dict)
    marks: dict[str, Array] = field(default_factory=dict)
    flow_points: dict[str, Array] = field(default_factory=dict)
    activities: dict[str, Array] = field(default_factory=dict)  # `row` indexes `slices`
    memory: dict[str, Array] = field(default_factory=dict)  # likewise
    models: dict[str, Array] = field(default_factory=dict)
    sequences: dict[str, Array] = field(default_factory=dict)  # only if they are asked for
    recorded: set[str] | None = None  # None without host operators
    inputs: ChunkInputs | None = None
    samples: Samples | None = None
    collectives: ChunkCollectives | None = None
    metadata: list[Metadata] = field(default_factory=list)


def read_chunk(
    chunk: TraceChunk, labels: tuple[str, ...] = (), only_sequences: bool = False
) -> Columns:
    """With `labels`, of a merged trace, only the events that have one of them."""
    split = _Splitter.sequences if only_sequences else _Splitter.run
    data = chunk.read()
    packed = None if chunk.data is None or only_sequences else isal_zlib.compress(data, 1)
    where = f"or after byte {chunk.start:,}"
    decoded = decode_events(data, chunk.start, chunk.last)
    events = decoded.events
    columns = Columns(len(events), decoded.used_bytes, decoded.closed, decoded.receipt, packed)
    split(_Splitter(events, columns, where, labels))
    return columns


class _Splitter:
    def __init__(
        self, events: list[Event], columns: Columns, where: str, labels: tuple[str, ...]
    ) -> None:
        self._events = Events.of(events)
        self._out = columns
        self._where = where
        self._strings: defaultdict[str, int] = numbering()
        self._times = spans_of([one.ts for one in events])
        self._durations = spans_of([one.dur for one in events])
        # One look-up for each event; the rest is done once for what events have in common.
        alike: defaultdict[tuple[Scalar, ...], int] = numbering()
        numbers = [alike[one.ph, one.pid, one.tid, one.cat, one.name] for one in events]
        self._alike = np.fromiter(numbers, np.int64, len(events))
        sources: defaultdict[tuple[Scalar, ...], int] = numbering()
        self._origin = codes(sources, [one[:4] for one in alike], len(alike))[self._alike]
        columns.origins = [EventSource(*map(scalar_text, one)) for one in sources]
        self._name_texts = [
            name if type(name) is str else scalar_text(name) for _, _, _, _, name in alike
        ]
        self._categories = [one.category for one in columns.origins]
        self._pids = [one.pid for one in columns.origins]  # with the label of a merged trace
        kinds = [_KINDS.get(origin.phase, EventKind.UNKNOWN) for origin in columns.origins]
        for number, one in enumerate(columns.origins if labels else ()):
            label, pid = split_pid(one.pid)
            columns.origins[number] = msgspec.structs.replace(one, pid=pid)
            if label not in labels:
                columns.origins[number], kinds[number] = _NO_LANE, EventKind.OTHER_RANK
        self._kinds = set(kinds)
        self._kind = np.array(kinds, np.int8)[self._origin]

    def run(self) -> None:
        self._slices()
        for kind, take in (
            (EventKind.MARK, self._marks),
            (EventKind.FLOW, self._flow_points),
            (EventKind.COUNTER, self._counters),
            (EventKind.METADATA, self._metadata),
            (EventKind.UNKNOWN, self._unknown),
        ):
            if kind in self._kinds:
                take(np.flatnonzero(self._kind == kind.value))
        self._out.strings = list(self._strings)

    def sequences(self) -> None:
        is_operator = np.array([one in OPERATOR_CATEGORIES for one in self._categories], bool)
        is_complete = self._kind == EventKind.COMPLETE.value
        index, start_ns = self._timed(np.flatnonzero(is_operator[self._origin] & is_complete))
        if len(index):
            table = sequence_numbers(self._events[index], np.arange(len(index)))
            if len(row := table.pop("row")):
                own = {
                    "index": index[row],
                    "start_ns": start_ns[row],
                    "name": self._names(index[row]),
                }
                self._out.sequences = table | own
        self._out.strings = list(self._strings)

    def _timed(self, index: Ints) -> tuple[Ints, Ints]:
        """Those of these events that have a time, and their times."""
        time_ns, valid = spans_to_ns(self._times[index].unquoted())
        if not valid.all():
            self._warn("Events without a usable time were skipped", int((~valid).sum()))
            index, time_ns = index[valid], time_ns[valid]
        return index, time_ns

    def _names(self, index: Ints) -> Array:
        alike = self._alike[index]
        used = np.flatnonzero(np.bincount(alike))
        code = np.zeros(len(self._name_texts), np.int32)
        code[used] = codes(
            self._strings, map(self._name_texts.__getitem__, used.tolist()), len(used)
        )
        return code[alike]

    def _slices(self) -> None:
        index, start_ns = self._timed(np.flatnonzero(self._kind <= EventKind.INSTANT.value))
        complete = self._kind[index] == EventKind.COMPLETE.value
        duration_ns = np.zeros(len(index), np.int64)
        duration_ns[complete], valid = spans_to_ns(self._durations[index[complete]].unquoted())
        self._warn("Slices without a usable duration are shown at zero length", int((~valid).sum()))

        origin, events = self._origin[index], self._events[index]
        category = codes(self._strings, self._categories, len(self._categories))[origin]
        # Ascend's device tasks and CANN calls have no category, and say in `args` what they are.
        bare = np.flatnonzero(category == self._strings[""])
        category[bare] = codes(self._strings, implied_categories(events[bare]), len(bare))
        self._out.slices = {
            "index": index.astype(np.int32),
            "origin": origin,
            "start_ns": start_ns,
            "end_ns": start_ns + duration_ns,
            "name": self._names(index),
            "category": category,
        }
        self._out.models = model_events(events, bare, self._out.slices, self._strings)
        self._pytorch(events)
        out = self._out
        out.collectives = chunk_collectives(events, out.slices, list(self._strings), out.activities)

    def _pytorch(self, events: Events) -> None:
        out, origin = self._out, self._out.slices["origin"]
        out.activities = activities(events, self._categories, origin)
        if MEMORY_EVENT in self._strings:
            rows = np.flatnonzero(out.slices["name"] == self._strings[MEMORY_EVENT])
            out.memory = memory_changes(events, rows)
        is_operator = np.array([one in OPERATOR_CATEGORIES for one in self._categories], bool)
        if len(rows := np.flatnonzero(is_operator[origin])):
            # The profiler's options hold for all operators, so a few tell.
            out.recorded = recorded_options(events[rows[:: len(rows) // _SAMPLED_OPERATORS + 1]])
            out.inputs = chunk_inputs(events[rows], out.slices["index"][rows])

    def _marks(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        origin = self._origin[index]
        is_async = np.array([one.phase in ASYNC_PHASES for one in self._out.origins], bool)[origin]
        pair = np.zeros(len(index), np.int64)
        pair[is_async] = async_keys(
            self._events[index[is_async]],
            text_hashes(self._categories, origin[is_async]),
            text_hashes(self._pids, origin[is_async]),
        )
        self._out.marks = {
            "index": index,
            "origin": origin,
            "time_ns": time_ns,
            "name": self._names(index),
            "pair": pair,
            "has_args": np.array([len(one.args) > len(NULL) for one in self._events[index]], bool),
        }

    def _flow_points(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        events, origin = self._events[index], self._origin[index]
        category, name = (
            text_hashes(self._categories, origin),
            text_hashes(self._name_texts, self._alike[index]),
        )
        self._out.flow_points = {
            "origin": origin,
            "time_ns": time_ns,
            "key": flow_keys(events, category, name),
            "enclosed": np.array([one.bp == "e" for one in events], bool),
        }

    def _counters(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        if len(index):
            self._out.samples, skipped = counter_samples(
                self._events[index], self._origin[index], self._names(index), time_ns
            )
            self._warn("Counter values that are not numbers were skipped", skipped)

    def _metadata(self, index: Ints) -> None:
        for one, origin in zip(self._events[index], self._origin[index].tolist(), strict=True):
            name, pid, tid = (
                scalar_text(one.name),
                self._out.origins[origin].pid,
                scalar_text(one.tid),
            )
            self._out.metadata.append(Metadata(name, pid, tid, parse_value(bytes(one.args))))

    def _unknown(self, index: Ints) -> None:
        empty = np.array([one == Event() for one in self._events[index]], bool)
        counts = np.bincount(self._origin[index[~empty]]).tolist()
        for origin, count in zip(self._out.origins, counts, strict=False):
            self._warn(
                f"Events of phase {origin.phase!r}, which is not supported, were skipped"
                if len(origin.phase) == 1 and origin.phase.isascii()
                else "Events without a valid phase were skipped",
                count,
            )

    def _warn(self, text: str, events: int) -> None:
        if events:
            self._out.receipt.warn(text, events, self._where)
