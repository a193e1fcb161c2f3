"""The graph panel's side of the shared selection."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from npuscope.analysis.parts.choice import PartChoice
from npuscope.graph.model import GraphKind, Group, Node
from npuscope.graph.parts.build import Item, ModelMap
from npuscope.ui.graph.content import locate, locate_part, node_choice
from npuscope.ui.graph.navigator import Navigator
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState


class NodeSelector(QObject):
    changed = Signal(object)  # the node to bring into view, or None

    def __init__(self, state: SharedState, navigator: Navigator, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._navigator = navigator
        self.nodes: Sequence[Node] = ()
        self.item: Item | None = None  # of a map, whose nodes those are
        self.prefers_host = False
        self._job = Job(self)
        self._job.failed.connect(state.message)

    def choose(self, nodes: Sequence[Node], group: Group | None = None) -> None:
        """Select nodes here, and their main kernel or host slice in the other panels."""
        self._job.cancel()
        timed = self._navigator.timed
        self.nodes, self.item = (
            nodes,
            (group or nodes[0]) if timed and timed.map and nodes else None,
        )
        self.changed.emit(None)
        if timed is None or not nodes:
            self._state.clear_selection(self)
            return
        if timed.map is not None:
            self._state.select_part(timed.map.choice(group or nodes[0]), self)
            return
        choice = node_choice(timed, nodes, group)
        self._state.select_nodes(choice, self, prefers_host=self.prefers_host)

    def forget(self) -> None:
        self._job.cancel()
        self.nodes, self.item = (), None

    def renew(self, is_first: bool) -> None:
        """The times or the model have changed under the selection."""
        selection, timed = self._state.selection, self._navigator.timed
        if selection.origin is not self and not self.nodes:
            self.follow(change_step=False)
        elif selection.part is not None and is_first and selection.kernel_row is not None:
            self._state.select_kernel(selection.kernel_row)  # find it in the other graph
        elif selection.nodes is None or timed is None:
            return
        elif selection.nodes.model is timed.model:
            remaining = [node for node in selection.nodes.nodes if node.graph]
            self.choose(remaining, selection.nodes.group)
        elif is_first and selection.kernel_row is not None:  # find it in the other graph
            self._state.select_kernel(selection.kernel_row)
        else:
            self.choose(())

    def follow(self, change_step: bool = True) -> None:
        """Find the nodes of what another panel has selected."""
        selection, capture = self._state.selection, self._state.capture
        timed = self._navigator.timed
        if selection.origin is self:
            return
        self.forget()
        if timed is None:
            self.changed.emit(None)
            return
        if (made := timed.map) is not None and capture is not None:
            self._job.start(
                lambda _: locate_part(timed, made, capture, selection),
                lambda found: self._show_part(made, found, change_step),
            )
            return

        def show(found: Sequence[Node] | str) -> None:
            if isinstance(found, str):
                if change_step:
                    self._state.set_step(found, self)
                found = ()
            self.nodes = found
            # An execute graph's folded compute node is the very thing that a kernel runs.
            is_named = selection.nodes is not None and selection.nodes.group is None
            unfold = is_named or timed.model.kind is not GraphKind.EXECUTE
            if not found:
                self.changed.emit(None)
            elif not self._navigator.go_to(found[0], unfold):
                self.changed.emit(found[0])

        self._job.start(lambda _: locate(timed, capture, selection), show)

    def reveal_item(self, made: ModelMap, item: Item) -> None:
        self.nodes, self.item = made.nodes_in(item), item
        groups = self.nodes[0].groups
        around = groups[: groups.index(item)] if isinstance(item, Group) else groups
        if not self._navigator.open_around(around, self.nodes[0]):
            self.changed.emit(self.nodes[0])

    def _show_part(self, made: ModelMap, found: PartChoice | str | None, change_step: bool) -> None:
        if isinstance(found, PartChoice) and found.part in made.item_of:
            self.reveal_item(made, made.item_of[found.part])
            return
        self.changed.emit(None)
        if isinstance(found, str) and change_step:
            self._state.set_step(found, self)
