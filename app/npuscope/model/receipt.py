"""What was opened, and what was repaired, skipped or missing in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from npuscope.model.collectives import ProcessGroup
from npuscope.model.kernels import KernelRule
from npuscope.model.timeline import FlowRole
from npuscope.model.translation import restate, say

ROLES_CHANGED = "Your kernel rules changed the role of kernels"
"""The text of a note that the commands repeat."""


class Origin(StrEnum):
    """The two forms in which a profiler exports one run."""

    DATABASE = "database"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Archive:
    path: Path  # as the user knows it
    folder: Path  # its content, in the cache
    problems: tuple[tuple[Path, str], ...] = ()  # each after the file it damaged, or the folder

    def shown(self, text: str) -> str:
        return text.replace(str(self.folder), str(self.path))


def shown_path(path: Path, archive: Archive | None) -> Path:
    return Path(archive.shown(str(path))) if archive else path


@dataclass(frozen=True, slots=True)
class Source:
    """The files of one rank of one run, as they were when found. None has been read in full."""

    format: str  # names the reader; opaque outside `readers`
    path: Path  # what the user would call this capture: its folder, or its one file
    files: tuple[Path, ...]  # everything the reader may read; a change in any rebuilds the index
    rank: int | None = None
    device: int | None = None
    host: str | None = None
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    side_files: tuple[Path, ...] = ()  # the tables exported with it: steps, communication, memory
    origin: Origin = Origin.TEXT
    recorded: str = ""  # "2026-01-31 23:59:59", if the name of its folder or file tells
    recorded_ns: int | None = None  # if the name of a PyTorch trace tells
    iteration: int | None = None  # if the folder of a PyTorch trace tells
    labels: tuple[str, ...] = ()  # of a trace that merges ranks: those of this rank's events
    export: int = 1  # 1 is the newest of this origin
    exported: str = ""  # as `recorded`
    stamp: str = ""  # a hash of the files' sizes and times; "" accepts them as they are on opening
    log: "Source | None" = None  # read on top of the profile; its files are among `files`
    rules: tuple[KernelRule, ...] = ()  # the user's, in order of precedence
    capture_traces: tuple[Path, ...] = ()  # recorded while the graphs that it replays were captured
    is_graph_capture: bool = False  # read as one of those: its launches stand in for kernels
    whole: "Source | None" = None  # if this is only its first stage: the device's kernels
    # The rest has no bearing on the index, so it stays out of the fingerprint.
    alternatives: tuple["Source", ...] = field(default=(), repr=False, compare=False)
    """The run's other exports: the database before text, the newest first."""
    left_out: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Why other things at the path that the user gave did not open."""
    archive: Archive | None = field(default=None, repr=False, compare=False)
    is_superseded: bool = field(default=False, repr=False, compare=False)
    """A newer trace of its rank is at the same path, so it is read only when it is chosen."""

    @property
    def key(self) -> tuple[tuple[Path, ...], tuple[str, ...]]:
        """The same, by whichever path it was found."""
        return self.files, self.labels

    @property
    def shown_path(self) -> Path:
        return shown_path(self.path, self.archive)

    @property
    def inputs(self) -> tuple[Path, ...]:
        """All that its index depends on."""
        return self.files + self.side_files + self.capture_traces

    @property
    def all_files(self) -> list[Path]:
        """Of every export, with their side files and their archive."""
        archives = [self.archive.path] if self.archive else []
        own = (file for one in (self, *self.alternatives) for file in one.inputs)
        return [*own, *archives]

    def shown(self, files: tuple[Path, ...]) -> list[str]:
        return [str(shown_path(file, self.archive)) for file in files]

    @property
    def exports(self) -> tuple["Source", ...]:
        """Each without alternatives: what was asked for by name has no stand-in."""
        return (replace(self, alternatives=()), *self.alternatives)

    def unchecked(self) -> "Source":
        """Without stamps: for another machine, whose copies of the files have other times."""
        return replace(self, stamp="", alternatives=tuple(map(Source.unchecked, self.alternatives)))


def distinct_tail(path: Path, paths: Sequence[Path]) -> Path:
    """Without the folders that all the paths share."""
    for folder in path.parents:
        if all(other.parts[: len(folder.parts)] == folder.parts for other in paths):
            return path.relative_to(folder)
    return path


def rank_order(rank: int | None) -> tuple[bool, int]:
    """A key to sort by. Captures without a rank come last."""
    return rank is None, rank or 0


@dataclass(slots=True)
class Remark:
    text: str
    count: int = 0  # of events concerned; 0 when it is about the capture as a whole
    where: str = ""  # of the first of them

    def __str__(self) -> str:
        parts = [say("{0:,} in all", self.count)] if self.count else []
        if self.where:
            place = say("first at {0}") if self.count > 1 else say("at {0}")
            parts.append(place.format(restate(self.where)))
        return restate(self.text) + f" ({'; '.join(parts)})" * bool(parts)


@dataclass(slots=True)
class Receipt:
    warnings: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def warn(self, text: str, count: int = 0, where: str = "") -> None:
        """Data may be missing, or was changed, guessed or is implausible."""
        _add(self.warnings, Remark(text, count, where))

    def note(self, text: str, count: int = 0, where: str = "") -> None:
        """What this kind of capture lacks, and how to record it."""
        _add(self.notes, Remark(text, count, where))

    def extend(self, other: "Receipt") -> None:
        for remark in other.warnings:
            self.warn(remark.text, remark.count, remark.where)
        for remark in other.notes:
            self.note(remark.text, remark.count, remark.where)


def _add(remarks: list[Remark], new: Remark) -> None:
    for remark in remarks:
        if remark.text == new.text:
            remark.count += new.count
            return
    remarks.append(new)


@dataclass(slots=True)
class Identity:
    """Who recorded a capture. Readers fill in what the files say."""

    rank: int | None = None
    device: int | None = None
    host: str | None = None
    synthetic: bool = False
    facts: dict[str, str] = field(default_factory=dict)  # chip, schema version and the like
    is_gpu: bool = False  # its device work ran on GPUs
    world_size: int | None = None  # the ranks in its job
    declares_world_size: bool = False  # if not, that is the least that its peers allow
    groups: dict[str, ProcessGroup] = field(default_factory=dict)  # those it declares, by key


@dataclass(frozen=True, slots=True)
class Summary:
    """The totals of one indexed capture."""

    slices: int
    kernels: int
    flows_by_kind: dict[str, int]
    counter_samples: int
    start_ns: int  # these two bound every counted slice
    end_ns: int
    focus_start_ns: int  # these two leave out strays that lie days from the real work
    focus_end_ns: int
    flow_roles: dict[str, FlowRole]  # by kind, for the kinds that have one
    skew_ns: int = 0  # the least by which the device's clock is behind the host's

    def flow_kinds(self, *roles: FlowRole) -> list[str]:
        return [kind for role in roles for kind, own in self.flow_roles.items() if own is role]
