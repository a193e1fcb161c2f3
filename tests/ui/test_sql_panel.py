import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QToolButton

from npuscope.ui.sql.panel import SqlPanel
from npuscope.ui.state import SharedState
from tests.support.windows import settle, write_capture

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
LEFT = Qt.MouseButton.LeftButton


class Console:
    def __init__(self, qtbot, capture):
        self.qtbot, self.state = qtbot, SharedState()
        self.state.set_capture(capture)
        self.panel = SqlPanel(self.state)
        self.state.setParent(self.panel)
        qtbot.addWidget(self.panel)
        self.panel.resize(1000, 300)
        with qtbot.waitActive(self.panel):
            self.panel.show()
            self.panel.activateWindow()

    def start(self, text):
        editor = self.panel.editor
        editor.setPlainText(text)
        editor.setFocus()
        self.qtbot.keyClick(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)

    def run(self, text):
        self.start(text)
        self.settle()

    def settle(self):
        settle(self.qtbot, self.panel)

    def press(self, action):
        buttons = self.panel.findChildren(QToolButton)
        self.qtbot.mouseClick(next(one for one in buttons if one.defaultAction() is action), LEFT)
        self.settle()

    def click(self, row, column):
        view = self.panel.results
        at = view.visualRect(view.model().index(row, column)).center()
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=at)
        self.settle()

    def row(self, row):
        model = self.panel.results.model()
        return [model.index(row, column).data() for column in range(model.columnCount())]


@pytest.fixture
def console(qtbot, tmp_path, open_capture):
    return Console(qtbot, open_capture(write_capture(tmp_path, operator="<b>x</b>")))


def test_a_row_shows_exact_values_and_leads_to_its_slice(console, qtbot):
    console.run("SELECT name, -1 AS a, NULL AS b, duration_ns, id FROM slice WHERE depth = 1")
    assert console.row(0)[:4] == ["<b>x</b>", "-1", "", "30000"]
    console.click(0, 0)
    chosen = console.state.selection.slice
    assert chosen.name == "<b>x</b>"
    with qtbot.waitSignal(console.state.zoom_requested) as zoom:
        qtbot.keyClick(console.panel.results, Qt.Key.Key_Return)
    assert zoom.args[0] < chosen.start_ns < chosen.end_ns < zoom.args[1]


def test_the_clicked_id_counts_and_a_track_id_is_no_slice(console):
    console.run("SELECT id FROM track")
    console.click(0, 0)
    assert console.state.selection.slice is None
    console.run("SELECT 0 AS other_slice_id, slice_id FROM kernel WHERE name = 'Add_2'")
    console.click(0, 1)
    assert console.state.selection.slice.name == "Add_2"


def test_an_error_shows_in_place_as_text(console):
    notice = console.panel.notice
    console.run('SELECT * FROM "<b>x</b>"')
    assert notice.isVisible() and "no such table: <b>x</b>" in notice.text()
    assert notice.textFormat() == Qt.TextFormat.PlainText
    console.run("SELECT 1")
    assert not notice.isVisible()


def test_pages_turn_and_all_are_exported(console, tmp_path):
    panel = console.panel
    console.run(COUNTING + "SELECT i FROM n LIMIT 1500")
    assert panel.status.text() == "Rows 1 to 1,000 of more than 1,000"
    assert not panel.results.horizontalHeader().sectionsClickable()
    console.press(panel.next_action)
    assert (console.row(0), panel.status.text()) == (["1001"], "Rows 1,001 to 1,500 of 1,500")
    assert not panel.next_action.isEnabled()
    console.press(panel.previous_action)
    assert console.row(0) == ["1"]
    console.press(panel.results.export_action)
    dialog = panel.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "out.csv"))
    dialog.close()
    console.settle()
    assert len((tmp_path / "out.csv").read_text("utf-8").splitlines()) == 1501


def test_an_endless_query_is_cancelled_and_the_next_one_runs(console, qtbot):
    progressed = console.panel._query_job.progressed
    with qtbot.waitSignal(progressed, check_params_cb=lambda stage, _: not stage):  # tables ready
        console.start(COUNTING + "SELECT count(*) FROM n")
    qtbot.keyClick(console.panel.editor, Qt.Key.Key_Escape)
    assert console.panel.status.text() == "Cancelled."
    console.run("SELECT count(*) FROM kernel")
    assert console.row(0) == ["3"]


def test_an_example_runs_and_a_name_is_inserted(console, qtbot):
    panel = console.panel
    panel.examples.actions()[1].trigger()
    console.settle()
    assert console.row(0) == ["MatMul", "1", "30003"]
    panel.editor.clear()
    panel.tables.setCurrentItem(panel.tables.topLevelItem(0))
    qtbot.keyClick(panel.tables, Qt.Key.Key_Return)
    assert panel.editor.toPlainText() == "slice"


def test_a_result_goes_with_its_capture(console):
    console.run("SELECT id FROM slice")
    console.state.set_capture(None)
    console.settle()
    assert console.panel.results.model().rowCount() == 0
    assert not console.panel.run_action.isEnabled()
