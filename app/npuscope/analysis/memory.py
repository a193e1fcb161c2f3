"""The allocator's curves, their peak, and the allocations alive at an instant."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np

from npuscope.model.arrays import NONE, Flags, Floats, Ints, no_ints
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.table import Table, Values, or_none
from npuscope.model.timeline import MAX_TIME_NS, CounterItems, Meaning, Window
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture
from npuscope.store.meaning import ge_blocks

HOW_TO_RECORD = translatable(
    "This capture has no records from the framework's allocator. Record with profile_memory=True. "
    "With an Ascend text export, keep memory_record.csv and operator_memory.csv beside the trace."
)
_COLUMNS = (
    Column("device", "Device", Unit.INTEGER),
    Column(
        "summed",
        "Summed",
        Unit.FLAG,
        "No totals were recorded, so the curve is the sum of the allocations.",
    ),
    Column(
        "time_ns", "At", Unit.TIME, "The peak is the first instant at which the most was allocated."
    ),
    Column(
        "allocated_bytes", "Allocated", Unit.BYTES, "Bytes in use from the framework's allocator."
    ),
    Column(
        "reserved_bytes", "Reserved", Unit.BYTES, "Bytes that the allocator holds, in use or not."
    ),
    Column(
        "alive_bytes",
        "Alive",
        Unit.BYTES,
        "Allocated at or before the instant, and released after it or never.",
    ),
    Column(
        "ge_bytes",
        "Of those, GE's",
        Unit.BYTES,
        "GE has an allocator of its own. Its blocks are listed, but are not in the curves.",
    ),
    Column(
        "before_bytes",
        "From before the capture",
        Unit.BYTES,
        "The allocated total, less its live allocations made during the capture. Those from before "
        "it are listed only if it saw their release.",
    ),
    Column("alive", "Allocations", Unit.LIST),
)
MEMORY_COLUMNS = {column.key: column for column in _COLUMNS}
TOTALS = _COLUMNS[2:-1]
"""Of an `Instant`."""
ALLOCATION_COLUMNS = (
    Column("operator", "Operator", Unit.TEXT),
    Column("size_bytes", "Size", Unit.BYTES),
    Column("start_ns", "Allocated at", Unit.TIME, "Blank if before the capture."),
    Column("end_ns", "Released at", Unit.TIME, "Blank if never released."),
    Column("by_ge", "By GE", Unit.FLAG),
)
_COARSE_BINS = 2048


@dataclass(frozen=True, slots=True)
class Curve:
    """Bytes over time: a track of the capture, or else samples of its own."""

    capture: Capture
    source: int | CounterItems

    def items(self, window: Window) -> CounterItems:
        if isinstance(self.source, int):
            return self.capture.counter_items(self.source, window)
        time_ns = self.source.time_ns
        first = max(int(time_ns.searchsorted(window.start_ns)) - 1, 0)
        inside = slice(first, int(time_ns.searchsorted(window.end_ns, "right")))
        return CounterItems(time_ns[inside], *[self.source.last[inside]] * 3)

    def at(self, time_ns: int) -> int | None:
        """None before the first sample."""
        found = self.items(Window(time_ns, time_ns)).last
        return int(found[-1]) if len(found) else None

    def highest(self, start_ns: int, end_ns: int) -> tuple[int, int] | None:
        """Time and bytes of the first highest sample between two times, both included."""
        items = self.items(Window(start_ns, end_ns))
        first = int(items.time_ns.searchsorted(start_ns))
        if first == len(items.time_ns):
            return None
        at = first + int(items.high[first:].argmax())
        return int(items.time_ns[at]), int(items.high[at])

    def outline(self, start_ns: int, end_ns: int, bins: int) -> Floats:
        """The most bytes in each of equal bins, so that no spike is lost. NaN where unknown."""
        span_ns = max(end_ns - start_ns, 1)
        items = self.items(Window(start_ns, end_ns, span_ns // bins))
        edges_ns = [start_ns + span_ns * number // bins for number in range(bins)]
        firsts = items.time_ns.searchsorted(edges_ns)
        carried: Floats = np.append(np.nan, items.last)[firsts]
        filled = np.diff(firsts, append=len(items.time_ns)) > 0
        if filled.any():
            highs = np.maximum.reduceat(items.high, firsts[filled])
            carried[filled] = np.fmax(carried[filled], highs)
        return carried


@dataclass(frozen=True, slots=True)
class Allocations:
    """Columns. A start or an end that the capture did not see is NONE."""

    name: Texts
    size_bytes: Ints
    start_ns: Ints
    end_ns: Ints
    by_ge: Flags  # from GE's allocator, where the curves are another's

    def __len__(self) -> int:
        return len(self.name)

    def __getitem__(self, rows: Ints) -> "Allocations":
        numbers = self.size_bytes[rows], self.start_ns[rows], self.end_ns[rows]
        return Allocations(self.name[rows], *numbers, self.by_ge[rows])

    def table(self) -> Table:
        times_ns = or_none(self.start_ns), or_none(self.end_ns)
        values: tuple[Values, ...] = (self.name, self.size_bytes, *times_ns, self.by_ge)
        return Table.of(*zip(ALLOCATION_COLUMNS, values, strict=True))


@dataclass(frozen=True, slots=True)
class DeviceMemory:
    device: int | None
    allocated: Curve | None  # at least one of the two curves is there
    reserved: Curve | None
    allocations: Allocations
    start_ns: int  # these two bound the curves
    end_ns: int
    is_summed: bool  # no totals were recorded, so `allocated` is the sum of the allocations


@dataclass(frozen=True, slots=True)
class Instant:
    time_ns: int
    allocated_bytes: int | None
    reserved_bytes: int | None
    alive: Allocations  # largest first
    alive_bytes: int
    ge_bytes: int  # of those
    before_bytes: int | None  # None if the total is unknown, or the allocations exceed it


def memory_curves(capture: Capture) -> list[DeviceMemory]:
    """One for each device with memory records.

    A curve is the recorded one, or else the totals noted with each allocation, or else their sum.
    """
    tracks = {
        (NONE if one.device is None else one.device, one.meaning): Curve(capture, one.id)
        for one in capture.tracks
        if one.meaning in (Meaning.ALLOCATED, Meaning.RESERVED) and one.count
    }
    table = capture.table(ALLOCATIONS) or {"name": Texts.of(())}
    names = cast(Texts, table["name"])
    numbers = {key: data for key, data in table.items() if not isinstance(data, Texts)}
    devices = numbers.get("device", no_ints())
    found = []
    for device in sorted({key[0] for key in tracks} | set(np.unique(devices).tolist())):
        rows = np.flatnonzero(devices == device)

        def column(key: str, rows: Ints = rows) -> Ints:
            return numbers.get(key, no_ints())[rows]

        by_ge = ge_blocks(names[rows], column("stream_pointer"))
        own = Allocations(
            names[rows], column("size_bytes"), column("start_ns"), column("end_ns"), by_ge
        )
        allocated, reserved = (
            tracks.get((device, meaning))
            or _curve(
                capture,
                np.where(by_ge, NONE, [own.start_ns, own.end_ns]).ravel(),
                np.append(column(f"start_{meaning}_bytes"), column(f"end_{meaning}_bytes")),
            )
            for meaning in (Meaning.ALLOCATED, Meaning.RESERVED)
        )
        summed = None if allocated else _summed(capture, own[np.flatnonzero(~by_ge)])
        allocated = allocated or summed
        if spans := [_span(curve) for curve in (allocated, reserved) if curve]:
            bounds = min(span[0] for span in spans), max(span[1] for span in spans)
            number = None if device == NONE else device
            found.append(DeviceMemory(number, allocated, reserved, own, *bounds, bool(summed)))
    return found


def peak(memory: DeviceMemory) -> Instant:
    """Of the allocated curve, or of the reserved one if that stands alone."""
    curve = cast(Curve, memory.allocated or memory.reserved)
    resolution_ns = (memory.end_ns - memory.start_ns) // _COARSE_BINS
    coarse = curve.items(Window(memory.start_ns, memory.end_ns, resolution_ns))
    at = int(coarse.high.argmax())
    edges_ns = [memory.start_ns, *coarse.time_ns[max(at - 1, 0) : at + 2].tolist()]
    last_ns = edges_ns[-1] if at + 1 < len(coarse.time_ns) else memory.end_ns
    time_ns, _ = cast(tuple[int, int], curve.highest(edges_ns[min(at, 1)], last_ns))
    return alive_at(memory, time_ns)


def alive_at(memory: DeviceMemory, time_ns: int) -> Instant:
    every = memory.allocations
    begun = (every.start_ns == NONE) | (every.start_ns <= time_ns)
    rows = np.flatnonzero(begun & ((every.end_ns == NONE) | (every.end_ns > time_ns)))
    alive = every[rows[np.argsort(-every.size_bytes[rows], kind="stable")]]
    sizes = np.maximum(alive.size_bytes, 0)
    allocated, reserved = (_top_at(one, time_ns) for one in (memory.allocated, memory.reserved))
    during = int(sizes[(alive.start_ns != NONE) & ~alive.by_ge].sum())
    before = allocated - during if allocated is not None and allocated >= during else None
    known = before if len(every) and not memory.is_summed else None
    sums = int(sizes.sum()), int(sizes[alive.by_ge].sum())
    return Instant(time_ns, allocated, reserved, alive, *sums, known)


def instants(capture: Capture, at_ns: int | None) -> Iterator[tuple[DeviceMemory, Instant]]:
    """Each device at its peak, or at a time that the user gave."""
    devices = memory_curves(capture)
    if at_ns is not None:
        start_ns = min([capture.summary.start_ns, *(one.start_ns for one in devices)])
        end_ns = max([capture.summary.end_ns, *(one.end_ns for one in devices)])
        if not start_ns <= at_ns <= end_ns:
            raise InputError(
                f"{at_ns} ns is outside the capture. Give a time from {start_ns} to {end_ns} ns."
            )
    for memory in devices:
        yield memory, peak(memory) if at_ns is None else alive_at(memory, at_ns)


def memory_table(capture: Capture, progress: Progress, at_ns: int | None = None) -> Table:
    """For each device, the totals and the live allocations at its peak, or at a given time."""
    rows = []
    for memory, instant in instants(capture, at_ns):
        progress.check()
        totals = (getattr(instant, column.key) for column in TOTALS)
        rows.append((memory.device, memory.is_summed, *totals, instant.alive.table().records()))
    return Table.of_rows(_COLUMNS, rows)


def size_ticks(top_bytes: float, most: int) -> list[int]:
    """Round sizes for an axis, from 0 to at least the top, in at most so many steps."""
    step = 1
    while step * most < top_bytes:
        step *= 2
    return list(range(0, max(int(top_bytes), 1) + step, step))


def _top_at(curve: Curve | None, time_ns: int) -> int | None:
    """Of several samples with one time, the highest: else a peak could read lower than it is."""
    if curve is None:
        return None
    exact = curve.highest(time_ns, time_ns)
    return exact[1] if exact else curve.at(time_ns)


def _curve(capture: Capture, time_ns: Ints, size_bytes: Ints) -> Curve | None:
    rows = np.flatnonzero((time_ns != NONE) & (size_bytes != NONE))
    rows = rows[np.argsort(time_ns[rows], kind="stable")]
    values = size_bytes[rows].astype(np.float64)
    return Curve(capture, CounterItems(time_ns[rows], *[values] * 3)) if len(rows) else None


def _summed(capture: Capture, own: Allocations) -> Curve | None:
    sizes = np.maximum(own.size_bytes, 0)
    time_ns, change = np.append(own.start_ns, own.end_ns), np.append(sizes, -sizes)
    rows = np.flatnonzero(time_ns != NONE)
    if not len(rows):
        return None
    rows = rows[np.argsort(time_ns[rows], kind="stable")]
    time_ns, first = time_ns[rows], sizes[own.start_ns == NONE].sum()
    totals = first + np.cumsum(change[rows])
    settled = np.append(time_ns[1:] != time_ns[:-1], True)
    time_ns, totals = time_ns[settled], totals[settled]
    if first:
        time_ns, totals = np.append(time_ns[0] - 1, time_ns), np.append(first, totals)
    return _curve(capture, time_ns, totals)


def _span(curve: Curve) -> tuple[int, int]:
    last_ns = int(curve.items(Window(MAX_TIME_NS, MAX_TIME_NS)).time_ns[-1])
    coarse = curve.items(Window(-MAX_TIME_NS, last_ns, MAX_TIME_NS))
    return int(curve.items(Window(-MAX_TIME_NS, int(coarse.time_ns[0]))).time_ns[0]), last_ns
