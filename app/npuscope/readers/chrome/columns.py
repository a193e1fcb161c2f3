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
    DECODE_ERRORS,
    Samples,
    counter_samples,
    implied_categories,
    recorded_options,
)
from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.collectives import ChunkCollectives, chunk_collectives
from npuscope.readers.chrome.events import decode_events, scalar_text
from npuscope.readers.chrome.fields import (
    NAMES,
    NULL,
    Fields,
    Irregular,
    fields_in,
    fields_of,
    scalars,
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
from npuscope.readers.chrome.pair_keys import async_keys, flow_keys
from npuscope.readers.chrome.parts import split_pid
from npuscope.readers.chrome.repair import Value, parse_value
from npuscope.readers.decimals import spans_to_ns
from npuscope.readers.spans import Spans, distinct, joint_hashes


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
    try:
        fields = fields_in(data)
        columns = Columns(len(fields), len(data), False, Receipt(), packed)
        split(_Splitter(fields, columns, where, labels))
    except (Irregular, *DECODE_ERRORS):
        decoded = decode_events(data, chunk.start, chunk.last)
        fields = fields_of(decoded.events)
        columns = Columns(len(fields), decoded.used_bytes, decoded.closed, decoded.receipt, packed)
        split(_Splitter(fields, columns, where, labels))
    return columns


class _Splitter:
    def __init__(
        self, fields: Fields, columns: Columns, where: str, labels: tuple[str, ...]
    ) -> None:
        self._fields = fields
        self._out = columns
        self._where = where
        self._strings: defaultdict[str, int] = numbering()
        parts = [fields[name] for name in ("ph", "pid", "tid", "cat")]
        first, origin = distinct(joint_hashes(*(part.hashes() for part in parts)))
        self._origin = origin.astype(np.int32)
        columns.origins = list(map(EventSource, *(_texts(part[first]) for part in parts)))
        kinds = [_KINDS.get(origin.phase, EventKind.UNKNOWN) for origin in columns.origins]
        for number, one in enumerate(columns.origins if labels else ()):
            label, pid = split_pid(one.pid)
            columns.origins[number] = msgspec.structs.replace(one, pid=pid)
            if label not in labels:
                columns.origins[number], kinds[number] = _NO_LANE, EventKind.OTHER_RANK
        self._kinds = set(kinds)
        self._kind = np.array(kinds, np.int8)[origin]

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
        is_operator = np.array(
            [one.category in OPERATOR_CATEGORIES for one in self._out.origins], bool
        )
        is_complete = self._kind == EventKind.COMPLETE.value
        index, start_ns = self._timed(np.flatnonzero(is_operator[self._origin] & is_complete))
        if len(index):
            table = sequence_numbers(self._fields.at("args", index), np.arange(len(index)))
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
        time_ns, valid = spans_to_ns(self._fields.at("ts", index).unquoted())
        if not valid.all():
            self._warn("Events without a usable time were skipped", int((~valid).sum()))
            index, time_ns = index[valid], time_ns[valid]
        return index, time_ns

    def _names(self, index: Ints) -> Array:
        names, code = self._fields.at("name", index).distinct()
        return codes(self._strings, _texts(names), len(names))[code]

    def _slices(self) -> None:
        index, start_ns = self._timed(np.flatnonzero(self._kind <= EventKind.INSTANT.value))
        complete = self._kind[index] == EventKind.COMPLETE.value
        duration_ns = np.zeros(len(index), np.int64)
        durations = self._fields.at("dur", index[complete]).unquoted()
        duration_ns[complete], valid = spans_to_ns(durations)
        self._warn("Slices without a usable duration are shown at zero length", int((~valid).sum()))

        origin, args = self._origin[index], self._fields.at("args", index)
        categories = [one.category for one in self._out.origins]
        category = codes(self._strings, categories, len(categories))[origin]
        # Ascend's device tasks and CANN calls have no category, and say in `args` what they are.
        bare = np.flatnonzero((category == self._strings[""]) & ~args.equal(NULL))
        category[bare] = codes(self._strings, implied_categories(args[bare]), len(bare))
        self._out.slices = {
            "index": index.astype(np.int32),
            "origin": origin,
            "start_ns": start_ns,
            "end_ns": start_ns + duration_ns,
            "name": self._names(index),
            "category": category,
        }
        self._out.models = model_events(args, bare, self._out.slices, self._strings)
        self._pytorch(args, categories)
        out = self._out
        out.collectives = chunk_collectives(args, out.slices, list(self._strings), out.activities)

    def _pytorch(self, args: Spans, categories: list[str]) -> None:
        out, origin = self._out, self._out.slices["origin"]
        out.activities = activities(args, categories, origin)
        if MEMORY_EVENT in self._strings:
            rows = np.flatnonzero(out.slices["name"] == self._strings[MEMORY_EVENT])
            out.memory = memory_changes(args, rows)
        is_operator = np.array([one in OPERATOR_CATEGORIES for one in categories], bool)
        if len(rows := np.flatnonzero(is_operator[origin])):
            # The profiler's options hold for all operators, so a few tell.
            out.recorded = recorded_options(args[rows[:: len(rows) // _SAMPLED_OPERATORS + 1]])
            out.inputs = chunk_inputs(args[rows], out.slices["index"][rows])

    def _marks(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        origin = self._origin[index]
        is_async = np.array([one.phase in ASYNC_PHASES for one in self._out.origins], bool)[origin]
        pair = np.zeros(len(index), np.int64)
        pair[is_async] = async_keys(self._fields, index[is_async])
        args = self._fields.at("args", index)
        self._out.marks = {
            "index": index,
            "origin": origin,
            "time_ns": time_ns,
            "name": self._names(index),
            "pair": pair,
            "has_args": args.stop - args.start > len(NULL),
        }

    def _flow_points(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        bindings, code = self._fields.at("bp", index).distinct()
        self._out.flow_points = {
            "origin": self._origin[index],
            "time_ns": time_ns,
            "key": flow_keys(self._fields, index),
            "enclosed": np.array([one == "e" for one in scalars(bindings)], bool)[code],
        }

    def _counters(self, index: Ints) -> None:
        index, time_ns = self._timed(index)
        if len(index):
            args, ids = self._fields.at("args", index), self._fields.at("id", index)
            self._out.samples, skipped = counter_samples(
                args, ids, self._origin[index], self._names(index), time_ns
            )
            self._warn("Counter values that are not numbers were skipped", skipped)

    def _metadata(self, index: Ints) -> None:
        names, tids = (_texts(self._fields.at(name, index)) for name in ("name", "tid"))
        pids = [self._out.origins[origin].pid for origin in self._origin[index].tolist()]
        args = map(parse_value, self._fields.at("args", index).texts())
        self._out.metadata = list(map(Metadata, names, pids, tids, args))

    def _unknown(self, index: Ints) -> None:
        empty = np.all([self._fields.at(name, index).equal(NULL) for name in NAMES], axis=0)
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


def _texts(spans: Spans) -> list[str]:
    return [value if type(value) is str else scalar_text(value) for value in scalars(spans)]
