import gc
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPalette, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsSimpleTextItem,
    QGraphicsTextItem,
    QGraphicsView,
    QToolTip,
)

from npuscope.model.units import short_duration
from npuscope.ui.kernel_charts.charts import Histogram, PipeBars
from npuscope.ui.memory.chart import MemoryChart
from npuscope.ui.range.flame import FlameGraph
from npuscope.ui.theme import theme_of
from npuscope.ui.widgets.charts.heat import HeatGrid, HeatMap
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars, round_levels

LEFT = Qt.MouseButton.LeftButton
COLOURS = "#0072b2", "#e69f00", "#009e73"


@pytest.fixture
def show(qtbot):
    def shown(chart):
        qtbot.addWidget(chart)
        chart.resize(600, 200)
        with qtbot.waitExposed(chart):
            chart.show()
        return chart

    return shown


def bars(count, name="Work", scale_ns=1):
    series = [
        BarSeries(name, COLOURS[0], np.full(count, 300 * scale_ns), f"About {name}"),
        BarSeries("Wait", COLOURS[1], np.full(count, 100 * scale_ns)),
        BarSeries("Gap", COLOURS[2], np.full(count, 7 * scale_ns), apart=True),
    ]
    return Bars([f"{name} {n}" for n in range(count)], series, np.zeros(count, bool))


def grid(values):
    rows, columns = ([str(n) for n in range(count)] for count in values.shape)
    return HeatGrid(rows, columns, values, short_duration)


def colour_at(chart, point):
    return chart.grab().toImage().pixelColor(point).name()


def items(chart):
    return chart.findChild(QGraphicsView).scene().items()


def texts(chart):
    lines = [one.text() for one in items(chart) if isinstance(one, QGraphicsSimpleTextItem)]
    return lines + [one.toPlainText() for one in items(chart) if isinstance(one, QGraphicsTextItem)]


def tooltip(chart, point):
    QApplication.sendEvent(chart, QHelpEvent(QEvent.Type.ToolTip, point, chart.mapToGlobal(point)))
    text = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    return text


def turn_wheel(chart, point, notches):
    no_keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    turn = QPoint(), QPoint(0, 120 * notches)
    event = QWheelEvent(point, point, *turn, *no_keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(chart, event)


@pytest.mark.parametrize("scale_ns", [1, 10**15])
def test_each_part_is_drawn_to_scale_where_a_double_click_finds_it(qtbot, show, scale_ns):
    chart = show(StackedBars())
    chart.show_bars(bars(5, scale_ns=scale_ns))
    parts = chart.segments(3)
    assert parts[0].height() == pytest.approx(3 * parts[1].height())
    for at, colour in enumerate(COLOURS):
        point = parts[at].center().toPoint()
        assert colour_at(chart, point) == colour
        with qtbot.waitSignal(chart.opened) as opened:
            qtbot.mouseDClick(chart, LEFT, pos=point)
        assert opened.args == [3, at]


def test_the_wheel_zooms_at_the_pointer_and_the_keys_take_the_view_along(qtbot, show):
    chart = show(StackedBars())
    chart.show_bars(bars(10_000))
    chart.picked.connect(chart.set_current)
    turn_wheel(chart, chart.plot.topRight(), 30)
    assert chart.in_view == range(9992, 10_000)
    qtbot.mouseClick(chart, LEFT, pos=chart.segments(9992)[0].center().toPoint())
    qtbot.keyClick(chart, Qt.Key.Key_Left)
    assert chart.in_view == range(9987, 9995)
    turn_wheel(chart, chart.plot.center(), -30)
    assert chart.in_view == range(10_000)


@pytest.mark.parametrize("name", ["<b>x</b>", '"><img src="x.png">'])
def test_names_stay_text(show, name):
    chart = show(StackedBars())
    chart.show_bars(bars(2, name))
    assert f"■ {name}  ■ Wait  ▂ Gap, up to 7 ns" in texts(chart)
    assert tooltip(chart, QPoint(20, 8)) == f"About {name}"
    told = tooltip(chart, chart.segments(1)[0].center().toPoint())
    assert told == f"{name} 1: 400 ns\n{name}: 300 ns\nWait: 100 ns\nGap: 7 ns"
    pipes = show(PipeBars())
    pipes.show_ratios({name: 0.5})
    assert f"Busiest pipe: {name}" in texts(pipes)
    heat = show(HeatMap())
    heat.show_grid(HeatGrid([name], [name], np.ones((1, 1)), short_duration))
    assert tooltip(heat, heat.cell(0, 0).center()) == f"{name} · {name}\n1 ns"
    heat.show_grid(None, name)
    assert texts(heat) == [name]


def test_cells_have_their_colour_and_a_blank_one_takes_no_click(qtbot, show):
    heat = show(HeatMap())
    heat.show_grid(grid(np.array([[10, np.nan, 20], [90, 30, 40]])))
    corners = [heat.cell(*at).topLeft() + QPoint(3, 3) for at in ((0, 0), (0, 1), (1, 0))]
    blank = heat.palette().base().color().name()
    assert [colour_at(heat, one) for one in corners] == ["#fff4d6", blank, "#d95f0e"]
    assert {"10 ns", "90 ns"} < set(texts(heat))
    assert "Lowest: 10 ns ■ Highest: 90 ns" in " ".join(" ".join(texts(heat)).split())
    picked = []
    heat.picked.connect(lambda *at: picked.append(at))
    for point in (*corners, heat.cell(0, 0).topLeft() - QPoint(2, 0), QPoint(590, 190)):
        qtbot.mouseClick(heat, LEFT, pos=point)
    assert picked == [(0, 0), (1, 0)]


@pytest.mark.parametrize("count", [3, 10_000])
def test_the_tallest_bar_shows_its_flag(show, count):
    chart, flagged = show(StackedBars()), np.arange(count) == count // 2
    chart.show_bars(replace(bars(count), flagged=flagged))
    top = chart.segments(count // 2)[1]
    above = QPoint(int(top.center().x()), int(top.top()) - 7)
    assert colour_at(chart, above) == theme_of(chart.palette()).hit.name()


def test_a_chart_follows_the_palette(qapp, qtbot, show):
    chart = show(StackedBars())
    chart.show_bars(bars(3))
    palette = qapp.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#101214"))
    qapp.setPalette(palette)
    qtbot.waitUntil(lambda: colour_at(chart, QPoint(598, 1)) == "#101214")


def test_items_do_not_pile_up_or_grow_with_the_data(show):
    chart, counts = show(StackedBars()), set()
    for count in (3, 10_000, 50) * 3:
        chart.show_bars(bars(count))
        gc.collect(0)
        chart.repaint()
        counts.add(len(items(chart)))
    assert len(counts) == 1


def test_a_narrow_legend_wraps_and_leaves_the_bars_their_room(show):
    chart = show(StackedBars())
    chart.show_bars(bars(3, "A rather long name of a collective"))
    top_px = chart.plot.top()
    chart.resize(240, 200)
    assert chart.plot.top() == pytest.approx(top_px + chart.line_px, abs=2)


@pytest.mark.parametrize(
    "kind", [StackedBars, HeatMap, Histogram, PipeBars, MemoryChart, FlameGraph]
)
def test_an_empty_chart_takes_any_input_and_shows_nothing(qtbot, show, kind):
    chart, point = show(kind()), QPoint(50, 50)
    qtbot.mouseClick(chart, LEFT, pos=point)
    qtbot.mouseDClick(chart, LEFT, pos=point)
    qtbot.keyClick(chart, Qt.Key.Key_Right)
    turn_wheel(chart, QPointF(point), 1)
    assert tooltip(chart, point) == chart.toolTip()
    assert colour_at(chart, point) == chart.palette().base().color().name()


def test_a_few_long_names_are_cut_short_and_not_left_out(show):
    chart = show(StackedBars())
    chart.resize(240, 200)
    chart.show_bars(replace(bars(2), labels=["Before, with a very long name", "After"]))
    (axis,) = (one for one in items(chart) if getattr(one, "orientation", "") == "bottom")
    picture = chart.grab()
    with QPainter(picture) as painter:
        *_, drawn = axis.generateDrawSpecs(painter)
    assert [text[:5] for *_, text in drawn] == ["Befor", "After"]


def test_only_the_left_button_picks(qtbot, show):
    chart, picked = show(HeatMap()), []
    chart.show_grid(grid(np.ones((2, 3))))
    chart.picked.connect(lambda *cell: picked.append(cell))
    for column, button in enumerate(
        (Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton, LEFT)
    ):
        qtbot.mouseClick(chart, button, pos=chart.cell(1, column).center())
    assert picked == [(1, 2)]


def test_ticks_are_round():
    assert list(round_levels(148_120_000, 4)) == [50_000_000, 100_000_000]
    assert all(1 <= len(round_levels(top, 2)) <= 2 for top in range(1, 2000))


def test_a_strip_takes_no_width_from_the_bars(qtbot):
    qtbot.addWidget(chart := StackedBars())
    lefts_px = set()
    for apart in (False, True):
        series = [BarSeries("Between steps", "#808080", np.array([38_080]), apart=apart)]
        chart.show_bars(Bars(["1"], series, np.zeros(1, bool)))
        lefts_px.add(chart.plot.left())
    assert len(lefts_px) == 1


def test_a_legend_does_not_break_inside_a_dashed_entry(show):
    chart = show(StackedBars())
    chart.show_bars(replace(bars(3), reference_ns=200, reference_title="Typical"))
    document = chart._legend.textItem.document()
    text = document.toPlainText()
    for width_px in range(100, 320, 4):
        document.setTextWidth(width_px)
        document.size()  # lays it out
        line_at = document.firstBlock().layout().lineForTextPosition
        at = text.index("Typical")
        assert line_at(at - len("- - ")).lineNumber() == line_at(at).lineNumber()
