"""The workspace file. Whoever wrote one, its size, types and ranges are checked as it is read."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from npuscope.graph.edit.what_if import WhatIf
from npuscope.model.errors import InputError, NpuscopeError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.model.workspace import Marker, Workspace

FORMAT = "npuscope-workspace"
VERSION = 1
SUFFIX = ".npuscope"
MAX_BYTES = 4 << 20
MAX_MARKERS = 10_000
MAX_EDITS = 10_000
_MAX_PORT = 1 << 20
_MAX_ROWS = 1000
_HEAD_BYTES = 4096
_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
_BOM = b"\xef\xbb\xbf"

_Line = Annotated[str, msgspec.Meta(max_length=4096, pattern=r"\A[^\x00]*\Z")]
_Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
Side = Literal["left", "right", "top", "bottom"]


@dataclass(frozen=True, slots=True)
class Subject:
    """A capture or a graph. The key identifies it; the paths only say where to look."""

    key: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: _Line = ""
    path: _Line = ""
    relative_path: _Line = ""  # from the workspace file's folder


@dataclass(frozen=True, slots=True)
class Dock:
    name: str
    side: Side
    shown: bool = True
    in_front: bool = True
    percent: _Percent = 0  # of the window, away from its side; 0 if not known
    tab_of: str = ""  # unused: version 0.1.0 named the dock whose place it shared


@dataclass(frozen=True, slots=True)
class Layout:
    """Plain data, since Qt's own saved state is not safe to take from a stranger."""

    docks: Annotated[tuple[Dock, ...], msgspec.Meta(max_length=100)] = ()
    page: str = ""
    graph_beside: bool | None = None  # None: no graph was open


@dataclass(frozen=True, slots=True)
class RankMarkers:
    key: str  # of its capture
    markers: tuple[Marker, ...]


@dataclass(frozen=True, slots=True)
class Cluster:
    """The ranks that were open with the capture."""

    places: tuple[Subject, ...]  # the paths that were opened
    timeline: Workspace = field(default_factory=Workspace)  # of all ranks
    ranks: tuple[RankMarkers, ...] = ()  # but for the capture on show


@dataclass(frozen=True, slots=True)
class Document:
    capture: Subject | None = None
    graph: Subject | None = None
    timeline: Workspace = field(default_factory=Workspace)
    layout: Layout | None = None
    edits: tuple[WhatIf, ...] = ()
    cluster: Cluster | None = None
    shown_rank: _Line = ""  # its key, in the workspace that is kept for a cluster


class _Header(msgspec.Struct):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]


def is_workspace(path: Path) -> bool:
    """By its content. The suffix counts too, so that a ruined one is explained as a workspace."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).removeprefix(_BOM).lstrip()
    except OSError:
        return False
    if head.startswith(b"[") or b'"traceEvents"' in head:
        return False
    return path.suffix == SUFFIX or (head.startswith(b"{") and _MARK.search(head) is not None)


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            return _decode(file.read(MAX_BYTES + 1).removeprefix(_BOM), path)
    except OSError as error:
        raise InputError(
            f"The workspace {path} cannot be read: {error.strerror}. Check that you may read it."
        ) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"The workspace {path} is damaged: {error}. Repair it, or use another copy."
        ) from error


def write_document(output: OutputFile, document: Document) -> None:
    fields = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(document)}
    data = json.dumps(fields, ensure_ascii=False, indent=1).encode("utf-8", "replace") + b"\n"
    try:
        _decode(data, output.path)  # what could not be read again must not replace what can
    except (ValueError, msgspec.DecodeError) as error:
        raise NpuscopeError(
            f"The workspace cannot be saved: {error}. Remove some markers or edits."
        ) from error
    with output.drafted(
        FileKind("a workspace that this npuscope can read", (), _is_readable)
    ) as draft:
        draft.write_bytes(data)


def _is_readable(path: Path) -> bool:
    try:
        return read_document(path) is not None
    except InputError:
        return False


def _decode(data: bytes, path: Path) -> Document:
    _require(len(data) <= MAX_BYTES, f"it is larger than {MAX_BYTES >> 20} MB")
    header = msgspec.json.decode(data, type=_Header)
    _require(header.format == FORMAT, "it names another format")
    if header.version > VERSION:
        raise InputError(
            f"The workspace {path} is from a newer npuscope (format {header.version}; "
            f"this one reads {VERSION}). Update npuscope to use it."
        )
    document = msgspec.json.decode(data, type=Document)
    _check_ranges(document)
    return document


def _check_ranges(document: Document) -> None:
    edits = document.edits
    _require(bool(document.capture or document.graph), "it names no capture and no graph")
    _require(len(edits) <= MAX_EDITS, f"it has more than {MAX_EDITS:,} edits")
    _require(
        all(0 <= port <= _MAX_PORT for edit in edits for port in (edit.port, edit.other_port)),
        "an edit has an impossible port",
    )
    _check_timeline(document.timeline)
    if cluster := document.cluster:
        _check_timeline(cluster.timeline)
        for rank in cluster.ranks:
            _check_timeline(Workspace(rank.markers))


def _check_timeline(timeline: Workspace) -> None:
    _require(len(timeline.markers) <= MAX_MARKERS, f"it has more than {MAX_MARKERS:,} markers")
    _require(
        all(-MAX_TIME_NS <= one.start_ns <= one.end_ns <= MAX_TIME_NS for one in timeline.markers),
        "a marker has impossible times",
    )
    _require(all(abs(ns) < 10**18 for _, ns in timeline.offsets), "an offset is impossible")
    start_ns, end_ns = timeline.view_ns or (0, 1)
    _require(-MAX_TIME_NS <= start_ns < end_ns <= MAX_TIME_NS, "its view has impossible times")
    _require(
        all(1 <= rows <= _MAX_ROWS for _, rows in timeline.tracks.heights),
        "a track has an impossible height",
    )


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
