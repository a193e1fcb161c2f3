"""Where every reader puts its column batches. Formats end here.

A reader names each slice by a *ref*: a non-negative integer of its own choice, unique in the
capture. Flows and kernels point at slices by ref, and the reader's `Lookup` gets it back.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from npuscope.model.arrays import Array, Ints, narrowed
from npuscope.model.columns import Column, ColumnData, Texts
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity, Receipt
from npuscope.model.side_tables import SideTable, row_count
from npuscope.model.timeline import CALL_STACK, MAX_TIME_NS, MAX_TRACKS, Role, Section, Step
from npuscope.readers.collectives import CollectiveArguments, PlaneArguments
from npuscope.readers.spool import Spool

SLICE = np.dtype(
    [("start_ns", "i8"), ("duration_ns", "i8"), ("ref", "i8"), ("name", "i4"), ("category", "i4")]
)
SAMPLE = np.dtype([("time_ns", "i8"), ("value", "f8")])

# What a flow point has in place of a ref, when only its lane and time are known.
ENCLOSING = -1
NEXT = -2

FIRST_LOG_REF = 1 << 61
"""A profile keeps below this, and a log that is read on top of it starts here."""
FIRST_ALLOCATION_REF = 1 << 62
"""Readers keep below this. It and those above stand for the rows of the allocations table."""

READING_SHARE = 0.8
_ERA_SHIFT = 42  # about 73 minutes


@dataclass(frozen=True, slots=True)
class LaneInfo:
    """How a lane is shown; the fields are those of `Track`. Lanes left empty are dropped."""

    groups: tuple[str, ...]
    name: str
    role: Role
    order: tuple[float, ...] = ()  # lanes sort by this, then by groups and name
    device: int | None = None
    thread: str | None = None
    mirror: bool = False
    unit: str = ""
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Points:
    """One end of many flows: each a ref, or ENCLOSING or NEXT with a lane and a time."""

    ref: Ints
    lane: Array | None = None
    time_ns: Ints | None = None


class Lookup(Protocol):
    """Fetches what the index leaves in the source. Any thread may call it.

    A subclass needs only `details`, unless it has lazy columns or holds something to release.
    """

    def details(self, ref: int) -> list[Section]: ...

    def call_stack(self, ref: int) -> list[str]:
        """Innermost first."""
        found = (section for section in self.details(ref) if section.title == CALL_STACK)
        return [text for section in found for _, text in section.fields]

    def kernel_columns(
        self, keys: Sequence[str], refs: Ints, progress: Progress
    ) -> dict[str, Array]:
        """The values of `Collector.lazy_kernel_columns`, for the kernels with these refs."""
        return {}

    def close(self) -> None:
        return


Kept = Callable[[str, int], bytes]
"""Gives a `Lookup` back what its reader passed to `Collector.keep`."""


class Collector:
    def __init__(
        self,
        folder: Path,
        identity: Identity,
        progress: Progress,
        keep: Callable[[str, int, bytes], None],
    ) -> None:
        self.folder = folder
        """In the cache. Files that a reader puts here stay beside the index, for its `Lookup`."""
        self.identity = identity
        self.keep = keep
        """Stores bytes in the index under (name, number), for the reader's `Lookup`."""
        self.receipt = Receipt()
        self.steps: list[Step] = []
        self.steps_are_inner = False  # they lie inside those that a step column names
        self.lanes: dict[int, LaneInfo] = {}
        """Every lane with data needs an entry by the time the reader returns."""
        self.slices = Spool(folder / "slices.spool", SLICE)
        self.samples = Spool(folder / "samples.spool", SAMPLE)
        self.flows: list[tuple[str, Points, Points]] = []
        self.kernels: list[tuple[Ints, dict[str, ColumnData]]] = []
        self.extra_kernel_columns: list[Column] = []
        """Columns beyond the standard ones that `add_kernels` is given."""
        self.lazy_kernel_columns: list[Column] = []
        """Numeric columns that the `Lookup` supplies on first use."""
        self.tables: dict[str, list[SideTable]] = {}
        self.collectives: dict[int, CollectiveArguments] = {}
        """By the ref of a collective's slice."""
        self.plane_tasks: list[PlaneArguments] = []
        self.eras: dict[int, tuple[int, int, int]] = {}
        """(slices, first start, last end) for each hour or so in which a slice starts."""
        self._progress = progress
        self._part = (0.0, 1.0)
        self._lane_ids: dict[Hashable, int] = {}
        self._string_ids: dict[str, int] = {"": 0}
        self._strings: list[str] = []

    def report(self, fraction: float) -> None:
        """Say how much of the source has been read. Raises `Cancelled` when it should stop."""
        first, last = self._part
        self._progress.report("Reading", READING_SHARE * (first + (last - first) * fraction))

    @contextmanager
    def part(self, first: float, last: float) -> Iterator[None]:
        """Within the block, what is reported covers only this part of the reading."""
        whole, self._part = self._part, (first, last)
        try:
            yield
        finally:
            self._part = whole

    def lane_id(self, key: Hashable) -> int:
        """The lane for a key of the reader's choice. It holds slices or samples, not both."""
        lane = self._lane_ids.setdefault(key, len(self._lane_ids))
        if lane >= MAX_TRACKS:
            raise InputError(
                f"The capture has more than {MAX_TRACKS:,} tracks, which is the limit. "
                "Record fewer threads or counters."
            )
        return lane

    def add_lane(self, lane: LaneInfo) -> int:
        """The id of a lane that is its own key: lanes that look alike are one."""
        lane_id = self.lane_id(lane)
        self.lanes[lane_id] = lane
        return lane_id

    def string_ids(self, texts: Iterable[str]) -> Ints:
        """Ids for slice names and categories; "" is 0."""
        ids = self._string_ids
        return np.array([ids.setdefault(text, len(ids)) for text in texts], np.int64)

    def strings(self) -> list[str]:
        """Every string so far, by id."""
        if len(self._strings) != len(self._string_ids):
            self._strings = list(self._string_ids)
        return self._strings

    def add_slices(
        self,
        lane: Array,
        start_ns: Ints,
        end_ns: Ints,
        name: Array,
        category: Array,
        ref: Ints,
        bounding: bool = True,
    ) -> None:
        """Slices in any order. Impossible times are dealt with and reported here.

        Derived slices come last with `bounding` off, so that they do not set the capture's span.
        """
        usable = _in_range(start_ns) & _in_range(end_ns)
        if not usable.all():
            self.receipt.warn("Events with an impossible time were skipped", int((~usable).sum()))
            lane, start_ns, end_ns, name, category, ref = (
                column[usable] for column in (lane, start_ns, end_ns, name, category, ref)
            )
        if not len(lane):
            return
        if backwards := int((end_ns < start_ns).sum()):
            self.receipt.warn("Slices with a negative duration are shown at zero length", backwards)
            end_ns = np.maximum(end_ns, start_ns)
        if bounding or not self.eras:
            self._count_eras(start_ns, end_ns)
        self.slices.add(
            lane,
            start_ns=start_ns,
            duration_ns=end_ns - start_ns,
            ref=ref,
            name=name,
            category=category,
        )

    def add_samples(self, lane: Array, time_ns: Ints, value: Array) -> None:
        usable = _in_range(time_ns) & np.isfinite(value)
        if not usable.all():
            self.receipt.warn(
                "Counter samples without a finite value and time were skipped",
                int((~usable).sum()),
            )
            lane, time_ns, value = lane[usable], time_ns[usable], value[usable]
        self.samples.add(lane, time_ns=time_ns, value=value)

    def add_flows(self, kind: str, source: Points, target: Points) -> None:
        if len(source.ref):
            self.flows.append((kind, source, target))

    def add_kernels(self, refs: Ints, columns: Mapping[str, ColumnData]) -> None:
        """Kernels in any order, with the refs of their slices (NONE if they have none).

        `name`, `start_ns` and `duration_ns` are required. `kind` says how the profiler filed it,
        and `replay` is any number that the kernels of one replay share. The store works out the
        role, `wait_ns`, the link columns and, where it is not given, `step`.
        """
        if len(refs):
            self.kernels.append((refs, {key: _compact(data) for key, data in columns.items()}))

    def add_table(self, name: str, columns: SideTable) -> None:
        """More rows for a table of `model.side_tables`. Columns left out are missing in them."""
        if row_count(columns):
            self.tables.setdefault(name, []).append(columns)

    def close(self) -> None:
        self.slices.close()
        self.samples.close()

    def _count_eras(self, start_ns: Ints, end_ns: Ints) -> None:
        eras = start_ns >> _ERA_SHIFT
        if eras.min() == eras.max():
            found = [(int(eras[0]), len(eras), int(start_ns.min()), int(end_ns.max()))]
        else:
            order = np.argsort(start_ns)
            keys, firsts, counts = np.unique(eras[order], return_index=True, return_counts=True)
            ends = np.maximum.reduceat(end_ns[order], firsts)
            found = np.column_stack((keys, counts, start_ns[order][firsts], ends)).tolist()
        for era, count, first_ns, last_ns in found:
            before = self.eras.get(era, (0, first_ns, last_ns))
            self.eras[era] = (before[0] + count, min(before[1], first_ns), max(before[2], last_ns))


def _compact(data: ColumnData) -> ColumnData:
    return Texts(narrowed(data.codes), data.values) if isinstance(data, Texts) else narrowed(data)


def _in_range(time_ns: Ints) -> Array:
    return (time_ns >= -MAX_TIME_NS) & (time_ns <= MAX_TIME_NS)
