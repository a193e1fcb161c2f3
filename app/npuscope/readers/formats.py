"""The list of readers. To add a format, add it here and teach `discover` to find it."""

from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from npuscope.model.receipt import Source
from npuscope.readers.collector import Collector, Kept, Lookup
from npuscope.workers import Pool

DATABASE = "ascend_db"
"""`Source.files` is the database, then its `-wal` if one is pending."""
TEXT = "text"
"""`Source.files` are traces and kernel tables, in the order to read them."""
INSIGHT_CACHE = "insight_db"
"""`Source.files` is MindStudio Insight's cache, then its `-wal` if one is pending."""
WITH_EXECUTOR_LOGS = "ge_profiling"
"""`Source.files` are those of one of the above, if any, then GE's executor logs."""


class Reader(Protocol):
    """What the module `npuscope.readers.<format>` provides."""

    def read(self, source: Source, collector: Collector, pool: Pool) -> None: ...

    def open_lookup(self, source: Source, folder: Path, kept: Kept) -> Lookup: ...


def reader_for(source: Source) -> Reader:
    return cast(Reader, import_module(f"npuscope.readers.{source.format}"))
