import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from npuscope.cli.window import prepared_window
from npuscope.graph.edit.what_if import NodeName, Verb, WhatIf
from npuscope.model.files import OutputFile
from npuscope.model.workspace import Marker, TrackChoices
from npuscope.store import cache
from npuscope.ui.shell.application import save_picture
from npuscope.ui.shell.settings import Settings, settings_file
from npuscope.ui.shell.workspace.document import read_document, write_document
from tests.support.traces import EPOCH_NS
from tests.support.windows import action, drop, settle, write_capture

CASES = Path(__file__).parents[2] / "cases"
FIXTURE = CASES / "version-1.npuscope"
MINE = Marker(EPOCH_NS + 1, EPOCH_NS + 1, "<b>慢</b>")
THEIRS = Marker(EPOCH_NS + 5, EPOCH_NS + 9, "=1+1")
VIEW_NS = (EPOCH_NS + 10_001, EPOCH_NS + 50_003)
TRACKS = TrackChoices(pinned=(("Python", "Thread 1"),), colour_by="duration")


@pytest.fixture
def opened(qtbot, new_window):
    def open_(*paths, window=None):
        window = window or new_window()
        drop(window, *paths)
        settle(qtbot, window)
        return window

    return open_


@pytest.fixture
def capture(tmp_path):
    return write_capture(tmp_path / "here")


@pytest.fixture
def sent(qtbot, opened, capture, monkeypatch, tmp_path):
    """A colleague's file. From here on, the windows are another user's."""
    window = opened(capture)
    mark(window, THEIRS)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    choose(qtbot, window, capture.parent / "sent")
    window.close()
    monkeypatch.setenv("NPUSCOPE_CONFIG", str(tmp_path / "receiver"))
    return capture.parent / "sent.npuscope"


@pytest.fixture
def case(tmp_path):
    """The version-1 file, beside what it was made for."""
    shutil.copytree(CASES / "version-1", tmp_path / "version-1")
    return Path(shutil.copy(FIXTURE, tmp_path))


def mark(window, *markers):
    window.state.edit_workspace(window, markers=markers)


def shelved():
    return sorted(Settings(settings_file()).workspace_folder.glob("*"))


def choose(qtbot, window, path):
    (dialog,) = (one for one in window.findChildren(QFileDialog) if one.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(qtbot, window)


def question(window):
    (box,) = (one for one in window.findChildren(QMessageBox) if one.isVisible())
    return box


def answer(qtbot, window, folder):
    (button,) = (one for one in question(window).buttons() if one.text() == "Choose Folder…")
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    choose(qtbot, window, folder)


def failure(window):
    return window.failure.label.text() if window.failure.isVisible() else ""


def node_names(window):
    return [node.name for node in window.state.graph.model.root.nodes]


def test_all_comes_back_after_a_move_and_a_cleared_cache(qtbot, opened, capture, tmp_path):
    window, files = opened(capture), set(capture.rglob("*"))
    window.state.edit_workspace(window, markers=(MINE,), tracks=TRACKS)
    window.state.zoom_requested.emit(*VIEW_NS)
    action(window, "Side Pane").trigger()
    tabs = window.panels.tabs
    height_px, handle = tabs.height(), tabs.parent().handle(1)
    qtbot.mousePress(handle, Qt.MouseButton.LeftButton)
    qtbot.mouseMove(handle, QPoint(5, -80))
    qtbot.mouseRelease(handle, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: tabs.height() > height_px + 40)
    view_ns, layout, height_px = window.state.view_ns, window.panels.arrangement(), tabs.height()
    window.close()
    assert set(capture.rglob("*")) == files
    cache.clear()
    settings_file().unlink()
    window = opened(shutil.move(capture, tmp_path / "moved"))
    assert (window.state.workspace.markers, window.state.workspace.tracks) == ((MINE,), TRACKS)
    qtbot.waitUntil(lambda: window.state.view_ns == view_ns)
    assert window.panels.arrangement() == layout
    qtbot.waitUntil(lambda: abs(window.panels.tabs.height() - height_px) < 10)


def test_it_is_saved_unasked_and_each_capture_has_its_own(qtbot, opened, capture, tmp_path):
    window = opened(capture)
    mark(window, MINE)
    qtbot.waitUntil(lambda: [file.suffix for file in shelved()] == [".npuscope"])
    assert read_document(shelved()[0]).timeline.markers == (MINE,)
    mark(window, THEIRS)
    opened(write_capture(tmp_path, operator="aten::add"), window=window)
    assert window.state.workspace.markers == ()
    assert opened(capture, window=window).state.workspace.markers == (THEIRS,)


def test_a_snapshot_saves_nothing(qapp, capture, tmp_path):
    save_picture([capture], False, "timeline", (800, 600), tmp_path / "window.png")
    assert (tmp_path / "window.png").stat().st_size
    assert not shelved()


def test_two_windows_keep_each_others_markers(qtbot, opened, capture):
    old = Marker(EPOCH_NS, EPOCH_NS)
    first = opened(capture)
    mark(first, old)
    first.opener.autosave.finish()
    second = opened(capture)
    mark(first, MINE)
    first.close()
    mark(second, old, THEIRS)
    qtbot.waitUntil(lambda: "another window: 1" in second.statusBar().currentMessage())
    second.close()
    assert opened(capture).state.workspace.markers == (MINE, THEIRS)


@pytest.mark.parametrize(
    ("text", "said"), [("{", "damaged"), ('{"format":"npuscope-workspace","version":2}', "newer")]
)
def test_a_file_that_cannot_be_read_is_never_overwritten(opened, capture, text, said):
    opened(capture).close()
    (file,) = shelved()
    file.write_text(text)
    window = opened(capture)
    assert said in failure(window)
    mark(window, MINE)
    assert opened(capture, window=window).state.workspace.markers == (MINE,)
    window.close()
    assert file.read_text("utf-8") == text


def test_a_sent_file_adds_to_the_receivers_markers(opened, sent, capture, tmp_path):
    window = opened(shutil.move(capture, tmp_path / "mine"))
    mark(window, MINE)
    opened(sent.rename(tmp_path / "renamed.json"), window=window)
    assert window.state.workspace.markers == (MINE, THEIRS)


def test_the_command_line_finds_the_capture_by_either_path(qtbot, sent, tmp_path):
    def markers(file):
        with prepared_window([file], False) as window:
            settle(qtbot, window)
            return window.state.workspace.markers

    assert markers(Path(shutil.copy(sent, tmp_path))) == (THEIRS,)
    assert markers(sent.parent.rename(tmp_path / "there") / sent.name) == (THEIRS,)


def test_it_asks_for_the_capture_and_says_when_it_is_another(
    qtbot, opened, sent, capture, tmp_path
):
    copy = shutil.move(capture, tmp_path / "elsewhere")
    window = opened(sent)
    answer(qtbot, window, write_capture(tmp_path, operator="aten::add"))
    assert "does not match" in question(window).text()
    assert window.state.capture is None
    answer(qtbot, window, copy)
    assert window.state.workspace.markers == (THEIRS,)


def test_version_1_opens_whole(qtbot, opened, case):
    window, fields = opened(case), json.loads(FIXTURE.read_text("utf-8"))
    assert not failure(window)
    write_document(OutputFile(case), window.opener.autosave.document())
    again = json.loads(case.read_text("utf-8"))
    timeline = fields["timeline"] | {"range": None, "scroll": None, "baseline": None}
    assert (again["timeline"], again["edits"]) == (timeline, fields["edits"])
    assert node_names(window) == ["a", "c"]
    tree = window.panels.timeline.view.model.tree
    assert [lane.path[-1] for lane in (*tree.pinned, *tree.hidden)] == ["Thread 1", "Thread 2"]
    assert window.state.view_ns == tuple(fields["timeline"]["view_ns"])
    now = window.panels.arrangement()
    assert (now.side_is_left, now.side_percent, now.page) == (True, 30, "timeline")
    assert not window.panels.panel("kernels").isVisible()
    assert not window.panels.side_by_side.isChecked()


def test_a_lone_graphs_edits_come_back_and_a_stale_one_is_reported(qtbot, opened, case):
    document = read_document(case)
    stale = WhatIf(Verb.REMOVE, (NodeName("net", "gone"),))
    write_document(
        OutputFile(case), replace(document, capture=None, edits=(stale, *document.edits))
    )
    window = opened(case)
    assert "1 of 2 what-if edits no longer apply" in failure(window)
    window.close()
    window = opened(case.parent / document.graph.relative_path)
    assert node_names(window) == ["a", "c"]
    window.panels.graph.editing.actions()[0].trigger()
    settle(qtbot, window)
    assert node_names(window) == ["a", "b", "c"]


def test_graph_edits_outlast_a_change_of_rules(qtbot, opened, case, tmp_path):
    window = opened(case)
    graph, capture = window.state.graph, window.state.capture
    made = tuple(graph.edits.made)
    rules = tmp_path / "rules.toml"
    rules.write_text('[[kernel]]\nname = "*"\nrole = "copy"\n')
    window.opener.open_paths([rules])
    qtbot.waitUntil(lambda: window.state.capture is not capture)
    assert window.state.graph is graph
    assert (len(made), tuple(graph.edits.made)) == (1, made)


def test_the_receivers_own_edits_are_set_aside(qtbot, opened, case):
    window = opened(case)
    other = (WhatIf(Verb.REMOVE, (NodeName("net", "c"),)),)
    write_document(OutputFile(case), replace(read_document(case), edits=other))
    assert node_names(opened(case, window=window)) == ["a", "b"]
    qtbot.waitUntil(lambda: "other saved edits" in failure(window))
    (aside,) = (file for file in shelved() if "-" in file.name)
    assert node_names(opened(aside, window=window)) == ["a", "c"]


def test_save_as_leaves_other_files_alone(qtbot, opened, capture, tmp_path):
    window, file = opened(capture), tmp_path / "new.npuscope"
    action(window, "Save Workspace As…").trigger()
    (dialog,) = window.findChildren(QFileDialog)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    file.write_text("{")
    choose(qtbot, window, file)
    assert "exists, and is not a workspace" in failure(window)
    assert file.read_text("utf-8") == "{"


def test_bad_files_are_refused_and_what_was_open_stays(opened, capture, tmp_path):
    window, good = opened(capture), json.loads(FIXTURE.read_text("utf-8"))
    before = window.state.capture
    changes = [
        {"timeline": {"markers": [{"start_ns": 2, "end_ns": 1}]}},
        {"timeline": {"markers": [{"start_ns": 0, "end_ns": 1 << 70}]}},
        {"timeline": {"markers": [{"start_ns": 0.5, "end_ns": 1}]}},
        {"timeline": {"view_ns": [5, 5]}},
        {"timeline": {"tracks": {"heights": [[["a"], -1]]}}},
        {"layout": {"docks": [{"name": "details", "side": "up"}]}},
        {"edits": [{"verb": "run", "nodes": []}]},
        {"capture": {"key": "../../x"}},
        {"capture": {"key": "0" * 32, "path": "a\0"}},
        {"capture": None, "graph": None},
        {"padding": "x" * (4 << 20)},
    ]
    for text in [*(json.dumps(good | change) for change in changes), '{"a":' * 100_000, ""]:
        (tmp_path / "bad.npuscope").write_text(text)
        assert "is damaged" in failure(opened(tmp_path / "bad.npuscope", window=window))
        assert window.state.capture is before
