from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.theme import WHAT_IF
from tests.support.graph_text import GraphDef, Op, tensor_desc, write_model
from tests.support.windows import write_capture
from tests.ui.graph.test_graph_panel import CTRL, LEFT, User


def open_net(qtbot, window, folder):
    full, half = ([tensor_desc(dtype, [8, 4])] for dtype in ("DT_FLOAT", "DT_FLOAT16"))
    ops = [
        Op("x", "Data", output_descs=full),
        Op("Cast_0", "Cast", ["x:0"], {}, full, half),
        Op("MatMul_1", "MatMul", ["Cast_0:0"], {}, half, half),
        Op("out", "NetOutput", ["MatMul_1:0"], {}, half),
    ]
    write_model(path := folder / "ge_proto_00000009_graph_0_Build.txt", [GraphDef("net", ops)])
    user = User(qtbot, window)
    user.drop(write_capture(folder), path)
    user.choose_in_menu("Cast_0", "Bypass")
    return user


def signs(user):
    """Whether the title, the strip, the frame, the legend and the details say so."""
    view = user.view
    return [
        user.window.windowTitle().startswith("What-if"),
        user.panel.edit_result.isVisible(),
        view.grab().toImage().pixelColor(1, 40).name() == WHAT_IF,
        "before edits" in view.appearance.legend_title,
        "before edits" in user.details,
    ]


def test_an_edit_gives_its_result_and_undo_takes_it_back(qtbot, window, tmp_path):
    user = open_net(qtbot, window, tmp_path)
    strip, table = user.panel.edit_result, user.panel.edit_result.broken
    assert all(signs(user))
    assert "gain at most 20 µs" in strip.summary.text()
    assert "heaviest path 50 µs → 30 µs" in strip.summary.text()
    assert [list(row.values()) for row in table.table.records()] == [
        ["x:0 → MatMul_1:0", "FLOAT [8, 4] ND", "FLOAT16 [8, 4] ND", "Data type"]
    ]
    (placed,) = user.view.appearance.marks
    (link,) = (user.view.scene.diagram.links[at] for at in placed.links)
    assert [(edge.source.name, edge.target.name) for edge in link.edges] == [("x", "MatMul_1")]

    user.click("out")
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.items.index(0, 0)).center())
    user.wait()
    assert user.selected == ["MatMul_1"]
    user.state.select_kernel(0)  # of the node that is gone
    user.wait()
    assert user.selected == []

    user.click("MatMul_1")
    user.press(Qt.Key.Key_Z, CTRL)
    assert not any(signs(user)) and not user.view.appearance.marks


def test_pictures_and_saving_say_what_was_edited(qtbot, window, tmp_path):
    user = open_net(qtbot, window, tmp_path)
    for name in ("a.svg", "a.png"):
        user.view.picture_job()(OutputFile(tmp_path / name, ()), Progress())
    drawn = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(
        one in drawn for one in ("edited, not the file", "mismatch", "before edits", WHAT_IF)
    )
    image = QImage(str(tmp_path / "a.png"))
    assert image.pixelColor(1, image.height() - 20).name() == WHAT_IF

    user.run("Save Graph As…")
    dialog = window.findChild(QFileDialog)
    dialog.setDirectory(str(tmp_path))
    dialog.accept()
    user.wait()
    assert "x:0 → MatMul_1:0 no longer fits" in window.statusBar().currentMessage()
