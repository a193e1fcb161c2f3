"""The `args` of one slice, fetched from the cache."""

from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

import msgspec

from npuscope.model.timeline import Section
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import RowRange
from npuscope.readers.ascend_db.database import as_text
from npuscope.readers.chrome.lookup import sections
from npuscope.readers.chrome.repair import parse_value
from npuscope.readers.collector import Collector, Kept, Lookup

_PLACES = "slice rows"


def keep_places(collector: Collector, places: list[tuple[RowRange, int]]) -> None:
    """The ranges of the slice table, each with its number of rows."""
    collector.keep(_PLACES, 0, msgspec.json.encode(places))


class CacheLookup(Lookup):
    def __init__(self, path: Path, kept: Kept) -> None:
        self._path = path
        places = msgspec.json.decode(kept(_PLACES, 0), type=list[tuple[RowRange, int]])
        self._chunks = [chunk for chunk, _ in places]
        self._first_refs = [0, *accumulate(count for _, count in places)]

    def details(self, ref: int) -> list[Section]:
        if ref >= self._first_refs[-1]:
            return []  # a row of the kernel table
        number = bisect_right(self._first_refs, ref) - 1
        rest = f"{self._chunks[number].sql()} LIMIT 1 OFFSET {ref - self._first_refs[number]}"
        with sqlite.reading(self._path) as db:
            text = "".join(as_text(cell) for (cell,) in sqlite.select(db, ["args"], rest))
        args = parse_value(text.encode()) if text not in ("", "null") else {}
        return sections(args if isinstance(args, dict) else {"args": text})
