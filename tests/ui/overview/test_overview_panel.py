import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor

from npuscope.model.units import short_duration
from npuscope.ui.overview.panel import OverviewPanel
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from tests.support.host_runs import Run
from tests.support.windows import drop, settle, write_capture

LEFT = Qt.MouseButton.LeftButton


def overview(qtbot, window, path):
    drop(window, path)
    settle(qtbot, window)
    window.panels.bring("overview")
    qtbot.waitUntil(lambda: window.findChild(OverviewPanel) is not None)
    settle(qtbot, window)
    return window.findChild(OverviewPanel)


@pytest.fixture
def panel(qtbot, window, demo_folder):
    return overview(qtbot, window, demo_folder)


def test_a_bar_shows_its_step_and_one_click_goes_to_the_median_and_back(qtbot, window, panel):
    sheet = panel._steps
    assert window.state.scope == sheet.rows[sheet.median].step == sheet.rows[panel._current].step
    slow = int(np.argmax([row.wall_ns for row in sheet.rows]))

    def shows(at):
        start_ns, end_ns = window.state.view_ns
        row = sheet.rows[at]
        margins_ns = row.wall_start_ns - start_ns, end_ns - row.wall_start_ns - row.wall_ns
        return all(0 <= one < (end_ns - start_ns) / 10 for one in margins_ns)

    qtbot.mouseClick(panel.chart, LEFT, pos=panel.chart.segments(slow)[0].center().toPoint())
    qtbot.waitUntil(lambda: shows(slow))
    settle(qtbot, window)
    assert f"{sheet.name(slow)} against the median: +" in panel.detail.text()
    for at in (sheet.median, slow):
        qtbot.mouseClick(panel.swap, LEFT)
        qtbot.waitUntil(lambda at=at: shows(at))
        assert panel.table.currentIndex().row() == at
        assert window.state.scope == sheet.rows[at].step
    window.state.set_step(sheet.rows[0].step)
    assert panel.table.currentIndex().row() == 0


def test_a_segment_and_a_cell_lead_to_their_panel(qtbot, window, panel):
    asked = []
    window.state.panel_requested.connect(asked.append)
    qtbot.mouseDClick(panel.chart, LEFT, pos=panel.chart.segments(1)[0].center().toPoint())
    assert asked[-1] == "kernels"
    assert window.state.scope == panel._steps.rows[1].step
    window.panels.bring("overview")
    qtbot.waitUntil(panel.isVisible)
    cell = panel.table.visualRect(panel.table.model().index(0, 2)).center()
    qtbot.mouseClick(panel.table.viewport(), LEFT, pos=cell)
    qtbot.mouseDClick(panel.table.viewport(), LEFT, pos=cell)
    assert asked[-1] == "kernels"


def test_without_markers_inferred_steps_are_offered(qtbot, window, tmp_path):
    panel = overview(qtbot, window, write_capture(tmp_path))
    assert panel.status.text() == "Whole capture"
    assert panel.table.model().index(0, 1).data() == "75 µs"
    assert panel.table.model().index(0, 2).data() == "55 µs"
    assert "no step markers" in panel.detail.text()
    qtbot.keyClick(panel.mode, Qt.Key.Key_End)
    settle(qtbot, window)
    assert "No steps could be inferred" in panel.cover.text()


def test_one_outlier_among_thousands_is_drawn_and_can_be_clicked(qtbot):
    values_ns = np.full(2400, 100)
    values_ns[1234] = 250
    chart = StackedBars()
    qtbot.addWidget(chart)
    chart.resize(500, 160)
    series = [BarSeries("Work", "#0072b2", values_ns)]
    chart.show_bars(Bars([str(n) for n in range(2400)], series, values_ns > 100, "Slow", 100))
    box = chart.segments(1234)[0]
    point = QPoint(int(box.center().x()), int(box.top()) + 5)
    assert chart.grab().toImage().pixelColor(point) == QColor("#0072b2")
    with qtbot.waitSignal(chart.picked) as picked:
        qtbot.mouseClick(chart, LEFT, pos=point + QPoint(2, 0))
    assert picked.args == [1234]


@pytest.mark.parametrize(
    ("field", "name"), [("idle_ns", "gaps"), ("wall_exposed_ns", "communication")]
)
def test_lost_time_leads_to_the_panel_that_explains_it(qtbot, window, panel, field, name):
    box = panel.chart.segments(0)[panel._steps.series_fields.index(field)]
    qtbot.mouseDClick(panel.chart, LEFT, pos=box.center().toPoint())
    qtbot.waitUntil(window.panels.panel(name).isVisible)
    settle(qtbot, window)
    step = panel._steps.rows[0]
    assert window.state.scope == step.step
    figure = f" for {short_duration(getattr(step, field))} in step {step.step} "
    assert figure in window.panels.panel(name).build().status.text()


def test_an_outlier_is_set_against_the_median_of_its_phase(qtbot, window, tmp_path):
    run, start_us = Run(), 0
    for length_us in (2000, 200, 200, 600, 200):
        phase = "EXTEND" if length_us == 2000 else "DECODE"
        run.mark(f"step[{phase} bs=8]", start_us, start_us + length_us)
        run.kernel(start_us + 1, start_us + 10, start_us + 60)
        run.add("<b>sample</b>", start_us + 60, start_us + length_us - 1)
        start_us += length_us
    panel = overview(qtbot, window, run.write(tmp_path))
    assert panel.status.text() == "Steps: 5 · Typical 200 µs, longest 600 µs (decode) · Outliers: 1"
    assert "+400 µs (+400 µs idle). On the host: +400 µs &lt;b&gt;sample" in panel.detail.text()
    qtbot.mouseClick(panel.views, LEFT, pos=panel.views.tabRect(1).center())
    assert panel.phases.isVisible()
    assert panel.phases.table.values("median_ns") == [2_000_000, 200_000, 0]
    qtbot.mouseClick(panel.swap, LEFT)
    assert window.state.scope == panel._steps.rows[3].step
