import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from npuscope.graph.model import GraphKind
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.graph import content
from npuscope.ui.search import HitKind
from npuscope.ui.shell.receipt import SectionsDialog
from tests.support.pages import click_text
from tests.support.traces import slice_named
from tests.support.windows import action, drop, point_of, settle, write_capture

LEFT, CTRL, Key = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, Qt.Key

FINAL = [
    ("x", "Data"),
    ("w", "Const"),
    ("Cast_0", "Cast", "x:0"),
    ("MatMul_1", "MatMul", "Cast_0:0", "w:0"),
    ("shape", "Reshape", "MatMul_1:0"),
    ("tail", "Identity", "shape:0"),
    ("out", "NetOutput", "tail:0"),
]


def write_graph(folder, ops=FINAL, stage="00000009_graph_0_Build"):
    lines = []
    for name, type_, *inputs in ops:
        feeds = "".join(f'    input: "{one}"\n' for one in inputs)
        ports = "    input_desc {\n    }\n" * len(inputs) + "    output_desc {\n    }\n"
        lines.append(f'  op {{\n    name: "{name}"\n    type: "{type_}"\n{feeds}{ports}  }}\n')
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"ge_proto_{stage}.txt"
    path.write_text(f'graph {{\n  name: "net"\n{"".join(lines)}}}\n')
    return path


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.state, self.space = window.state, window.panels
        self.panel = self.space.graph
        self.view, self.controls = self.panel.view, self.panel.controls

    def wait(self):
        settle(self.qtbot, self.window)

    def drop(self, *paths):
        drop(self.window, *paths)
        self.wait()

    def run(self, text):
        assert action(self.window, text).isEnabled()
        action(self.window, text).trigger()
        self.wait()

    @property
    def boxes(self):
        return self.view.scene.diagram.boxes

    @property
    def titles(self):
        return {box.title for box in self.boxes}

    @property
    def selected(self):
        return [self.boxes[at].title for at in self.view.selected]

    @property
    def details(self):
        return self.space.panel("details").view.toPlainText()

    def index(self, title):
        return next(at for at, box in enumerate(self.boxes) if box.title == title)

    def point(self, title):
        self.view.reveal(self.index(title))
        return self.view.box_rect(self.index(title)).center().toPoint()

    def click(self, title, *modifiers):
        self.qtbot.mouseClick(self.view, LEFT, *modifiers, pos=self.point(title))
        self.wait()

    def double_click(self, title):
        self.click(title)  # Qt's simulated double click lacks the first click
        self.qtbot.mouseDClick(self.view, LEFT, pos=self.point(title))
        self.wait()

    def press(self, key, *modifiers, on=None):
        self.window.activateWindow()
        (on or self.view).setFocus()
        self.qtbot.waitUntil((on or self.view).hasFocus)
        self.qtbot.keyClick(on or self.view, key, *modifiers)
        self.wait()

    def choose_in_menu(self, title, text):
        at = self.point(title)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, self.view.mapToGlobal(at))
        QApplication.sendEvent(self.view, event)
        menu = QApplication.activePopupWidget()
        (entry,) = (one for one in menu.actions() if one.text().replace("&", "") == text)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        self.wait()


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


@pytest.fixture
def linked(user, tmp_path):
    user.drop(write_capture(tmp_path), write_graph(tmp_path / "dump"))
    assert not user.window.failure.isVisible(), user.window.failure.label.text()
    return user


@pytest.fixture
def demo(user, written_demo):
    user.run("Open Demo")
    assert not user.window.failure.isVisible(), user.window.failure.label.text()
    return user


def test_a_lone_graph_gets_the_room_until_a_profile_joins_it(user, tmp_path):
    path = write_graph(tmp_path / "dump")
    user.drop(path)
    assert user.titles == {op[0] for op in FINAL}
    assert user.window.windowTitle().startswith(path.name)
    assert not user.space.timeline.isVisible()
    assert not user.space.panel("kernels").isVisible()
    assert user.view.width() > user.window.width() * 0.4
    user.click("MatMul_1")
    assert user.details.startswith("MatMul_1")
    assert "Device\t" not in user.details

    user.drop(write_capture(tmp_path))
    assert all(
        one.isVisible() for one in (user.space.timeline, user.space.panel("kernels"), user.view)
    )
    assert "2 of 3 kernels matched (66%)" in user.panel.footer.status.text()
    user.run("Close")
    assert user.state.graph is None
    assert user.window.welcome.isVisible()


def test_a_lone_graph_does_not_join_the_profile_of_another_model(user, tmp_path):
    user.drop(write_graph(tmp_path / "dump", [("x", "Data"), ("Relu_9", "Relu", "x:0")]))
    user.drop(write_capture(tmp_path))
    assert user.state.graph is None
    assert (user.space.timeline.isVisible(), user.panel.isVisible()) == (True, False)
    assert "no kernel of this capture matches" in user.window.statusBar().currentMessage()


def test_a_lone_graph_does_not_hide_the_kernels_next_time(qtbot, user, new_window, tmp_path):
    user.drop(write_graph(tmp_path / "dump"))
    user.window.close()
    later = User(qtbot, new_window())
    later.drop(write_capture(tmp_path))
    assert later.space.panel("kernels").isVisible()


def test_a_graph_joins_the_open_profile_and_leaves_with_it(user, tmp_path):
    user.drop(write_capture(tmp_path))
    capture = user.state.capture
    user.drop(write_graph(tmp_path / "dump"))
    assert user.state.capture is capture
    assert user.view.appearance.time_ns[user.index("MatMul_1")] == 30_003
    user.drop(write_capture(tmp_path, 1))
    assert user.state.graph is None
    assert user.space.timeline.isVisible()
    assert not user.panel.isVisible()


def test_a_dump_in_the_profile_starts_on_its_final_stage(user, tmp_path):
    folder = write_capture(tmp_path)
    early = write_graph(folder, FINAL[:3], "00000001_graph_0_PreRunBegin")
    write_graph(folder)
    user.drop(folder)
    stage = user.controls.stage
    assert [stage.itemText(at) for at in range(3)] == ["PreRunBegin", "Build", "Map of the model"]
    assert (stage.currentText(), len(user.boxes)) == ("Build", 7)
    user.press(Key.Key_Down, on=stage)
    assert user.panel.navigator.timed.model.kind is GraphKind.MAP
    user.press(Key.Key_Up, on=stage)
    user.press(Key.Key_Up, on=stage)
    assert (stage.currentText(), len(user.boxes)) == ("PreRunBegin", 3)

    user.press(Key.Key_Down, on=stage)
    early.unlink()
    user.press(Key.Key_Up, on=stage)
    assert user.window.failure.isVisible()
    assert (stage.currentText(), len(user.boxes)) == ("Build", 7)


def test_a_bad_graph_leaves_what_was_open(linked, tmp_path):
    graph, capture = linked.state.graph, linked.state.capture
    (bad := tmp_path / "bad.om").write_bytes(b"IMOD" + bytes(40))
    linked.drop(bad)
    assert "bad.om" in linked.window.failure.label.text()
    assert (linked.state.graph, linked.state.capture, len(linked.boxes)) == (graph, capture, 7)


def test_warnings_show_as_text_and_open_in_full(qtbot, user, tmp_path):
    user.drop(write_graph(tmp_path, [("<b>a", "Relu", "<i>gone:0")]))
    warning, footer = str(user.state.graph.model.receipt.warnings[0]), user.panel.footer
    assert footer.warning.isVisible()
    assert warning[:100] in footer.warning.text()
    assert footer.warning.textFormat() == Qt.TextFormat.PlainText
    qtbot.mouseClick(footer.about, LEFT)
    user.wait()
    assert warning in user.window.findChild(SectionsDialog).view.toPlainText()


def test_node_kernel_and_slice_share_the_selection(qtbot, linked):
    linked.click("MatMul_1")
    selection = linked.state.selection
    assert (selection.slice.name, selection.kernel_row) == ("MatMul_1", 1)
    kernels = linked.space.panel("kernels")
    marked = {kernels.table.row_at(cell) for cell in kernels.table.selectedIndexes()}
    assert marked == {kernels.result.row_of(1)}
    assert "Device\t30 µs in 1 kernel" in linked.details
    linked.click("shape")
    assert linked.state.selection.kernel_row is None
    assert "Device\tNo task" in linked.details
    linked.click("x", CTRL)
    assert sorted(linked.selected) == ["shape", "x"]

    timeline = linked.space.timeline
    at = point_of(timeline, slice_named(linked.state.capture, "Cast_0"))
    qtbot.mouseClick(timeline.canvas, LEFT, pos=at)
    qtbot.waitUntil(lambda: linked.selected == ["Cast_0"])
    linked.state.select_kernel(2)  # Add_2 has no node
    linked.wait()
    assert linked.selected == []


def test_colours_and_the_heaviest_path(linked):
    times = linked.view.appearance.time_ns
    assert (times[linked.index("Cast_0")], times[linked.index("shape")]) == (20_001, None)
    linked.press(Key.Key_P)
    assert {linked.boxes[at].title for at in linked.view.appearance.path} == {"Cast_0", "MatMul_1"}
    assert "Heaviest path 50 µs" in linked.panel.footer.status.text()
    linked.press(Key.Key_Down, on=linked.controls.colours)
    assert linked.view.appearance.legend_title == "Host time"
    linked.press(Key.Key_Down, on=linked.controls.colours)
    assert linked.view.appearance.time_ns is None


def test_a_graph_that_matches_no_kernel_is_coloured_by_type(linked, tmp_path):
    linked.drop(write_graph(tmp_path / "other", FINAL[:2]))
    assert "0 of 3 kernels matched" in linked.panel.footer.status.text()
    assert linked.view.appearance.time_ns is None
    linked.drop(tmp_path / "dump")
    assert linked.view.appearance.legend_title == "Device time"


def test_search_steps_through_names_and_types(qtbot, linked):
    search = linked.window.scope.search
    linked.press(Key.Key_F, CTRL)
    assert search.box.hasFocus()
    qtbot.keyClicks(search.box, "ST")  # Const, by type, and Cast_0
    linked.press(Key.Key_Return, on=search.box)
    assert (linked.selected, search.counts[HitKind.NODES].text()) == (["w"], "Nodes: 1 of 2")
    assert len(linked.view.appearance.matches) == 2
    linked.press(Key.Key_F3)
    assert linked.selected == ["Cast_0"]
    qtbot.mouseClick(search.previous, LEFT)
    linked.wait()
    assert linked.selected == ["w"]


def test_focus_and_hiding_change_only_the_picture(linked):
    linked.click("out")
    linked.press(Key.Key_N)
    assert linked.titles == {"shape", "tail", "out"}
    linked.press(Key.Key_N)
    linked.run("Hide Cast and TransData")
    linked.run("Hide Constants")
    assert linked.titles == {"x", "MatMul_1", "shape", "tail", "out"}
    assert "2 hidden" in linked.panel.footer.status.text()
    assert len(linked.state.graph.model.root.nodes) == 7
    linked.state.select_kernel(0)
    linked.wait()
    assert "Cast_0 is hidden" in linked.window.statusBar().currentMessage()


def test_an_edit_is_marked_and_can_be_undone(linked):
    linked.choose_in_menu("MatMul_1", "Remove")
    assert "MatMul_1" not in linked.titles
    assert linked.panel.footer.what_if.isVisible()
    assert "before the edits · 2 of 3 kernels" in linked.panel.footer.status.text()
    assert linked.selected == ["shape"]
    linked.press(Key.Key_Z, CTRL)
    assert linked.view.appearance.time_ns[linked.index("MatMul_1")] == 30_003
    assert not linked.panel.footer.what_if.isVisible()


def test_another_stage_has_edits_of_its_own(user, tmp_path):
    write_graph(tmp_path / "dump", FINAL[:3], "00000001_graph_0_PreRunBegin")
    user.drop(write_graph(tmp_path / "dump").parent)
    user.choose_in_menu("tail", "Bypass")
    user.press(Key.Key_Up, on=user.controls.stage)
    assert len(user.boxes) == 3
    assert not user.panel.footer.what_if.isVisible()
    user.press(Key.Key_Down, on=user.controls.stage)
    assert len(user.boxes) == 6
    assert user.panel.footer.what_if.isVisible()
    user.press(Key.Key_Z, CTRL)
    assert len(user.boxes) == 7


def test_a_node_stays_selected_from_the_ge_graph_to_the_map(linked):
    linked.click("MatMul_1")
    linked.press(Key.Key_Down, on=linked.controls.stage)
    assert "Add" in linked.titles
    assert linked.selected == ["MatMul_1"]


@pytest.mark.parametrize("kind", ["PNG", "SVG"])
def test_export(linked, tmp_path, kind):
    linked.run(f"Export as {kind}…")
    dialog = linked.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "net"))
    dialog.accept()
    linked.wait()
    if kind == "PNG":
        assert QImage(str(tmp_path / "net.png")).height() > 200
    else:
        assert "MatMul_1" in (tmp_path / "net.svg").read_text("utf-8")


def test_an_exported_map_says_that_it_is_no_data_flow(linked, tmp_path):
    linked.press(Key.Key_Down, on=linked.controls.stage)
    linked.window.panels.graph.view.picture_job()(OutputFile(tmp_path / "order.svg"), Progress())
    assert "Execution order, not data flow" in (tmp_path / "order.svg").read_text("utf-8")


def test_the_map_is_built_only_when_it_is_seen(qtbot, user, tmp_path, monkeypatch):
    built, model_map = [], content.model_map
    monkeypatch.setattr(content, "model_map", lambda *all: built.append(1) or model_map(*all))
    user.drop(write_capture(tmp_path))
    user.state.select_kernel(1)
    user.wait()
    assert not built
    user.press(Key.Key_G, CTRL, on=user.space.timeline)
    assert (built, user.selected) == ([1], ["MatMul_1"])
    assert not user.space.timeline.isVisible()
    qtbot.mouseClick(user.controls.beside, LEFT)
    user.wait()
    assert user.space.timeline.isVisible()
    assert user.view.isVisible()
    user.click("Add")
    assert "Device time\t5 µs" in user.details
    qtbot.mouseClick(user.view, LEFT, pos=QPoint(2, 2))
    assert (user.selected, user.state.selection.slice) == ([], None)


def test_the_map_follows_a_kernel_to_its_step(demo):
    demo.run("Close Graph")
    demo.run("Show Graph")
    first_step = demo.state.capture.kernels.texts("step").tolist()[0]
    assert demo.panel.navigator.timed.step not in (None, first_step)
    demo.state.select_kernel(0)
    demo.wait()
    assert demo.state.scope == first_step
    assert demo.selected == demo.state.capture.kernels.texts("name").tolist()[:1]
    demo.press(Key.Key_Down, on=demo.window.scope.steps.box)
    assert demo.panel.navigator.timed.step == demo.state.scope != first_step


def test_the_demos_execute_graph_starts_folded_inside_main(qtbot, demo):
    navigator, breadcrumbs = demo.panel.navigator, demo.controls.breadcrumbs
    assert demo.panel.footer.synthetic.isVisible()
    assert navigator.shown.graph.parent.type == "Main"
    assert demo.window.minimumSizeHint().width() <= 1366
    times = demo.view.appearance.time_ns
    group = next(box for box, ns in zip(demo.boxes, times, strict=True) if box.group and ns)
    folded = len(demo.boxes)
    demo.double_click(group.title)
    assert len(demo.boxes) == folded + len(group.nodes) - 1
    demo.press(Key.Key_Left, CTRL)
    assert len(demo.boxes) == folded

    demo.press(Key.Key_Home, on=demo.window.scope.steps.box)
    whole_ns = demo.view.appearance.time_ns[demo.index(group.title)]
    demo.press(Key.Key_Down, on=demo.window.scope.steps.box)
    assert 0 < demo.view.appearance.time_ns[demo.index(group.title)] < whole_ns
    assert "Time in step" in demo.details

    demo.press(Key.Key_Up, on=demo.window.scope.steps.box)
    last_row = int(navigator.timed.timing.device.works(group.nodes)[0].ids[-1])
    demo.state.select_kernel(last_row)
    demo.wait()
    assert demo.selected == [group.title]
    demo.click(group.title)
    assert demo.state.selection.kernel_row == last_row

    main = navigator.shown.graph
    qtbot.mouseClick(breadcrumbs.buttons[0], LEFT)
    demo.wait()
    assert navigator.shown.graph is demo.state.graph.model.root
    assert demo.view.appearance.time_ns[demo.index(main.parent.name)] > 0
    demo.double_click(main.parent.name)
    assert navigator.shown.graph is main
    demo.press(Key.Key_Backspace)
    assert len(navigator.shown.trail) == 1


def test_a_neighbour_in_the_details_is_a_link(qtbot, linked):
    linked.click("MatMul_1")
    click_text(qtbot, linked.space.panel("details").view, "shape")
    linked.wait()
    assert linked.selected == ["shape"]
    assert linked.details.startswith("shape")


def test_the_legend_lies_outside_the_view(linked):
    legend = linked.panel.legend
    assert legend.isVisible()
    assert not legend.geometry().intersects(linked.view.geometry())
    linked.controls.colours.setCurrentIndex(2)
    linked.wait()
    assert not legend.isVisible()


def test_a_foreign_graph_says_so_and_stays_on_its_page(linked, tmp_path):
    assert not linked.panel.footer.foreign.isVisible()
    linked.drop(write_graph(tmp_path / "other", [("x", "Data"), ("Relu_9", "Relu", "x:0")]))
    assert (linked.space.timeline.isVisible(), linked.panel.isVisible()) == (False, True)
    assert linked.panel.footer.foreign.isVisible()


def test_a_capture_with_a_foreign_graph_opens_on_the_timeline_alone(user, tmp_path):
    user.drop(write_capture(tmp_path), write_graph(tmp_path / "other", [("Relu_9", "Relu")]))
    assert (user.space.timeline.isVisible(), user.panel.isVisible()) == (True, False)
    assert "does not belong" in user.window.statusBar().currentMessage()
