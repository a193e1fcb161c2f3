"""The rows above the graph: which graph, in which colours, and where in it."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPaintEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QMenu,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from npuscope.graph.model import GraphSource
from npuscope.graph.timed import TimedModel
from npuscope.run.opened import OpenGraph
from npuscope.ui.graph.appearance import ColourMode
from npuscope.ui.graph.breadcrumbs import Breadcrumbs
from npuscope.ui.theme import strong_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_label, without_mnemonic
from npuscope.ui.widgets.layouts import column, row


class GraphControls(QWidget):
    def __init__(self, menu: QMenu, beside: QAction) -> None:
        super().__init__()
        self.stage = chooser(tr("Graph and stage"), 120)  # of sources; None is the map
        self.colours = chooser(tr("Colour by"), 104)
        self.colours.addItem(tr("Device time"), ColourMode.DEVICE.value)
        self.colours.addItem(tr("Host time"), ColourMode.HOST.value)
        self.colours.addItem(tr("Node type"), ColourMode.TYPE.value)
        self._preferred = self.colour
        self.colours.activated.connect(self._prefer_colour)
        self.options = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.options.setText(tr("Show") + "  ")
        self.options.setMenu(menu)
        self.beside = QToolButton()
        beside.setIconText(without_mnemonic(beside.text()))  # or Chinese keeps its "(D)"
        self.beside.setDefaultAction(beside)
        self.breadcrumbs = Breadcrumbs()
        choices = row(self.stage, self.colours, self.options, None, self.beside, spacing_px=4)
        self.headline = plain_label(wraps=True)
        self.headline.setFont(strong_font(self.font()))
        self.headline.setMinimumWidth(1)
        self.headline.hide()
        self.setLayout(
            column(choices, self.breadcrumbs, self.headline, margins=(6, 4, 6, 4), spacing_px=4)
        )

    @property
    def colour(self) -> ColourMode:
        return ColourMode(self.colours.currentData())

    def show_stages(self, opened: OpenGraph | None, has_capture: bool, is_map: bool) -> None:
        sources = opened.sources if opened else ()
        self.stage.clear()
        for label, source in zip(stage_labels(sources), sources, strict=True):
            self.stage.addItem(label, source)
        if has_capture:
            self.stage.addItem(tr("Map of the model"), None)
        current = None if is_map or opened is None else opened.model.source
        listed = [self.stage.itemData(at) for at in range(self.stage.count())]
        self.stage.setCurrentIndex(listed.index(current) if current in listed else -1)
        self.stage.view().setMinimumWidth(self.stage.view().sizeHintForColumn(0) + 30)
        self.colours.setVisible(has_capture)

    def show_model(self, timed: TimedModel | None) -> None:
        """A map has a headline in place of the trail, and no types of node."""
        made = timed.map if timed else None
        self.headline.setText(made.headline if made else "")
        self.headline.setVisible(made is not None)
        self.breadcrumbs.setVisible(made is None)
        by_type = self.colours.findData(ColourMode.TYPE.value)
        cast(QStandardItemModel, self.colours.model()).item(by_type).setEnabled(made is None)
        if made is not None and self.colour is ColourMode.TYPE:
            self.colours.setCurrentIndex(0)

    def suit_colours(self, timed: TimedModel) -> None:
        """Do not start on a side that has no time at all."""
        if (timing := timed.timing) is None:
            return
        sides = {ColourMode.DEVICE: timing.device, ColourMode.HOST: timing.host}
        usable = [*(colour for colour, one in sides.items() if one.of_node), ColourMode.TYPE]
        colour = self._preferred if self._preferred in usable else usable[0]
        self.colours.setCurrentIndex(self.colours.findData(colour.value))

    def _prefer_colour(self) -> None:
        self._preferred = self.colour


def stage_labels(sources: Sequence[GraphSource]) -> list[str]:
    several = len({source.graph_id for source in sources}) > 1
    labels = [
        tr("{stage} · graph {id}").format(stage=source.stage, id=source.graph_id)
        if several and source.stage and source.graph_id is not None
        else source.stage or source.path.name
        for source in sources
    ]
    uses = Counter(labels)
    return [
        label if uses[label] == 1 else f"{source.path.parent.name}/{source.path.name}"
        for label, source in zip(labels, sources, strict=True)
    ]


class _ElidingBox(QComboBox):
    """Qt would cut off the end, which tells graphs apart."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        if self.width() < self.sizeHint().width():
            middle = Qt.TextElideMode.ElideMiddle
            option.currentText = self.fontMetrics().elidedText(
                self.currentText(), middle, field.width() - 2
            )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def chooser(name: str, least_px: int) -> QComboBox:
    box = _ElidingBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setMinimumWidth(least_px)
    box.setMaximumWidth(420)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the graph's keys would pick an entry
    return box
