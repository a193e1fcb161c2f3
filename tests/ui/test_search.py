import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from npuscope.ui.search import HitKind
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.windows import drop, settle

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
NAMES = ["MatMul_1", "Add_2", "MatMul_3", "Cast_4"]


@pytest.fixture
def search(qtbot, window, tmp_path):
    kernels = [kernel(name, 10_000 * at, 5000, type=name[:-2]) for at, name in enumerate(NAMES)]
    drop(window, write_kernels(tmp_path / "run", kernels))
    settle(qtbot, window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window.scope.search


def find(qtbot, window, text):
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Slash)
    qtbot.keyClicks(QApplication.focusWidget(), text)
    qtbot.waitUntil(lambda: window.state.search.query.text == text)
    settle(qtbot, window)


def counts(search):
    return [button.text() for button in search.counts.values() if button.isVisible()]


def test_each_count_leads_to_its_page_and_enter_walks_there(qtbot, window, search):
    find(qtbot, window, "mul")
    assert counts(search) == ["Slices: 2", "Kernels: 2", "Parts: 1"]
    qtbot.mouseClick(search.counts[HitKind.NODES], LEFT)
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.selection.part.part.name) == ("graph", "MatMul")
    qtbot.mouseClick(search.counts[HitKind.KERNELS], LEFT)
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.selection.kernel_row) == ("kernels", 0)
    qtbot.keyClick(search.box, Key.Key_Return)
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.selection.kernel_row) == ("kernels", 2)
    assert search.counts[HitKind.KERNELS].text().endswith(": 2 of 2")


def test_escape_ends_the_search_and_gives_the_focus_back(qtbot, window, search):
    before = QApplication.focusWidget()
    find(qtbot, window, "mul")
    qtbot.keyClick(search.box, Key.Key_Escape)
    settle(qtbot, window)
    assert (search.box.text(), counts(search), QApplication.focusWidget()) == ("", [], before)


def test_a_regular_expression_finds_every_kind(qtbot, window, search):
    find(qtbot, window, "^(add|cast)_")
    assert (search.status.text(), counts(search)) == ("No hits", [])
    qtbot.mouseClick(search.regex, LEFT)
    settle(qtbot, window)
    assert counts(search) == ["Slices: 2", "Kernels: 2", "Parts: 2"]


def test_an_invalid_regex_gets_a_message_and_a_new_capture_ends_the_search(qtbot, window, search):
    find(qtbot, window, "(")
    qtbot.mouseClick(search.regex, LEFT)
    settle(qtbot, window)
    assert search.status.text() == "Search failed"
    assert "not a regular expression" in window.statusBar().currentMessage()
    window.state.set_capture(None)
    assert search.box.text() == search.status.text() == ""


def test_a_search_moves_neither_the_bar_on_top_nor_the_panels(qtbot, window, search):
    def places():
        QApplication.processEvents()
        parts = search.box, window.scope.receipt, window.scope.loaded, window.panels
        return [(one.isVisible(), one.mapTo(window, one.rect().topLeft())) for one in parts]

    before = places()
    find(qtbot, window, "mul")
    assert len(counts(search)) == 3
    assert places() == before
    assert all(not one.visibleRegion().isEmpty() for one in (search.next, *search.counts.values()))
