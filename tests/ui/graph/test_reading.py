from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from npuscope.graph.diagram.marks import Mark, Tone
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.surface import PainterSurface
from tests.support.windows import write_capture
from tests.ui.graph.test_graph_panel import FINAL, User, write_graph


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


def tooltip(user, title):
    at = user.point(title)
    event = QHelpEvent(QEvent.Type.ToolTip, at, user.view.mapToGlobal(at))
    QApplication.sendEvent(user.view, event)
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def exported_words(user, tmp_path):
    user.view.picture_job()(OutputFile(tmp_path / "graph.svg"), Progress())
    return [one.text for one in ElementTree.parse(tmp_path / "graph.svg").iter() if one.text]


def test_a_fused_node_runs_inside_the_kernel_of_its_scope(user, tmp_path):
    path = write_graph(tmp_path / "dump", FINAL)
    text = path.read_text("utf-8")
    scope = '    attr {\n      key: "fusion_scope"\n      value {\n        i: 1\n      }\n    }\n'
    for kind in ('"MatMul"\n', '"Reshape"\n'):
        text = text.replace(kind, kind + scope)
    path.write_text(text)
    user.drop(write_capture(tmp_path / "run"), path)
    assert "runs inside the kernel of MatMul_1" in tooltip(user, "shape")
    assert "no task" in tooltip(user, "tail")
    (frame_ns,) = user.view.appearance.frame_ns.values()
    assert frame_ns == user.view.appearance.time_ns[user.index("MatMul_1")]
    assert {"Fused", "one kernel"} <= set(exported_words(user, tmp_path))


def test_a_long_network_fits_in_columns_and_its_blocks_show_marks(user, tmp_path):
    names = [f"res{block}a_op{at}" for block in range(26) for at in range(8)]
    ops = [(name, "Op", f"{before}:0") for before, name in zip(["x", *names], names, strict=False)]
    user.drop(write_graph(tmp_path / "dump", [("x", "Data"), *ops]))
    user.press(Qt.Key.Key_F)
    assert len(user.boxes) == 27 and user.view.camera.zoom > 0.6
    user.click("x")
    for _ in range(12):  # past the foot of the first column
        user.qtbot.keyClick(user.view, Qt.Key.Key_Down)
    user.wait()
    assert user.selected == ["res11a"]

    nodes = user.boxes[user.index("res3a")].nodes
    entry, inner = nodes[0].in_edges[0], nodes[1].in_edges[0]
    added = Mark("added", "only here", Tone.GREEN, nodes[:3])
    misfit = Mark("misfit", "", Tone.RED, edges=[entry, inner], notes={entry: "<b>ND</b>, not NZ"})
    user.panel.navigator.set_marks("test", [added, misfit])
    user.wait()
    assert user.panel.legend.isVisible() and "<b>ND</b>, not NZ" in tooltip(user, "res3a")
    words = exported_words(user, tmp_path)
    assert {"3 added", "1 misfit", "only here"} <= set(words) and words.count("misfit") == 2
    user.panel.navigator.set_marks("test", [])
    user.wait()
    assert not user.panel.legend.isVisible()


def test_loops_and_badges_are_explained_and_the_minimap_hides_no_revealed_node(user, tmp_path):
    readers = [(f"r{at}", "Op", "hub:0", *[f"r{at - 1}:0"] * bool(at)) for at in range(46)]
    user.drop(write_graph(tmp_path / "dump", [("hub", "Op", "hub:0"), *readers]))
    assert "+46: links that are not drawn" in tooltip(user, "hub")
    assert "to itself" in tooltip(user, "hub") and "to itself" not in tooltip(user, "r0")
    assert {"+46", "links not drawn"} <= set(exported_words(user, tmp_path))
    view, last = user.view, user.index("r45")
    view.zoom(4 / view.camera.zoom)
    corner = QPointF(view.width() - 40, view.height() - 40)
    view.pan(corner - view.box_rect(last).bottomRight())
    assert view.minimap.rect.intersects(view.box_rect(last))
    view.reveal(last)
    assert not view.minimap.rect.intersects(view.box_rect(last))


def test_a_narrow_legend_leaves_out_a_title_that_could_not_be_read(user, tmp_path, monkeypatch):
    user.drop(write_capture(tmp_path / "run"), write_graph(tmp_path / "dump", FINAL))
    written = []
    monkeypatch.setattr(PainterSurface, "text", lambda _, x, y, text, *rest: written.append(text))
    for width_px in range(240, 640, 20):
        user.panel.legend.resize(width_px, user.panel.legend.height())
        user.panel.legend.grab()
    assert any(text.startswith("Device time") for text in written)
    assert all(len(text) > 10 for text in written if "…" in text)
