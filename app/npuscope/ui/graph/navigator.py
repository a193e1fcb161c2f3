"""Where the user is in which graph. Each choice starts a job, whose answer is a new layout."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from PySide6.QtCore import QObject, Signal

from npuscope.graph.diagram.fold import toggled, with_groups_open, with_node_shown
from npuscope.graph.diagram.hide import Hide
from npuscope.graph.diagram.marks import Mark
from npuscope.graph.diagram.model import Folding
from npuscope.graph.model import Graph, Group, Node
from npuscope.graph.parts.layout import first_folding, page_width
from npuscope.graph.timed import TimedModel
from npuscope.model.progress import Progress
from npuscope.ui.graph.appearance import AppearanceOptions, build_appearance
from npuscope.ui.graph.canvas.colours import Appearance
from npuscope.ui.graph.content import (
    ShownGraph,
    laid_out_map,
    lay_out_graph,
    timed_ge_model,
    timed_map,
)
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState


@dataclass(frozen=True, slots=True)
class ViewTarget:
    """Where the view goes with a new layout."""

    fit: bool = False
    anchor: Node | None = None  # stays where it is on screen
    reveal: Node | None = None


class Navigator(QObject):
    model_changed = Signal()
    layout_changed = Signal(object)  # a ViewTarget
    appearance_changed = Signal()
    working = Signal()
    failed = Signal(str)

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.timed: TimedModel | None = None
        self.shown: ShownGraph | None = None
        self.appearance = Appearance()
        self.folding = Folding()
        self._style = AppearanceOptions()
        self._marks: dict[object, Sequence[Mark]] = {}
        self.wants_map = False
        self.room = 600.0, 600.0
        self._page_width = self.room[0]
        self._first_folding: Folding | None = None  # of a map, as long as it follows the room
        self.kept_in_view: Node | None = None
        self._graph: Graph | None = None
        self._hide: Collection[Hide] = ()
        self._model_job = Job(self)
        self._layout_job = Job(self)
        self._appearance_job = Job(self)
        for job in (self._model_job, self._layout_job, self._appearance_job):
            job.failed.connect(self.failed)

    @property
    def busy(self) -> bool:
        return self._model_job.busy or self._layout_job.busy

    @property
    def shows_map(self) -> bool:
        return self._state.capture is not None and (self.wants_map or not self._state.graph)

    def forget(self) -> None:
        """What is open has changed. The place in a model that is still open is kept."""
        self._model_job.cancel()
        opened = self._state.graph
        if self.timed and opened and self.timed.model is opened.model:
            edits = self.timed.edits and replace(self.timed.edits, device=None, host=None)
            self._show_model(replace(self.timed, timing=None, step=None, steps=(), edits=edits))
        else:
            self._show_model(None)

    def load(self, step: str | None) -> None:
        """None is the whole capture."""
        capture, opened = self._state.capture, self._state.graph
        if capture is not None and self.shows_map:
            self._model_job.start(
                partial(timed_map, capture, self._state.scope),
                self._show_model,
            )
        elif opened is not None:
            self._model_job.start(
                partial(timed_ge_model, opened.model, opened.edits, capture, step),
                self._show_model,
            )
        self.working.emit()

    def show_edit(self, node: Node | None) -> None:
        if self.timed is None:
            return
        self.load(self.timed.step)
        focus = frozenset(one for one in self.folding.focus if one.graph)
        self.folding = replace(self.folding, focus=focus)
        if node is not None:
            self._graph, self.folding = node.graph, with_node_shown(self.folding, node)
        self._lay_out(ViewTarget(anchor=node, reveal=node))

    def enter(self, graph: Graph) -> None:
        """On the way out of a subgraph, its owner is brought into view."""
        trail = self.shown.trail if self.shown else ()
        owners = (one.parent for one in trail if one.parent and one.parent.graph is graph)
        self._graph, self.folding = graph, replace(self.folding, focus=frozenset())
        self._lay_out(ViewTarget(fit=True, reveal=next(owners, None)))

    def go_to(self, node: Node, unfold: bool) -> bool:
        """Whether a new layout is needed, and now on its way, to show the node."""
        if node.graph is None:
            return False
        folding = self.folding
        if node.graph is not self._graph or (
            self.shown and node not in self.shown.layout.diagram.box_of
        ):
            folding = replace(folding, focus=frozenset())
        if unfold:
            folding = with_node_shown(folding, node)
        if (node.graph, folding) == (self._graph, self.folding) and not self._layout_job.busy:
            return False
        self._graph, self.folding = node.graph, folding
        self._lay_out(ViewTarget(anchor=node, reveal=node))
        return True

    def open_around(self, groups: Iterable[Group], node: Node) -> bool:
        """Whether a new layout is needed, and now on its way, to show what is in these groups."""
        folding = with_groups_open(self.folding, groups)
        if folding == self.folding and not self._layout_job.busy:
            return False
        self.refold(folding, ViewTarget(anchor=node, reveal=node))
        return True

    def set_room(self, room: tuple[float, float]) -> None:
        """A map is laid out for the room that it has."""
        before, self.room = self.room, room
        if room != before and self.timed and (made := self.timed.map):
            if self.folding == self._first_folding:
                self.folding = self._first_folding = first_folding(made, room)
            self._page_width = page_width(made, self.folding, room)
            self._lay_out(ViewTarget(fit=True, reveal=self.kept_in_view))

    def toggle(self, groups: Iterable[Group], anchor: Node | None) -> None:
        self.refold(reduce(toggled, groups, self.folding), ViewTarget(anchor=anchor))

    def refold(self, folding: Folding, target: ViewTarget) -> None:
        self.folding = folding
        self._lay_out(target)

    def hide(self, kinds: Collection[Hide], target: ViewTarget) -> None:
        self._hide = kinds
        self._lay_out(target)

    def restyle(self, style: AppearanceOptions) -> None:
        marks = [mark for own in self._marks.values() for mark in own]
        self._style = replace(style, marks=marks)
        self._ask_for_appearance()

    def set_marks(self, owner: object, marks: Sequence[Mark]) -> None:
        """They replace the owner's earlier ones. Those of nodes that are not shown do no harm."""
        if marks or self._marks.get(owner):
            self._marks[owner] = marks
            self.restyle(self._style)

    def _ask_for_appearance(self) -> None:
        timed, shown, style = self.timed, self.shown, self._style
        if timed is not None and shown is not None:
            self._appearance_job.start(
                lambda _: build_appearance(timed, shown, style), self._show_appearance
            )

    def _show_appearance(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.appearance_changed.emit()

    def _show_model(self, timed: TimedModel | None) -> None:
        before, self.timed = self.timed, timed
        if before and timed and before.model is timed.model:
            self._ask_for_appearance()
        else:
            self._layout_job.cancel()
            self._appearance_job.cancel()
            self.shown = self._graph = None
            self.folding = Folding(hide_hubs=self.folding.hide_hubs)
            if timed and timed.map:
                self.folding = self._first_folding = first_folding(timed.map, self.room)
                self._page_width = page_width(timed.map, self.folding, self.room)
            self.layout_changed.emit(ViewTarget())
            self._lay_out(ViewTarget(fit=True))
        self.model_changed.emit()

    def _lay_out(self, target: ViewTarget) -> None:
        if self.timed is None:
            return
        timed, style, width = self.timed, self._style, self._page_width
        graph, folding, hide = self._graph, self.folding, self._hide

        def build(progress: Progress) -> tuple[ShownGraph, Appearance]:
            # With its appearance, or it would flash in other colours first.
            if timed.map is not None:
                shown = laid_out_map(timed.map, folding, width)
            else:
                shown = lay_out_graph(timed.model, graph, folding, hide, progress)
            return shown, build_appearance(timed, shown, style)

        def show(answer: tuple[ShownGraph, Appearance]) -> None:
            shown, appearance = answer
            self._appearance_job.cancel()
            is_other = self.shown is None or shown.graph is not self.shown.graph
            self.shown, self._graph = shown, shown.graph
            self.layout_changed.emit(ViewTarget(True, None, target.reveal) if is_other else target)
            self._show_appearance(appearance)
            if self.timed is not timed or self._style is not style:
                self._ask_for_appearance()

        self._layout_job.start(build, show)
        self.working.emit()
