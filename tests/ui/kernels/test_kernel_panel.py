import csv
import random
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from npuscope.analysis.kernels.filters import Equals
from npuscope.model.errors import InputError
from npuscope.store.kernel_table import KernelTable
from npuscope.ui.jobs import Job
from npuscope.ui.kernels.filter_dialog import FilterDialog
from npuscope.ui.kernels.panel import KernelPanel
from npuscope.ui.search import Query
from npuscope.ui.state import SharedState
from npuscope.ui.theme import COMMUNICATION, COMPUTING
from npuscope.ui.widgets import table
from npuscope.ui.widgets.table_model import TableModel
from tests.support.kernel_sheets import kernel, random_kernels, write_kernels
from tests.support.traces import EPOCH_NS, complete, write_trace
from tests.support.windows import choose_in_menu, save_as, settle

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
FEW = [
    kernel("Add_1", 0, 2_000, step="9"),
    kernel("MatMul_1", 10_000, 30_001, step="9"),
    kernel("Add_2", 50_000, 12_000, step="10"),
    kernel("hcom_1", 1_070_000, 5_000, step="10", core="COMMUNICATION"),
]


class Driver:
    def __init__(self, qtbot, load):
        self.qtbot, self._load = qtbot, load
        self.state = SharedState()
        self.panel = KernelPanel(self.state)
        self.state.setParent(self.panel)
        self.table, self.model = self.panel.table, self.panel.table.items
        self.controls = self.panel.controls
        qtbot.addWidget(self.panel, before_close_func=self._stop)
        self.panel.resize(900, 280)
        self.panel.show()

    def _stop(self, panel):
        for job in panel.findChildren(Job):
            job.stop()

    def open(self, rows):
        self.state.set_capture(self._load(rows))
        self.settle()

    def settle(self):
        settle(self.qtbot, self.panel)

    def column(self, key):
        self.settle()
        at = self.model.table.keys.index(key)
        return [self.model.index(row, at).data() for row in range(self.model.rowCount())]

    def click(self, widget, point=None):
        self.qtbot.mouseClick(widget, LEFT, pos=point or widget.rect().center())
        self.settle()

    def point(self, row, key="name"):
        return self.table.visualRect(
            self.model.index(row, self.model.table.keys.index(key))
        ).center()

    def click_heading(self, key):
        header = self.table.horizontalHeader()
        self.click(header.viewport(), QPoint(self.point(0, key).x(), 8))

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.table, key, modifier)
        self.settle()

    def search(self, text):
        self.state.search.set_query(Query(text))
        self.settle()

    def choose(self, box, text):
        box.setCurrentText(text)
        self.settle()

    def filter_by(self, text):
        menu = self.controls.filter_button.menu()
        menu.popup(QPoint())
        (action,) = (one for one in menu.actions() if one.text() == text)
        self.click(menu, menu.actionGeometry(action).center())

    def tick(self, key):
        self.panel.chooser.items[key].setCheckState(0, Qt.CheckState.Checked)
        self.settle()

    def tooltip(self, row, key):
        index = self.model.index(row, self.model.table.keys.index(key))
        return index.data(Qt.ItemDataRole.ToolTipRole)

    def select_elsewhere(self, row):
        self.state.select_kernel(row)
        self.settle()

    def chips(self):
        return [self.controls.chips.widgetForAction(one) for one in self.controls.chips.actions()]


@pytest.fixture
def ui(qtbot, tmp_path_factory, open_capture):
    driver = Driver(
        qtbot, lambda rows: open_capture(write_kernels(tmp_path_factory.mktemp("run"), rows))
    )
    driver.open(FEW)
    driver.opened_with = driver.model.table.keys
    driver.choose(driver.controls.group_box, "No grouping")
    return driver


def test_it_opens_grouped_with_marks_and_names_take_the_free_width(ui):
    assert ui.opened_with[:4] == ["type", "count", "total_ns", "share"]
    ui.choose(ui.controls.group_box, "By op type")
    icons = [ui.model.index(row, 0).data(Qt.ItemDataRole.DecorationRole) for row in range(3)]
    marks = [one.pixmap(8, 8).toImage().pixelColor(4, 4) for one in icons]
    selected = icons[0].pixmap(8, 8, icons[0].Mode.Selected).toImage()
    assert (selected.pixelColor(0, 0).name(), selected.pixelColor(4, 4)) == ("#ffffff", marks[0])
    assert [one.name() for one in marks] == [COMPUTING, COMPUTING, COMMUNICATION]
    assert ui.table.horizontalHeader().length() == ui.table.viewport().width()
    assert ui.table.columnWidth(0) > 2 * ui.table.columnWidth(2)
    assert ui.panel.minimumSizeHint().width() < 950


def test_a_bar_is_as_long_as_its_share(ui):
    ui.choose(ui.controls.group_box, "By op type")
    image, lengths_px = ui.table.viewport().grab().toImage(), []
    for row in range(3):
        cell = ui.table.visualRect(ui.model.index(row, 3))
        line = [image.pixel(x, cell.center().y()) for x in range(cell.left(), cell.right())]
        lengths_px.append(line.count(next(one for one in line if one != line[0])))
    assert lengths_px == pytest.approx([lengths_px[0] * ns / 30 for ns in (30, 14, 5)], abs=2)


def test_a_group_selects_its_longest_kernel(ui, qtbot):
    ui.choose(ui.controls.group_box, "By op type")
    ui.click(ui.table.viewport(), ui.point(1, "type"))
    assert ui.state.selection.slice.name == "Add_2"
    with qtbot.waitSignal(ui.state.zoom_requested) as zoom:
        choose_in_menu(qtbot, ui.table, ui.point(1, "type"), "Zoom to its longest kernel")
    assert zoom.args == [EPOCH_NS + 44_000, EPOCH_NS + 68_000]


def test_each_grouping_has_its_own_columns(ui):
    ui.choose(ui.controls.group_box, "By op type")
    ui.tick("aic_mac_ratio")
    ui.click_heading("aic_mac_ratio")
    assert ui.column("aic_mac_ratio")[:2] == ["0.500", "0.500"]
    for by, is_shown in (("By name", False), ("No grouping", False), ("By op type", True)):
        ui.choose(ui.controls.group_box, by)
        assert ("aic_mac_ratio" in ui.model.table.keys) is is_shown


def test_a_cpp_name_is_short_on_screen_and_whole_elsewhere(ui):
    ui.open([kernel(name := "void at::native::add_kernel(float*)", 0, 5)])
    assert (ui.column("name"), name in ui.tooltip(0, "name")) == (["add_kernel"], True)
    ui.press(Qt.Key.Key_A, CONTROL)
    ui.press(Qt.Key.Key_C, CONTROL)
    assert name in QApplication.clipboard().text()


def test_a_kernel_of_another_step_is_shown_by_going_there(ui):
    ui.state.set_step("10")
    ui.select_elsewhere(1)
    assert "outside this step" in ui.panel.notice.label.text()
    ui.click(ui.panel.notice.show_button)
    assert (ui.state.scope, ui.table.selected_spans()) == ("9", [(1, 1)])


def test_times_read_at_a_glance_and_are_exact_in_the_tooltip(ui):
    assert ui.column("start_ns") == ["0.000 ms", "0.010 ms", "0.050 ms", "1.070 ms"]
    assert ui.column("duration_ns")[1] == "30 µs"
    assert "30.001 µs" in ui.tooltip(1, "duration_ns")
    tip = ui.model.index(1, ui.model.table.keys.index("start_ns")).data(Qt.ItemDataRole.ToolTipRole)
    assert str(EPOCH_NS + 10_000) in tip
    assert "Kernels: 4" in ui.panel.summary.text()


def test_the_model_keeps_qts_contract(ui, qtmodeltester):
    qtmodeltester.check(ui.model)
    for by in ("By name + shape", "No grouping"):
        ui.choose(ui.controls.group_box, by)
        qtmodeltester.check(ui.model)
    ui.search("nothing")
    qtmodeltester.check(ui.model)
    assert ui.model.rowCount() == 0
    assert "No kernel matches" in ui.table.placeholder


def test_a_heading_sorts_and_the_selection_stays(ui):
    ui.click(ui.table.viewport(), ui.point(0))
    ui.click_heading("duration_ns")
    assert ui.column("name") == ["MatMul_1", "Add_2", "hcom_1", "Add_1"]
    assert ui.table.selected_spans() == [(3, 3)]
    ui.click_heading("duration_ns")
    assert ui.column("name") == ["Add_1", "hcom_1", "Add_2", "MatMul_1"]
    ui.press(Qt.Key.Key_Down)
    assert (ui.state.selection.slice.name, ui.state.selection.origin) == ("hcom_1", ui.panel)


def test_filters_combine_and_chips_remove_them(ui):
    ui.search("add")
    ui.state.set_step("10")
    assert ui.column("name") == ["Add_2"]
    assert "1 of 4" in ui.panel.summary.text()
    assert "12 µs" in ui.panel.summary.text()
    ui.click(ui.chips()[0])
    assert (ui.column("name"), ui.state.search.query.text) == (["Add_2", "hcom_1"], "")
    ui.filter_by("Communication")
    assert ui.column("name") == ["hcom_1"]


def test_a_range_takes_units_and_refuses_nonsense(ui, qtbot):
    ui.filter_by("On a column…")
    dialog = ui.panel.findChild(FilterDialog)
    qtbot.keyClicks(dialog.low, "0.005m")
    qtbot.keyClick(dialog.low, Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert "cannot be read" in dialog.hint.text()
    qtbot.keyClicks(dialog.low, "s")
    qtbot.keyClicks(dialog.high, "30")
    qtbot.keyClick(dialog.high, Qt.Key.Key_Return)
    assert ui.column("name") == ["Add_2", "hcom_1"]
    assert ui.chips()[0].text().startswith("5 µs ≤ Duration ≤ 30 µs")


def test_in_view_follows_the_timeline(ui, qtbot):
    ui.filter_by("In view")
    ui.state.set_view(EPOCH_NS + 20_000, EPOCH_NS + 55_000)
    qtbot.waitUntil(lambda: ui.model.rowCount() == 2)
    assert ui.column("name") == ["MatMul_1", "Add_2"]
    ui.click(ui.chips()[0])
    assert len(ui.column("name")) == 4


def test_groups_open_to_their_rows_and_back(ui, qtbot):
    ui.choose(ui.controls.group_box, "By op type")
    assert ui.column("share") == ["61.2%", "28.6%", "10.2%"]
    ui.click(ui.table.viewport(), point := ui.point(1, "type"))
    qtbot.mouseDClick(ui.table.viewport(), LEFT, pos=point)
    assert ui.column("name") == ["Add_2", "Add_1"]
    ui.click(ui.panel.back_button)
    assert ui.column("type") == ["MatMul", "Add", "hcom"]
    assert (ui.table.selected_spans(), ui.chips()) == ([(1, 1)], [])
    assert not ui.panel.back_button.isVisible()


def test_enter_zooms_to_a_kernel(ui, qtbot):
    ui.click(ui.table.viewport(), ui.point(2))
    with qtbot.waitSignal(ui.state.zoom_requested) as zoom:
        ui.press(Qt.Key.Key_Return)
    assert zoom.args == [EPOCH_NS + 44_000, EPOCH_NS + 68_000]


def test_a_far_selection_is_revealed_with_no_read_on_the_gui_thread(ui, qtbot, monkeypatch):
    threads, numbers = set(), KernelTable.numbers
    monkeypatch.setattr(
        KernelTable, "numbers", lambda *a: threads.add(threading.current_thread()) or numbers(*a)
    )
    ui.open(rows := random_kernels(random.Random(0), 3000))
    ui.select_elsewhere(2500)
    name = ui.model.index(2500, ui.model.table.keys.index("name"))
    assert ui.table.selected_spans() == [(2500, 2500)]
    assert ui.table.viewport().rect().contains(ui.table.visualRect(name))
    qtbot.waitUntil(lambda: name.data() == rows[2500]["name"])
    assert threads
    assert threading.main_thread() not in threads


def test_selecting_all_does_not_visit_every_row(request, monkeypatch):
    calls = []

    class CountingModel(TableModel):
        def rowCount(self, *arguments):
            calls.append(1)
            return super().rowCount(*arguments)

    monkeypatch.setattr(table, "TableModel", CountingModel)
    ui = request.getfixturevalue("ui")
    ui.open(random_kernels(random.Random(0), 20_000))
    calls.clear()
    ui.press(Qt.Key.Key_A, CONTROL)
    ui.panel.grab()
    assert ui.table.selected_spans() == [(0, 19_999)]
    assert 0 < len(calls) < 10_000


def test_a_hidden_selection_says_so_and_can_be_shown(ui):
    ui.search("add")
    ui.select_elsewhere(1)
    assert ui.panel.notice.isVisible()
    assert "filter hides" in ui.panel.notice.label.text()
    ui.click(ui.panel.notice.show_button)
    assert (ui.table.selected_spans(), ui.panel.notice.isVisible()) == ([(1, 1)], False)

    ui.search("add")
    ui.choose(ui.controls.group_box, "By op type")
    ui.select_elsewhere(0)
    assert (ui.table.selected_spans(), ui.panel.notice.isVisible()) == ([(0, 0)], False)
    ui.press(Qt.Key.Key_Return)
    assert (ui.column("name"), ui.table.selected_spans()) == (["Add_2", "Add_1"], [(1, 1)])


def test_columns_are_chosen_and_outlast_the_capture_but_filters_do_not(ui):
    assert not {"aic_mac_ratio", "slice_id", "attributes"} & set(ui.model.table.keys)
    ui.panel.chooser.items["aic_mac_ratio"].parent().setCheckState(0, Qt.CheckState.Checked)
    ui.search("add")
    ui.state.set_step("10")
    assert ui.column("aic_mac_ratio") == ["0.500"]
    ui.open(FEW[:2])
    assert (ui.column("aic_mac_ratio"), ui.chips()) == (["0.500", "0.500"], [])


@pytest.mark.parametrize("offset_px", [8, 40])
def test_a_click_on_a_box_or_its_label_toggles_the_column(ui, offset_px):
    chooser = ui.panel.chooser
    chooser.popup(QPoint())
    area = chooser.tree.visualItemRect(chooser.items["core"])
    for shown in (False, True):
        ui.click(chooser.tree.viewport(), QPoint(area.left() + offset_px, area.center().y()))
        assert ("core" in ui.model.table.keys) is shown
    chooser.close()


def test_a_cell_filters_on_its_value(ui):
    choose_in_menu(ui.qtbot, ui.table, ui.point(0, "type"), "Only rows with this value")
    assert ui.column("name") == ["Add_1", "Add_2"]


def test_markup_and_formulas_stay_text(ui):
    ui.open([kernel("=<b>a&b</b>", 0, 1_234_567)])
    tip = ui.model.index(0, ui.model.table.keys.index("name")).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;" in tip
    ui.press(Qt.Key.Key_A, CONTROL)
    ui.press(Qt.Key.Key_C, CONTROL)
    (copied,) = csv.DictReader(QApplication.clipboard().text().splitlines(), delimiter="\t")
    assert (copied["Name"], copied["Duration (µs)"]) == ("'=<b>a&b</b>", "1234.567")
    ui.search("a&b")
    assert "a&&b" in ui.chips()[0].text()


def test_a_chip_names_a_value_as_the_table_does(ui):
    ui.open([kernel("a", 0, 10)])
    for key, value in (("kind", "compute"), ("role", "p2p"), ("phase", "forward")):
        ui.controls.add(Equals(key, value))
    texts = [one.toolTip() for one in ui.chips()]
    for text, expected in zip(texts, ("= Compute", "= Send or receive", "= Forward"), strict=True):
        assert expected in text


def test_too_many_rows_are_refused_not_cut(ui, monkeypatch):
    monkeypatch.setattr(table, "MAX_COPIED_ROWS", 3)
    QApplication.clipboard().setText("before")
    ui.press(Qt.Key.Key_A, CONTROL)
    with ui.qtbot.waitSignal(ui.state.failed) as refusal:
        ui.press(Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "before"
    assert "Nothing was copied" in refusal.args[0]


def test_export_writes_the_current_result(ui, tmp_path):
    path = tmp_path / "out.csv"
    ui.search("add")
    ui.click_heading("duration_ns")
    ui.click(ui.panel.export_button)
    save_as(ui.qtbot, ui.panel, path)
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["duration_ns"] for row in rows] == ["12000", "2000"]
    assert list(rows[0]) == ui.model.table.keys


def test_a_failed_read_is_told_and_keeps_the_rows(ui, monkeypatch):
    def fail(*_):
        raise InputError("The file has gone.")

    monkeypatch.setattr(KernelTable, "numbers", fail)
    ui.click_heading("name")
    assert ui.panel.notice.label.text() == "The file has gone."
    assert ui.column("name") == [row["name"] for row in FEW]


def test_a_capture_without_kernels_says_how_to_record_them(ui, tmp_path, open_capture):
    ui.state.set_capture(open_capture(write_trace(tmp_path / "t.json", [complete("a", 0, 5)])))
    ui.panel.grab()
    assert "ProfilerActivity.NPU" in ui.table.placeholder
    assert not ui.controls.isEnabled()


def test_a_column_that_is_empty_in_the_opened_group_is_left_out(ui):
    ui.open([kernel("Add_1", 0, 9_000, core=""), kernel("MatMul_1", 10_000, 2_000)])
    for group, has_core in ((0, False), (1, True)):
        ui.controls.group_box.setCurrentIndex(0)
        ui.settle()
        ui.click(ui.table.viewport(), ui.point(group, ui.table.table.keys[0]))
        ui.press(Qt.Key.Key_Return)
        assert ("core" in ui.table.table.keys) == has_core
        ui.press(Qt.Key.Key_Backspace)
