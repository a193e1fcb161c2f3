import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.table import Table
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.brief_table import BriefTable
from npuscope.ui.widgets.table import TableView
from tests.support.windows import choose_in_menu, save_as, settle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def table(qtbot):
    table = TableView(state := SharedState(), "rows")
    state.setParent(table)
    qtbot.addWidget(table)
    table.show_table(
        Table.of(
            (Column("name", "Name", Unit.TEXT), Texts.of(["b", "=1+1", "<b>x</b>"])),
            (Column("total_ns", "Total", Unit.DURATION), np.array([1_500_001, NONE, 2**60 + 1])),
            (Column("delta_ns", "Change", Unit.CHANGE), [-1, 2000, None]),
        )
    )
    with qtbot.waitExposed(table):
        table.show()
    return table


def texts(table, column, role=Qt.ItemDataRole.DisplayRole):
    return [table.model().index(row, column).data(role) for row in range(3)]


def click_heading(qtbot, table, at):
    header = table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(at) + 12, 5))
    settle(qtbot, table)


def test_values_are_shown_in_their_form_and_markup_stays_text(table, qtmodeltester):
    qtmodeltester.check(table.model())
    assert texts(table, 1)[:2] == ["1.5 ms", ""]
    assert texts(table, 2) == ["-1 ns", "+2 µs", ""]
    assert "&lt;b&gt;x" in texts(table, 0, Qt.ItemDataRole.ToolTipRole)[2]


def test_a_sorted_table_still_names_rows_as_they_were_given(qtbot, table):
    picked, opened = [], []
    table.picked.connect(picked.append)
    table.opened.connect(opened.append)
    click_heading(qtbot, table, 0)
    assert texts(table, 0) == ["<b>x</b>", "=1+1", "b"]
    click_heading(qtbot, table, 2)
    assert texts(table, 0) == ["=1+1", "b", "<b>x</b>"]
    qtbot.mouseClick(table.viewport(), LEFT, pos=QPoint(10, 5))
    qtbot.keyClick(table, Qt.Key.Key_Down)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    table.select_row(2)
    assert (picked, opened) == ([1, 0], [0])


def test_copies_and_sheets_are_exact_and_hold_no_formula(qtbot, table, tmp_path):
    table.selectAll()
    table.copy_action.trigger()
    settle(qtbot, table)
    assert QApplication.clipboard().text().splitlines()[:3] == [
        "Name\tTotal (µs)\tChange (µs)",
        "b\t1500.001\t-0.001",
        "'=1+1\t\t2.000",
    ]
    choose_in_menu(qtbot, table, table.visualRect(table.model().index(1, 0)).center(), "Copy cell")
    assert QApplication.clipboard().text() == "'=1+1"
    table.export_action.trigger()
    save_as(qtbot, table, tmp_path / "rows.csv")
    lines = (tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()
    assert lines[2:] == ["'=1+1,,2000", f"<b>x</b>,{2**60 + 1}\t,"]


def test_a_share_is_copied_as_the_percentage_that_is_shown(qtbot, table):
    table.show_table(Table.of((Column("share", "Share", Unit.SHARE), [1.0, 0.07, -0.12345])))
    for row, copied in enumerate(["100%", "7%", "-12.345%"]):
        at = table.visualRect(table.model().index(row, 0)).center()
        choose_in_menu(qtbot, table, at, "Copy cell")
        assert QApplication.clipboard().text() == copied


def test_long_texts_take_only_the_width_that_figures_leave(qtbot, table):
    texts = [(Column(key, key, Unit.TEXT), ["W" * 200]) for key in "ab"]
    table.resize(1300, 200)
    table.show_table(Table.of(*texts, (Column("total_ns", "Total", Unit.DURATION), [5])))
    whole_px = table.columnWidth(0)
    table.resize(400, 200)
    qtbot.waitUntil(lambda: table.horizontalHeader().length() == table.viewport().width())
    assert table.columnWidth(0) < whole_px
    table.resize(1300, 200)
    qtbot.waitUntil(lambda: table.columnWidth(0) == whole_px)


def test_showing_all_columns_keeps_the_order_and_the_selection(qtbot, table):
    brief = BriefTable(table.findChild(SharedState), "rows")
    qtbot.addWidget(brief)
    brief.show_briefly(table.table, ["name"])
    brief.sort(("name", False))
    settle(qtbot, brief)
    brief.select_row(0)
    for count in (3, 1):
        brief.all_columns.trigger()
        assert (len(brief.table.keys), brief.order) == (count, ("name", False))
        assert (brief.table.rows.tolist(), brief.selected_spans()) == ([2, 1, 0], [(2, 2)])
