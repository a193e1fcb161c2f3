"""An open graph, as the Python API and the `graph` command see it."""

import os
from contextlib import closing
from pathlib import Path
from typing import Any

from npuscope.graph import queries
from npuscope.graph.edit.editor import Editor
from npuscope.graph.execute.context import KernelContext, kernel_context
from npuscope.graph.formats import save_graph
from npuscope.graph.formats.discover import final_source
from npuscope.graph.launch.build import launch_graph
from npuscope.graph.loader import graphs_at, is_folder, open_model
from npuscope.graph.model import Graph, GraphSource, Model, Node
from npuscope.graph.summary import describe_model, describe_node
from npuscope.graph.timing.link import link
from npuscope.graph.timing.model import Timing
from npuscope.model.errors import InputError, NoProfileError
from npuscope.model.progress import Progress
from npuscope.run.choice import Choice, open_rank
from npuscope.store.capture import Capture
from npuscope.store.loader import find_sources


class GraphDocument(Editor):
    """A graph with its subgraphs, to query and edit. Get one from `npuscope.open_graph`."""

    def __init__(self, model: Model, timing: Timing | None) -> None:
        super().__init__(model)
        self._timing = timing

    @property
    def root(self) -> Graph:
        return self._model.root

    def info(self) -> dict[str, Any]:
        """What `npuscope graph --json` prints."""
        return describe_model(self._model, self._timing)

    def node(self, name: str) -> Node:
        """The first node of this name, at any depth. Raises `InputError` if there is none."""
        found = next((node for node in self._model.walk() if node.name == name), None)
        if found is None:
            alike = ", ".join(node.name for node in queries.search(self._model, name)[:3])
            hint = f"Did you mean {alike}?" if alike else "Check the name, and the stage."
            raise InputError(f"The graph has no node {name}. {hint}")
        return found

    def node_info(self, node: Node | str) -> dict[str, Any]:
        """What `npuscope graph --node NAME --json` prints."""
        found = self.node(node) if isinstance(node, str) else node
        return describe_node(self._model, found, self._timing)

    def kernel_context(self, node: Node) -> KernelContext:
        return kernel_context(self._model, node)

    def save(self, path: str | os.PathLike[str]) -> list[str]:
        """Write ge_proto text, never over the source. Returns notes on what was left out."""
        return save_graph(self._model, Path(path))

    find_root_graph = staticmethod(queries.find_root_graph)
    find_node_from_all_nodes = staticmethod(queries.find_node_from_all_nodes)
    get_node_map_from_all_nodes = staticmethod(queries.get_node_map_from_all_nodes)
    find_nodes_by_type_from_all_nodes = staticmethod(queries.find_nodes_by_type_from_all_nodes)
    find_first_node_match_type = staticmethod(queries.find_first_node_match_type)


def open_document(
    path: Path,
    progress: Progress,
    *,
    profile: Path | None,
    stage: str | None,
    step: str | None,
    choice: Choice,
) -> GraphDocument:
    """The GE graph at the path, else the launch graph of the profile there."""
    sources = graphs_at(path, progress)
    if not sources and stage is None:
        with closing(open_rank(path, choice, progress)) as capture:
            if profile is not None:
                raise InputError(
                    f"{path} holds a profile, but no GE graph. For its launch graph, give it alone."
                )
            return _with_receipt(*launch_graph(capture, progress, step), capture)
    model = open_model(_choose(path, sources, stage), progress)
    if profile is None and not _holds_one_profile(path, choice, model, progress):
        if step is not None:
            raise InputError("A step belongs to a profile. Give the profile too.")
        return GraphDocument(model, None)
    with closing(open_rank(profile or path, choice, progress)) as capture:
        return _with_receipt(model, link(model, capture, progress, step), capture)


def _with_receipt(model: Model, timing: Timing, capture: Capture) -> GraphDocument:
    for remark in capture.receipt.warnings:
        model.receipt.warn(remark.text, remark.count, remark.where)
    return GraphDocument(model, timing)


def _holds_one_profile(path: Path, choice: Choice, model: Model, progress: Progress) -> bool:
    try:
        chosen = choice.rank is not None or choice.run is not None
        return is_folder(path, progress) and (len(find_sources(path, progress)) == 1 or chosen)
    except InputError as error:
        if not isinstance(error, NoProfileError):
            model.receipt.warn(f"No profile was linked: {error}")
        return False


def _choose(path: Path, sources: list[GraphSource], stage: str | None) -> GraphSource:
    wanted = [source for source in sources if stage in (None, source.stage)]
    if not wanted:
        stages = ", ".join(dict.fromkeys(source.stage for source in sources if source.stage))
        remedy = f"Choose from {stages}." if stages else "Leave the stage out."
        raise InputError(f"{path} has no graph of the stage {stage}. {remedy}")
    return final_source(wanted)
