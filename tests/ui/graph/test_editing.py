import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from npuscope import open_graph
from npuscope.graph.model import Graph, GraphKind
from npuscope.ui.graph.edit_dialog import EditDialog
from npuscope.ui.graph.edits import GraphEditing
from npuscope.ui.state import SharedState
from tests.support.graphs import edges_of, model_of, node_named
from tests.support.windows import settle

BEFORE = "a0>b0 b0>c0 k~b b~m x"


class Bench:
    def __init__(self, qtbot):
        self.qtbot, self.widget, self.messages = qtbot, QWidget(), []
        qtbot.addWidget(self.widget)
        self.model = model_of(BEFORE)
        self.editing = GraphEditing(self.widget, state := SharedState(self.widget))
        state.message.connect(self.messages.append)
        self.editing.set_model(self.model)

    def menu(self, *names):
        menu = QMenu(self.widget)
        self.editing.fill_menu(menu, [node_named(self.model, name) for name in names])
        return menu

    def choose(self, names, path, typed=None):
        menu = self.menu(*names)
        for text in path:
            (action,) = (a for a in menu.actions() if a.text().replace("&", "").startswith(text))
            if submenu := next(
                (one for one in menu.findChildren(QMenu) if one.menuAction() is action), None
            ):
                menu = submenu
        menu.show()
        self.qtbot.mouseClick(
            menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center()
        )
        if typed:
            dialog = self.widget.findChildren(EditDialog)[-1]
            self.qtbot.keyClicks(dialog.name, typed)
            dialog.name.completer().popup().hide()
            self.qtbot.keyClick(dialog.name, Qt.Key.Key_Return)
        settle(self.qtbot, self.widget)


@pytest.fixture
def bench(qtbot):
    return Bench(qtbot)


@pytest.mark.parametrize(
    ("names", "path", "typed", "after"),
    [
        ("b", ["Bypass"], None, "a0>c0 a~m k~c k~m"),
        ("bk", ["Remove"], None, ""),
        ("c", ["Insert Before", "Input 0"], "N", "a0>b0 b0>new_N_10 new_N_10>c0 k~b b~m"),
        ("a", ["Insert After", "Output 0"], "N", "a0>new_N_10 new_N_10>b0 b0>c0 k~b b~m"),
        ("c", ["Replace"], "N", "a0>b0 b0>new_N_10 k~b b~m"),
        ("c", ["Rewire", "Input 0"], "x", "a0>b0 x0>c0 k~b b~m"),
        ("b", ["Control", "Copy Incoming"], "x", "a0>b0 b0>c0 k~b k~x b~m"),
        ("b", ["Control", "Move Incoming"], "x", "a0>b0 b0>c0 k~x b~m"),
        ("b", ["Control", "Copy Outgoing"], "x", "a0>b0 b0>c0 k~b b~m x~m"),
        ("b", ["Control", "Move Outgoing"], "x", "a0>b0 b0>c0 k~b x~m"),
    ],
)
def test_each_edit_is_one_step_to_undo_and_redo(bench, names, path, typed, after):
    undo, redo, _ = bench.editing.actions()
    bench.choose(names, path, typed)
    assert (edges_of(bench.model), bench.messages) == (sorted(after.split()), [])
    assert undo.isEnabled()
    undo.trigger()
    settle(bench.qtbot, bench.widget)
    assert edges_of(bench.model) == edges_of(model_of(BEFORE))
    assert not undo.isEnabled()
    redo.trigger()
    settle(bench.qtbot, bench.widget)
    assert edges_of(bench.model) == sorted(after.split())


def test_a_node_moves_to_another_graph(bench):
    owner = node_named(bench.model, "x")
    owner.subgraphs.append(Graph("inner", parent=owner))
    bench.choose("c", ["Move to Graph"], "inner")
    assert [node.name for node in owner.subgraphs[0].nodes] == ["c"]


@pytest.mark.parametrize(("typed", "cause"), [("c", "cycle"), ("nobody", "no node nobody")])
def test_a_failed_edit_says_why_and_changes_nothing(bench, typed, cause):
    bench.choose("b", ["Rewire", "Input 0"], typed)
    assert cause in bench.messages[0]
    assert edges_of(bench.model) == edges_of(model_of(BEFORE))
    assert not bench.editing.actions()[0].isEnabled()


def test_a_launch_graph_offers_no_edits(bench):
    bench.model = model_of(BEFORE, GraphKind.LAUNCH)
    bench.editing.set_model(bench.model)
    assert bench.menu("b").isEmpty()
    assert not any(action.isEnabled() for action in bench.editing.actions())


def test_save_as_writes_the_edited_graph(bench, tmp_path):
    bench.choose("b", ["Bypass"])
    bench.editing.actions()[2].trigger()
    dialog = bench.widget.findChild(QFileDialog)
    dialog.setDirectory(str(tmp_path))
    bench.qtbot.keyClick(name := dialog.focusWidget(), "a", Qt.KeyboardModifier.ControlModifier)
    bench.qtbot.keyClicks(name, "saved.txt")
    dialog.accept()
    settle(bench.qtbot, bench.widget)
    assert bench.messages[-1].startswith("Saved ") and "left out" not in bench.messages[-1]
    assert edges_of(open_graph(tmp_path / "saved.txt").root) == edges_of(bench.model)
