"""The list of formats. Discovery, its refusals and the file dialog all follow from it.

A format is a package here. Its `__init__` has the `sniff` and stays light, because every open
imports it. Its module `reader` is a `Reader`, imported only when it is needed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from npuscope.model.arrays import Array, Ints
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.model.timeline import Section
from npuscope.readers import ascend_db, ge_profiling, insight_db, text
from npuscope.readers.collector import FIRST_LOG_REF, Collector, Kept, Lookup
from npuscope.readers.head import FileHead, FormatMatch
from npuscope.workers import Pool


class FileRole(Enum):
    """How a file joins the others of a run."""

    DATABASE = auto()  # the whole run, and preferred to its text files
    TRACE = auto()  # its reader is also given the run's kernel table
    KERNEL_TABLE = auto()
    CACHE = auto()  # another tool's copy of a run, read if the run itself is not there
    LOG = auto()  # read on top of the profile beside it, with refs from FIRST_LOG_REF on
    ALONE = auto()  # a capture of its own


@dataclass(frozen=True, slots=True)
class Format:
    package: str  # becomes `Source.format`
    sniff: Callable[[FileHead], FormatMatch | None]  # may raise InputError: ours, but unusable
    role: FileRole
    suffixes: tuple[str, ...]  # only for the file dialog: the content decides what a file is
    hint: str = ""  # how a refusal offers it, if it should
    first_stage: Callable[[Source], tuple[Path, ...]] | None = None
    """The files that hold the device's kernels; none if reading only those saves little."""


FORMATS = [
    Format("ge_profiling", ge_profiling.sniff, FileRole.LOG, (".txt",)),
    Format("insight_db", insight_db.sniff, FileRole.CACHE, (".db",)),
    Format(
        "ascend_db",
        ascend_db.sniff,
        FileRole.DATABASE,
        (".db",),
        ascend_db.HINT,
        ascend_db.first_stage,
    ),
    Format("text", text.sniff_trace, FileRole.TRACE, (".json", ".gz"), text.TRACE_HINT),
    Format(
        "text",
        text.sniff_table,
        FileRole.KERNEL_TABLE,
        (".csv",),
        text.TABLE_HINT,
        text.first_stage,
    ),
]


class Reader(Protocol):
    """`Source.files` are in the order to read them. A pending `-wal` follows its database."""

    def read(self, source: Source, collector: Collector, pool: Pool) -> None: ...

    def open_lookup(self, source: Source, folder: Path, kept: Kept) -> Lookup: ...


def what_opens() -> str:
    *others, last = (one.hint for one in FORMATS if one.hint)
    return (
        f"Open a profiler's output folder, {', '.join(others)} or {last}, "
        "or a .zip or .tar.gz of these."
    )


def first_stage_of(source: Source) -> Source | None:
    """A smaller source with only the device's kernels, if the format has one."""
    if source.log or source.labels:
        return None
    for one in FORMATS:
        if one.package == source.format and one.first_stage and (files := one.first_stage(source)):
            return replace(source, files=files, side_files=(), capture_traces=(), whole=source)
    return None


def reader_for(source: Source) -> Reader:
    if source.log:
        return _ProfileWithLog(source.log)
    return cast(Reader, import_module(f"npuscope.readers.{source.format}.reader"))


@dataclass(frozen=True, slots=True)
class _ProfileWithLog:
    log: Source

    def read(self, source: Source, collector: Collector, pool: Pool) -> None:
        profile = self._profile(source)
        reader_for(profile).read(profile, collector, pool)
        with collector.part(1, 1):
            reader_for(self.log).read(self.log, collector, pool)

    def open_lookup(self, source: Source, folder: Path, kept: Kept) -> Lookup:
        parts = self._profile(source), self.log
        return _LookupWithLog(*(reader_for(one).open_lookup(one, folder, kept) for one in parts))

    def _profile(self, source: Source) -> Source:
        files = tuple(path for path in source.files if path not in self.log.files)
        return replace(source, files=files, log=None)


@dataclass(frozen=True, slots=True)
class _LookupWithLog(Lookup):
    profile: Lookup
    log: Lookup

    def details(self, ref: int) -> list[Section]:
        return (self.profile if ref < FIRST_LOG_REF else self.log).details(ref)

    def call_stack(self, ref: int) -> list[str]:
        return self.profile.call_stack(ref) if ref < FIRST_LOG_REF else []

    def kernel_columns(
        self, keys: Sequence[str], refs: Ints, progress: Progress
    ) -> dict[str, Array]:
        return self.profile.kernel_columns(keys, refs, progress)

    def close(self) -> None:
        self.profile.close()
        self.log.close()
