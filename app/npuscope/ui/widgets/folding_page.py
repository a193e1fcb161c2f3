"""A page of text with links and folds, which keeps its place when it is written again."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent, QTextCursor, QTextOption

from npuscope.ui.widgets.clipboard import TextPage


class FoldingPage(TextPage):
    """A subclass says how to `write` it. What the user folds or unfolds stays so."""

    def __init__(self) -> None:
        super().__init__()
        self._is_unfolded: dict[Hashable, bool] = {}
        self._actions: list[Callable[[], object]] = []
        self.setUndoRedoEnabled(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.anchorClicked.connect(lambda link: self._actions[int(link.fragment())]())

    def write(self) -> None:
        raise NotImplementedError

    def href(self, action: Callable[[], object]) -> str:
        """For `write`: the address of a link."""
        self._actions.append(action)
        return f"#{len(self._actions) - 1}"

    def fold(self, key: Hashable, title: str, starts_unfolded: bool) -> tuple[bool, str, str]:
        """For `write`: whether it is unfolded, and the text and address of its link."""
        is_unfolded = self._is_unfolded.get(key, starts_unfolded)

        def toggle() -> None:
            self._is_unfolded[key] = not is_unfolded
            self.rewrite()

        return is_unfolded, f"{'▾' if is_unfolded else '▸'} {title}", self.href(toggle)

    def rewrite(self, *, keeps_place: bool = True) -> None:
        """Its place is how far it is scrolled, and the link that Tab has reached."""
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        anchor, position, chosen = cursor.anchor(), cursor.position(), cursor.selectedText()
        self._actions = []
        self.clear()
        self.write()
        if keeps_place and chosen and max(anchor, position) < self.document().characterCount():
            cursor = QTextCursor(self.document())
            cursor.setPosition(anchor)
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            if cursor.selectedText().lstrip("▾▸") == chosen.lstrip("▾▸"):
                self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled if keeps_place else 0)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_selecting = self.textCursor().hasSelection()
        super().mouseReleaseEvent(event)
        if not was_selecting and (cursor := self.textCursor()).hasSelection():
            cursor.clearSelection()  # Qt selects the link that was clicked
            self.setTextCursor(cursor)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.document().isEmpty():
            self.rewrite()
