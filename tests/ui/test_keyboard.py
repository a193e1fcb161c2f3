import re
from functools import partial
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from npuscope.ui.shell.command_lists import CommandPalette, KeySheet
from tests.support.windows import action, drop, settle, write_capture

EVERYWHERE = Qt.ShortcutContext.WindowShortcut, Qt.ShortcutContext.ApplicationShortcut


@pytest.fixture
def opened(qtbot, new_window, tmp_path):
    def make():
        window = new_window()
        drop(window, write_capture(tmp_path))
        settle(qtbot, window)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return make


@pytest.fixture
def press(qtbot):
    return lambda keys: qtbot.keySequence(QApplication.focusWidget(), keys)


def is_in_view(widget):
    return widget.window().rect().contains(widget.mapTo(widget.window(), widget.rect().center()))


def test_numbers_and_f6_reach_every_panel_and_all_fit_a_small_screen(qtbot, opened, press):
    window = opened()
    names = window.panels.usable_names()
    steps = [(f"Ctrl+{number}", name) for number, name in enumerate(names[:9], 1)]
    steps += [("F6", name) for name in (*names[9:], *names)]
    for keys, name in [*steps, ("Shift+F6", names[-2])]:
        press(keys)
        settle(qtbot, window)
        focus = QApplication.focusWidget()
        assert window.panels.panel(name).isAncestorOf(focus), (keys, name)
        qtbot.waitUntil(partial(is_in_view, focus))
        assert focus.isVisible()
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700


def test_q_hides_and_restores_the_bottom_panels(qtbot, opened, press):
    window = opened()
    press("Q")
    assert window.panels.tabs.isHidden()
    press("Q")
    assert window.panels.tabs.isVisible()
    qtbot.waitUntil(lambda: not window.panels.panel("kernels").visibleRegion().isEmpty())


def test_the_side_pane_changes_sides_until_the_layout_is_reset(qtbot, opened):
    window = opened()

    def is_left():
        side, timeline = (window.panels.panel(name) for name in ("findings", "timeline"))
        return side.mapTo(window, QPoint()).x() < timeline.mapTo(window, QPoint()).x()

    action(window, "Move the Side Pane to the Other Side").trigger()
    qtbot.waitUntil(is_left)
    action(window, "Reset Layout").trigger()
    qtbot.waitUntil(lambda: not is_left())


def test_the_palette_runs_what_is_typed(qtbot, opened, press):
    window = opened()
    press("Ctrl+Shift+P")
    palette = window.findChild(CommandPalette)
    qtbot.waitUntil(palette.words.hasFocus)
    qtbot.keyClicks(palette.words, "view THEME")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(palette.words, key)
    assert not palette.isVisible()
    qtbot.waitUntil(lambda: window.palette().window().color().lightness() < 128)


def test_the_sheet_lists_the_keys_of_the_menus(opened, press):
    window = opened()
    press("?")
    rows = window.findChild(KeySheet).rows
    items = [rows.topLevelItem(at) for at in range(rows.topLevelItemCount())]
    listed = {(item.text(0), item.text(1)) for item in items}
    assert {("Zoom In", "W"), ("Fold All", "C"), ("Next Panel", "F6")} <= listed


def test_no_two_actions_answer_one_key_in_one_place(window):
    window.panels.graph_place.build()

    def scopes(one):
        if one.shortcutContext() in EVERYWHERE:
            return [window]
        widgets = [it for it in one.associatedObjects() if it.isWidgetType()]
        return [widget for widget in widgets if not widget.inherits("QMenu")]

    keyed = [one for one in window.findChildren(QAction) if one.shortcuts()]
    assert len(keyed) > 30
    assert not [
        (one.text(), other.text())
        for one, other in combinations(keyed, 2)
        if set(one.shortcuts()) & set(other.shortcuts())
        and any(a.isAncestorOf(b) or b.isAncestorOf(a) for a in scopes(one) for b in scopes(other))
    ]


def test_the_manual_lists_the_same_keys(window):
    window.panels.graph_place.build()
    manual = (Path(__file__).parents[2] / "docs/keys.md").read_text(encoding="utf-8")
    written = set()
    for section in manual.split("\n## ")[1:]:
        for text, keys in re.findall(r"^\| (.+) \| (`.+`) \|$", section, re.MULTILINE):
            written.add((section.split("\n")[0], text, re.findall("`(.+?)`", keys)[0]))
    assert written == {
        (one.menus[0], one.text, one.action.shortcut().toString())
        for one in window.menus.commands()
        if one.keys
    }


def test_the_theme_follows_the_system_unless_one_is_chosen(window, monkeypatch):
    hints = QApplication.styleHints()

    def is_dark_under(scheme):
        monkeypatch.setattr(type(hints), "colorScheme", lambda _: scheme)
        hints.colorSchemeChanged.emit(scheme)
        return QApplication.palette().window().color().lightness() < 128

    assert is_dark_under(Qt.ColorScheme.Dark)
    assert not is_dark_under(Qt.ColorScheme.Light)
    action(window, "Light").trigger()
    assert not is_dark_under(Qt.ColorScheme.Dark)
