"""Names that only other files can explain: fused kernels, and the tasks of static subgraphs."""

import csv
from collections.abc import Collection, Sequence
from pathlib import Path

from npuscope.graph.execute.lowering import lowering_of
from npuscope.graph.formats import read_graph
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.model import ORIGINAL_NAMES_ATTR, GraphSource, Model, Node
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

_FINAL_STAGES = ("Build", "ComputeGraphBeforeLowering")
_TABLE_FOLDERS = (
    "",
    "mindstudio_profiler_output/",
    "PROF_*/mindstudio_profiler_output/",
    "device_*/summary/",
)
_KEEP_COMPUTE_GRAPH = "Put the ComputeGraphBeforeLowering dump beside this one"
_FUSED, _ORIGINALS = "Fusion Op", "Original Ops"


def original_names(node: Node) -> list[str]:
    names = node.definition.attr(ORIGINAL_NAMES_ATTR)
    texts = (
        name.decode(errors="replace") if isinstance(name, bytes) else name
        for name in (names if isinstance(names, tuple) else ())
    )
    return [text for text in texts if isinstance(text, str) and text]


def fusions(
    model: Model, profile: Path, progress: Progress, notes: list[str]
) -> dict[str, Sequence[str]]:
    """The original names of each fused node: by the dump's last stage, then by the profile."""
    found: dict[str, Sequence[str]] = {}
    try:
        if model.source and (last := _last_stage(model.source, progress)):
            nodes = read_graph(last, progress).walk()
            found = {node.name: names for node in nodes if (names := original_names(node))}
    except InputError as error:
        notes.append(f"Fused kernels could not be traced through the last stage. {error}")
    folder = profile if profile.is_dir() else profile.parent
    for inner in _TABLE_FOLDERS:
        for path in sorted(folder.glob(f"{inner}fusion_op*.csv")):
            progress.check()
            try:
                found |= _fusion_table(path) if path.is_file() else {}
            except (OSError, ValueError, csv.Error) as error:
                notes.append(f"Fused kernels could not be traced through {path.name}: {error}")
    return found


def static_subgraphs(
    model: Model, owners: Collection[str], progress: Progress, notes: list[str]
) -> dict[str, set[str]]:
    """The names of the nodes below some compute nodes of an execute graph."""
    lowering = lowering_of(model)
    named = lowering.read_compute_graph(progress)
    if not named:
        remedy = lowering.compute_graph_error or _KEEP_COMPUTE_GRAPH
        notes.append(f"The tasks of static subgraphs are named only in the compute graph. {remedy}")
    return {
        name: {one.name for node in named[name] for graph in node.subgraphs for one in graph.walk()}
        for name in owners
        if name in named
    }


def _last_stage(source: GraphSource, progress: Progress) -> GraphSource | None:
    """The last compute graph of the same compilation, unless that is the source itself."""
    if not source.stage or source.stage in _FINAL_STAGES:
        return None
    stages = [
        one
        for one in find_graphs(source.path.parent, progress)
        if one.stage and one.path.parent == source.path.parent and one.graph_id == source.graph_id
    ]
    # The source may be a second format of its stage, which is not listed.
    own = [at for at, one in enumerate(stages) if one.path == source.path] or [
        at for at, one in enumerate(stages) if one.stage == source.stage
    ]
    later = stages[own[0] + 1 :] if own else []
    return next((one for one in later if one.stage in _FINAL_STAGES), later[-1] if later else None)


def _fusion_table(path: Path) -> dict[str, Sequence[str]]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file, restval="", skipinitialspace=True)
        if not {_FUSED, _ORIGINALS} <= set(rows.fieldnames or ()):
            raise ValueError(f"it lacks the column {_FUSED!r} or {_ORIGINALS!r}")
        return {row[_FUSED]: [name.strip() for name in row[_ORIGINALS].split(";")] for row in rows}
