"""What-if edits of the open graph: the menu entries, undo and redo, and Save As."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from npuscope.graph.edit.editor import COPY_CONTROL, MOVE_CONTROL
from npuscope.graph.edit.result import broken_inputs
from npuscope.graph.edit.session import EditSession
from npuscope.graph.edit.what_if import Verb, WhatIf
from npuscope.graph.formats import save_graph
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.translation import in_language, restate_as, translatable
from npuscope.ui.graph.edit_dialog import EditDialog
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, tr_remark, window_language
from npuscope.ui.widgets.actions import new_action
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_menu_text, without_mnemonic

_MAX_PORTS_LISTED = 40
_LABEL_CHARACTERS = 50
_EDIT_LABELS = (
    COPY_CONTROL,
    MOVE_CONTROL,
    translatable("Bypass {0} nodes"),
    translatable("Remove {0} nodes"),
    translatable("Bypass {0}"),
    translatable("Remove {0}"),
    translatable("Insert {0}"),
    translatable("Replace {0}"),
    translatable("Rewire {0}"),
    translatable("Move {0}"),
)


class GraphEditing(QObject):
    changed = Signal(object)  # the node to select, or None

    def __init__(self, parent: QWidget, state: SharedState) -> None:
        super().__init__(parent)
        self._widget, self._state = parent, state
        self._session: EditSession | None = None
        # A job keeps only its newest request, and no edit may be dropped.
        self._waiting: deque[Callable[[], Node | None]] = deque()
        self._job = Job(self)
        self._exporter = Exporter(parent, state)
        self._undo = self._action(QKeySequence.StandardKey.Undo, EditSession.undo)
        self._redo = self._action(QKeySequence.StandardKey.Redo, EditSession.redo)
        self._save = new_action(self, tr("Save Graph &As…"), self._ask_where)
        self._show_history()

    def actions(self) -> list[QAction]:
        return [self._undo, self._redo, self._save]

    def set_model(self, model: Model | None, session: EditSession | None = None) -> None:
        """`session` holds the edits that the model came with."""
        if self._session is not None and model is self._session.model:
            return
        self._job.cancel()
        self._waiting.clear()
        for dialog in self._widget.findChildren(EditDialog):
            dialog.reject()
        # A launch graph is a record of what ran: there is nothing in it to change.
        if model is None or model.kind is GraphKind.LAUNCH:
            self._session = None
        else:
            self._session = session or EditSession(model)
        self._show_history()

    def fill_menu(self, menu: QMenu, nodes: Sequence[Node]) -> None:
        if self._session is None or not nodes:
            return
        menu.addSection(tr("What If"))
        for verb, text in ((Verb.BYPASS, tr("&Bypass")), (Verb.REMOVE, tr("&Remove"))):
            menu.addAction(text, partial(self._make, tuple(nodes), WhatIf(verb, ())))
        if len(nodes) == 1:
            self._add_node_edits(menu, nodes[0], len(self._session.model.graphs()) > 1)

    def _add_node_edits(self, menu: QMenu, node: Node, has_subgraphs: bool) -> None:
        feeds = {edge.input: edge.source.name for edge in node.in_edges if not edge.is_control}
        inputs = {
            port: tr("Input {port}").format(port=port)
            + (f": {_short(feeds[port])}" if port in feeds else "")
            for port in range(min(node.input_count, _MAX_PORTS_LISTED))
        }
        outputs = {
            port: tr("Output {port}").format(port=port)
            for port in range(min(node.output_count, _MAX_PORTS_LISTED))
        }
        fed = {port: text for port, text in inputs.items() if port in feeds}
        for verb, title, ports in (
            (Verb.INSERT_BEFORE, tr("Insert Be&fore"), fed),
            (Verb.INSERT_AFTER, tr("Insert &After"), outputs),
            (Verb.REWIRE, tr("Re&wire"), inputs),
        ):
            submenu = menu.addMenu(title)
            submenu.setEnabled(bool(ports))
            for port, text in ports.items():
                submenu.addAction(f"{text}…", partial(self._ask, node, verb, title, port))
        self._add_asking(menu, node, Verb.REPLACE, tr("Re&place…"), True)
        self._add_asking(menu, node, Verb.MOVE, tr("&Move to Graph…"), has_subgraphs)
        waits = any(edge.is_control for edge in node.in_edges)
        awaited = any(edge.is_control for edge in node.out_edges)
        control = menu.addMenu(tr("&Control Edges"))
        control.setEnabled(waits or awaited)
        for verb, text, enabled in (
            (Verb.COPY_CONTROL_IN, tr("Copy Incoming to…"), waits),
            (Verb.MOVE_CONTROL_IN, tr("Move Incoming to…"), waits),
            (Verb.COPY_CONTROL_OUT, tr("Copy Outgoing to…"), awaited),
            (Verb.MOVE_CONTROL_OUT, tr("Move Outgoing to…"), awaited),
        ):
            self._add_asking(control, node, verb, text, enabled)

    def _add_asking(self, menu: QMenu, node: Node, verb: Verb, text: str, enabled: bool) -> None:
        menu.addAction(text, partial(self._ask, node, verb, text, 0)).setEnabled(enabled)

    def _ask(self, node: Node, verb: Verb, title: str, port: int) -> None:
        if self._session is None or node.graph is None:
            return
        siblings = [other for other in node.graph.nodes if other is not node]
        if verb in (Verb.INSERT_BEFORE, Verb.INSERT_AFTER, Verb.REPLACE):
            prompt, choices = tr("Type of the new node:"), {one.type for one in siblings}
        elif verb is Verb.MOVE:
            prompt, choices = tr("Graph:"), {one.name for one in self._session.model.graphs()}
        else:
            prompt, choices = tr("Node:"), {one.name for one in siblings}
        subject = f"{without_mnemonic(title).rstrip('…')} · {node.name}"
        dialog = EditDialog(self._widget, subject, prompt, sorted(choices), verb is Verb.REWIRE)
        dialog.accepted.connect(
            lambda: self._make(
                (node,), WhatIf(verb, (), port, dialog.name.text().strip(), dialog.port.value())
            )
        )
        dialog.open()

    def _make(self, nodes: Sequence[Node], details: WhatIf) -> None:
        self._queue(lambda session: session.make(nodes, details))

    def _action(
        self, keys: QKeySequence.StandardKey, work: Callable[[EditSession], None]
    ) -> QAction:
        action = new_action(self, "", partial(self._queue, work))
        action.setShortcuts(keys)
        return action

    def _queue(self, work: Callable[[EditSession], Node | None]) -> None:
        if self._session is not None:
            self._waiting.append(partial(work, self._session))
            self._run_next()

    def _run_next(self) -> None:
        if self._waiting and not self._job.busy:
            work = self._waiting.popleft()
            self._job.start(lambda _: work(), self._finish, self._fail)

    def _finish(self, focus: Node | None) -> None:
        self._show_history()
        self.changed.emit(focus)
        self._run_next()

    def _fail(self, message: str) -> None:
        self._state.message.emit(message)
        self._run_next()

    def _show_history(self) -> None:
        editor = self._session.editor if self._session else None
        for action, text, label in (
            (self._undo, tr("&Undo"), editor and editor.undo_label),
            (self._redo, tr("Re&do"), editor and editor.redo_label),
        ):
            with in_language(window_language()):
                edit = restate_as(label or "", _EDIT_LABELS)
            action.setText(f"{text} {_short(edit)}" if edit else text)
            action.setEnabled(bool(label))
        self._save.setEnabled(editor is not None)

    def _ask_where(self) -> None:
        if self._session is None:
            return
        model, history = self._session.model, self._session.editor
        language = window_language()

        def write(output: OutputFile, progress: Progress) -> str:
            with model.lock:
                notes = save_graph(model, output, progress)
                with in_language(language):
                    broken = broken_inputs(model, history)
            return " ".join([*broken, *map(tr_remark, notes)])

        self._exporter.ask(
            tr("Save Graph As"),
            "ge_proto_what_if.txt",
            tr("ge_proto text (*.txt)"),
            write,
        )


def _short(text: str) -> str:
    cut = text if len(text) <= _LABEL_CHARACTERS else text[: _LABEL_CHARACTERS - 1] + "…"
    return plain_menu_text(cut)
