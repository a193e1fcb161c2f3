"""One pass over a database: its tables in batches, and what every kind of slice needs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, no_ints, positions_in
from npuscope.model.columns import Texts
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.readers.ascend_db import keys
from npuscope.readers.ascend_db.columns import NO_TIME, RowRange, fetch
from npuscope.readers.ascend_db.database import Database, plain
from npuscope.readers.collector import Collector, LaneInfo
from npuscope.workers import Pool

Result = TypeVar("Result")
Columns = dict[str, Array]

KEPT_CHUNKS = "chunks"
UNNAMED = "(unnamed)"


@dataclass(frozen=True, slots=True)
class KeyedTable:
    """A whole table, sorted by a key, to join others to."""

    key: Ints
    columns: Columns

    def find(self, wanted: Ints) -> Ints:
        """The first row with each key, or NONE."""
        return np.where(wanted == NONE, NONE, positions_in(self.key, wanted))

    def take(self, column: str, rows: Ints) -> Ints:
        return keys.taken(self.columns[column], rows)


class Scan:
    def __init__(
        self, db: Database, tables: Iterable[str], collector: Collector, pool: Pool
    ) -> None:
        self.db = db
        self.collector = collector
        self.chunks = [chunk for table in tables for chunk in db.chunks(table)]
        self._pool = pool
        self._chunks_done: set[int] = set()
        self._texts: dict[int, str] = {NONE: ""}

    def keep_chunks(self) -> None:
        self.collector.keep(KEPT_CHUNKS, 0, msgspec.json.encode(self.chunks))

    def map(
        self, table: str, function: Callable[[RowRange], Result]
    ) -> Iterator[tuple[int, Result]]:
        """(chunk number, result) for each chunk of a table, worked out in the pool."""
        numbers = [number for number, chunk in enumerate(self.chunks) if chunk.table == table]
        results = self._pool.map(function, (self.chunks[number] for number in numbers))
        for number, result in zip(numbers, results, strict=True):
            self._chunks_done.add(number)
            self.collector.report(len(self._chunks_done) / len(self.chunks))
            yield number, result

    def batches(
        self, table: str, ints: Sequence[str], reals: Sequence[str] = ()
    ) -> Iterator[Columns]:
        """These columns and "ref". Those of `ints` that the table lacks are all missing."""
        present = tuple(name for name in ints if self.db.has(table, name))
        for number, fetched in self.map(table, partial(fetch, self.db.path, present, reals)):
            self.collector.receipt.extend(fetched.receipt)
            if fetched.count:
                batch = {name: fetched.column(name) for name in (*ints, *reals)}
                yield {"ref": keys.chunk_refs(number, fetched.count)} | batch

    def events(self, table: str, ints: Sequence[str], instants: bool = False) -> Iterator[Columns]:
        """Batches with a sound startNs and endNs, so flows and kernels agree with the slices."""
        warn = self.collector.receipt.warn
        for batch in self.batches(table, ("startNs", "endNs", *ints)):
            start_ns, end_ns = batch["startNs"], batch["endNs"]
            if (
                start_ns.min() < -MAX_TIME_NS
                or end_ns.max() > MAX_TIME_NS
                or (end_ns < start_ns).any()
            ):
                fixed_ns = np.maximum(start_ns, end_ns)
                usable = (start_ns >= -MAX_TIME_NS) & (fixed_ns <= MAX_TIME_NS)
                endless = usable & (end_ns == NO_TIME)
                for text, which in (
                    ("Events with an impossible time were skipped", ~usable),
                    ("Events with no end are shown at zero length", endless & (not instants)),
                    (
                        "Slices with a negative duration are shown at zero length",
                        usable & ~endless & (end_ns < start_ns),
                    ),
                ):
                    if which.any():
                        warn(text, int(which.sum()), table)
                batch = chosen(batch | {"endNs": fixed_ns}, usable)
            yield batch

    def keyed(self, table: str, key: str, columns: Sequence[str]) -> KeyedTable:
        whole = gathered(self.batches(table, (key, *columns)), (key, *columns))
        return sorted_by(whole, key)

    def texts(self, ids: Sequence[int]) -> list[str]:
        """The texts of string ids; "" for those that are missing."""
        if new := {one for one in ids if one not in self._texts}:
            found = self.db.strings(sorted(new))
            self._texts.update((one, found.get(one, "")) for one in new)
            if lost := new - found.keys():
                self.collector.receipt.warn(
                    "Names that STRING_IDS lacks are left blank", len(lost), f"id {min(lost)}"
                )
        return [self._texts[one] for one in ids]

    def text(self, string_id: int) -> str:
        return plain(self.texts([string_id])[0])

    def text_column(self, ids: Ints) -> Texts:
        distinct, codes = keys.factorize(ids)
        return Texts(
            codes.astype(np.int32), [plain(text) for text in self.texts(distinct.tolist())]
        )

    def first_text(self, ids: Ints, *fallbacks: Ints) -> Ints:
        """For each row, the first of these string ids that says something."""
        for fallback in fallbacks:
            ids = np.where(self.where_text(ids, plain), ids, fallback)
        return ids

    def where_text(self, ids: Ints, test: Callable[[str], object]) -> Array:
        distinct, codes = keys.factorize(ids)
        return np.array([bool(test(one)) for one in self.texts(distinct.tolist())], np.bool_)[codes]

    def names(self, ids: Ints, prefix: str = "", blank: str = UNNAMED) -> Ints:
        """The collector's ids for the texts of the file's string ids."""
        distinct, codes = keys.factorize(ids)
        texts = self.texts(distinct.tolist())
        return self.collector.string_ids(prefix + (text or blank) for text in texts)[codes]

    def labels(self, values: Ints, label: Callable[[int], str]) -> Ints:
        """The collector's id for the label of each value."""
        distinct, codes = keys.factorize(values)
        return self.collector.string_ids(map(label, distinct.tolist()))[codes]

    def lanes(self, lane_for: Callable[..., LaneInfo], *columns: Ints) -> Ints:
        """Each row's lane, from its values in these columns. Lanes that look alike are one."""
        examples, codes = keys.group(*columns)
        distinct = zip(*(column[examples].tolist() for column in columns), strict=True)
        found = [self.collector.add_lane(lane_for(*values)) for values in distinct]
        return np.array(found, np.int64)[codes]

    def add_slices(
        self, batch: Columns, lane: Ints, name: Ints, category: Ints | str, bounding: bool = True
    ) -> None:
        if isinstance(category, str):
            category = self.collector.string_ids([category]).repeat(len(lane))
        self.collector.add_slices(
            lane, batch["startNs"], batch["endNs"], name, category, batch["ref"], bounding
        )


def chosen(batch: Columns, rows: Array) -> Columns:
    if rows.dtype == np.bool_:
        rows = np.flatnonzero(rows)
    return {name: column[rows] for name, column in batch.items()}


def gathered(batches: Iterable[Columns], names: Sequence[str]) -> Columns:
    parts: dict[str, list[Ints]] = {name: [no_ints()] for name in names}
    for batch in batches:
        for name in names:
            parts[name].append(batch[name])
    return {name: np.concatenate(parts.pop(name)) for name in names}


def sorted_by(whole: Columns, key: str) -> KeyedTable:
    order = np.argsort(whole[key], kind="stable")
    return KeyedTable(whole.pop(key)[order], {name: whole.pop(name)[order] for name in list(whole)})
