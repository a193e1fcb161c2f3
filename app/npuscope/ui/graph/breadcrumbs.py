"""The way from the top graph down to the one that is shown, and a list of all the graphs."""

from functools import partial
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from npuscope.ui.graph.content import ShownGraph
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_label, plain_menu_text, plain_tooltip
from npuscope.ui.widgets.layouts import row

_BUTTONS = 3  # the last ones; the list reaches the rest
_BUTTON_PX = 130
_ENTRY_PX = 480
_ENTRIES = 300


class Breadcrumbs(QWidget):
    chosen = Signal(object)  # a Graph

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_graphs)
        self._all = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._all.setMenu(self.menu)
        self.buttons = [QToolButton(autoRaise=True) for _ in range(_BUTTONS)]
        self._arrows = [plain_label("›") for _ in self.buttons]
        for at, button in enumerate(self.buttons):
            button.clicked.connect(partial(self._choose, at))
        trail = chain.from_iterable(zip(self._arrows, self.buttons, strict=True))
        self.setLayout(row(self._all, *trail, None, spacing_px=2))
        self.show_trail(None)

    def show_trail(self, shown: ShownGraph | None) -> None:
        trail, graphs = (shown.trail, shown.graphs) if shown else ((), ())
        self._trail, self._graphs = trail[-_BUTTONS:], graphs
        self._all.setText(tr("{count:,} graphs").format(count=len(graphs)) + "  ")
        self._all.setVisible(len(graphs) > 1)
        for at, (arrow, button) in enumerate(zip(self._arrows, self.buttons, strict=True)):
            button.setVisible(at < len(self._trail))
            arrow.setVisible(at < len(self._trail) and (at > 0 or len(trail) > _BUTTONS))
            if at < len(self._trail):
                name = self._trail[at].name
                button.setText(self._short(name, _BUTTON_PX * (2 if len(trail) == 1 else 1)))
                button.setToolTip(plain_tooltip(name))

    def _choose(self, at: int) -> None:
        self.chosen.emit(self._trail[at])

    def _short(self, name: str, width_px: int) -> str:
        name = name or tr("unnamed graph")
        mode = Qt.TextElideMode.ElideMiddle
        return plain_menu_text(self.fontMetrics().elidedText(name, mode, width_px))

    def _list_graphs(self) -> None:
        self.menu.clear()
        # A subgraph can be entered through its owner, but a detached one only from here.
        listed = sorted(self._graphs, key=lambda graph: graph.parent is not None)[:_ENTRIES]
        for graph in listed:
            text = self._short(graph.name, _ENTRY_PX)
            if graph.parent is not None:
                text = f"    {text}"
            elif graph is not self._graphs[0]:
                text = tr("{name} (detached)").format(name=text)
            action = self.menu.addAction(text, partial(self.chosen.emit, graph))
            action.setCheckable(True)
            action.setChecked(graph is self._trail[-1])
        if left := len(self._graphs) - len(listed):
            more = tr("… and {count:,} more: double-click their owners").format(count=left)
            self.menu.addAction(more).setEnabled(False)
