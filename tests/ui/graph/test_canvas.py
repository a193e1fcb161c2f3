import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QHelpEvent,
    QImage,
    QNativeGestureEvent,
    QPointingDevice,
    QTextDocumentFragment,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from npuscope.graph.definitions import Definition, Description, TensorDesc
from npuscope.graph.diagram.fold import fold
from npuscope.graph.diagram.model import Folding
from npuscope.graph.layout import lay_out
from npuscope.graph.model import Group
from npuscope.model.errors import Cancelled, InputError, NpuscopeError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas import signposts
from npuscope.ui.graph.canvas.colours import Appearance
from npuscope.ui.graph.canvas.detailed import DetailedPainter
from npuscope.ui.graph.canvas.picture import LONGEST_SIDE_PX
from npuscope.ui.graph.canvas.view import GraphView
from npuscope.ui.jobs import is_settled
from npuscope.ui.shell.theme import ThemeChoice, ThemeSwitcher
from tests.support.graphs import model_of, node_named

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
DIAMOND = "a0>b0 a0>c0 b0>d0 c~d"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def view(qtbot):
    view = GraphView()
    qtbot.addWidget(view)
    view.resize(640, 480)
    with qtbot.waitExposed(view):
        view.show()
    return view


def chain(length):
    return model_of(" ".join(f"n{i}_0>n{i + 1}_0" for i in range(length - 1)))


def show(view, model, anchor=None, **folding):
    """Returns each shown node's box by name."""
    layout = lay_out(fold(model.root, Folding(**folding)), Progress())
    view.show_layout(layout, anchor)
    return {node.name: box for node, box in layout.diagram.box_of.items()}


def middle(view, box):
    return view.box_rect(box).center().toPoint()


def heard(signal):
    calls = []
    signal.connect(lambda *arguments: calls.append(arguments))
    return calls


def pixels(view):
    image = view.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), -1, 4).astype(int)


def fill_of(view, box):
    rect = view.box_rect(box)
    return tuple(pixels(view)[int(rect.top() + 4), int(rect.center().x())])


def wheel(view, at, notches=0, modifiers=PLAIN, by_px=(0, 0)):
    at, turn = QPointF(at), QPoint(0, 120 * notches)
    button, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(*by_px), turn, button, modifiers, phase, False)
    QApplication.sendEvent(view, event)


def svg_of(view, tmp_path):
    view.picture_job()(OutputFile(tmp_path / "graph.svg"), Progress())
    return ElementTree.parse(tmp_path / "graph.svg").getroot()


def test_a_small_graph_starts_whole_and_a_long_one_readable_at_its_top(view):
    show(view, model_of(DIAMOND))
    assert view.area.contains(view.scene.bounds) and view.minimap is None
    boxes = show(view, chain(200))
    assert view.camera.zoom > 0.8 and view.minimap
    view.resize(300, 300)
    assert view.rect().contains(view.box_rect(boxes["n0_"]).toRect())


@pytest.mark.parametrize("zoom", [0.5, 1])
def test_the_selection_is_drawn_on_its_box_wherever_the_view_is_in_its_window(qtbot, zoom):
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(600, 600)
    view = GraphView()
    view.setParent(window)
    view.setGeometry(90, 130, 400, 400)
    box = show(view, model_of("a0>b0 c0>d0"))["a"]
    window.show()
    view.centre_on(view.scene.boxes.rect(box).center(), zoom)
    plain = pixels(window)
    view.set_selected([box])
    rows, columns = np.nonzero((pixels(window) != plain).any(axis=2))
    assert (columns.min() + columns.max()) / 2 == pytest.approx(290, abs=2)
    assert rows.min() == pytest.approx(130 + view.box_rect(box).top(), abs=6)


def test_a_smaller_view_keeps_the_selection_in_sight(view):
    box = show(view, chain(50))["n5_"]
    view.pan(QPointF(-200, 400 - view.box_rect(box).center().y()))
    view.set_selected([box])
    view.resize(300, 200)
    assert view.rect().contains(view.box_rect(box).toRect())


def test_clicks_and_menus_name_the_box(view, qtbot):
    boxes = show(view, model_of(DIAMOND))
    clicks, activations = heard(view.box_clicked), heard(view.box_activated)
    menus = heard(view.menu_requested)
    qtbot.mouseClick(view, LEFT, pos=middle(view, boxes["b"]))
    qtbot.mouseClick(view, LEFT, CTRL, middle(view, boxes["c"]))
    qtbot.mouseClick(view, LEFT, pos=QPoint(2, 2))
    assert clicks == [(boxes["b"], False), (boxes["c"], True), (-1, False)]
    at = middle(view, boxes["d"])
    qtbot.mouseDClick(view, LEFT, pos=at)
    assert activations == [(boxes["d"],)]
    QApplication.sendEvent(
        view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, QPoint(7, 9))
    )
    assert menus == [(boxes["d"], QPoint(7, 9))]


def test_dragging_and_scrolling_pan_without_selecting(view, qtbot):
    box = show(view, chain(50))["n3_"]
    clicks, start = heard(view.box_clicked), middle(view, box)
    qtbot.mousePress(view, LEFT, pos=start)
    qtbot.mouseMove(view, start + QPoint(40, -60))
    qtbot.mouseRelease(view, LEFT, pos=start + QPoint(40, -60))
    assert middle(view, box) == start + QPoint(40, -60) and not clicks
    wheel(view, start, notches=-1)
    wheel(view, start, by_px=(-7, 5))
    assert middle(view, box) == start + QPoint(33, -155)
    wheel(view, start, notches=-1000)
    assert view.area.intersects(view.scene.bounds)


def test_wheel_keys_and_pinch_zoom_at_the_pointer(view, qtbot):
    box = show(view, chain(50))["n1_"]
    at, zooms = middle(view, box), [view.camera.zoom]
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture,
        QPointingDevice.primaryPointingDevice(),
        *(2, QPointF(at), QPointF(at), QPointF(at), 0.2, QPointF()),
    )
    view.addAction(QAction(view, shortcut="W"))  # as the window has, for the timeline
    qtbot.mouseMove(view, at)
    for act in (
        lambda: wheel(view, at, 1, CTRL),
        lambda: qtbot.keyClick(view, Qt.Key.Key_W),
        lambda: QApplication.sendEvent(view, pinch),
    ):
        act()
        assert view.camera.zoom > zooms[-1]
        assert (middle(view, box) - at).manhattanLength() <= 2
        zooms.append(view.camera.zoom)
    qtbot.keyClick(view, Qt.Key.Key_S)
    assert view.camera.zoom < zooms[-1]
    qtbot.keyClick(view, Qt.Key.Key_F)
    assert view.area.contains(view.scene.bounds)


def test_arrow_keys_walk_and_enter_activates(view, qtbot):
    boxes = show(view, model_of(DIAMOND))
    left, right = sorted((boxes["b"], boxes["c"]), key=lambda box: middle(view, box).x())
    clicks, activations = heard(view.box_clicked), heard(view.box_activated)
    view.set_selected([left])
    for key in ("Right", "Down", "Down", "Return"):
        qtbot.keyClick(view, getattr(Qt.Key, f"Key_{key}"))
    assert clicks == [(right, False), (boxes["d"], False)]
    assert activations == [(boxes["d"],)]


def test_the_minimap_jumps_and_reveal_comes_back(view, qtbot):
    boxes = show(view, chain(200))
    clicks = heard(view.box_clicked)
    qtbot.mouseClick(view, LEFT, pos=view.minimap.rect.center().toPoint())
    assert view.area.center().y() == pytest.approx(view.scene.bounds.center().y(), rel=0.02)
    assert not clicks
    view.fit()
    view.reveal(boxes["n199_"])
    assert view.rect().contains(middle(view, boxes["n199_"])) and view.camera.zoom > 0.8


def test_unfolding_keeps_the_anchor_in_place_and_the_title_folds_again(view, qtbot):
    model, group = chain(30), Group("layer")
    for node in model.root.nodes[1:4]:
        node.groups = (group,)
    at = middle(view, show(view, model)["n4_"])
    box = show(view, model, node_named(model, "n4_"), all_folded=False)["n4_"]
    assert middle(view, box) == at
    wheel(view, at, notches=3)
    groups = heard(view.group_activated)
    title = view.camera.transform.map(view.scene.frames.rect(0).topLeft() + QPointF(20, 8))
    qtbot.mouseDClick(view, LEFT, pos=title.toPoint())
    assert groups == [(group,)]


@pytest.mark.parametrize("zoom", [1, 0.55, 0.3, 0.08])
def test_a_panned_picture_equals_one_drawn_afresh(view, zoom):
    show(view, model_of(" ".join(f"n{i // 3}_0>n{i}_0" for i in range(1, 300))), hide_hubs=False)
    view.centre_on(view.scene.bounds.center(), zoom)
    for by_px in ((0, 0), (31, -17), (-90, 0), (13, 44)):
        wheel(view, QPoint(9, 9), by_px=by_px)
        panned = pixels(view)
    view.set_appearance(Appearance())
    assert (panned != panned[0, 0]).any()
    assert (abs(panned - pixels(view)).max(axis=2) > 60).mean() < 0.001


def test_far_out_a_pan_names_only_the_boxes_that_come_into_view(view, monkeypatch):
    named = []
    monkeypatch.setattr(signposts, "_name_box", lambda *given: named.append(given[-1]))
    show(view, chain(60))
    view.centre_on(view.scene.bounds.center(), 0.5)
    view.grab()
    first = set(named)
    assert first >= set(view.scene.boxes.touching(view.area).tolist())
    named.clear()
    wheel(view, QPoint(9, 9), by_px=(0, -60))
    view.grab()
    assert first | set(named) >= set(view.scene.boxes.touching(view.area).tolist())
    assert 0 < len(named) < len(first) / 2


def test_only_boxes_in_view_are_drawn(view, monkeypatch):
    drawn = []
    monkeypatch.setattr(DetailedPainter, "_box", lambda self, box: drawn.append(box))
    boxes = show(view, chain(500))
    view.grab()
    assert boxes["n0_"] in drawn and len(drawn) < 12


@pytest.mark.parametrize("theme", [ThemeChoice.LIGHT, ThemeChoice.DARK])
def test_no_task_zero_and_long_times_differ(view, theme):
    boxes = show(view, model_of(DIAMOND))
    view.grab()
    ThemeSwitcher(theme, view)
    QApplication.processEvents()
    view.set_appearance(Appearance([None, 0, 30_000, 1_000_000], "Device time"))
    assert len({fill_of(view, box) for box in boxes.values()}) == 4
    assert (fill_of(view, 0)[0] < 128) == (theme is ThemeChoice.DARK)


@pytest.mark.parametrize("zoom", [1, 0.2])
def test_selection_matches_and_path_each_show(view, zoom):
    show(view, model_of(DIAMOND))
    view.centre_on(view.scene.bounds.center(), zoom)
    pictures = set()
    for appearance, selected in (
        (Appearance(), []),
        (Appearance(), [1]),
        (Appearance(matches=frozenset({1})), []),
        (Appearance(path=frozenset({1})), []),
    ):
        view.set_appearance(appearance)
        view.set_selected(selected)
        pictures.add(pixels(view).tobytes())
    assert len(pictures) == 4


def test_shapes_are_read_once_off_the_gui_thread_for_links_in_view(view, qtbot):
    threads = []

    class Spy(Definition):
        def describe(self):
            threads.append(threading.current_thread())
            if len(threads) == 2:
                raise InputError("damaged")
            return Description(outputs=[TensorDesc(shape=(-1, 3, 224))])

    model = chain(100)
    for node in model.root.nodes:
        node.definition = Spy()
    view.set_shapes_shown(False)
    show(view, model)
    bare = pixels(view)
    assert is_settled(view) and not threads
    view.set_shapes_shown(True)
    qtbot.waitUntil(lambda: bool(view.shapes))
    assert (pixels(view) != bare).any() and is_settled(view)
    assert set(view.shapes.values()) == {"?×3×224", ""}
    assert len(threads) == len(view.shapes) < 12 and threading.main_thread() not in threads


def test_markup_in_names_stays_text(view, tmp_path):
    model = model_of(DIAMOND)
    node_named(model, "a").name, node_named(model, "b").name = "<b>&x", "\x01\uffff"
    at = middle(view, show(view, model)["<b>&x"])
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, at, view.mapToGlobal(at)))
    assert "<b>&x" in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert "<b>&x" in [text.text for text in svg_of(view, tmp_path).iter(f"{SVG}text")]


def test_svg_holds_arrows_dashes_times_and_the_legend(view, tmp_path):
    show(view, model_of(DIAMOND))
    view.set_appearance(Appearance([None, 0, 1500, 9000], "Host time", caption="synthetic"))
    svg = svg_of(view, tmp_path)
    assert len(svg.findall(f"{SVG}polygon")) == 4
    assert {"stroke-dasharray" in path.attrib for path in svg.iter(f"{SVG}path")} == {True, False}
    texts = {text.text for text in svg.iter(f"{SVG}text")}
    assert {"0 ns", "1.5 µs", "no task", "Host time (log scale)", "synthetic"} <= texts


def test_a_png_of_a_long_graph_is_bounded_and_can_be_saved_by_a_thread(view, tmp_path):
    show(view, chain(1500))
    saving = threading.Thread(
        target=view.picture_job(), args=(OutputFile(tmp_path / "g.png"), Progress())
    )
    view.show_layout(None)
    saving.start()
    saving.join()
    assert LONGEST_SIDE_PX - 10 < QImage(str(tmp_path / "g.png")).height() <= LONGEST_SIDE_PX


def test_a_failed_export_leaves_no_file(view, tmp_path):
    with pytest.raises(NpuscopeError, match="No graph"):
        view.picture_job()(OutputFile(tmp_path / "g.png"), Progress())
    show(view, model_of(DIAMOND))
    with pytest.raises(NpuscopeError, match="cannot be written"):
        view.picture_job()(OutputFile(tmp_path / "missing" / "g.png"), Progress())
    (folder := tmp_path / "out").mkdir()
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        view.picture_job()(OutputFile(folder / "g.svg"), progress)
    assert not list(folder.iterdir())


@pytest.mark.parametrize("notation", ["", "a", "a0>a0", "a0>b0 b0>a0"])
def test_empty_and_cyclic_graphs_draw_and_export(view, qtbot, tmp_path, notation):
    boxes = show(view, model_of(notation))
    view.set_appearance(Appearance([None] * len(boxes)))
    qtbot.keyClick(view, Qt.Key.Key_Down)
    view.grab()
    assert len(view.selected) == min(len(boxes), 1)
    view.picture_job()(OutputFile(tmp_path / "g.png"), Progress())
    assert not QImage(str(tmp_path / "g.png")).isNull()


def test_a_slow_picture_is_stretched_while_zooming_and_then_drawn_sharp(view, qtbot, monkeypatch):
    monkeypatch.setattr("npuscope.ui.graph.canvas.pixmap_cache._SLOW_S", 0)
    show(view, model_of(DIAMOND))
    view.grab()
    view.zoom(1.5)
    stretched = pixels(view)
    view.set_appearance(Appearance())
    sharp = pixels(view)
    assert (stretched != sharp).any()
    view.zoom(1 / 1.5)
    view.set_appearance(Appearance())
    view.grab()
    view.zoom(1.5)
    qtbot.waitUntil(lambda: bool((pixels(view) == sharp).all()))
