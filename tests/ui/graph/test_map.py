import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from npuscope.model.timeline import Meaning, first_slice_id
from npuscope.ui.search import Query
from npuscope.ui.theme import COMMUNICATION
from tests.support.model_runs import ModelRun
from tests.support.pages import click_text
from tests.support.traces import slice_named
from tests.support.windows import save_as
from tests.ui.graph.test_graph_panel import CTRL, LEFT, Key, User


class Reader(User):
    @property
    def tree(self):
        return self.space.panel("model").build().tree

    @property
    def current(self):
        return [one.text(0) for one in self.tree.selectedItems()]

    def item(self, name):
        return next(one for one in self.rows() if one.text(0) == name)

    def rows(self):
        item = self.tree.topLevelItem(0)
        while item:
            yield item
            item = self.tree.itemBelow(item)

    def click_row(self, name):
        self.tree.scrollToItem(item := self.item(name))
        at = self.tree.visualRect(self.tree.indexFromItem(item, 1)).center()
        self.qtbot.mouseClick(self.tree.viewport(), LEFT, pos=at)
        self.wait()


@pytest.fixture
def reader(qtbot, window, tmp_path):
    """Five blocks, of which the fourth is slow, and a long all-reduce."""
    run = ModelRun()
    with run.module("Net_0"):
        for at, duration_us in enumerate([20, 20, 20, 90, 20]):
            with run.module(f"Block_{at}"):
                with run.module(f"Attention_{at}"):
                    run.operator("aten::mm", duration_us)
                with run.module(f"Norm_{at}"):
                    run.operator("aten::mul", 2, "mul")
    with run.backward("AccumulateGrad"):
        run.operator("c10d::allreduce_", 820, "ncclDevKernel_AllReduce")
    made = Reader(qtbot, window)
    made.drop(run.write(tmp_path))
    made.run("Show Graph")
    return made


def test_it_opens_on_the_layers_and_keeps_communication_off_the_scale(reader):
    view = reader.view
    assert [one.title for one in view.scene.layout.groups][:3] == ["Forward", "Net", "Block × 5"]
    assert view.scene.layout.groups[2].subtitle == "Odd: Block_3 · 22 µs to 92 µs each"
    assert view.area.contains(view.scene.bounds)
    assert view.colours.range_ns == (0, 170_000)
    box = view.box_rect(reader.index("Communication outside the modules"))
    assert view.grab().toImage().pixelColor(box.center().toPoint()) == QColor(COMMUNICATION)
    assert reader.controls.headline.text() == (
        "Communication outside the modules costs most: 820 µs (82.0%), in Backward\n"
        "Attention computes most: 170 µs (17.0%), in Forward › Block × 5"
    )
    assert "820 µs (82.0%) found no module" in reader.space.panel("model").build().coverage.text()


def test_a_box_is_selected_everywhere_and_its_details_lead_on(qtbot, reader):
    reader.click("Attention")
    assert (reader.current, reader.state.selection.kernel_row) == (["Attention"], 6)
    assert "Device time\t170 µs" in reader.details
    click_text(qtbot, reader.space.panel("details").view, "nn.Module: Attention_3")
    reader.wait()
    assert reader.state.selection.slice.name == "nn.Module: Attention_3"
    assert (reader.selected, reader.current) == (["Attention"], ["Attention"])


def test_a_frame_is_selected_by_its_title_and_lists_its_layers(qtbot, reader):
    view = reader.view
    corner = view.camera.transform.map(view.scene.frames.rect(2).topLeft())
    qtbot.mouseClick(view, LEFT, pos=(corner + QPointF(40, 8)).toPoint())
    reader.wait()
    assert (view.selected_frame.title, reader.current) == ("Block × 5", ["Block × 5"])
    click_text(qtbot, reader.space.panel("details").view, "Block_3 (odd)")
    reader.wait()
    assert reader.current == ["Block_3 (odd)"]
    assert "Device time\t92 µs" in reader.details
    reader.press(Key.Key_Left, CTRL)
    assert reader.selected == ["Block × 5"]


def test_a_kernel_and_a_call_reveal_their_parts(reader):
    reader.state.select_kernel(1)
    reader.wait()
    assert (reader.selected, reader.current) == (["mul"], ["mul"])
    reader.state.select_slice(slice_named(reader.state.capture, "nn.Module: Block_1").id)
    reader.wait()
    assert (reader.view.selected_frame.title, reader.current) == ("Block × 5", ["Block_1"])


def test_a_slice_of_the_lane_of_modules_reveals_its_part(reader):
    capture = reader.state.capture
    (lane,) = (one for one in capture.tracks if one.meaning == Meaning.MODULES)
    norm = capture.slice(first_slice_id(lane.id, 1) + 5)
    assert norm.name == "Norm_2"
    reader.state.select_slice(norm.id)
    reader.wait()
    assert (reader.selected, reader.current) == (["Norm"], ["Norm"])


def test_the_tree_selects_sorts_copies_and_exports(qtbot, reader, tmp_path):
    reader.click_row("Norm")
    assert reader.selected == ["Norm"]
    reader.press(Key.Key_Up, on=reader.tree)
    assert reader.selected == ["Attention"]
    header = reader.tree.header()
    for _ in range(2):
        qtbot.mouseClick(header.viewport(), LEFT, pos=QPointF(30, 8).toPoint())
    names = [one.text(0) for one in reader.rows()]
    assert names.index("Norm") < names.index("Attention")
    assert reader.current == ["Attention"]
    reader.press(Key.Key_C, CTRL, on=reader.tree)
    assert QApplication.clipboard().text().splitlines()[1].startswith("Attention\t170")
    reader.tree.export_action.trigger()
    save_as(qtbot, reader.window, tmp_path / "model.csv")
    assert "5,Block_3 (odd),92" in (tmp_path / "model.csv").read_text("utf-8-sig")


def test_the_search_finds_a_part_and_a_layer(reader):
    finder = reader.panel.finder
    for text, title in (("norm", "Norm"), ("block_2", "Block × 5")):
        reader.state.search.set_query(Query(text))
        reader.wait()
        finder.walk(1)
        reader.wait()
        assert (finder.count, reader.current) == (1, [title])
