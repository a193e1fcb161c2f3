"""An open graph, as the Python API and the `graph` command see it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from npuscope.graph import queries
from npuscope.graph.edit.editor import Editor
from npuscope.graph.edit.result import broken_inputs, edit_result
from npuscope.graph.execute.context import KernelContext, kernel_context
from npuscope.graph.formats import save_graph
from npuscope.graph.formats.discover import stages_of
from npuscope.graph.model import Graph, GraphSource, Model, Node
from npuscope.graph.node_table import node_table
from npuscope.graph.stages.compare import compare
from npuscope.graph.stages.history import census_of, stage_table
from npuscope.graph.stages.tables import comparison_record
from npuscope.graph.summary import describe_model, describe_node
from npuscope.graph.timing.model import Timing
from npuscope.model.errors import InputError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Table


class GraphDocument(Editor):
    """A graph with its subgraphs, to query and edit. Get one from `npuscope.open_graph`."""

    def __init__(
        self,
        model: Model,
        timing: Timing | None,
        inputs: Sequence[Path] = (),
        sources: Sequence[GraphSource] = (),
    ) -> None:
        super().__init__(model)
        self._timing, self._inputs, self._sources = timing, inputs, sources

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

    def compare(self, after: "GraphDocument") -> dict[str, Any]:
        """What `npuscope graph BEFORE --against AFTER --json` prints. Edits count."""
        return comparison_record(compare(self._model, after._model, Progress()))

    def stages(self, node: str | None = None) -> list[dict[str, Any]]:
        """What `npuscope graph --stages --json` prints, with `--node` if a name is given."""
        source = self._model.source
        sources = stages_of(source, self._sources) if source else ()
        return stage_table([census_of(one, Progress()) for one in sources], node).records()

    def nodes(self, type: str | None = None) -> list[dict[str, Any]]:
        """What `npuscope graph --nodes --json` prints: all nodes or one type's, costliest first."""
        return self.node_table(type).records()

    def node_table(self, type: str | None = None) -> Table:
        table, _ = node_table(self._model, self._timing, Progress())
        return table[np.array([type in (None, one) for one in table.values("type")], np.bool_)]

    def kernel_context(self, node: Node) -> KernelContext:
        return kernel_context(self._model, node)

    def edit_result(self) -> dict[str, Any]:
        """The measured time that the edits take out, and the edges that they break."""
        return edit_result(self._model, self, self._timing).record()

    def save(self, path: str | os.PathLike[str]) -> list[str]:
        """Write ge_proto text, never over the source. Returns notes on what was left out.

        Inputs that the edits broke come first.
        """
        broken = broken_inputs(self._model, self)
        return [*broken, *save_graph(self._model, OutputFile(Path(path), self._inputs))]

    find_root_graph = staticmethod(queries.find_root_graph)
    find_node_from_all_nodes = staticmethod(queries.find_node_from_all_nodes)
    get_node_map_from_all_nodes = staticmethod(queries.get_node_map_from_all_nodes)
    find_nodes_by_type_from_all_nodes = staticmethod(queries.find_nodes_by_type_from_all_nodes)
    find_first_node_match_type = staticmethod(queries.find_first_node_match_type)
