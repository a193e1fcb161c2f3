import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.ui.widgets.table import Column, Form, RecordTable
from tests.support.windows import settle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def table(qtbot):
    table = RecordTable("rows")
    qtbot.addWidget(table)
    table.show_columns(
        [
            Column("name", "Name", Form.TEXT, Texts.of(["b", "=1+1", "<b>x</b>"])),
            Column("total_ns", "Total", Form.DURATION, np.array([1_500_001, NONE, 2**60 + 1])),
            Column("delta_ns", "Change", Form.CHANGE, [-1, 2000, None]),
        ]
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
    assert QApplication.clipboard().text().splitlines()[1:3] == ["b\t1500001\t-1", "'=1+1\t\t2000"]
    table.export(tmp_path / "rows.csv")
    settle(qtbot, table)
    lines = (tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()
    assert lines[2:] == ["'=1+1,,2000", f"<b>x</b>,{2**60 + 1}\t,"]
