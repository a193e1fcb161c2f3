"""An open capture: every question that panels, analyses and commands ask of the index."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Floats, Ints, no_ints
from npuscope.model.derived_lanes import COMPUTED, DERIVED_LANES
from npuscope.model.errors import CacheError, InputError
from npuscope.model.fields import OwnLabel
from npuscope.model.intervals import Spans, union
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.model.side_tables import SideTable
from npuscope.model.timeline import (
    Activity,
    CounterItems,
    Flow,
    Role,
    Section,
    Slice,
    Track,
    Window,
    first_slice_id,
    split_slice_id,
)
from npuscope.readers.collector import FIRST_ALLOCATION_REF, Lookup
from npuscope.readers.formats import reader_for
from npuscope.store import cache, unpacked
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockReader, unpack
from npuscope.store.flows import Flows
from npuscope.store.kernel_table import KernelTable
from npuscope.store.manifest import Manifest
from npuscope.store.series import StoredSeries
from npuscope.store.side_tables.blocks import StoredTables
from npuscope.store.side_tables.details import allocation_sections, vendor_sections
from npuscope.store.slices import StoredSlices, clamped


class Capture(StoredSlices):
    """One rank of one run. Attributes are in memory; methods read files, on any thread."""

    def __init__(self, source: Source, folder: Path, source_fingerprint: str) -> None:
        self.source = source.whole or source
        self.is_partial = source.whole is not None
        """Whether it is only the first stage of its source: the device's kernels."""
        self._indexed = source
        self.folder = folder
        """Its entry in the cache."""
        self.fingerprint = source_fingerprint
        with ExitStack() as stack:
            stack.enter_context(cache.in_use(folder))
            stack.enter_context(unpacked.in_use(source.archive))
            blocks = BlockReader(folder / names.INDEX_FILE, lambda: cache.discard(folder))
            stack.callback(blocks.close)
            try:
                manifest = msgspec.json.decode(blocks.get(names.MANIFEST), type=Manifest)
            except msgspec.DecodeError as error:
                raise CacheError(f"The index in {folder} is outdated. Open it again.") from error
            self.tints: Array = np.frombuffer(blocks.get(names.TINTS), np.uint16)
            """A hash for each name id, equal in every capture and blind to digits."""
            self._resources = stack.pop_all()
        super().__init__(blocks, manifest.tracks)
        self.identity = manifest.identity
        self.summary = manifest.summary
        self.receipt = manifest.receipt
        if self.is_partial:  # what it lacks, the whole may have
            self.receipt.notes.clear()
        self.steps = manifest.steps
        self.string_count = manifest.string_count
        self.table_rows = manifest.table_rows
        self.kernels = KernelTable(self._blocks, manifest, self._lazy_kernel_columns)
        self.flows = Flows(self._blocks, list(self.summary.flows_by_kind))
        self._tables = StoredTables(self._blocks, manifest.table_rows)
        self._lookup: Lookup | None = None
        self._lookup_lock = threading.Lock()

    @property
    def is_gpu(self) -> bool:
        return self.identity.is_gpu

    @property
    def chip(self) -> str:
        """Its recorded name, which on Ascend is only that of a family; or else its kind."""
        return self.identity.facts.get("Chip") or ("GPU" if self.is_gpu else "NPU")

    def limit_cache(self, size_bytes: int) -> None:
        """For when many are open at once."""
        self._blocks.limit_bytes = size_bytes

    def close(self) -> None:
        self._blocks.close()  # first, to stop whoever is opening the lookup
        with self._lookup_lock:
            with self._resources:  # last, as the lookup may have a file of the entry open
                if self._lookup is not None:
                    self._lookup.close()
            self._lookup = None
        has_whole = self.is_partial and cache.earlier_fingerprint(self.source)
        if has_whole or not cache.is_valid(self.folder):
            cache.remove_unused(self.folder)

    def table(self, name: str) -> SideTable | None:
        """A side table of `model.side_tables`, with all its columns; None if it has no rows."""
        return self._tables.whole(name)

    def slices_named(self, track_id: int, depth: int, is_wanted: Flags) -> tuple[Ints, Array]:
        """Start and position of a row's slices whose name id is flagged."""
        return self._row(track_id, depth).where(2, is_wanted)

    def ids_doing(self, track: Track, *wanted: Activity) -> Ints:
        """The ids of a track's slices that have one of these activities."""
        ids, is_wanted = [no_ints()], np.isin(self.activities(track.role), wanted)
        for depth in range(track.rows if is_wanted.any() else 0):
            positions = self.slices_named(track.id, depth, is_wanted)[1].astype(np.int64)
            ids.append(positions + first_slice_id(track.id, depth))
        return np.concatenate(ids)

    def spans_doing(self, tracks: Iterable[Track], wanted: Activity) -> Spans:
        """When any slice of these tracks has that activity."""
        ids = [self.ids_doing(track, wanted) for track in tracks]
        start_ns, duration_ns = self.slice_columns(np.concatenate([no_ints(), *ids]))[:2]
        order = np.argsort(start_ns)
        return union(start_ns[order], (start_ns + duration_ns)[order])

    def counter_items(self, track_id: int, window: Window) -> CounterItems:
        found = self._row(track_id, 0).between(
            clamped(window.start_ns), clamped(window.end_ns), window.resolution_ns
        )
        time_ns, *values = found.columns
        return CounterItems(time_ns, *(values if found.level else values * 3))

    def activity(self, track_id: int) -> Floats:
        """The busy share of a track of slices, in equal bins over the summary's focus."""
        return np.frombuffer(self._blocks.get(names.ACTIVITY, track_id), np.uint8) / 255

    def slice(self, slice_id: int) -> Slice | None:
        """None if there is no such slice; the next in its row is `slice_id + 1`."""
        item = self._item(slice_id)
        if item is None:
            return None
        track_id, depth, _ = split_slice_id(slice_id)
        name, category = self.strings(item[2:4])
        return Slice(slice_id, track_id, depth, name, category, item[0], item[1])

    def slice_at(self, track_id: int, depth: int, time_ns: int, reach_ns: int = 0) -> Slice | None:
        """The slice at a time, or else the nearest one within reach."""
        time_ns = clamped(time_ns)
        found = self._row(track_id, depth).between(time_ns, time_ns)
        before = first_slice_id(track_id, depth) + found.first_position + len(found.columns[0]) - 1
        near = [self.slice(before) if len(found.columns[0]) else None, self.slice(before + 1)]
        distances = [
            (max(one.start_ns - time_ns, time_ns - one.end_ns, 0), one.id, one)
            for one in near
            if one is not None
        ]
        distance_ns, _, nearest = min(distances)
        return nearest if distance_ns <= reach_ns else None

    def ids_starting(self, track_id: int, depth: int, first_ns: int, last_ns: int) -> range:
        """The slices of a row that start between two times, both included."""
        row, base = self._row(track_id, depth), first_slice_id(track_id, depth)
        first, end = (row.count_below(clamped(time_ns)) for time_ns in (first_ns, last_ns + 1))
        return range(base + first, base + end)

    def self_ns(self, parent: Slice) -> int:
        """Its duration less that of the slices nested directly in it. Device tasks do not nest."""
        track = self.tracks[parent.track_id]
        if track.role.on_device or track.is_computed or parent.depth + 1 == track.rows:
            return parent.duration_ns
        below = self.row_items(track.id, parent.depth + 1, Window(parent.start_ns, parent.end_ns))
        inside = (below.start_ns >= parent.start_ns) & (below.end_ns <= parent.end_ns)
        return parent.duration_ns - int(below.busy_ns[inside].sum())

    def sections(self, slice_id: int) -> list[Section]:
        """Arguments, call stack and the like, fetched from the source."""
        item, found = self._item(slice_id), self.slice(slice_id)
        if item is None or found is None:
            return []
        if (track := self.tracks[found.track_id]).is_computed:
            return [Section(COMPUTED, ((OwnLabel("Definition"), DERIVED_LANES[track.meaning][1]),))]
        if item[4] >= FIRST_ALLOCATION_REF:
            return allocation_sections(self._tables, item[4] - FIRST_ALLOCATION_REF)
        vendor = vendor_sections(self._tables, found, track.role)
        return self._source_lookup().details(item[4]) + vendor

    def call_stack(self, slice_id: int) -> list[str]:
        """As recorded with a host slice, innermost first. It is fetched from the source."""
        item = self._item(slice_id)
        is_recorded = item is not None and 0 <= item[4] < FIRST_ALLOCATION_REF
        return self._source_lookup().call_stack(item[4]) if item and is_recorded else []

    def flows_of(self, slice_id: int) -> list[Flow]:
        """The flows that end at a slice, then those that leave it."""
        kinds = list(self.summary.flows_by_kind)
        flows = []
        for name in (names.FLOWS_IN, names.FLOWS_OUT):
            found = StoredSeries(self._blocks, name).between(slice_id, slice_id).columns
            for here, there, here_ns, there_ns, kind in np.column_stack(found).tolist():
                if here == slice_id and name == names.FLOWS_IN:
                    flows.append(Flow(kinds[kind], there, here, there_ns, here_ns))
                elif here == slice_id:
                    flows.append(Flow(kinds[kind], here, there, here_ns, there_ns))
        return flows

    def queue_ids(self, slice_id: int) -> list[int]:
        """The enqueue and the dequeue of a kernel's slice, or nothing."""
        if (row := self.kernels.row_of_slice(slice_id)) is None:
            return []
        ids = (
            self.kernels.numbers(key, np.array([row]))[0] for key in ("enqueue_id", "dequeue_id")
        )
        return [int(one) for one in ids if one != NONE]

    def flow_columns(self, kind: str) -> list[Ints]:
        """All flows of a kind, by source: source id, target id, source ns, target ns."""
        *columns, kinds = StoredSeries(self._blocks, names.FLOWS_OUT).whole()
        known = list(self.summary.flows_by_kind)
        chosen = kinds == (known.index(kind) if kind in known else -1)
        return [column[chosen] for column in columns]

    def _item(self, slice_id: int) -> list[int] | None:
        track_id, depth, position = split_slice_id(slice_id)
        if not 0 <= track_id < len(self.tracks):
            return None
        track = self.tracks[track_id]
        if depth >= track.rows or track.role is Role.COUNTER:
            return None
        return self._row(track_id, depth).item(position)

    def _source_lookup(self) -> Lookup:
        try:
            unchanged = cache.fingerprint(self._indexed) == self.fingerprint
        except InputError:
            unchanged = False
        if not unchanged:
            raise InputError(
                f"{self.source.shown_path} has changed or gone since it was opened, so details "
                "cannot be read from it. Open it again."
            )
        with self._lookup_lock:
            if self._lookup is None:
                self._lookup = reader_for(self._indexed).open_lookup(
                    self._indexed,
                    self.folder,
                    lambda name, number: self._blocks.get(names.kept_name(name), number),
                )
            return self._lookup

    def _lazy_kernel_columns(self, keys: Sequence[str], progress: Progress) -> dict[str, Array]:
        (refs,) = unpack(self._blocks.get(names.KERNEL_REFS))
        return self._source_lookup().kernel_columns(keys, refs, progress)
