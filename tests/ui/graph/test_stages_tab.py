import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

from npuscope.graph.stages.history import census_of
from npuscope.ui.graph.stages import history
from tests.support.graph_stages import block_ops, write_dump, write_stage
from tests.support.windows import drop
from tests.ui.graph.test_graph_panel import User

LEFT = Qt.MouseButton.LeftButton


class Engineer(User):
    def open_tab(self):
        self.space.go_to("stages")
        self.tab = self.space.panel("stages").build()

    @property
    def stage(self):
        return self.state.graph.model.source.stage

    @property
    def marks(self):
        return {
            one.mark.word: sorted(self.boxes[at].nodes[0].name for at in one.counts)
            for one in self.view.appearance.marks
        }

    @property
    def chosen(self):
        return [self.boxes[at].nodes[0].name for at in self.view.selected]

    def title_of(self, name):
        return next(box.title for box in self.boxes if box.nodes[0].name == name)

    def click_row(self, name, twice=False):
        view = self.tab.list
        index = view.items.index(view.table.values("name").index(name), 1)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        if twice:
            self.qtbot.mouseDClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.wait()

    def click_bar(self, at):
        chart = self.tab.history.chart
        self.qtbot.mouseClick(chart, LEFT, pos=chart.to_pixels(at + 0.5, 1).topLeft().toPoint())
        self.wait()


@pytest.fixture
def user(qtbot, window, tmp_path):
    write_dump(tmp_path / "dump", blocks=1)
    user = Engineer(qtbot, window)
    user.drop(tmp_path / "dump")
    return user


def test_the_list_the_marks_and_the_history_share_the_selection(user):
    user.open_tab()
    user.wait()
    tab = user.tab
    assert tab.summary.text().startswith("PreRunBegin → Build\n1 added, 0 removed, 1 fused")
    assert user.marks == {
        "added": ["trans_Cast_0"],
        "fused": ["b0/conv"],
        "changed": ["b0/conv", "b0/pool", "b0/relu"],
    }
    user.click_row("trans_Cast_0")
    assert user.chosen == ["trans_Cast_0"]
    assert tab.history.text.text() == "trans_Cast_0 appeared in Build."
    user.click(user.title_of("b0/pool"))
    assert tab.list.table.keys == ["change", "name", "type"]
    assert tab.list.exported.values("detail")[tab.list.currentIndex().row()] == "mode: 0 → 1"
    assert tab.changes.toPlainText() == "mode: 0 → 1"
    user.click_row("b0/bn")
    assert user.chosen == ["b0/conv"]
    assert tab.history.text.text().endswith("b0/bn was fused into b0/conv in Build.")
    user.click_row("b0/bn", twice=True)
    assert (user.stage, user.chosen, user.marks["fused"]) == ("PreRunBegin", ["b0/bn"], ["b0/bn"])
    assert tab.summary.text().startswith("PreRunBegin → Build")
    user.press(Qt.Key.Key_Down, on=tab.fate)
    assert tab.list.table.values("name") == ["b0/bn"]
    user.press(Qt.Key.Key_Home, on=tab.other)
    assert user.marks == {}


def test_another_stage_keeps_the_view_and_follows_a_fusion(user):
    user.open_tab()
    user.wait()
    user.click_bar(0)
    user.click(user.title_of("b0/bn"))
    user.press(Qt.Key.Key_S)
    user.view.pan(QPointF(-31, 17))
    zoom, place = user.view.camera.zoom, user.view.box_rect(user.view.selected[0]).center()
    user.click_bar(1)
    assert (user.stage, user.chosen, user.view.camera.zoom) == ("Build", ["b0/conv"], zoom)
    assert (user.view.box_rect(user.view.selected[0]).center() - place).manhattanLength() < 1
    assert [node.name for node in user.state.selection.nodes.nodes] == ["b0/conv"]


def test_any_file_can_be_the_other_graph(user, tmp_path):
    user.open_tab()
    other = write_stage(tmp_path / "old", 9, "Build", block_ops(2, is_built=True))
    user.qtbot.mouseClick(user.tab.browse, LEFT)
    dialog = user.tab.findChild(QFileDialog)
    dialog.filesSelected.emit([str(other)])
    dialog.close()
    user.wait()
    assert "0 added, 5 removed, 0 fused, 0 changed." in user.tab.summary.text()


def test_counting_the_stages_can_be_stopped_and_taken_up_again(user, monkeypatch, tmp_path):
    released = threading.Event()

    def slow(source, progress):
        released.wait(10)
        return census_of(source, progress)

    monkeypatch.setattr(history, "census_of", slow)
    user.open_tab()
    counts = user.tab.history
    write_dump(tmp_path / "next", blocks=1)
    drop(user.window, tmp_path / "next")
    user.qtbot.waitUntil(lambda: user.state.graph.model.source.path.parent.name == "next")
    user.open_tab()
    user.qtbot.waitUntil(counts.stop.isVisible)
    user.qtbot.mouseClick(counts.stop, LEFT)
    released.set()
    user.wait()
    assert counts.text.text() == "Stages counted: 0 of 2"
    user.qtbot.mouseClick(counts.stop, LEFT)
    user.wait()
    assert not counts.stop.isVisible()
    assert "Nodes: 5" in counts.chart.tooltip_at(counts.chart.to_pixels(1.5, 1).topLeft())
