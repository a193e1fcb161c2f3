"""Keeps the selection and the view when another stage of the same dump is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF

from npuscope.graph.model import Group, Model, Node
from npuscope.graph.stages.matching import counterparts
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.camera import Camera
from npuscope.ui.graph.canvas.view import GraphView
from npuscope.ui.graph.navigator import Navigator
from npuscope.ui.graph.selection import NodeSelector
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr

_MOST_ANCHORS = 200


@dataclass(frozen=True, slots=True)
class _Place:
    model: Model
    selected: Sequence[Node]
    zoom: float
    anchors: Mapping[Node, QPointF] = field(default_factory=dict)  # on screen, the best first
    open_titles: frozenset[str] = frozenset()
    unfolds: bool = True  # whether the selection was in sight, and not within a folded box


@dataclass(frozen=True, slots=True)
class _Arrival:
    place: _Place
    selected: Sequence[Node]
    anchor: Node | None
    at_px: QPointF | None
    groups: Sequence[Group]


class PlaceKeeper(QObject):
    """Make it before the panel follows the state, as it must see the picture of the old stage."""

    def __init__(
        self, state: SharedState, navigator: Navigator, selector: NodeSelector, view: GraphView
    ) -> None:
        super().__init__(view)
        self._state, self._navigator, self._selector, self._view = state, navigator, selector, view
        self._opened = state.graph
        self._wanted: _Place | None = None
        self._arrival: _Arrival | None = None
        self._is_unfolded = False
        self._job = Job(self)
        self._job.failed.connect(state.message)
        state.graph_changed.connect(self._leave)
        state.stage_node_requested.connect(self._show_node)

    def arrive(self) -> None:
        """Call it whenever a layout has been shown."""
        arrival, navigator, view = self._arrival, self._navigator, self._view
        if arrival is None or (shown := navigator.shown) is None or navigator.busy:
            return
        if navigator.shows_map or (anchor := arrival.anchor) is None:
            self._arrival = None
            return
        if not self._is_unfolded:
            self._is_unfolded = True
            if arrival.selected:
                self._selector.choose(arrival.selected)
            opens = navigator.open_around(arrival.groups, anchor)
            if navigator.go_to(anchor, bool(arrival.selected) and arrival.place.unfolds) or opens:
                return
        self._arrival = None
        for box in shown.boxes_of([anchor]):
            if (at_px := arrival.at_px) is None:
                view.reveal(box)
            else:
                centre = view.scene.boxes.rect(box).center()
                view.move_camera(Camera.aligned(centre, at_px, arrival.place.zoom))

    def _show_node(self, model: Model, node: Node) -> None:
        self._wanted = _Place(model, [node], self._view.camera.zoom)
        self._state.stage_requested.emit(model.source)

    def _leave(self) -> None:
        before, opened, wanted = self._opened, self._state.graph, self._wanted
        self._opened, self._wanted, self._arrival = opened, None, None
        self._job.cancel()
        if before and opened and before.sources is opened.sources:
            is_wanted = wanted is not None and wanted.model.source == opened.model.source
            if place := wanted if is_wanted else self._place_in(before.model):
                self._job.start(partial(_find, place, opened.model), self._take)

    def _place_in(self, model: Model) -> _Place | None:
        shown, view, selected = self._navigator.shown, self._view, self._selector.nodes
        if shown is None or view.is_map:
            return None
        boxes, middle = shown.layout.diagram.boxes, QRectF(view.rect()).center()
        chosen = shown.boxes_of(selected[:_MOST_ANCHORS])
        in_sight = view.scene.boxes.touching(view.area)
        in_sight = in_sight[:: len(in_sight) // _MOST_ANCHORS + 1].tolist()
        places = {at: view.box_rect(at).center() for at in (*chosen, *in_sight)}
        in_sight.sort(key=lambda at: (places[at] - middle).manhattanLength())
        best = [*(at for at in chosen if view.rect().contains(places[at].toPoint())), *in_sight]
        return _Place(
            model,
            selected,
            view.camera.zoom,
            {boxes[at].nodes[-1]: places[at] for at in best},
            frozenset(group.title for box in boxes for group in box.inside),
            any(boxes[at].group is None for at in chosen),
        )

    def _take(self, arrival: _Arrival) -> None:
        self._arrival, self._is_unfolded = arrival, False
        if len(was := arrival.place.selected) == 1:
            names = [node.name for node in arrival.selected]
            if not names:
                self._state.message.emit(tr("{0} is not in this stage.").format(was[0].name))
            elif names != [was[0].name]:
                listed = ", ".join(names[:3] + ["…"] * (len(names) > 3))
                self._state.message.emit(
                    tr("In this stage, {0} is {1}.").format(was[0].name, listed)
                )
        self.arrive()


def _find(place: _Place, model: Model, progress: Progress) -> _Arrival:
    nodes = list(dict.fromkeys((*place.selected, *place.anchors)))
    found = counterparts(nodes, place.model, model, progress)
    selected = list(dict.fromkeys(one for node in place.selected for one in found.get(node, ())))
    with model.lock:
        groups = {one for node in model.walk() for one in node.groups}
    opened = [group for group in groups if group.title in place.open_titles]
    old = next((node for node in place.anchors if node in found), None)
    if old is None:
        return _Arrival(place, selected, next(iter(selected), None), None, opened)
    return _Arrival(place, selected, found[old][0], place.anchors[old], opened)
