"""The graph canvas: what the mouse, the touchpad and the keys do to the viewport."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from npuscope.graph.model import Group
from npuscope.model.arrays import NONE
from npuscope.model.units import exact_duration
from npuscope.ui.graph.canvas.viewport import GraphViewport
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_tooltip

_Key = Qt.Key
_CTRL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_NOTCH = 120
_NOTCH_PX = 100
_NOTCH_ZOOM = 1.25
_MOST_NOTES = 6  # of one mark, in a tooltip
_SLACK_PX = 3  # so that a box of one pixel can be hit
_ZOOMS: dict[int, int] = {
    _Key.Key_W: 1, _Key.Key_Plus: 1, _Key.Key_Equal: 1, _Key.Key_S: -1, _Key.Key_Minus: -1,
}  # fmt: skip
_WALKS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1),
}  # fmt: skip
_PANS: dict[int, tuple[float, float]] = {  # in shares of the view
    _Key.Key_A: (0.1, 0), _Key.Key_D: (-0.1, 0),
    _Key.Key_PageUp: (0, 0.85), _Key.Key_PageDown: (0, -0.85),
}  # fmt: skip
_KEYS = {*_ZOOMS, *_WALKS, *_PANS, _Key.Key_F, _Key.Key_Return, _Key.Key_Enter}


class GraphView(GraphViewport):
    box_clicked = Signal(int, bool)  # the box or -1, and whether Ctrl was held
    box_activated = Signal(int)
    group_clicked = Signal(object)  # an open Group of a map, by its title
    group_activated = Signal(object)  # an open Group
    menu_requested = Signal(int, QPoint)  # the box or -1, and a global position

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Graph"))
        self._pointer_px: QPointF | None = None
        self._held_px: QPointF | None = None  # where the button went down, or last dragged to
        self._is_dragging = self._is_on_minimap = False

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _takes(event):
            event.accept()  # or the window's actions for the timeline would get it
        elif kind == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            text = "\n".join(filter(None, self._tooltip(QPointF(event.pos()))))
            QToolTip.showText(event.globalPos(), text and plain_tooltip(text), self)
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
        else:
            return super().event(event)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, move = QPointF(event.angleDelta()) / _NOTCH, QPointF(event.pixelDelta())
        if move.isNull():
            move = turn * _NOTCH_PX
        if event.modifiers() & _CTRL:
            self.zoom(_NOTCH_ZOOM ** (move.y() / _NOTCH_PX), event.position())
        elif event.modifiers() & _SHIFT:
            self.pan(QPointF(move.x() or move.y(), 0))
        else:
            self.pan(move)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._held_px, self._is_dragging = event.position(), False
            self._is_on_minimap = self._minimap_covers(event.position())
            if self._is_on_minimap:
                self._follow_minimap(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer_px = at_px = event.position()
        if self._held_px is None or not event.buttons():
            return
        move = at_px - self._held_px
        if self._is_on_minimap:
            self._follow_minimap(at_px)
        elif self._is_dragging or move.manhattanLength() >= QApplication.startDragDistance():
            self._held_px, self._is_dragging = at_px, True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(move)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held_px, self._held_px = self._held_px, None
        self.unsetCursor()
        if held_px is None or self._is_dragging or self._is_on_minimap:
            return
        if not self.has_layout or event.button() != Qt.MouseButton.LeftButton:
            return
        if self.is_map and (group := self.scene.group_titled_at(self.camera.point_at(held_px))):
            self.group_clicked.emit(group)
        else:
            self.box_clicked.emit(self._box_at(held_px), bool(event.modifiers() & _CTRL))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at_px = event.position()
        if event.button() != Qt.MouseButton.LeftButton or self._minimap_covers(at_px):
            self.mousePressEvent(event)
        elif (box := self._box_at(at_px)) != NONE:
            self.box_activated.emit(box)
        elif group := self.scene.group_titled_at(self.camera.point_at(at_px)):
            self.group_activated.emit(group)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer_px = None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.selected:
            box = self.selected[-1]
            self.reveal(box)
            self.menu_requested.emit(box, self.mapToGlobal(self.box_rect(box).center().toPoint()))
        elif self.has_layout:
            self.menu_requested.emit(self._box_at(QPointF(event.pos())), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if not self.has_layout or not _takes(event):
            super().keyPressEvent(event)
        elif key in _ZOOMS:
            self.zoom(_NOTCH_ZOOM ** _ZOOMS[key], self._pointer_px)
        elif key in _WALKS:
            self._walk(*_WALKS[key])
        elif key in _PANS:
            across, down = _PANS[key]
            self.pan(QPointF(across * self.width(), down * self.height()))
        elif key == _Key.Key_F:
            self.fit()
        elif self.selected:
            self.box_activated.emit(self.selected[-1])

    def _walk(self, across: int, down: int) -> None:
        if self.selected:
            box = self.scene.neighbour(self.selected[-1], across, down)
        else:
            box = self.scene.nearest(self.scene.boxes.touching(self.area), self.area.center())
        if box != NONE:
            self.set_selected([box])
            self.reveal(box)
            self.box_clicked.emit(box, False)

    def _minimap_covers(self, at_px: QPointF) -> bool:
        return self.minimap is not None and self.minimap.rect.contains(at_px)

    def _follow_minimap(self, at_px: QPointF) -> None:
        if minimap := self.minimap:
            self.centre_on(minimap.point_at(at_px), self.camera.zoom)

    def _box_at(self, at_px: QPointF) -> int:
        if self._minimap_covers(at_px):
            return NONE
        return self.scene.box_at(self.camera.point_at(at_px), _SLACK_PX / self.camera.zoom)

    def _tooltip(self, at_px: QPointF) -> list[str]:
        if self._minimap_covers(at_px):
            return []
        if (index := self._box_at(at_px)) == NONE:
            group = self.scene.group_titled_at(self.camera.point_at(at_px))
            return self._frame_tooltip(group) if group else []
        box = self.scene.diagram.boxes[index]
        if card := self.appearance.cards.get(box.group or box.nodes[0]):
            time = f"{tr('Device time')}: {exact_duration(card.part.device_ns)}"
            return [card.title, card.note, time, tr("Double-click to unfold") if box.group else ""]
        lines = [box.title, box.subtitle]
        if box.group is None and box.nodes[0].name not in lines:
            lines.append(box.nodes[0].name)
        if self.appearance.time_ns is not None:
            time_ns = self.appearance.time_ns[index]
            time = tr("no task") if time_ns is None else exact_duration(time_ns)
            if (kernel_box := self.appearance.runs_in.get(index)) is not None:
                name = self.scene.diagram.boxes[kernel_box].nodes[0].name
                time = tr("runs inside the kernel of {name}").format(name=name)
            lines.append(f"{self.appearance.legend_title}: {time}")
        if box.loops:
            lines.append(tr("An edge leads from this node to itself"))
        for placed in self.appearance.marks:
            if index in placed.counts:
                word = placed.word_at(self.scene.diagram, index)
                lines.append(": ".join(filter(None, (word, placed.mark.meaning))))
            notes = placed.notes.get(index, [])
            lines += [*notes[:_MOST_NOTES], "…" if len(notes) > _MOST_NOTES else ""]
        if box.hidden_links:
            words = tr(
                "+{count}: links that are not drawn. Hub Edges in the Show menu draws those of "
                "much-used nodes, and Neighbours Only leaves out the others."
            )
            lines.append(words.format(count=box.hidden_links))
        if box.group is not None:
            lines.append(tr("Double-click to unfold"))
        elif box.nodes[0].subgraphs:
            lines.append(tr("Double-click to enter a subgraph"))
        return lines

    def _frame_tooltip(self, group: Group) -> list[str]:
        lines = [group.title, group.subtitle]
        if group.is_fusion:
            lines.append(tr("A fusion scope: the compiler makes one kernel of these nodes"))
        if (time_ns := self.appearance.frame_ns.get(group)) is not None:
            lines.append(f"{self.appearance.legend_title}: {exact_duration(time_ns)}")
        return [*lines, tr("Double-click to fold")]


def _takes(event: QKeyEvent) -> bool:
    commands = _CTRL | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return event.key() in _KEYS and not event.modifiers() & commands
