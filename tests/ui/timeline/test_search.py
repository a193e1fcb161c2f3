import pytest
from PySide6.QtTest import QTest

from npuscope.model.workspace import TrackChoices, Workspace
from npuscope.ui.search import Query
from npuscope.ui.theme import CALM_SHADES, DIMMED, DURATION_SHADES, NEUTRAL
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.traces import EPOCH_NS, all_slices, complete, write_trace
from tests.support.windows import point_of
from tests.ui.timeline.test_panel import MS, Driver, Key, Modifier

EVENTS = [
    complete(name, EPOCH_NS + n * MS, MS // 2, tid=n % 2)
    for n, name in enumerate(["mul a", "add", "other", "MUL b", "mul c"])
]


@pytest.fixture
def show(qtbot, tmp_path, open_capture):
    return lambda events: Driver(qtbot, open_capture(write_trace(tmp_path / "t.json", events)))


def find(ui, text):
    ui.state.search.set_query(Query(text))
    ui.qtbot.waitUntil(lambda: ui.model.cache.hits is not None)
    ui.settle()


def shade_at(ui, point):
    return ui.model.theme.fills.tolist().index(ui.pixels()[point.y(), point.x()])


def test_enter_walks_the_hits_from_the_selection_and_clearing_ends_the_dimming(show):
    ui = show(EVENTS)
    ui.click(ui.point("add"))
    find(ui, "mul")
    assert (ui.panel.search.number, ui.panel.search.count) == (None, 3)
    assert shade_at(ui, ui.point("other")) == DIMMED != shade_at(ui, ui.point("MUL b"))
    for modifier, name, number in [
        (Modifier.NoModifier, "MUL b", 2),
        (Modifier.NoModifier, "mul c", 3),
        (Modifier.NoModifier, "mul a", 1),
        (Modifier.ShiftModifier, "mul c", 3),
    ]:
        ui.key(Key.Key_Return, modifier)
        assert (ui.state.selection.slice.name, ui.panel.search.number) == (name, number)
    ui.state.search.clear()
    ui.settle()
    assert shade_at(ui, ui.point("other")) != DIMMED
    assert ui.state.selection.slice.name == "mul c"


def test_a_hit_merged_into_longer_neighbours_shows_in_plot_and_overview(show):
    events = [complete("hay", EPOCH_NS + 100 * n, 90) for n in range(20_000)]
    events[12_345] = complete("needle", EPOCH_NS + 1_234_500, 1)
    ui = show(events)
    find(ui, "needle")
    assert all(row.items.count.max() > 1 for row in ui.model.cache.rows.values())
    point, is_hit = ui.point("needle"), ui.pixels() == ui.model.theme.hit.rgb()
    for part in (is_hit[point.y()], is_hit[:OVERVIEW_PX].any(axis=0)):
        assert part.any()
        assert abs(part.nonzero()[0] - point.x()).max() <= 2


def test_colours_follow_the_box_and_a_loaded_workspace(show):
    ui = show(EVENTS)
    QTest.keyClick(ui.panel.colour_by.box, Key.Key_End)
    ui.settle()
    assert ui.state.workspace.tracks.colour_by == "duration"
    assert (shade_at(ui, ui.point("add")), "< 1 ms") in ui.model.cache.scheme.legend
    for by, shades in (
        ("core", [NEUTRAL]),
        ("name", range(NEUTRAL)),
        ("unknown", CALM_SHADES),
        ("duration", DURATION_SHADES),
    ):
        ui.state.load_workspace(Workspace(tracks=TrackChoices(colour_by=by)))
        ui.settle()
        assert shade_at(ui, ui.point("add")) in shades


@pytest.mark.parametrize(("by", "shades"), [("core", [1, 0, 0]), ("type", [0, 0, 1])])
def test_kernels_are_coloured_from_the_kernel_table(qtbot, tmp_path, open_capture, by, shades):
    kinds = [("Add", "AI_CPU"), ("Add", "AI_CORE"), ("Mul", "AI_CORE")]
    kernels = [
        kernel(f"k{n}", n * MS, MS // 2, type=op_type, core=core)
        for n, (op_type, core) in enumerate(kinds)
    ]
    ui = Driver(qtbot, open_capture(write_kernels(tmp_path / "run", kernels)))
    ui.state.load_workspace(Workspace(tracks=TrackChoices(colour_by=by)))
    ui.settle()
    assert [shade_at(ui, point_of(ui.panel, one)) for one in all_slices(ui.capture)] == shades
