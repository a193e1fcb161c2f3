"""Opens the graph at a path with its profile, for the `graph` command and the API."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from npuscope.graph.document import GraphDocument
from npuscope.graph.formats.discover import final_source
from npuscope.graph.launch.build import launch_graph
from npuscope.graph.loader import open_model
from npuscope.graph.model import GraphSource
from npuscope.graph.timing.link import link
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.run.choice import Choice
from npuscope.run.model import Run
from npuscope.run.resolve import resolve


def open_document(
    path: Path,
    choice: Choice,
    progress: Progress,
    *,
    profile: Path | None,
    stage: str | None,
    step: str | None,
) -> GraphDocument:
    """The GE graph at the path, else the launch graph of the profile there."""
    run = resolve([path], choice if profile is None else Choice(), progress, graphs=True)
    model = open_model(_stage(run, stage), progress) if run.graphs or stage is not None else None
    if model is None and profile is not None:
        raise InputError(
            f"{path} holds a profile, but no GE graph. For its launch graph, give it alone."
        )
    is_chosen = bool(run.sources) and (
        sum(not one.is_superseded for one in run.sources) == 1 or bool(str(choice))
    )
    if model is not None and profile is None and not is_chosen:
        if step is not None:
            raise InputError("A step belongs to a profile. Give the profile too.")
        for error in run.errors:
            model.receipt.warn(f"No profile was linked: {error}")
        return GraphDocument(model, None, run.files, run.graphs)
    profiled = run if profile is None else resolve([profile], choice, progress)
    with closing(profiled.open(progress)) as capture:
        if model is None:
            model, timing = launch_graph(capture, progress, step)
        else:
            timing = link(model, capture, progress, step)
    for remark in capture.receipt.warnings:
        model.receipt.warn(remark.text, remark.count, remark.where)
    for problem in profiled.problems:
        model.receipt.warn(problem)
    return GraphDocument(model, timing, [*run.files, *profiled.files], run.graphs)


def find_stage(
    path: Path, stage: str | None, progress: Progress
) -> tuple[GraphSource, Sequence[GraphSource]]:
    """A GE graph at the path, and all that are there."""
    run = resolve([path], Choice(), progress, graphs=True)
    if not run.graphs:
        raise InputError(f"{path} holds no GE graph. Give a graph file or a dump folder.")
    return _stage(run, stage), run.graphs


def _stage(run: Run, stage: str | None) -> GraphSource:
    wanted = [source for source in run.graphs if stage in (None, source.stage)]
    if not wanted:
        stages = ", ".join(dict.fromkeys(source.stage for source in run.graphs if source.stage))
        remedy = f"Choose from {stages}." if stages else "Leave the stage out."
        raise InputError(f"{run.paths[0]} has no graph of the stage {stage}. {remedy}")
    return final_source(wanted)
