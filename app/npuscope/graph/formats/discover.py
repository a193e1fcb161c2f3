"""Finding the graphs in a file or a folder, and putting a dump's stages in order."""

import itertools
import os
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from npuscope.graph.formats.content import format_of, head_of
from npuscope.graph.model import GraphSource
from npuscope.model.progress import Progress
from npuscope.model.windows_paths import extended, is_too_long

MAX_DEPTH = 3
MAX_ENTRIES = 50_000
MAX_OTHER_FILES = 500
"""Files are sniffed up to this number, besides those named like a graph."""

_GE_NAME = re.compile(
    r"ge_(?:proto|onnx|readable)_(\d{1,18})_(?:aclop_)?(?:graph_(\d{1,18})_)?(.+)\.(?:pb)?txt"
)
_TORCHAIR_NAME = re.compile(r"dynamo_(original|optimized)(?:_graph_(\d{1,18}))?(_rank_\d+)?")
_REPEAT = re.compile(r"_sub_graph_\d+$")
_EXECUTE_ROOT = re.compile(rb'graph \{\s+name: "ROOT"')
_GRAPH_SUFFIXES = (".om", ".air", ".pbtxt")
_BEST_FORMAT_FIRST = ("ge_proto", "torchair", "ge_onnx", "torchair_pbtxt")
_LOWERED = "ComputeGraphBeforeLowering"
_FINAL_EXECUTE = "ExecuteGraphAfterSplit"
_EXECUTE_STAGES = ("ExeGraphBeforeOptimize", _FINAL_EXECUTE)
_FINAL_LAST = ("Build", _FINAL_EXECUTE)


@dataclass(frozen=True, slots=True)
class _Found:
    source: GraphSource
    rank: str = ""
    is_execute: bool = False


def find_graphs(path: Path, progress: Progress) -> list[GraphSource]:
    """In stage order, each stage in its best format. Empty if there is no graph."""
    path = extended(path) if is_too_long(path) else path
    if not os.path.isdir(path):  # noqa: PTH112 (it never raises)
        one = _examine(path)
        if one is None or not one.is_execute:
            return [one.source] if one else []
        siblings = (file for file in _files(path.parent, 0, progress) if _LOWERED in file.name)
        return [_paired(one, [found for file in siblings if (found := _examine(file))])]
    files = list(_files(path, MAX_DEPTH, progress))
    if any(map(is_too_long, files)):
        return find_graphs(extended(path), progress)
    every = []
    for file in files:
        progress.check()
        every += [found] if (found := _examine(file)) else []
    every.sort(key=_order)
    lowered = [found for found in every if found.source.stage == _LOWERED]
    return [_paired(found, lowered) for found in _without_repeats(every)]


def in_stage_order(sources: Sequence[GraphSource]) -> list[GraphSource]:
    """Files that were given one by one. Those of different folders keep the order given."""
    first: dict[Path, int] = {}
    for at, one in enumerate(sources):
        first.setdefault(one.path.parent, at)
    return sorted(sources, key=lambda one: (first[one.path.parent], _sequence(one.path)))


def final_source(sources: Sequence[GraphSource]) -> GraphSource:
    """The final execute graph, else the final compute graph, else the last stage there is."""

    def preference(source: GraphSource) -> tuple[bool, bool, int, bool]:
        stage = _FINAL_LAST.index(source.stage) if source.stage in _FINAL_LAST else -1
        readable, whole = source.format != "ge_readable", "_aclop_" not in source.path.name
        return readable, whole, stage, bool(source.stage)

    return max(reversed(sources), key=preference)


def stages_of(source: GraphSource, sources: Sequence[GraphSource]) -> list[GraphSource]:
    """Those of the same graph, in order. An execute graph goes with what it was lowered from."""
    ids = {one.path: one.graph_id for one in sources}

    def family(one: GraphSource) -> object:
        graph_id = ids.get(one.compute_graph or one.path, one.graph_id)
        return (one.path.parent, graph_id, "_aclop_" in one.path.name) if one.stage else one.path

    return [one for one in sources if family(one) == family(source)]


def _files(top: Path, max_depth: int, progress: Progress) -> Iterator[Path]:
    """Breadth first, so that the limits cut off what lies deepest."""
    folders = deque([(top, 0)])
    entries_left, others_left = MAX_ENTRIES, MAX_OTHER_FILES
    while folders and entries_left:
        folder, depth = folders.popleft()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(
                    (entry.name, entry.is_dir(follow_symlinks=False))
                    for entry in itertools.islice(listing, entries_left)
                )
        except OSError:
            continue
        entries_left -= len(entries)
        for name, is_folder in entries:
            progress.check()
            if name.startswith("."):
                continue
            if is_folder and not is_too_long(folder / name):  # or the search must begin again
                if depth < max_depth:
                    folders.append((folder / name, depth + 1))
            elif name.startswith(("ge_", "dynamo_")) or name.endswith(_GRAPH_SUFFIXES):
                yield folder / name
            elif others_left:
                others_left -= 1
                yield folder / name


def _examine(path: Path) -> _Found | None:
    head = head_of(path)
    format_ = format_of(path, head)
    if format_ is None:
        return None
    if name := _GE_NAME.fullmatch(path.name):
        source = GraphSource(path, format_, name[3], int(name[2]) if name[2] else None)
        is_execute = name[3] in _EXECUTE_STAGES or bool(_EXECUTE_ROOT.search(head))
        return _Found(source, is_execute=is_execute)
    if name := _TORCHAIR_NAME.match(path.name):
        source = GraphSource(path, format_, f"dynamo_{name[1]}", int(name[2]) if name[2] else None)
        return _Found(source, name[3] or "")
    return _Found(GraphSource(path, format_))


def _sequence(path: Path) -> int:
    if name := _GE_NAME.fullmatch(path.name):
        return int(name[1])
    if name := _TORCHAIR_NAME.match(path.name):
        return -2 if name[1] == "original" else -1
    return 0


def _order(found: _Found) -> tuple[Path, int, int, str]:
    source = found.source
    return source.path.parent, _sequence(source.path), source.graph_id or 0, source.path.name


def _format_rank(found: _Found) -> int:
    order, format_ = _BEST_FORMAT_FIRST, found.source.format
    return order.index(format_) if format_ in order else len(order)


def _without_repeats(every: list[_Found]) -> list[_Found]:
    """A stage can be dumped many times, so its nth dump in each format is the same graph."""
    stages = {(found.source.path.parent, found.source.stage) for found in every}
    seen: Counter[object] = Counter()
    best: dict[object, _Found] = {}
    for found in every:
        source, folder = found.source, found.source.path.parent
        if _REPEAT.search(source.stage) and (folder, _REPEAT.sub("", source.stage)) in stages:
            continue
        stage = folder, source.stage or source.path.name, source.graph_id, found.rank
        seen[stage, source.format] += 1
        key = stage, seen[stage, source.format]
        best[key] = min(best.get(key, found), found, key=_format_rank)
    return sorted(best.values(), key=_order)


def _paired(found: _Found, candidates: list[_Found]) -> GraphSource:
    """Sequence numbers count per format, so only dumps of one format can be compared."""
    source = found.source
    if not found.is_execute:
        return source
    earlier = [
        other
        for other in candidates
        if (other.source.stage, other.source.format) == (_LOWERED, source.format)
        and other.source.path.parent == source.path.parent
        and _sequence(other.source.path) < _sequence(source.path)
    ]
    if not earlier:
        return source
    return replace(source, compute_graph=max(earlier, key=_order).source.path)
