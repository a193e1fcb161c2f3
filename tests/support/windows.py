"""Drives the main window as a user does, and writes a small capture to drop on it."""

import warnings

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

from npuscope.model.units import decimal
from npuscope.ui.jobs import is_settled
from tests.support.traces import EPOCH_NS, complete, named, write_trace

KERNELS = [("Cast_0", 10_000, 20_001), ("MatMul_1", 40_000, 30_003), ("Add_2", 80_000, 5_000)]
"""Name, ns after the epoch, duration."""


def write_capture(parent, rank=0, operator="aten::mm"):
    """A rank's folder with a trace and a kernel table."""
    folder = parent / f"rank{rank}_ascend_pt"
    output = folder / "ASCEND_PROFILER_OUTPUT"
    events = [
        *named(1, "Python", {1: "Thread 1"}),
        *named(2, "Ascend Hardware", {5: "Stream 5"}),
        complete("forward", EPOCH_NS, 100_000, cat="cpu_op"),
        complete(operator, EPOCH_NS + 1_000, 30_000, cat="cpu_op", args={"colour": operator}),
    ]
    rows = [
        "Device_id,Task ID,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),"
        "Input Shapes,Input Data Types,Input Formats,aic_mac_ratio"
    ]
    for task, (name, start_ns, duration_ns) in enumerate(KERNELS):
        args = {"Task Id": task, "Task Type": "AI_CORE", "Physic Stream Id": 5, "Batch Id": 77}
        events.append(complete(name, EPOCH_NS + start_ns, duration_ns, 2, 5, args=args))
        rows.append(
            f"0,{task},5,{name},{name.split('_')[0]},AI_CORE,{decimal(EPOCH_NS + start_ns)},"
            f'{decimal(duration_ns)},"""8,16;16,{task + 2}""",FLOAT16;INT8,ND;FRACTAL_NZ,0.625'
        )
    write_trace(output / "trace_view.json", events)
    (output / "kernel_details.csv").write_text("\n".join(rows) + "\n")
    (folder / f"profiler_info_{rank}.json").write_text(f'{{"rank_id": {rank}}}')
    return folder


def drop(window, *paths, at=None):
    """Drags from a file manager that proposes to move. Returns the action agreed, if any."""
    data = QMimeData()
    data.setUrls([one if isinstance(one, QUrl) else QUrl.fromLocalFile(one) for one in paths])
    point = at or QPoint(window.width() // 2, window.height() // 3)
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # Qt 6.12 prefers a QPointF here, which 6.11 does not take.
        events = [QDragEnterEvent(point, *rest), QDragMoveEvent(point, *rest)]
    for event in (*events, QDropEvent(QPointF(point), *rest)):
        QApplication.sendEvent(window.windowHandle(), event)
        if not event.isAccepted():
            return None
    return event.dropAction()


def settle(qtbot, root):
    qtbot.waitUntil(lambda: is_settled(root), timeout=60_000)


def action(window, text):
    (found,) = (one for one in window.findChildren(QAction) if one.text().replace("&", "") == text)
    return found


def save_as(qtbot, root, path):
    """Answers the open dialog that asks where to save, and waits for the file."""
    (dialog,) = (one for one in root.findChildren(QFileDialog) if one.isVisible())
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(qtbot, root)


def choose_in_menu(qtbot, view, point, text):
    """Right-clicks a point of a view, and clicks a command in the menu."""
    port = view.viewport()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, port.mapToGlobal(point))
    QApplication.sendEvent(port, event)
    (menu,) = (one for one in view.findChildren(QMenu) if one.isVisible())
    (chosen,) = (one for one in menu.actions() if one.text() == text)
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(chosen).center())


def point_of(timeline, one):
    """The middle of what a timeline shows of a slice, or None if it shows nothing of it."""
    model = timeline.view.model
    view, plot = model.axis.view, model.plot
    start_ns, end_ns = max(one.start_ns, view.start_ns), min(one.end_ns, view.end_ns)
    box = model.box((one.track_id, one.depth), start_ns, end_ns)
    if box is None or start_ns > end_ns:
        return None
    point = QPoint(min(int(box.center().x()), plot.right()), int(box.center().y()))
    return point if plot.contains(point) else None
