"""What sets PyTorch's and the serving engines' traces apart: their time, purpose and ranks."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.model.text import first_names
from npuscope.readers.chrome.parts import merged_ranks
from npuscope.readers.discover.content import examine, unreadable
from npuscope.readers.discover.identity import children, identify
from npuscope.readers.job import replica_in

# PyTorch has <worker>.<ns>.pt.trace.json, once with ms; SGLang has <seconds>-TP-0.trace.json.
_TIME = re.compile(r"(?<!\d)([12]\d{9})(?:(\d{9}|\d{3})(?=\.pt\.trace|\.json)|\.(\d{1,9})(?=-TP-))")
_GRAPH_CAPTURE_FOLDER = re.compile(r"capture_traces?|graph_capture(_profile|_traces?)?")
_GRAPH_CAPTURE_FILE = re.compile(
    r"((cuda|npu|acl)_?)?graph_capture[-_.].*|\w+Runner_\w*bs_\d+\w*_rank\d+\.json(\.gz)?"
)
_TRACE_FILE = re.compile(r"[^.].*\.json(\.gz)?$")
_MERGED_FILE = re.compile(r"merged-(.+)\.trace\.json(\.gz)?")


def time_ns_in(name: str) -> int | None:
    time = _TIME.search(name)
    return int(time[1] + (time[2] or time[3]).ljust(9, "0")) if time else None


def iteration_in(path: Path) -> int | None:
    """TorchTitan writes iteration_<step>/rank<N>_trace.json."""
    found = re.fullmatch(r"iteration_(\d{1,18})", path.parent.name)
    return int(found[1]) if found and ".json" in path.suffixes else None


def with_replicas_apart(sources: list[Source]) -> list[Source]:
    """vLLM's data-parallel replicas may each count their ranks from 0. Then the ranks count on."""
    workers = [(replica_in(one.path.name), one.rank) for one in sources]
    known = {
        (replica, rank) for replica, rank in workers if replica is not None and rank is not None
    }
    ranks = {rank for _, rank in known}
    if len(ranks) == len(known):
        return sources
    size = max(ranks) + 1
    return [
        replace(source, rank=replica * size + rank) if replica and rank is not None else source
        for source, (replica, rank) in zip(sources, workers, strict=True)
    ]


def runs_only(sources: list[Source], top: Path) -> tuple[list[Source], list[str]]:
    """Without the traces that only go with a run; and the warnings that name those."""
    graph_captures = [one for one in sources if _is_graph_capture(one.path, top)]
    copies = [one for one in sources if one.labels and _has_originals(one.path, sources)]
    runs = [one for one in sources if one not in graph_captures + copies]
    used = {path for one in with_capture_traces(runs, top) for path in one.capture_traces}
    unused = [one for one in graph_captures if one.path not in used]
    reasons = (
        (unused, "Traces of graph capture were left out, because they are not runs"),
        (copies, "Merged traces were left out, because the ranks' own traces are there"),
    )
    warnings = [
        f"{reason}: {first_names(_inside(one.path, top) for one in left)}. "
        "To see one, open it by its own path."
        for left, reason in reasons
        if left
    ]
    return runs, warnings


def with_capture_traces(sources: list[Source], top: Path) -> list[Source]:
    """Each trace gets those of its rank, from the nearest folder up to `top` that has any."""
    found_in = cache(_capture_traces_in)

    def own(source: Source) -> tuple[Path, ...]:
        path = source.path
        if path not in source.files or source.origin is not Origin.TEXT:
            return ()
        if _GRAPH_CAPTURE_FOLDER.fullmatch(path.parent.name) or _is_graph_capture(path, top):
            return ()
        folders = [path.parent, *(one for one in path.parents if one.is_relative_to(top))]
        ranks = next(filter(None, map(found_in, folders)), {})
        if source.rank is None or (source.labels == ("",)):  # not split into its ranks yet
            return tuple(ranks)
        return tuple(file for file, rank in ranks.items() if rank in (None, source.rank))

    return [replace(source, capture_traces=own(source)) for source in sources]


def _capture_traces_in(folder: Path) -> dict[Path, int | None]:
    """With the rank of each. Broken ones too: reading them tells the user what is wrong."""
    inner = children(folder, _GRAPH_CAPTURE_FOLDER)
    paths = [path for one in inner for path in children(one, _TRACE_FILE)]
    paths += (one for one in children(folder, _GRAPH_CAPTURE_FILE) if _TRACE_FILE.match(one.name))
    return {
        Path(os.path.realpath(path)): identify(examine(path), None).rank
        for path in filter(os.path.isfile, paths)
    }


def _inside(path: Path, top: Path) -> Path:
    """A link can lead out of the folder."""
    return path.relative_to(top) if path.is_relative_to(top) else Path(path.name)


def _is_graph_capture(path: Path, top: Path) -> bool:
    if _GRAPH_CAPTURE_FOLDER.fullmatch(top.name):  # the user asked for these
        return False
    inside = _inside(path, top)
    in_folder = any(map(_GRAPH_CAPTURE_FOLDER.fullmatch, inside.parts))
    return in_folder or bool(_GRAPH_CAPTURE_FILE.fullmatch(inside.name))


def _has_originals(path: Path, sources: list[Source]) -> bool:
    name = _MERGED_FILE.fullmatch(path.name)
    beside = (one.path.name for one in sources if one.path.parent == path.parent)
    return name is not None and any(one.startswith(f"{name[1]}-TP-") for one in beside)


def split_ranks(source: Source, progress: Progress) -> list[Source]:
    """A source for each rank of a merged trace. The first also takes events without a label."""
    if not source.labels:
        return [source]
    try:
        ranks = merged_ranks(source.files[0], progress)
    except OSError as error:
        raise InputError(unreadable(source.files[0], error)) from error
    if not ranks:  # it has been overwritten meanwhile
        return [source]
    first, *others = sorted(ranks, key=ranks.__getitem__)
    return [
        replace(source, rank=ranks[labels[0]], labels=labels, alternatives=())
        for labels in ((first, ""), *((label,) for label in others))
    ]
