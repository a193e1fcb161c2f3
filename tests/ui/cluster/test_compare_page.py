import shutil

import pytest
from PySide6.QtCore import QPoint, Qt

from npuscope.ui.search import HitKind
from tests.support.clusters import write_cluster
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.samples import sample
from tests.support.windows import drop, settle
from tests.ui.cluster.test_pages import LEFT, click, page


def compared(qtbot, window, tmp_path, ranks=1):
    drop(window, write_cluster(tmp_path / "a", ranks))
    compare = page(qtbot, window, "compare")
    compare.after.open_path(write_cluster(tmp_path / "b", ranks, late=0))
    settle(qtbot, window)
    return compare


def test_two_runs_open_on_their_means_and_say_so(qtbot, window, tmp_path):
    compare = compared(qtbot, window, tmp_path)
    assert window.state.scope is not None
    assert [side.step for side in compare.result.sides] == [None, None]
    assert compare.caveats.text() == "Before: the mean of 3 steps. After: the mean of 3 steps."
    qtbot.keyClick(compare.steps, Qt.Key.Key_Down)
    settle(qtbot, window)
    step = window.state.scope
    assert compare.caveats.text() == f"Before: step {step}. After: step {step}."


def test_a_rank_without_kernels_is_not_said_to_have_lost_them(qtbot, window):
    drop(window, sample("ascend/pipeline"))
    compare = page(qtbot, window, "compare")
    assert [side.summary.rank for side in compare.result.sides] == [0, 2]
    qtbot.keyClick(compare.after.run, Qt.Key.Key_Up)
    settle(qtbot, window)
    assert (compare.after.side.summary.rank, len(compare.table.table)) == (1, 0)
    assert "Kernels cannot be compared" in compare.caveats.text()


def test_both_sides_follow_the_rank_and_step_on_top(qtbot, window, tmp_path):
    compare = compared(qtbot, window, tmp_path, 2)
    qtbot.keyClick(compare.steps, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert (compare.before.step.isVisible(), compare.after.step.isVisible()) == (False, True)
    first = window.state.capture.steps[0].name
    for step in (None, first):
        window.steps.choose(step)
        settle(qtbot, window)
        assert [side.step for side in compare.result.sides] == [step, step]
    qtbot.keyClick(window.scope.ranks, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert [(side.summary.rank, side.step) for side in compare.result.sides] == [(1, first)] * 2


def test_a_click_selects_and_a_double_click_goes_to_the_timeline(qtbot, window, tmp_path):
    compare = compared(qtbot, window, tmp_path)
    click(qtbot, window, compare.table.viewport(), QPoint(10, 5))
    assert (window.panels.page_name(), window.state.selection.slice.name) == ("compare", "MatMul")
    qtbot.mouseDClick(compare.table.viewport(), LEFT, pos=QPoint(10, 5))
    settle(qtbot, window)
    assert window.panels.page_name() == "timeline"


def test_the_search_walks_the_stacked_timelines(qtbot, window, tmp_path):
    compare, search = compared(qtbot, window, tmp_path), window.scope.search
    click(qtbot, window, compare.table.viewport(), QPoint(10, 5))
    window.activateWindow()
    search.box.setFocus()
    qtbot.waitUntil(search.box.hasFocus)
    qtbot.keyClicks(search.box, "aten::mm")
    qtbot.keyClick(search.box, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert window.panels.page_name() == "compare"
    assert compare.stack.state.selection.slice.name == "aten::mm"
    both = 2 * window.panels.timeline.search.count
    assert search.counts[HitKind.SLICES].text().endswith(f" of {both}")


def test_the_baseline_comes_back_unless_it_has_gone(qtbot, new_window, tmp_path):
    def reopened():
        window = new_window()
        drop(window, tmp_path / "a")
        compare = page(qtbot, window, "compare")
        found = compare.after.other_path, compare.result.wall.values("delta_ns")[1]
        assert not window.failure.isVisible()
        window.close()
        return found

    first = new_window()
    compared(qtbot, first, tmp_path)
    assert first.opener.autosave.document().timeline.baseline is None  # as it would be sent
    first.close()
    assert reopened() == (tmp_path / "b", 60_000)
    shutil.rmtree(tmp_path / "b")
    path, delta_ns = reopened()
    assert path is None
    assert abs(delta_ns) < 5000


def test_a_lone_capture_asks_for_another_run_or_step(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "a", 1))
    compare = page(qtbot, window, "compare")
    assert compare.cover.isVisible()
    assert compare.cover.text().startswith("Nothing to compare yet.")
    assert "Open File…" in compare.cover.text()
    assert not compare.report.isEnabled()
    covered = {}
    for _ in window.state.capture.steps:
        qtbot.keyClick(compare.before.step, Qt.Key.Key_Down)
        settle(qtbot, window)
        covered[compare.before.side.step] = compare.cover.isVisible()
    assert len(covered) == 3
    assert [step for step in covered if covered[step]] == [window.state.scope]


def test_same_rank_is_offered_only_for_two_runs(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "a", 2))
    compare = page(qtbot, window, "compare")
    assert (compare.same_rank.isVisible(), compare.cover.isVisible()) == (False, False)
    compare.after.open_path(write_cluster(tmp_path / "b", 2))
    settle(qtbot, window)
    assert compare.same_rank.isVisible()


@pytest.mark.parametrize(
    ("after_ns", "sentence"),
    [
        (8000, "Faster: a step takes 20.0% less time, from 10 µs to 8 µs."),
        (15_000, "Slower: a step takes 50.0% more time, from 10 µs to 15 µs."),
        (
            10_100,
            "No clear change: a step went from 10 µs to 10.1 µs. With one step on each side, "
            "that may be chance.",
        ),
        (10_000, "No change: a step takes 10 µs on both sides."),
    ],
)
def test_a_sentence_says_whether_the_change_helped(qtbot, window, tmp_path, after_ns, sentence):
    drop(window, write_kernels(tmp_path / "a", [kernel("Add", 0, 10_000, step="1")]))
    compare = page(qtbot, window, "compare")
    compare.after.open_path(write_kernels(tmp_path / "b", [kernel("Add", 0, after_ns, step="1")]))
    settle(qtbot, window)
    assert (compare.verdict.text(), compare.cover.isVisible()) == (sentence, False)


def against(qtbot, window, tmp_path, *sides):
    before, after = (
        write_kernels(
            tmp_path / folder,
            [kernel(name, at * 10**6, ns, step="1") for at, (name, ns) in enumerate(side.items())],
        )
        for folder, side in zip("ab", sides, strict=True)
    )
    drop(window, before)
    compare = page(qtbot, window, "compare")
    compare.after.open_path(after)
    settle(qtbot, window)
    return compare


def test_unrelated_models_are_not_called_faster(qtbot, window):
    drop(window, sample("kineto/resnet50_slow_loader.json.gz"))
    compare = page(qtbot, window, "compare")
    compare.after.open_path(sample("ascend/ten_steps"))
    settle(qtbot, window)
    assert compare.verdict.text().endswith("do not look like the same model.")


def test_bars_go_by_time_and_one_step_shows_no_noise(qtbot, window, tmp_path):
    before = {"Add": 100_000, "Mul": 1000, "Sub": 50_000}
    after = {"Add": 80_000, "Mul": 3000, "Sub": 50_500}
    table = against(qtbot, window, tmp_path, before, after).table
    at, change = map(table.table.keys.index, ("delta_share", "change"))
    shares = [table.itemDelegateForColumn(at).share(table.items.index(row, at)) for row in range(3)]
    assert shares == [-1, 0.1, 0.025]
    assert table.items.index(2, change).data() == "unclear"


def test_the_side_pane_describes_the_kernel_that_is_outlined(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "a", 1))
    compare = page(qtbot, window, "compare")
    qtbot.keyClick(compare.before.step, Qt.Key.Key_End)
    settle(qtbot, window)
    click(qtbot, window, compare.table.viewport(), QPoint(10, 5))
    stack, after = compare.stack, window.state.selection.slice.id
    assert stack.capture.origin_of(stack.state.selection.slice.id) == (1, after)
    stack.state.select_slice(stack.capture.id_of(0, after + 1))
    settle(qtbot, window)
    assert window.state.selection.slice.id == after + 1
