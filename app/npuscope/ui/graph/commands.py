"""The graph's commands to fold, focus, hide and move about, for menus and keys alike."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from npuscope.graph.diagram.hide import Hide
from npuscope.graph.diagram.model import Box
from npuscope.graph.model import GraphKind, Group, Node
from npuscope.ui.graph.navigator import Navigator, ViewTarget
from npuscope.ui.graph.selection import NodeSelector
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action


class GraphCommands:
    def __init__(self, panel: QWidget, navigator: Navigator, selector: NodeSelector) -> None:
        self._panel = panel
        self._navigator = navigator
        self._selector = selector
        self.unfold = add_action(panel, tr("&Unfold"), self._unfold, "Ctrl+Right")
        self.fold = add_action(panel, tr("F&old"), self._fold, "Ctrl+Left")
        self.unfold_all = add_action(panel, tr("Unfold All"), lambda: self._fold_all(False), "E")
        self.fold_all = add_action(panel, tr("Fold All"), lambda: self._fold_all(True), "C")
        self.leave = add_action(panel, tr("&Leave Subgraph"), self._leave, "Backspace")
        self.focus = self._switch(tr("&Neighbours Only"), self._focus, "N")
        self.path = self._switch(tr("Heaviest &Path"), lambda: None, "P")
        self.hubs = self._switch(tr("&Hub Edges"), self._show_hubs, "H")
        self.hiding = {
            Hide.CONVERSIONS: self._switch(tr("Hide Cast and &TransData"), self._hide),
            Hide.CONSTANTS: self._switch(tr("Hide &Constants"), self._hide),
            Hide.MEMORY: self._switch(tr("Hide &Memory Plumbing"), self._hide),
        }

    def selected_boxes(self) -> list[Box]:
        shown = self._navigator.shown
        if shown is None:
            return []
        return [shown.layout.diagram.boxes[at] for at in shown.boxes_of(self._selector.nodes)]

    def selected_frame(self) -> Group | None:
        """The selected part of a map, if it is unfolded."""
        shown, item = self._navigator.shown, self._selector.item
        return item if shown and isinstance(item, Group) and item in shown.layout.groups else None

    def refresh(self) -> None:
        """Enable what can be done now."""
        timed, shown = self._navigator.timed, self._navigator.shown
        focused, boxes = bool(self._navigator.folding.focus), self.selected_boxes()
        is_map = timed is not None and timed.map is not None
        limited = {
            self.unfold: any(box.group for box in boxes),
            self.fold: any(box.inside for box in boxes),
            self.leave: shown is not None and len(shown.trail) > 1,
            self.focus: not is_map and (focused or bool(boxes)),
            **dict.fromkeys((self.hubs, *self.hiding.values()), not is_map),
            self.path: timed is not None and timed.timing is not None,
            self.hiding[Hide.MEMORY]: timed is not None and timed.model.kind is GraphKind.EXECUTE,
        }
        for action in self._panel.actions():
            action.setEnabled(shown is not None and limited.get(action, True))
        self.focus.setChecked(focused)

    def _switch(self, text: str, run: Callable[[], None], *keys: str) -> QAction:
        action = add_action(self._panel, text, run, *keys)
        action.setCheckable(True)
        return action

    def _anchor(self) -> Node | None:
        return next((box.nodes[0] for box in self.selected_boxes()), None)

    def _target(self) -> ViewTarget:
        return ViewTarget(fit=self._anchor() is None, anchor=self._anchor())

    def _unfold(self) -> None:
        groups = [box.group for box in self.selected_boxes() if box.group]
        self._navigator.toggle(groups, self._anchor())

    def _fold(self) -> None:
        groups = {box.inside[-1] for box in self.selected_boxes() if box.inside}
        if (frame := self.selected_frame()) is not None:
            groups = {frame}
        self._navigator.toggle(groups, self._anchor())

    def _fold_all(self, folded: bool) -> None:
        folding = replace(self._navigator.folding, toggled=frozenset(), all_folded=folded)
        self._navigator.refold(folding, self._target())

    def _leave(self) -> None:
        if (shown := self._navigator.shown) and len(shown.trail) > 1:
            self._navigator.enter(shown.trail[-2])

    def _focus(self) -> None:
        boxes = self.selected_boxes() if self.focus.isChecked() else []
        focus = frozenset(node for box in boxes for node in box.nodes)
        target = ViewTarget(fit=True, reveal=self._anchor()) if focus else self._target()
        self._navigator.refold(replace(self._navigator.folding, focus=focus), target)

    def _show_hubs(self) -> None:
        folding = replace(self._navigator.folding, hide_hubs=not self.hubs.isChecked())
        self._navigator.refold(folding, self._target())

    def _hide(self) -> None:
        kinds = [kind for kind, action in self.hiding.items() if action.isChecked()]
        self._navigator.hide(kinds, self._target())
