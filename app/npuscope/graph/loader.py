"""From a graph file to a model that is ready to be shown."""

from dataclasses import replace
from pathlib import Path

from npuscope.graph.diagram.scopes import assign_scopes
from npuscope.graph.execute.groups import group_by_compute_node, is_execute_graph
from npuscope.graph.formats import read_graph
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.model import GraphKind, GraphSource, Model
from npuscope.model.progress import Progress
from npuscope.store.unpacked import archive_errors, locate


def graphs_at(path: Path, progress: Progress) -> list[GraphSource]:
    """As `find_graphs`, and in archives too."""
    place, archive = locate(path, progress)
    with archive_errors(archive):
        return [replace(source, archive=archive) for source in find_graphs(place, progress)]


def is_folder(path: Path, progress: Progress) -> bool:
    """An archive counts as one: it can hold a profile beside its graphs."""
    return locate(path, progress)[0].is_dir()


def open_model(source: GraphSource, progress: Progress) -> Model:
    with archive_errors(source.archive):
        model = read_graph(source, progress)
    if source.archive:
        for file, text in source.archive.problems:
            if file in (source.path, source.compute_graph, source.archive.folder):
                model.receipt.warn(text)
    if is_execute_graph(model):
        model.kind = GraphKind.EXECUTE
        group_by_compute_node(model, progress)
    else:
        assign_scopes(model)
    return model
