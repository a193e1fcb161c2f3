import pytest
from PySide6.QtCore import Qt

from npuscope.ui.findings.cards import Cards
from npuscope.ui.shell.arrangement import Arrangement
from npuscope.ui.shell.panel_table import PAGES
from npuscope.ui.shell.workspace.document import Dock, Layout
from npuscope.ui.shell.workspace.layout import arrangement_of, layout_of
from tests.support.host_runs import Run
from tests.support.jobs import Job
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.traces import EPOCH_NS
from tests.support.windows import drop, settle, write_capture

LEFT = Qt.MouseButton.LeftButton
LENGTHS_NS = [9000, 2000, 2020, 2010, 2030]


@pytest.fixture
def stepped(qtbot, window, tmp_path):
    kernels = [kernel("Add", at * 10_000, ns, step=str(at)) for at, ns in enumerate(LENGTHS_NS)]
    drop(window, write_kernels(tmp_path, kernels))
    settle(qtbot, window)
    return window


def shown(window):
    return {name for name in window.panels.panel_names() if window.panels.panel(name).isVisible()}


def test_it_opens_on_the_typical_step_and_says_how_long_that_took(stepped):
    assert stepped.state.scope == "2"
    sentence = "Step 2 took 2.02 µs, typical of the 5 steps. Most of it was computing."
    assert stepped.panels.headline.sentence.text() == sentence
    start_ns, end_ns = (one - EPOCH_NS for one in stepped.state.view_ns)
    assert 19_000 < start_ns <= 20_000 < 22_020 <= end_ns < 23_000
    assert shown(stepped) == {"timeline", "kernels", "findings"}


def test_the_bar_on_top_goes_through_the_steps(qtbot, stepped):
    chooser = stepped.scope.steps
    for _ in range(2):
        qtbot.mouseClick(chooser.previous, LEFT)
    assert (stepped.state.scope, chooser.previous.isEnabled()) == ("0", False)
    assert stepped.panels.headline.sentence.text().startswith(
        "Step 0 took 9 µs, which is an outlier."
    )
    qtbot.waitUntil(lambda: stepped.state.view_ns[1] < EPOCH_NS + 10_000)
    qtbot.keyClick(chooser.box, Qt.Key.Key_Up)
    assert (stepped.state.scope, chooser.box.currentText()) == (None, "All steps")


def test_another_run_opens_on_its_own_typical_step(qtbot, stepped, tmp_path):
    (other := tmp_path / "other").mkdir()
    lengths_ns = [2000, 2020, 9000, 2010, 2030]
    kernels = [kernel("Add", at * 10_000, ns, step=str(at)) for at, ns in enumerate(lengths_ns)]
    drop(stepped, write_kernels(other, kernels))
    settle(qtbot, stepped)
    assert stepped.state.scope == "1"


def test_a_failure_names_the_file_and_keeps_its_folder_for_the_tooltip(qtbot, window, tmp_path):
    window.opener.open_paths([tmp_path / "absent.json"])
    qtbot.waitUntil(window.failure.isVisible)
    assert window.failure.label.text().startswith("absent.json does not exist.")
    assert str(tmp_path) in window.failure.label.toolTip()


def test_each_page_shows_only_its_own_panels(qtbot, stepped):
    wanted = {
        "kernels": {"kernels", "insight", "findings"},
        "graph": {"graph", "model", "findings"},
        "memory": {"memory"},
        "compare": {"compare"},
        "sql": {"sql"},
        "timeline": {"timeline", "kernels", "findings"},
    }
    buttons = stepped.panels.page_list.buttons
    assert {name for name in PAGES if buttons[name].isVisible()} == set(wanted)
    for name, panels in wanted.items():
        qtbot.mouseClick(buttons[name], LEFT)
        settle(qtbot, stepped)
        assert shown(stepped) == panels


def test_the_side_pane_shows_the_findings_until_something_is_selected(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    window.state.select_kernel(0)
    settle(qtbot, window)
    assert shown(window) == {"timeline", "kernels", "details"}
    window.state.clear_selection()
    assert shown(window) == {"timeline", "kernels", "findings"}


def test_a_part_of_the_step_opens_its_tab(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    bar = window.panels.headline.bar
    assert bar.parts_ns == (55_004, 0, 19_996)
    qtbot.mouseClick(bar, LEFT, pos=bar.boxes()[2].center().toPoint())
    assert "gaps" in shown(window)


def test_a_job_opens_on_its_ranks_and_keeps_the_step_for_the_next_rank(qtbot, window, tmp_path):
    drop(window, Job(2, 1, 2).write(tmp_path, [0, 1]))
    settle(qtbot, window)
    assert (shown(window), window.scope.loaded.text()) == ({"ranks"}, "2 of 4 ranks loaded")
    window.steps.choose("3")
    qtbot.keyClick(window.scope.ranks, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert (window.state.capture.identity.rank, window.state.scope) == (1, "3")


@pytest.mark.parametrize(
    ("docks", "page", "wanted"),
    [
        ((), "compare", Arrangement("compare")),
        ((Dock("sql", "bottom", percent=50),), "timeline", Arrangement("sql", tabs_percent=50)),
        ((Dock("insight", "right"),), "timeline", Arrangement("kernels")),
        ((Dock("memory", "bottom"),), "all", Arrangement("all")),
        (
            (Dock("kernels", "bottom", in_front=False), Dock("gaps", "bottom", percent=99)),
            "timeline",
            Arrangement("timeline", tab="gaps", tabs_percent=80),
        ),
        (
            (Dock("details", "bottom", shown=False, percent=60), Dock("gone", "top")),
            "timeline",
            Arrangement("timeline", shows_side=False),
        ),
    ],
)
def test_layouts_with_docks_are_mapped(docks, page, wanted):
    assert arrangement_of(Layout(docks, page)) == wanted
    assert arrangement_of(layout_of(wanted)) == wanted


def test_a_new_run_starts_on_the_kernels_and_a_known_one_on_its_own_tab(qtbot, window, tmp_path):
    known, new = write_capture(tmp_path / "a"), write_capture(tmp_path / "b", operator="aten::add")
    for path, tab in ((known, "kernels"), (new, "kernels"), (known, "gaps")):
        drop(window, path)
        settle(qtbot, window)
        assert shown(window) == {"timeline", tab, "findings"}
        window.panels.bring("gaps")


def test_the_next_window_starts_a_new_run_on_the_kernels(qtbot, stepped, new_window, tmp_path):
    stepped.panels.bring("gaps")
    stepped.close()
    drop(later := new_window(), write_capture(tmp_path / "new"))
    settle(qtbot, later)
    assert shown(later) == {"timeline", "kernels", "findings"}


@pytest.mark.parametrize(("launch_us", "is_earlier_work"), [(10, True), (49_990, False)])
def test_work_from_before_the_recording_is_not_called_idle(
    qtbot, window, tmp_path, launch_us, is_earlier_work
):
    run = Run()
    run.mark(0, 0, launch_us + 5)
    run.kernel(launch_us, 50_000, 51_000)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    headline, findings = window.panels.headline, window.panels.panel("findings")
    cards = findings.findChild(Cards).toPlainText()
    assert "Nothing stands out" not in cards
    assert ("Work from before the recording" in cards) == is_earlier_work
    assert ("work from before the recording" in headline.sentence.text()) == is_earlier_work
    assert ("was idle" in headline.sentence.text()) != is_earlier_work
    assert headline.bar.accessibleName().startswith("Earlier work" if is_earlier_work else "Idle")


def test_earlier_work_is_not_called_idle_in_a_step_that_mostly_computes(qtbot, window, tmp_path):
    run = Run()
    run.mark(0, 0, 15)
    run.kernel(10, 40_000, 100_000)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    assert "before the recording" not in window.panels.headline.sentence.text()
    assert "Earlier work or idle" in window.panels.headline.bar.accessibleName()
