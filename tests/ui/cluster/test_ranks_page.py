import gzip
import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt

from npuscope.cli.main import main
from npuscope.ui.cluster_state import OpenCluster
from tests.support.jobs import Job
from tests.support.samples import sample
from tests.support.windows import drop, settle

LEFT = Qt.MouseButton.LeftButton


def ranks_of(qtbot, window, path):
    drop(window, path)
    settle(qtbot, window)
    window.panels.bring("ranks")
    page = window.panels.panel("ranks").build()
    settle(qtbot, window)
    return page


def marked(page):
    return [one.rank for one in page.result.ranks if one.is_named]


def test_the_pipeline_follows_the_step_on_top(qtbot, window, tmp_path):
    page = ranks_of(qtbot, window, Job(1, 2, 2, stage=1).write(tmp_path / "run", range(3)))
    chooser, seen = window.scope.steps.box, set()
    for key in (Qt.Key.Key_End, Qt.Key.Key_Up):
        qtbot.keyClick(chooser, key)
        assert page.pipeline.step.currentText() == f"Step {window.state.scope}"
        seen.add(window.state.scope)
        assert not page.pipeline.step.isVisible()
    assert len(seen) == 2
    window.steps.choose(None)
    assert page.pipeline.step.isVisible()


def test_a_click_on_the_pipeline_opens_that_rank_at_that_time(qtbot, window, tmp_path):
    page = ranks_of(qtbot, window, Job(1, 2, 2, stage=1).write(tmp_path / "run", range(3)))
    chart = page.pipeline.chart
    assert chart.height() - chart.plot.bottom() < 2 * chart.line_px
    lane = chart.step.lanes[1]
    one = max(lane.collectives, key=lambda one: one.duration_ns)
    at = chart.to_pixels(sum(lane.span_ns(one)) / 2, 1.8).center().toPoint()
    margin_ns = chart.step.length_ns // 50 + 2
    qtbot.mouseClick(chart, LEFT, pos=at)
    settle(qtbot, window)
    assert (window.state.capture.identity.rank, window.panels.page_name()) == (2, "timeline")
    end_ns = one.start_ns + one.duration_ns
    assert window.state.view_ns == (one.start_ns - margin_ns, end_ns + margin_ns)


def test_a_slow_stage_leads_with_its_pipeline_and_a_bar_opens_its_rank(qtbot, window, tmp_path):
    page = ranks_of(qtbot, window, Job(1, 2, 2, stage=1).write(tmp_path / "run", range(3)))
    assert window.scope.loaded.text() == str(page.result.found.loaded) == "3 of 4 ranks loaded"
    assert page.verdict.text().startswith("The one rank loaded of stage 1")
    assert page.views.currentWidget() is page.pipeline
    assert marked(page) == [2, 3]
    assert page.job.tooltip_at(page.job.to_pixels(3.5, 5).center()) == "3: Not loaded"
    assert page.groups.tooltip_at(page.groups.to_pixels(2.5, 1.5).center()) == "pp: 0, 2"
    assert len(page.pipeline.chart.step.transfers) == 2
    qtbot.keyClick(page.pipeline.pipeline, Qt.Key.Key_Down)
    assert page.pipeline.chart.captions()[1].startswith("Stage 1, rank 3: not loaded")
    qtbot.mouseClick(page.job, LEFT, pos=page.job.segments(2)[0].center().toPoint())
    settle(qtbot, window)
    assert (window.state.capture.identity.rank, window.panels.page_name()) == (2, "timeline")


def test_a_slow_link_leads_with_the_matrix(qtbot, window, tmp_path):
    page = ranks_of(qtbot, window, Job(1, 1, 4, link=(1, 2)).write(tmp_path / "run"))
    assert page.views.currentWidget() is page.links
    assert not page.views.isTabVisible(page.views.indexOf(page.pipeline))
    assert page.matrix.grid.marked == [(1, 2)]
    assert page.matrix.tooltip_at(QPointF(page.matrix.cell(1, 2).center())).endswith("3.33 GB/s")
    page.matrix.grid.values[0, 0] = 900
    page.matrix.redraw()
    assert page.matrix.scale == pytest.approx((80 / 24, 20))


def test_there_is_no_verdict_while_ranks_are_indexed(qtbot, window, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(OpenCluster, "pending", 1)
        page = ranks_of(qtbot, window, Job(1, 1, 4, late=2).write(tmp_path / "run"))
        assert page.verdict.text().endswith("there is no verdict yet.")
        assert (marked(page), page.late.model().rowCount()) == ([], 0)
    window.state.cluster.progressed.emit()
    settle(qtbot, window)
    assert "for rank 2, which computes" in page.verdict.text()
    assert (marked(page), page.views.currentWidget()) == ([2], page.waits)


def test_many_absent_ranks_share_a_bar(qtbot, window, tmp_path):
    page = ranks_of(qtbot, window, Job(1, 1, 16).write(tmp_path / "run", (0, 1, 3)))
    assert page.result.job_bars.labels == ["0", "1", "2", "3", "4-15"]
    assert page.result.job_bars.absent == [2, 4]


def test_an_older_summary_says_what_it_lacks(qtbot, window, tmp_path, capsys):
    older = Path(__file__).parents[2] / "cases/summary-1.json"
    (path := tmp_path / "old.npusummary").write_bytes(gzip.compress(older.read_bytes()))
    lacks = ranks_of(qtbot, window, path).lacks
    assert lacks.isVisible()
    assert "lacks wall time, groups" in lacks.text()
    assert main(["ranks", str(path), "--json"]) == 0
    assert lacks.text() in json.loads(capsys.readouterr().out)["warnings"]


def test_the_real_pipeline(qtbot, window):
    page = ranks_of(qtbot, window, sample("ascend/pipeline"))
    assert page.pipeline.chart.captions() == [
        "Stage 0, rank 0: computes for 231.3 ms, and waits 313.9 ms for stage 1",
        "Stage 1, rank 2: computes for 400.4 ms, and waits 72.66 ms for stage 0",
    ]
    assert not page.lacks.isVisible()


def test_a_wait_for_an_absent_rank_is_drawn_and_listed_as_that(qtbot, window):
    page = ranks_of(qtbot, window, sample("ascend/db/level2"))
    assert page.verdict.text().startswith("Rank 1 waits 95.86 ms a step for rank 4,")
    rows = [[page.peers.items.index(row, at).data() for at in range(4)] for row in range(2)]
    assert rows == [
        ["Rank 1", "4", "Not loaded", "95.86 ms"],
        ["Rank 0", "4", "Not loaded", "89.6 ms"],
    ]
    tip = page.bars.tooltip_at(page.bars.to_pixels(0.5, 5).center())
    assert "Waiting for rank 4 (not loaded): 80.13 ms" in tip
    assert page.shared.table.values("last")[0] == "Rank 4"


def test_the_sends_behind_a_slow_stage_lead(qtbot, window):
    page = ranks_of(qtbot, window, sample("ascend/pipeline"))
    titles = [one.title for one in page.result.job_bars.series]
    assert titles == ["Computing", "Exposed collectives", "Sends and receives", "Idle"]
    first = page.result.arrivals[0]
    assert all(one.is_point_to_point for one in first.shared.on.values())
    assert first.last in ("Rank 2", "Rank 3")
    page.views.setCurrentWidget(page.waits)
    seen = set()
    for _ in range(len(page.result.arrivals) - 1):
        qtbot.keyClick(page.shared, Qt.Key.Key_Down)
        seen.add((page.align.isEnabled(), page.no_timeline.isVisible()))
    assert seen == {(True, False), (False, True)}
