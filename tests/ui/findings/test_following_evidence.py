"""From a finding to its evidence, and what the panels say on the way."""

import pytest

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.rules import review
from npuscope.model.progress import Progress
from npuscope.model.timeline import Purpose, Role
from npuscope.ui.shell.receipt import ReceiptDialog
from npuscope.ui.timeline.outline import names_of
from tests.support.host_runs import Run
from tests.support.pages import click_text
from tests.support.samples import sample
from tests.support.windows import drop, settle


def short_sync():
    """The gap ends in the cheapest of many kinds of kernel."""
    run = Run()
    run.mark(0, 0, 2010)
    for n in range(50):
        run.kernel(2 * n, 5 + 20 * n, 25 + 20 * n, f"kind{n}")
    run.call("cudaDeviceSynchronize", 990, 1010)
    run.add("train.py(7): prepare", 1050, 1995, "python_function")
    run.add("aten::cat", 1100, 1110)
    run.add("aten::cat", 1200, 1700)
    run.add("aten::sub", 1890, 1910)
    run.kernel(1900, 1905, 1906, "cheap")
    return run


def opened(qtbot, window, path, name):
    window.resize(1366, 768)
    drop(window, path)
    settle(qtbot, window)
    window.panels.bring(name)
    panel = window.panels.panel(name).build()
    settle(qtbot, window)
    return panel


def test_a_short_synchronisation_is_not_blamed_for_the_hosts_work(tmp_path, open_capture):
    found = review(open_capture(short_sync().write(tmp_path)), Progress()).findings[0]
    assert str(found.title) == "Host work after a synchronisation"
    assert "took only 20 µs" in str(found.summary)
    assert (found.at_stake_ns, found.next_step) == (900_000, advice.WORK_AFTER_WAITS)


def test_a_gap_unfolds_its_call_and_leaves_the_costliest_groups_in_view(qtbot, tmp_path, window):
    panel = opened(qtbot, window, short_sync().write(tmp_path), "findings")
    click_text(qtbot, panel.page, "Show the gap")
    settle(qtbot, window)
    call, model = window.state.selection.evidence[0], window.panels.timeline.view.model
    assert call.name == "cudaDeviceSynchronize"
    assert model.tree.row_top_px(call.track_id, call.depth) is not None
    table = window.panels.panel("kernels").table
    assert table.currentIndex().row() == len(table.table) - 1 > 30
    assert table.verticalScrollBar().value() == 0


@pytest.mark.parametrize(("text", "duration_us"), [("aten::cat", 500), ("train.py", 945)])
def test_the_host_in_a_gap_is_linked(qtbot, tmp_path, window, text, duration_us):
    panel = opened(qtbot, window, short_sync().write(tmp_path), "gaps")
    click_text(qtbot, panel.page, text)
    settle(qtbot, window)
    assert window.state.selection.slice.duration_ns == duration_us * 1000


def test_bare_backward_functions_make_an_autograd_thread(tmp_path, open_capture):
    run = short_sync()
    run.add("AddmmBackward", 100, 200, tid=2)
    run.add("torch::autograd::AccumulateGrad", 300, 400, tid=2)
    tracks = open_capture(run.write(tmp_path)).tracks
    purposes = {one.purpose for one in tracks if one.role is Role.OPERATOR}
    assert purposes == {Purpose.MAIN, Purpose.AUTOGRAD}


def test_a_forward_call_is_earlier_and_files_read_starts_at_its_heading(qtbot, window):
    opened(qtbot, window, sample("ascend/db/level2/rank0_ascend_pt"), "findings")
    capture = window.state.capture
    thread = next(one for one in capture.tracks if one.purpose is Purpose.AUTOGRAD)
    window.state.select_slice(
        capture.slice_at(thread.id, 1, capture.summary.start_ns + 57_730_000).id
    )
    settle(qtbot, window)
    details = window.panels.panel("details")
    dialog = ReceiptDialog(capture, window)
    dialog.resize(760, 300)
    dialog.show()
    settle(qtbot, window)
    assert "16.59 ms earlier" in details.findChild(type(dialog.view)).toPlainText()
    assert dialog.view.verticalScrollBar().value() == 0 < dialog.view.verticalScrollBar().maximum()
    text = dialog.view.toPlainText()
    assert "165.8 ms" in text
    assert not any(raw in text for raw in ("{", "pointers"))
    dialog.close()


def test_a_blank_bandwidth_has_its_reason_and_names_get_the_spare_width(qtbot, window):
    panel = opened(qtbot, window, sample("kineto/vllm_tensor_parallel.json.gz"), "communication")
    assert "Bus GB/s is blank where" in panel.hint.text() + panel.hint.toolTip()
    window.panels.feature("kernels")
    settle(qtbot, window)
    table = window.panels.panel("kernels").table
    table.opened.emit(int(table.table.rows[0]))
    settle(qtbot, window)
    assert table.columnWidth(0) > 2 * table.columnWidth(1)


def test_a_selection_leaves_out_the_lanes_that_sum_up_others(qtbot, window):
    panel = opened(qtbot, window, sample("ascend/ten_steps"), "range")
    names = set(panel.table.table.values("name"))
    assert "matmul_kernel" in names
    assert not names & {"Free", "Computing"}


def test_a_group_without_a_name_is_not_called_group(qtbot, window):
    opened(qtbot, window, sample("ascend/pipeline"), "findings")
    tracks = [one for one in window.state.capture.tracks if one.role is Role.COLLECTIVE]
    assert ("Collectives", "") in map(names_of, tracks)


def test_a_synchronisation_in_the_step_before_comes_into_view(qtbot, window):
    panel = opened(qtbot, window, sample("ascend/ten_steps"), "findings")
    click_text(qtbot, panel.page, "Show the gap")
    settle(qtbot, window)
    call, (from_ns, to_ns) = window.state.selection.evidence[0], window.state.view_ns
    assert "Synchronize" in call.name
    assert from_ns < call.start_ns < call.end_ns < window.state.range.start_ns < to_ns
