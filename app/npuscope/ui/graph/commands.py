"""The graph's commands to fold, focus, hide and move about, for menus and keys alike."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from npuscope.graph.diagram.hide import Hide
from npuscope.graph.diagram.model import Box
from npuscope.graph.model import GraphKind, Node
from npuscope.ui.graph.navigator import Navigator, ViewTarget
from npuscope.ui.graph.selection import NodeSelector
from npuscope.ui.translation import tr


class GraphCommands(QObject):
    def __init__(self, panel: QWidget, navigator: Navigator, selector: NodeSelector) -> None:
        super().__init__(panel)
        self._panel = panel
        self._navigator = navigator
        self._selector = selector
        self.unfold = self.add(tr("&Unfold"), self._unfold, "Ctrl+Right")
        self.fold = self.add(tr("F&old"), self._fold, "Ctrl+Left")
        self.unfold_all = self.add(tr("Unfold All"), lambda: self._fold_all(False), "E")
        self.fold_all = self.add(tr("Fold All"), lambda: self._fold_all(True), "C")
        self.leave = self.add(tr("&Leave Subgraph"), self._leave, "Backspace")
        self.focus = self._switch(tr("&Neighbours Only"), self._focus, "N")
        self.path = self._switch(tr("Heaviest &Path"), lambda: None, "P")
        self.hubs = self._switch(tr("&Hub Edges"), self._show_hubs, "H")
        self.hiding = {
            Hide.CONVERSIONS: self._switch(tr("Hide Cast and &TransData"), self._hide),
            Hide.CONSTANTS: self._switch(tr("Hide &Constants"), self._hide),
            Hide.MEMORY: self._switch(tr("Hide &Memory Plumbing"), self._hide),
        }

    def add(self, text: str, run: Callable[[], object], keys: str = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: run())
        self._panel.addAction(action)
        return action

    def selected_boxes(self) -> list[Box]:
        shown = self._navigator.shown
        if shown is None:
            return []
        return [shown.layout.diagram.boxes[at] for at in shown.boxes_of(self._selector.nodes)]

    def refresh(self) -> None:
        """Enable what can be done now."""
        timed, shown = self._navigator.timed, self._navigator.shown
        focused, boxes = bool(self._navigator.folding.focus), self.selected_boxes()
        limited = {
            self.unfold: any(box.group for box in boxes),
            self.fold: any(box.inside for box in boxes),
            self.leave: shown is not None and len(shown.trail) > 1,
            self.focus: focused or bool(boxes),
            self.path: timed is not None and timed.timing is not None,
            self.hiding[Hide.MEMORY]: timed is not None and timed.model.kind is GraphKind.EXECUTE,
        }
        for action in self.findChildren(QAction):
            action.setEnabled(shown is not None and limited.get(action, True))
        self.focus.setChecked(focused)

    def _switch(self, text: str, run: Callable[[], None], keys: str = "") -> QAction:
        action = self.add(text, run, keys)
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
        groups = dict.fromkeys(box.inside[-1] for box in self.selected_boxes() if box.inside)
        self._navigator.toggle(list(groups), self._anchor())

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
        self._navigator.hide(kinds, self._anchor())
