import pytest
from PySide6.QtCore import QLineF, Qt
from PySide6.QtTest import QTest

from npuscope.ui.details.panel import DetailsPanel
from npuscope.ui.timeline.flows import commands
from tests.support.chains import CHAIN, write_chains
from tests.support.pages import click_text
from tests.support.traces import slice_named
from tests.support.windows import action, settle
from tests.ui.timeline.test_panel import LEFT, Driver

Key = Qt.Key


def selected_lines(layer):
    return [QLineF(*line) for line in layer.place(layer.selected)[0].tolist()]


def sample_lines(layer):
    return layer.place(layer.sample.ends)[0]


@pytest.fixture
def ui(qtbot, tmp_path, open_capture):
    driver = Driver(qtbot, open_capture(write_chains(tmp_path / "trace.json")))
    driver.panel.resize(1000, 700)
    driver.key(Key.Key_E)
    return driver


@pytest.fixture
def details(qtbot, ui):
    panel = DetailsPanel(ui.state)
    qtbot.addWidget(panel)
    panel.resize(500, 700)
    panel.show()
    return panel


def walk(ui, key, times):
    names = []
    for _ in range(times):
        ui.key(key)
        names.append(ui.state.selection.slice.name)
    return names


def lines_of(ui, details, name=None):
    if name:
        ui.state.select_slice(slice_named(ui.capture, name).id)
    ui.settle()
    settle(ui.qtbot, details)
    return details.view.toPlainText().splitlines()


def test_brackets_walk_a_chain_and_come_back_to_the_same_kernel(ui):
    ui.click(ui.point("skewed"))
    back = ["second launch", *CHAIN[3::-1]]
    assert walk(ui, Key.Key_BracketLeft, 6) == [*back, CHAIN[0]]
    assert walk(ui, Key.Key_BracketRight, 5) == [*back[-2::-1], "skewed"]


def test_quick_presses_all_count(ui):
    ui.click(ui.point(CHAIN[-1]))
    for _ in range(3):
        QTest.keyClick(ui.view, Key.Key_BracketLeft)
    ui.settle()
    assert ui.state.selection.slice.name == "Enqueue"


def test_past_the_chain_other_flows_lead_on(ui):
    ui.click(ui.point("lone"))
    assert walk(ui, Key.Key_BracketLeft, 3) == ["late", "MmBackward0", "aten::mm"]


def test_the_selection_has_an_arrow_for_each_hop_even_when_folded(ui):
    layer = ui.panel.flows.layer
    assert not layer.isVisible()
    ui.click(ui.point(CHAIN[-1]))
    lines = selected_lines(layer)
    assert len(lines) == 6  # and from forward to backward
    for line, name in zip(lines, CHAIN[1:], strict=False):
        assert line.y2() == pytest.approx(ui.point(name).y(), abs=1)
        assert line.x2() == pytest.approx(ui.model.x_of(slice_named(ui.capture, name).start_ns))
    ui.key(Key.Key_C)
    lane, _ = ui.model.lane_at(int(selected_lines(layer)[4].y2()))
    assert slice_named(ui.capture, CHAIN[-1]).track_id in [track.id for track in lane.members]
    ui.key(Key.Key_Escape)
    assert not layer.isVisible()


def test_an_end_out_of_sight_stays_at_the_edge(ui):
    ui.click(ui.point(CHAIN[-1]))
    ui.panel.resize(1000, 260)
    ui.key(Key.Key_End)
    lines, plot = selected_lines(ui.panel.flows.layer), ui.model.plot
    assert ui.point(CHAIN[-1]) is None
    assert lines[4].y2() < plot.top() + ui.model.tree.row_px / 2
    assert all(plot.top() <= y <= plot.bottom() for one in lines for y in (one.y1(), one.y2()))


def test_all_arrows_of_a_kind_follow_the_view(ui, monkeypatch):
    flows = ui.panel.flows
    ui.key(Key.Key_Greater)
    assert len(sample_lines(flows.layer)) == 3
    ui.zoom(110_000, 190_000)
    assert len(sample_lines(flows.layer)) == 1
    monkeypatch.setattr(commands, "MAX_ARROWS", 2)
    ui.zoom(0, 190_000)
    assert len(sample_lines(flows.layer)) == 1
    ui.panel.grab()
    QTest.mouseClick(flows.button, LEFT)
    assert not flows.layer.isVisible()
    menu = flows.button.menu()
    menu.popup(flows.button.pos())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action(menu, "custom\t1")).center())
    ui.settle()
    assert len(sample_lines(flows.layer)) == 1
    ui.state.set_capture(None)
    assert not flows.layer.isVisible()


def test_details_give_each_delay_and_name_skew(ui, details):
    lines = [line.replace("\xa0", " ") for line in lines_of(ui, details, "skewed")]
    at = lines.index("▾ Launch chain")
    assert lines[at + 1 : at + 9] == [
        "Python\ttrain.py(7): step",
        "Operator\taclnnMm  +8 µs",
        "Enqueue\tEnqueue  +4 µs",
        "Dequeue\tDequeue@aclnnMm  +26 µs",
        "Launch\tsecond launch  +30 µs",
        "Kernel\tskewed  -3 µs (clock skew)",
        "▾ Flows",
        "Backward\tMmBackward0  +115 µs",
    ]
    click_text(ui.qtbot, details.view, "▸ Python stack")
    assert "2\tmain.py(1): main" in lines_of(ui, details)
    assert "0\ta.py(3): f" in lines_of(ui, details, "late")


def test_links_take_a_click_or_tab_and_enter(ui, details):
    view = details.view
    lines_of(ui, details, "aclnnMm")
    cursor = view.document().find("<b>x</b>")
    cursor.setPosition(cursor.position() - 3)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect(cursor).center())
    assert lines_of(ui, details)[0] == "<b>x</b>"
    for key in (Key.Key_Tab, Key.Key_Tab, Key.Key_Tab, Key.Key_Return):
        QTest.keyClick(view, key)
    assert lines_of(ui, details)[0] == "aclnnMm"
