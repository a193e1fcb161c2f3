import threading

import pytest
from PySide6.QtWidgets import QWidget

from npuscope.model.errors import InputError
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.layouts import column
from npuscope.ui.widgets.panel import Panel
from tests.support.windows import settle, write_capture


class RankPanel(Panel):
    def __init__(self, state):
        super().__init__(state)
        self.shown, self.asked, self.may_answer = [], 0, threading.Event()
        self.may_answer.set()
        self.setLayout(column(self.status))

    def measure(self):
        self.asked += self.state.capture is not None
        return self.on_capture(self.work)

    def work(self, capture, progress):
        assert self.may_answer.wait(20)
        if capture.source.rank == 9:
            raise InputError("No such luck.")
        return capture.source.rank

    def present(self, rank):
        self.shown.append(rank)

    def clear(self):
        self.shown = []


@pytest.fixture
def panel(qtbot, tmp_path, open_capture):
    panel = RankPanel(state := SharedState())
    state.setParent(panel)
    qtbot.addWidget(panel)
    panel.open = lambda rank: state.set_capture(open_capture(write_capture(tmp_path, rank)))
    return panel


def test_it_measures_once_and_only_while_shown(qtbot, panel):
    panel.open(1)
    panel.open(2)
    assert panel.asked == 0
    for _ in range(2):
        panel.show()
        settle(qtbot, panel)
        panel.hide()
    assert (panel.asked, panel.shown) == (1, [2])


def test_an_answer_about_the_capture_before_is_dropped(qtbot, panel):
    panel.show()
    panel.may_answer.clear()
    panel.open(1)
    assert panel.status.text() == "Measuring…"
    panel.open(2)
    panel.may_answer.set()
    settle(qtbot, panel)
    assert panel.shown == [2]


def test_work_that_hiding_cancelled_is_done_again(qtbot, panel):
    panel.may_answer.clear()
    panel.open(1)
    panel.show()
    panel.hide()
    panel.may_answer.set()
    panel.show()
    settle(qtbot, panel)
    assert (panel.asked, panel.shown) == (2, [1])


def test_a_failure_is_told_in_place_of_the_old_result(qtbot, panel):
    panel.show()
    for rank in (1, 9):
        panel.open(rank)
        settle(qtbot, panel)
    assert (panel.shown, panel.result, panel.status.text()) == ([], None, "No such luck.")


def test_a_message_covers_the_content_while_it_loads_and_when_it_fails(qtbot, panel):
    panel.layout().addWidget(panel.covered(content := QWidget()), 1)
    panel.resize(400, 200)
    panel.show()
    panel.may_answer.clear()
    panel.open(1)
    assert (panel.cover.isVisible(), panel.cover.text()) == (True, "Measuring…")
    panel.may_answer.set()
    settle(qtbot, panel)
    assert not panel.cover.isVisible()
    panel.open(9)
    settle(qtbot, panel)
    assert panel.childAt(content.mapTo(panel, content.rect().center())) is panel.cover
    assert (panel.cover.text(), panel.status.text()) == ("No such luck.", "")
