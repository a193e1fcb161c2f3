"""The rows above the graph: which graph, of which step, in which colours, and where in it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QToolButton, QVBoxLayout, QWidget

from npuscope.graph.model import GraphSource
from npuscope.ui.graph.crumbs import Crumbs
from npuscope.ui.graph.looks import Colour
from npuscope.ui.graph.scene import Subject
from npuscope.ui.graph.search import SearchField
from npuscope.ui.state import OpenGraph


class GraphControls(QWidget):
    stage_chosen = Signal(object)  # a GraphSource, or None for the launch graph
    step_chosen = Signal(object)  # its name, or None for the whole capture

    def __init__(self, menu: QMenu, beside: QAction) -> None:
        super().__init__()
        self._sources: list[GraphSource | None] = []
        self.stage = _chooser(self.tr("Graph and stage"), 120)
        self.stage.activated.connect(lambda at: self.stage_chosen.emit(self._sources[at]))
        self.step = _chooser(self.tr("Step"), 80)
        self.step.activated.connect(lambda at: self.step_chosen.emit(self.step.itemData(at)))
        self.colours = _chooser(self.tr("Colour by"), 104)
        self.colours.addItem(self.tr("Device time"), Colour.DEVICE.value)
        self.colours.addItem(self.tr("Host time"), Colour.HOST.value)
        self.colours.addItem(self.tr("Node type"), Colour.TYPE.value)
        self._preferred = self.colour
        self.colours.activated.connect(self._prefer_colour)
        self.options = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.options.setText(self.tr("Show") + "  ")
        self.options.setMenu(menu)
        self.beside = QToolButton()
        self.beside.setDefaultAction(beside)
        self.crumbs = Crumbs()
        self.search = SearchField()

        first, second = QHBoxLayout(), QHBoxLayout()
        for widget in (self.stage, self.step, self.colours, self.options):
            first.addWidget(widget)
        first.addStretch(1)
        first.addWidget(self.beside)
        second.addWidget(self.crumbs, 1)
        second.addWidget(self.search)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(first)
        column.addLayout(second)

    @property
    def colour(self) -> Colour:
        return Colour(self.colours.currentData())

    def show_stages(self, opened: OpenGraph | None, has_capture: bool, launch: bool) -> None:
        sources = opened.sources if opened else ()
        self._sources = [*sources, *([None] if has_capture else [])]
        self.stage.clear()
        self.stage.addItems(self._labels(sources))
        if has_capture:
            self.stage.addItem(self.tr("Launch graph"))
        current = None if launch or opened is None else opened.model.source
        self.stage.setCurrentIndex(self._sources.index(current) if current in self._sources else -1)
        self.stage.view().setMinimumWidth(self.stage.view().sizeHintForColumn(0) + 30)
        self.colours.setVisible(has_capture)

    def suit_colours(self, subject: Subject) -> None:
        """Do not start on a side that has no time at all."""
        if (timing := subject.timing) is None:
            return
        ledgers = {Colour.DEVICE: timing.device, Colour.HOST: timing.host}
        usable = [*(colour for colour, one in ledgers.items() if one.of_node), Colour.TYPE]
        colour = self._preferred if self._preferred in usable else usable[0]
        self.colours.setCurrentIndex(self.colours.findData(colour.value))

    def _prefer_colour(self) -> None:
        self._preferred = self.colour

    def show_steps(self, subject: Subject | None) -> None:
        self.step.clear()
        self.step.addItem(self.tr("All steps"), None)
        for name in subject.steps if subject else ():
            self.step.addItem(self.tr("Step {name}").format(name=name), name)
            if subject and name == subject.step:
                self.step.setCurrentIndex(self.step.count() - 1)
        self.step.setVisible(self.step.count() > 1)

    def _labels(self, sources: Sequence[GraphSource]) -> list[str]:
        several = len({source.graph_id for source in sources}) > 1
        labels = [
            self.tr("{stage} · graph {id}").format(stage=source.stage, id=source.graph_id)
            if several and source.stage and source.graph_id is not None
            else source.stage or source.path.name
            for source in sources
        ]
        uses = Counter(labels)
        return [
            label if uses[label] == 1 else f"{source.path.parent.name}/{source.path.name}"
            for label, source in zip(labels, sources, strict=True)
        ]


def _chooser(name: str, least_px: int) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMinimumWidth(least_px)
    box.setMaximumWidth(420)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the graph's keys would pick an entry
    return box
