import gc
import signal
import threading
import weakref

import psutil
import pytest

from npuscope.cli.window import prepared_window
from npuscope.store import loader
from npuscope.ui.jobs import is_settled
from npuscope.ui.shell import application, head_start, interpreter
from tests.support.windows import KERNELS, drop, settle, write_capture


@pytest.fixture
def no_worker_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


@pytest.fixture
def endless(monkeypatch):
    """Opening that ends only when it is cancelled, and then sets this event."""
    stopped = threading.Event()

    def open_any(_, progress, rules):
        with progress.stopping(stopped.set):
            progress.report("Reading", 0.25)
            stopped.wait(20)
        progress.check()

    monkeypatch.setattr(head_start, "open_any", open_any)
    return stopped


@pytest.mark.parametrize("apart_bytes", [0, loader.APART_BYTES])
def test_the_path_of_the_command_line_opens(
    qtbot, tmp_path, monkeypatch, no_worker_left, apart_bytes
):
    monkeypatch.setattr(loader, "APART_BYTES", apart_bytes)
    with prepared_window([write_capture(tmp_path)], False) as window:
        settle(qtbot, window)
        assert len(window.state.capture.kernels) == len(KERNELS)
    assert gc.isenabled()


def test_a_bad_path_on_the_command_line_is_explained(qtbot, tmp_path, no_worker_left):
    with (
        prepared_window([tmp_path / "gone.json"], False) as window,
        qtbot.waitSignal(window.opener.failed) as failed,
    ):
        pass
    assert "gone.json" in failed.args[0]


def test_the_window_shows_progress_made_before_it_and_cancels(qtbot, tmp_path, endless):
    with prepared_window([tmp_path], False) as window:
        row = window.welcome.progress
        qtbot.waitUntil(lambda: row.bar.value() * 4 == row.bar.maximum() > 0)
        row.cancel.click()
        assert endless.wait(5)


def test_another_open_stops_the_first(qtbot, tmp_path, endless, no_worker_left):
    with prepared_window([tmp_path], False) as window:
        window.opener.open_paths([write_capture(tmp_path, rank=3)])
        assert endless.wait(5)
        settle(qtbot, window)
        assert window.state.capture.source.rank == 3


def test_a_signal_while_qt_loads_ends_the_program_in_order(tmp_path, monkeypatch, endless):
    monkeypatch.setattr(
        application, "start_application", lambda _: signal.raise_signal(signal.SIGINT)
    )
    with pytest.raises(SystemExit, match="130"), prepared_window([tmp_path], False):
        pass
    assert endless.is_set()


def test_old_cycles_are_freed_after_a_capture_closes(qtbot, tmp_path, monkeypatch):
    class Cycle:
        pass

    monkeypatch.setattr(interpreter, "_AFTER_CHANGE_MS", 0)
    with prepared_window([write_capture(tmp_path)], False) as window:
        settle(qtbot, window)
        cycle = Cycle()
        cycle.itself, gone = cycle, weakref.ref(cycle)
        gc.collect()
        del cycle
        window.opener.close_capture()
        qtbot.waitUntil(lambda: gone() is None)


@pytest.mark.parametrize("way", ["tab", "menu"])
def test_the_graph_panel_is_built_on_first_use(qtbot, window, tmp_path, way):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    place = window.panels.graph_place
    (menu,) = (one.menu() for one in window.menuBar().actions() if one.text() == "&Graph")
    assert not place.is_built
    if way == "menu":
        menu.popup(window.pos())
        menu.close()
    else:
        window.panels.show_graph.trigger()
        qtbot.waitUntil(lambda: place.is_built and is_settled(window))
        assert window.focusWidget() is window.panels.graph.view
        assert window.panels.graph.view.has_layout
    texts = [one.text() for one in menu.actions()]
    assert (texts.count("Fit Graph"), texts[-1]) == (1, "Close Graph")
