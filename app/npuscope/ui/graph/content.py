"""What the graph panel shows, worked out in jobs. Nothing here touches a widget."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.parts.choice import PartChoice, part_at, shared_tree
from npuscope.analysis.parts.model import ModelTree
from npuscope.graph.diagram.fold import fold
from npuscope.graph.diagram.hide import Hide, hidden
from npuscope.graph.diagram.model import Folding
from npuscope.graph.edit.history import EditHistory
from npuscope.graph.edit.result import edit_result
from npuscope.graph.edit.session import EditSession
from npuscope.graph.layout import lay_out
from npuscope.graph.layout.result import GraphLayout
from npuscope.graph.layout.wrap import wrapped
from npuscope.graph.model import Graph, GraphKind, Group, Model, Node
from npuscope.graph.parts.build import ModelMap, model_map
from npuscope.graph.parts.layout import lay_out_map
from npuscope.graph.queries import find_root_graph
from npuscope.graph.timed import TimedModel
from npuscope.graph.timing.link import link
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.translation import in_language
from npuscope.store.capture import Capture
from npuscope.ui.state import NodeChoice, Selection
from npuscope.ui.translation import window_language


@dataclass(frozen=True, eq=False, slots=True)
class ShownGraph:
    """One graph of the model, laid out."""

    layout: GraphLayout
    trail: Sequence[Graph]  # from a top graph down to the one shown
    graphs: Sequence[Graph]  # all of the model's
    hidden_count: int

    @property
    def graph(self) -> Graph:
        return self.trail[-1]

    def boxes_of(self, nodes: Iterable[Node]) -> list[int]:
        boxes = dict.fromkeys(map(self.layout.diagram.box_around, nodes))
        return [box for box in boxes if box is not None]


def timed_ge_model(
    model: Model,
    edits: EditSession | None,
    capture: Capture | None,
    step: str | None,
    progress: Progress,
) -> TimedModel:
    """The times are found on the file's nodes: an edit does not change what was measured."""
    history = edits.editor if edits else EditHistory(model)
    with model.lock:
        count, timing = sum(len(graph.nodes) for graph in model.graphs()), None
        if capture is not None:
            with history.unedited():
                timing = link(model, capture, progress, step)
        result = edit_result(model, history, timing) if history.undo_count else None
    if capture is None:
        return TimedModel(model, None, None, (), count, edits=result)
    return TimedModel(model, timing, step, _steps(capture), count, edits=result)


def timed_map(capture: Capture, scope: Scope, progress: Progress) -> TimedModel:
    tree = shared_tree(capture, progress, scope)
    with in_language(window_language()):
        made = model_map(tree, scope, capture.identity.synthetic, progress)
    step = scope if isinstance(scope, str) else None
    return TimedModel(made.model, None, step, _steps(capture), len(made.model.root.nodes), made)


def laid_out_map(made: ModelMap, folding: Folding, width: float) -> ShownGraph:
    graph = made.model.root
    return ShownGraph(lay_out_map(made, fold(graph, folding), width), [graph], [graph], 0)


def selected_part(
    capture: Capture, tree: ModelTree, step: Scope, selection: Selection
) -> PartChoice | int | None:
    if selection.part is not None and selection.part.tree is tree:
        return selection.part
    return part_at(capture, tree, step, selection.kernel_row, selection.slice)


def locate_part(
    timed: TimedModel, made: ModelMap, capture: Capture, selection: Selection
) -> PartChoice | str | None:
    """The part of the selection; or the other step, if it belongs to one."""
    row = selected_part(capture, made.tree, made.step, selection)
    if not isinstance(row, int):
        return row
    step: str = capture.kernels.texts("step", np.array([row])).tolist()[0]
    return step if timed.step not in (None, step) and step in timed.steps else None


def _steps(capture: Capture) -> list[str]:
    """Those that have kernels, in time order."""
    if "step" in capture.kernels.empty_keys or not len(capture.kernels):
        return []
    steps = capture.kernels.texts("step")
    codes, first_row = np.unique(steps.codes, return_index=True)
    names = (steps.values[code] for code in codes[np.argsort(first_row)].tolist())
    return [name for name in names if name]


def lay_out_graph(
    model: Model, graph: Graph | None, folding: Folding, hide: Collection[Hide], progress: Progress
) -> ShownGraph:
    with hidden(model, hide) as left_out:
        graphs = model.graphs()
        if graph is None or graph not in graphs:  # an edit may have removed its owner
            graph = _first_graph(model)
        trail = [graph]
        while (owner := trail[0].parent) and owner.graph:
            trail.insert(0, owner.graph)
        progress.check()
        diagram = fold(graph, folding)
        hidden_count = sum(node.graph is graph for node in left_out.nodes)
    return ShownGraph(wrapped(lay_out(diagram, progress)), trail, graphs, hidden_count)


def _first_graph(model: Model) -> Graph:
    if model.kind is GraphKind.EXECUTE:
        for node in model.root.nodes:
            if node.type == "Main" and node.subgraphs:
                return node.subgraphs[0]
    return model.root


def node_choice(timed: TimedModel, nodes: Sequence[Node], group: Group | None = None) -> NodeChoice:
    is_edited = timed.edits is not None
    return NodeChoice(timed.model, tuple(nodes), group, timed.timing, timed.step, is_edited)


def locate(
    timed: TimedModel, capture: Capture | None, selection: Selection
) -> Sequence[Node] | str:
    """The nodes of a selected kernel or slice; or the other step, if it belongs to one."""
    timing, row, chosen = timed.timing, selection.kernel_row, selection.slice
    if selection.nodes is not None and selection.nodes.model is timed.model:
        return selection.nodes.nodes
    if timing is None or capture is None:
        return ()
    step = None
    if row is not None:
        work = timing.device.work_with(row)
        if timed.step is not None:
            step = capture.kernels.texts("step", np.array([row])).tolist()[0]
    elif chosen is not None:
        work = timing.host.work_with(chosen.id)
        around = (one for one in capture.steps if one.start_ns <= chosen.start_ns < one.end_ns)
        step = next((one.name for one in around), None)
    else:
        return ()
    if work is not None:
        return [node for node in work.nodes if find_root_graph(node.graph) in timed.model.tops]
    is_elsewhere = timed.step not in (None, step) and step in timed.steps
    return step if step and is_elsewhere else ()
