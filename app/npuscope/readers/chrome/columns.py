"""One chunk's events as columns. This is the hot loop of opening a trace, run in workers.

Loops over events are spelt with `map` and `attrgetter`, which keeps them out of the interpreter.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from hashlib import blake2b
from operator import attrgetter

import numpy as np
from isal import isal_zlib

from npuscope.model.arrays import Array, Flags, Ints, codes, numbering
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome.arguments import (
    Samples,
    counter_samples,
    implied_categories,
    recorded_options,
)
from npuscope.readers.chrome.chunks import Chunk
from npuscope.readers.chrome.events import Event, Scalar, decode_events, scalar_text
from npuscope.readers.chrome.gpu_events import (
    MEMORY_EVENT,
    OPERATOR_CATEGORIES,
    activities,
    memory_changes,
)
from npuscope.readers.chrome.repair import Value, parse_value
from npuscope.readers.decimals import micros_to_ns


class Kind(IntEnum):
    COMPLETE = 0
    INSTANT = 1
    MARK = 2  # one end of a slice
    FLOW = 3
    COUNTER = 4
    METADATA = 5
    UNKNOWN = 6


_SAMPLED_OPERATORS = 64
ASYNC_PHASES = frozenset("beSF")
_KINDS = {
    "X": Kind.COMPLETE,
    **dict.fromkeys("iInR", Kind.INSTANT),
    **dict.fromkeys(("B", "E", *ASYNC_PHASES), Kind.MARK),
    **dict.fromkeys("stf", Kind.FLOW),
    "C": Kind.COUNTER,
    "M": Kind.METADATA,
}


@dataclass(frozen=True, slots=True)
class Origin:
    """What many events have in common."""

    phase: str
    pid: str
    tid: str
    category: str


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
    origins: list[Origin] = field(default_factory=list)
    strings: list[str] = field(default_factory=list)
    slices: dict[str, Array] = field(default_factory=dict)
    marks: dict[str, Array] = field(default_factory=dict)
    flow_points: dict[str, Array] = field(default_factory=dict)
    activities: dict[str, Array] = field(default_factory=dict)  # `row` indexes `slices`
    memory: dict[str, Array] = field(default_factory=dict)  # likewise
    recorded: set[str] | None = None  # None without host operators
    samples: Samples | None = None
    metadata: list[Metadata] = field(default_factory=list)


def read_chunk(chunk: Chunk) -> Columns:
    data = chunk.read()
    decoded = decode_events(data, chunk.start, chunk.last)
    packed = None if chunk.data is None else isal_zlib.compress(data, 1)
    columns = Columns(
        len(decoded.events), decoded.used_bytes, decoded.closed, decoded.receipt, packed
    )
    _Splitter(decoded.events, columns, f"or after byte {chunk.start:,}").run()
    return columns


class _Splitter:
    def __init__(self, events: list[Event], columns: Columns, where: str) -> None:
        self._events = events
        self._out = columns
        self._where = where
        self._strings: defaultdict[Scalar, int] = numbering()
        origins: defaultdict[tuple[str, ...], int] = numbering()
        self._origin = codes(
            origins, map(attrgetter("ph", "pid", "tid", "cat"), events), len(events)
        )
        columns.origins = [Origin(*map(scalar_text, key)) for key in origins]
        kinds = [_KINDS.get(origin.phase, Kind.UNKNOWN) for origin in columns.origins]
        self._kind = np.array(kinds, np.int8)[self._origin]

    def run(self) -> None:
        self._slices()
        self._marks()
        self._flow_points()
        self._counters()
        for event in self._pick(np.flatnonzero(self._kind == Kind.METADATA)):
            name, pid, tid = map(scalar_text, (event.name, event.pid, event.tid))
            self._out.metadata.append(Metadata(name, pid, tid, parse_value(bytes(event.args))))
        for event in self._pick(np.flatnonzero(self._kind == Kind.UNKNOWN)):
            if event != Event():
                phase = scalar_text(event.ph)
                self._warn(
                    f"Events of phase {phase!r}, which is not supported, were skipped"
                    if len(phase) == 1 and phase.isascii()
                    else "Events without a valid phase were skipped",
                    1,
                )
        self._out.strings = [scalar_text(text) for text in self._strings]

    def _pick(self, index: Ints) -> list[Event]:
        return list(map(self._events.__getitem__, index.tolist()))

    def _timed(self, chosen: Flags) -> tuple[Ints, list[Event], Ints]:
        """The chosen events that have a time: their places, themselves and their times."""
        index = np.flatnonzero(chosen)
        events = self._pick(index)
        time_ns, valid = _times(events, "ts")
        if not valid.all():
            self._warn("Events without a usable time were skipped", int((~valid).sum()))
            index, time_ns = index[valid], time_ns[valid]
            events = self._pick(index)
        return index, events, time_ns

    def _names(self, events: list[Event]) -> Array:
        return codes(self._strings, map(attrgetter("name"), events), len(events))

    def _slices(self) -> None:
        index, events, start_ns = self._timed(self._kind <= Kind.INSTANT)
        complete = self._kind[index] == Kind.COMPLETE
        duration_ns = np.zeros(len(index), np.int64)
        lasting = events if complete.all() else self._pick(index[complete])
        duration_ns[complete], valid = _times(lasting, "dur")
        if not valid.all():
            self._warn(
                "Slices without a usable duration are shown at zero length", int((~valid).sum())
            )

        origin = self._origin[index]
        categories = [one.category for one in self._out.origins]
        category = codes(self._strings, categories, len(categories))[origin]
        # Ascend's device tasks and CANN calls have no category, and say in `args` what they are.
        bare = np.flatnonzero(category == self._strings[""])
        implied = implied_categories(self._pick(index[bare]))
        category[bare] = codes(self._strings, implied, len(bare))
        self._out.slices = {
            "index": index.astype(np.int32),
            "origin": origin,
            "start_ns": start_ns,
            "end_ns": start_ns + duration_ns,
            "name": self._names(events),
            "category": category,
        }
        self._pytorch(events, categories)

    def _pytorch(self, events: list[Event], categories: list[str]) -> None:
        out, origin = self._out, self._out.slices["origin"]
        out.activities = activities(events, categories, origin)
        if MEMORY_EVENT in self._strings:
            rows = np.flatnonzero(out.slices["name"] == self._strings[MEMORY_EVENT])
            out.memory = memory_changes(events, rows)
        is_operator = np.array([one in OPERATOR_CATEGORIES for one in categories], bool)
        if len(rows := np.flatnonzero(is_operator[origin])):
            # The profiler's options hold for all operators, so a few tell.
            some = rows[:: len(rows) // _SAMPLED_OPERATORS + 1].tolist()
            out.recorded = recorded_options([events[row] for row in some])

    def _marks(self) -> None:
        index, events, time_ns = self._timed(self._kind == Kind.MARK)
        keys = (
            (event.cat, event.pid if b"local" in bytes(event.id2) else None, _id(event))
            for event in events
            if event.ph in ASYNC_PHASES
        )
        origin = self._origin[index]
        is_async = np.array([one.phase in ASYNC_PHASES for one in self._out.origins], bool)
        pair = np.zeros(len(index), np.int64)
        pair[is_async[origin]] = _hashes(keys)
        self._out.marks = {
            "index": index,
            "origin": origin,
            "time_ns": time_ns,
            "name": self._names(events),
            "pair": pair,
            "has_args": np.array([len(event.args) > len(b"null") for event in events], bool),
        }

    def _flow_points(self) -> None:
        index, events, time_ns = self._timed(self._kind == Kind.FLOW)
        self._out.flow_points = {
            "origin": self._origin[index],
            "time_ns": time_ns,
            "key": _hashes((event.cat, event.name, _id(event)) for event in events),
            "enclosed": np.array([event.bp == "e" for event in events], bool),
        }

    def _counters(self) -> None:
        index, events, time_ns = self._timed(self._kind == Kind.COUNTER)
        if events:
            self._out.samples, skipped = counter_samples(
                events, self._origin[index], self._names(events), time_ns
            )
            self._warn("Counter values that are not numbers were skipped", skipped)

    def _warn(self, text: str, events: int) -> None:
        if events:
            self._out.receipt.warn(text, events, self._where)


def _times(events: list[Event], name: str) -> tuple[Ints, Flags]:
    try:
        return micros_to_ns(b",".join(map(attrgetter(name), events)), len(events))
    except ValueError:
        texts = (bytes(raw).replace(b",", b"?") for raw in map(attrgetter(name), events))
        return micros_to_ns(b",".join(texts), len(events))


def _id(event: Event) -> str:
    """`7` and `"7"` are one id, and it may be too wide for any integer column."""
    text = bytes(event.id)
    if text == b"null":
        text = bytes(event.id2).partition(b":")[2].strip(b" \t\r\n}")
    return text.strip(b'"').decode("latin-1")


def _hashes(keys: Iterable[tuple[object, object, str]]) -> Ints:
    """64 bits each, equal in every process; a collision takes billions of keys."""
    digests = [blake2b(f"{a}\0{b}\0{c}".encode(), digest_size=8).digest() for a, b, c in keys]
    return np.frombuffer(b"".join(digests), np.int64)
