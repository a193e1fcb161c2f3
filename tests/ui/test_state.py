import threading

import pytest

from npuscope.ui.state import Selection, SharedState
from tests.support.traces import slice_named
from tests.support.windows import settle, write_capture


@pytest.fixture
def state(tmp_path, open_capture):
    state = SharedState()
    state.set_capture(open_capture(write_capture(tmp_path)))
    return state


def test_a_slice_and_its_kernel_row_select_each_other(qtbot, state):
    kernel = slice_named(state.capture, "MatMul_1")
    state.select_slice(kernel.id, "timeline")
    settle(qtbot, state)
    assert state.selection == Selection(kernel, 1, "timeline")
    state.select_kernel(2, "table")
    settle(qtbot, state)
    assert state.selection == Selection(slice_named(state.capture, "Add_2"), 2, "table")


def test_a_host_slice_has_no_row(qtbot, state):
    host = slice_named(state.capture, "forward")
    state.select_slice(host.id)
    settle(qtbot, state)
    assert state.selection == Selection(host, None)


@pytest.mark.parametrize("overtake", [SharedState.clear_selection, SharedState.set_capture])
def test_a_selection_on_its_way_does_not_outlive_a_later_change(qapp, state, overtake):
    before = set(threading.enumerate())
    state.select_kernel(0)
    for thread in set(threading.enumerate()) - before:
        thread.join()  # so the answer is in the event queue
    overtake(state, None)
    qapp.processEvents()
    assert state.selection == Selection()


def test_the_view_starts_on_the_focus_and_signals_only_changes(state):
    summary, changes = state.capture.summary, []
    state.view_changed.connect(lambda: changes.append(state.view_ns))
    state.set_view(summary.focus_start_ns, summary.focus_end_ns)
    state.set_view(5, 9)
    assert changes == [(5, 9)]
