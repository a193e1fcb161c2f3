"""A note that is still being typed is kept, and the file commands work from anywhere."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

from npuscope.ui.shell.settings import Settings, settings_file
from npuscope.ui.shell.workspace.document import read_document
from npuscope.ui.timeline.markers.dialog import MarkerList
from npuscope.ui.timeline.markers.note_editor import NoteEditor
from tests.support.clusters import write_cluster
from tests.support.windows import drop, settle, write_capture

NOTE = "half a th"


class User:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder
        drop(window, write_cluster(folder / "run", 2))
        settle(qtbot, window)
        window.panels.bring("timeline")
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        window.panels.timeline.setFocus()

    def press(self, *keys):
        for key in keys:
            widget = QApplication.activePopupWidget() or QApplication.focusWidget()
            self.qtbot.keySequence(widget, key)

    def type_note(self):
        editor = QApplication.focusWidget()
        assert isinstance(editor, NoteEditor)
        self.qtbot.keyClicks(editor, NOTE)

    def wait_for_focus(self, widget):
        self.qtbot.waitUntil(widget.hasFocus)

    def file_dialog(self):
        (dialog,) = (one for one in self.window.findChildren(QFileDialog) if one.isVisible())
        return dialog


@pytest.fixture
def user(qtbot, window, tmp_path):
    return User(qtbot, window, tmp_path)


def notes_in(*files):
    return [marker.note for file in files for marker in read_document(file).timeline.markers]


def saved_notes():
    return notes_in(*Settings(settings_file()).workspace_folder.glob("*.npuscope"))


def on_the_ruler(user):
    user.press("K")


def in_the_list(user):
    user.press("K", "Return", "Shift+K")
    user.wait_for_focus(user.window.findChild(MarkerList).rows)
    user.press("F2")


def in_all_timelines(user):
    user.window.panels.bring("all")
    page = user.window.panels.panel("all").build()
    user.qtbot.waitUntil(lambda: bool(page.stack.capture) and len(page.stack.capture.parts) == 2)
    page.setFocus()
    user.press("K")


def in_the_search_box(user):
    user.press("Ctrl+F")


def in_the_palette(user):
    user.press("Ctrl+Shift+P")
    user.wait_for_focus(QApplication.activeModalWidget().words)


def in_a_context_menu(user):
    canvas, at = user.window.panels.timeline.canvas, QPoint(400, 100)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, canvas.mapToGlobal(at))
    QApplication.sendEvent(canvas, event)
    assert isinstance(QApplication.activePopupWidget(), QMenu)


def close_the_window(user):
    user.window.close()


def quit_by_key(user):
    user.press("Ctrl+Q")
    assert not user.window.isVisible()


def close_the_capture(user):
    user.window.opener.close_capture()


def open_another_capture(user):
    drop(user.window, write_capture(user.folder))


def open_another_rank(user):
    user.qtbot.keyClick(user.window.scope.ranks, Qt.Key.Key_Down)


@pytest.mark.parametrize("begin", [on_the_ruler, in_the_list, in_all_timelines])
@pytest.mark.parametrize(
    "leave",
    [close_the_window, quit_by_key, close_the_capture, open_another_capture, open_another_rank],
)
def test_a_note_that_is_being_typed_is_kept(qtbot, user, begin, leave):
    begin(user)
    user.type_note()
    leave(user)
    settle(qtbot, user.window)
    user.window.close()
    assert saved_notes() == [NOTE]


def test_saving_unasked_keeps_the_note_so_far_and_lets_the_typing_go_on(qtbot, user):
    on_the_ruler(user)
    user.type_note()
    qtbot.waitUntil(lambda: saved_notes() == [NOTE])
    user.type_note()
    user.window.close()
    assert saved_notes() == [NOTE + NOTE]


@pytest.mark.parametrize("begin", [on_the_ruler, in_the_list])
def test_escape_takes_back_what_was_saved_meanwhile(qtbot, user, begin):
    begin(user)
    user.type_note()
    qtbot.waitUntil(lambda: saved_notes() == [NOTE])
    user.press("Esc")
    user.window.close()
    assert saved_notes() == [""]


@pytest.mark.parametrize("begin", [on_the_ruler, in_the_list])
def test_save_workspace_as_takes_the_note_so_far(qtbot, user, begin):
    begin(user)
    user.type_note()
    user.press("Ctrl+S")
    file, dialog = user.folder / "sent.npuscope", user.file_dialog()
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(file))
    dialog.accept()
    settle(qtbot, user.window)
    assert notes_in(file) == [NOTE]


PLACES = [on_the_ruler, in_the_list, in_the_search_box, in_the_palette, in_a_context_menu]


@pytest.mark.parametrize("begin", PLACES)
@pytest.mark.parametrize(
    ("keys", "title"), [("Ctrl+O", "Open File"), ("Ctrl+S", "Save Workspace As")]
)
def test_file_commands_work_from_editors_dialogs_and_popups(user, begin, keys, title):
    begin(user)
    user.press(keys)
    assert user.file_dialog().windowTitle() == title
    user.file_dialog().reject()
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize("begin", PLACES)
def test_quit_works_from_editors_dialogs_and_popups(user, begin):
    begin(user)
    quit_by_key(user)
