"""The search field, which steps through the nodes whose name or type holds a text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton, QWidget

from npuscope.graph.model import Model, Node
from npuscope.graph.queries import search
from npuscope.ui.jobs import Job
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import action_button, new_action
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import row

_PAUSE_MS = 150


class SearchField(QWidget):
    hits_changed = Signal()
    chosen = Signal(object)  # a Node

    def __init__(self) -> None:
        super().__init__()
        self.hits: Sequence[Node] = ()
        self._model: Model | None = None
        self._at: int | None = None
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.text = QLineEdit(clearButtonEnabled=True, placeholderText=tr("Find name or type"))
        self.text.setMinimumWidth(150)
        self.text.setMaximumWidth(240)
        self.text.textChanged.connect(lambda: self._pause.start())
        self.text.returnPressed.connect(self._enter)
        self.count = plain_label()
        self.previous = self._button("‹", tr("Previous match (Shift+Enter)"), -1)
        self.next = self._button("›", tr("Next match (Enter)"), 1)
        self.setLayout(row(self.text, self.count, self.previous, self.next, spacing_px=2))
        self._show_count()

    def set_model(self, model: Model | None) -> None:
        """Also after an edit."""
        if model is not self._model:
            self._model, self.hits, self._at = model, (), None
        self._search()

    def begin(self) -> None:
        self.text.setFocus()
        self.text.selectAll()

    def step(self, by: int) -> None:
        if self._pause.isActive() or self._job.busy:
            self._search(by)
        elif self.hits:
            first = 0 if by > 0 else -1
            self._at = (first if self._at is None else self._at + by) % len(self.hits)
            self._show_count()
            self.chosen.emit(self.hits[self._at])

    def _button(self, text: str, tip: str, by: int) -> QToolButton:
        return action_button(new_action(self, tip, lambda: self.step(by)), text)

    def _enter(self) -> None:
        self.step(-1 if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _search(self, then_by: int = 0) -> None:
        self._pause.stop()
        model, text = self._model, self.text.text()

        def show(hits: Sequence[Node]) -> None:
            if hits != self.hits:
                self.hits, self._at = hits, None
                self.hits_changed.emit()
            self._show_count()
            if then_by:
                self.step(then_by)

        if model is None or not text.strip():
            self._job.cancel()
            show(())
        else:
            self._job.start(lambda _: _find(model, text), show)

    def _show_count(self) -> None:
        words = tr("{count:,} found") if self._at is None else tr("{at:,} of {count:,}")
        self.count.setText(words.format(at=(self._at or 0) + 1, count=len(self.hits)))
        self.count.setVisible(bool(self.text.text().strip()))
        for button in (self.previous, self.next):
            button.setVisible(bool(self.hits))


def _find(model: Model, text: str) -> list[Node]:
    with model.lock:
        return search(model, text)
