"""Where the user is in which graph. Each choice starts a job, whose answer is a new scene."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from npuscope.graph.diagram.fold import revealing, toggled
from npuscope.graph.diagram.hide import Hide
from npuscope.graph.diagram.model import Folding
from npuscope.graph.launch.build import typical_step
from npuscope.graph.model import Graph, Group, Node
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.look import Look
from npuscope.ui.graph.looks import Style, build_look
from npuscope.ui.graph.scene import Scene, Subject, build_scene, ge_subject, launch_subject
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState


@dataclass(frozen=True, slots=True)
class Aim:
    """Where the view goes with a new scene."""

    fit: bool = False
    anchor: Node | None = None  # stays where it is on screen
    reveal: Node | None = None


class Navigator(QObject):
    subject_changed = Signal()
    scene_changed = Signal(object)  # an Aim
    look_changed = Signal()
    working = Signal()
    failed = Signal(str)

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.subject: Subject | None = None
        self.scene: Scene | None = None
        self.look = Look()
        self.path_ns: int | None = None  # on the heaviest path, if that is shown
        self.folding = Folding()
        self._style = Style()
        self.wants_launch = False
        self._graph: Graph | None = None
        self._hide: Collection[Hide] = ()
        self._subject_job = Job(self)
        self._scene_job = Job(self)
        self._look_job = Job(self)
        for job in (self._subject_job, self._scene_job, self._look_job):
            job.failed.connect(self.failed)

    @property
    def busy(self) -> bool:
        return self._subject_job.busy or self._scene_job.busy

    @property
    def shows_launch(self) -> bool:
        return self._state.capture is not None and (self.wants_launch or not self._state.graph)

    def forget(self) -> None:
        """What is open has changed. The place in a model that is still open is kept."""
        self._subject_job.cancel()
        opened = self._state.graph
        if self.subject and opened and self.subject.model is opened.model:
            self.subject = replace(self.subject, timing=None, step=None, steps=())
            self._ask_for_look()
        else:
            self._take(None)
        self.subject_changed.emit()

    def load_first(self) -> None:
        """A GE graph starts with the whole capture, and a launch graph with a typical step."""
        capture = self._state.capture
        if capture is not None and self.shows_launch:
            self._subject_job.start(
                lambda progress: launch_subject(capture, typical_step(capture), progress),
                self._show_subject,
            )
            self.working.emit()
        else:
            self.load(None)

    def load(self, step: str | None) -> None:
        capture, opened = self._state.capture, self._state.graph
        if capture is not None and self.shows_launch:
            self._subject_job.start(
                lambda progress: launch_subject(capture, step, progress), self._show_subject
            )
        elif opened is not None:
            self._subject_job.start(
                lambda progress: ge_subject(opened.model, capture, step, progress),
                self._show_subject,
            )
        self.working.emit()

    def show_edit(self, node: Node | None) -> None:
        if self.subject is None:
            return
        self.load(self.subject.step)
        focus = frozenset(one for one in self.folding.focus if one.graph)
        self.folding = replace(self.folding, focus=focus)
        if node is not None:
            self._graph, self.folding = node.graph, revealing(self.folding, node)
        self._lay_out(Aim(anchor=node, reveal=node))

    def enter(self, graph: Graph) -> None:
        """On the way out of a subgraph, its owner is brought into view."""
        trail = self.scene.trail if self.scene else ()
        owners = (one.parent for one in trail if one.parent and one.parent.graph is graph)
        self._graph, self.folding = graph, replace(self.folding, focus=frozenset())
        self._lay_out(Aim(fit=True, reveal=next(owners, None)))

    def go_to(self, node: Node, unfold: bool) -> bool:
        """Whether a new scene is needed, and now on its way, to show the node."""
        if node.graph is None:
            return False
        folding = self.folding
        if node.graph is not self._graph or (
            self.scene and node not in self.scene.layout.diagram.box_of
        ):
            folding = replace(folding, focus=frozenset())
        if unfold:
            folding = revealing(folding, node)
        if (node.graph, folding) == (self._graph, self.folding) and not self._scene_job.busy:
            return False
        self._graph, self.folding = node.graph, folding
        self._lay_out(Aim(anchor=node, reveal=node))
        return True

    def toggle(self, groups: Sequence[Group], anchor: Node | None) -> None:
        for group in groups:
            self.folding = toggled(self.folding, group)
        self._lay_out(Aim(anchor=anchor))

    def refold(self, folding: Folding, aim: Aim) -> None:
        self.folding = folding
        self._lay_out(aim)

    def hide(self, kinds: Collection[Hide], anchor: Node | None) -> None:
        self._hide = kinds
        self._lay_out(Aim(anchor=anchor, fit=anchor is None))

    def restyle(self, style: Style) -> None:
        self._style = style
        self._ask_for_look()

    def _ask_for_look(self) -> None:
        subject, scene, style = self.subject, self.scene, self._style
        if subject is not None and scene is not None:
            self._look_job.start(lambda _: build_look(subject, scene, style), self._show_look)

    def _show_look(self, answer: tuple[Look, int | None]) -> None:
        self.look, self.path_ns = answer
        self.look_changed.emit()

    def _take(self, subject: Subject | None) -> None:
        self._scene_job.cancel()
        self._look_job.cancel()
        self.subject, self.scene, self._graph = subject, None, None
        self.folding = Folding(hide_hubs=self.folding.hide_hubs)
        self.scene_changed.emit(Aim())

    def _show_subject(self, subject: Subject) -> None:
        if self.subject is not None and subject.model is self.subject.model:
            self.subject = subject
            self._ask_for_look()
        else:
            self._take(subject)
            self._lay_out(Aim(fit=True))
        self.subject_changed.emit()

    def _lay_out(self, aim: Aim) -> None:
        if self.subject is None:
            return
        subject, style = self.subject, self._style
        graph, folding, hide = self._graph, self.folding, self._hide

        def build(progress: Progress) -> tuple[Scene, tuple[Look, int | None]]:
            # With its look, or it would flash in other colours first.
            scene = build_scene(subject.model, graph, folding, hide, progress)
            return scene, build_look(subject, scene, style)

        def show(answer: tuple[Scene, tuple[Look, int | None]]) -> None:
            scene, look = answer
            self._look_job.cancel()
            is_other = self.scene is None or scene.graph is not self.scene.graph
            self.scene, self._graph = scene, scene.graph
            self.scene_changed.emit(Aim(True, None, aim.reveal) if is_other else aim)
            self._show_look(look)
            if self.subject is not subject or self._style is not style:
                self._ask_for_look()

        self._scene_job.start(build, show)
        self.working.emit()
