"""The nodes that a node was fused from. They are only in the dump's earlier stages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from PySide6.QtCore import QObject

from npuscope.graph.formats import read_graph
from npuscope.graph.model import GraphSource
from npuscope.model.progress import Progress
from npuscope.run.opened import OpenGraph
from npuscope.ui.jobs import Job
from npuscope.ui.state import NodeChoice, SharedState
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
        self._wanted: tuple[GraphSource, str] | None = None
        self._job.failed.connect(state.failed)
        state.graph_changed.connect(self._select)

    def show(self, origin: Origin) -> None:
        stages = earlier_stages(self._state.graph)

        def open_stage(source: GraphSource | None) -> None:
            if source is None:
                self._state.message.emit(tr("No earlier stage has this node."))
            else:
                self._wanted = source, origin.name
                self._state.stage_requested.emit(source)

        self._job.start(lambda progress: _first_with(origin.name, stages, progress), open_stage)

    def _select(self) -> None:
        self._job.cancel()
        wanted, self._wanted, graph = self._wanted, None, self._state.graph
        if wanted is None or graph is None or graph.model.source != wanted[0]:
            return
        model, name = graph.model, wanted[1]

        def find(_: Progress) -> NodeChoice:
            with model.lock:
                nodes = tuple(node for node in model.walk() if node.name == name)
            return NodeChoice(model, nodes, None, None, None)

        self._job.start(find, lambda choice: self._state.select_nodes(choice, self))


def _first_with(name: str, stages: Sequence[GraphSource], progress: Progress) -> GraphSource | None:
    for stage in stages:
        if any(node.name == name for node in read_graph(stage, progress).walk()):
            return stage
    return None
