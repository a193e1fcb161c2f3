"""The nodes that a node was fused from. They are only in the dump's earlier stages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from PySide6.QtCore import QObject

from npuscope.graph.formats import read_graph
from npuscope.graph.model import GraphSource, Model, Node
from npuscope.model.progress import Progress
from npuscope.run.opened import OpenGraph
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr


@dataclass(frozen=True, slots=True)
class Origin:
    """The target of a link."""

    name: str


def earlier_stages(graph: OpenGraph | None) -> list[GraphSource]:
    if graph is None or (own := graph.model.source) is None:
        return []
    earlier = takewhile(lambda one: one != own, graph.sources)
    return [one for one in earlier if one.graph_id == own.graph_id]


class OriginFinder(QObject):
    """Opens the first stage that has the node, and selects it there."""

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._job = state, Job(self)
        self._job.failed.connect(state.failed)
        state.graph_changed.connect(self._job.cancel)

    def show(self, origin: Origin) -> None:
        stages = earlier_stages(self._state.graph)

        def open_stage(found: tuple[Model, Node] | None) -> None:
            if found is None:
                self._state.message.emit(tr("No earlier stage has this node."))
            else:
                self._state.stage_node_requested.emit(*found)

        self._job.start(lambda progress: _first_with(origin.name, stages, progress), open_stage)


def _first_with(
    name: str, stages: Sequence[GraphSource], progress: Progress
) -> tuple[Model, Node] | None:
    for stage in stages:
        model = read_graph(stage, progress)
        for node in model.walk():
            if node.name == name:
                return model, node
    return None
