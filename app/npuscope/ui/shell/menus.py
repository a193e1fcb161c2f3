"""The menu bar. Its actions are the one list of commands, for palette and key sheet too."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.shell.command_lists import Command, CommandPalette, KeySheet
from npuscope.ui.shell.global_keys import GlobalKeys
from npuscope.ui.shell.language import Language
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.shell.panel_keys import PanelKeys
from npuscope.ui.shell.settings import Settings
from npuscope.ui.shell.theme import ThemeChoice, ThemeSwitcher
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_menu_text, without_mnemonic


class Menus(QObject):
    files_requested = Signal()
    folder_requested = Signal()
    receipt_requested = Signal()
    recent_cleared = Signal()

    def __init__(
        self,
        window: QMainWindow,
        state: SharedState,
        opener: Opener,
        panels: PanelArea,
        settings: Settings,
        themes: ThemeSwitcher,
    ) -> None:
        super().__init__(window)
        self._window, self._state, self._opener, self._panels = window, state, opener, panels
        self._exporter = Exporter(window, state)
        self._settings, self._themes = settings, themes
        self._capture_actions: list[QAction] = []
        self._document_actions: list[QAction] = []  # for a capture or a graph
        self._build_file()
        self._build_view()
        self._build_timeline()
        self._build_graph()
        menu = window.menuBar().addMenu(tr("&Help"))
        add_action(menu, tr("&Command Palette…"), self._show_palette, "Ctrl+Shift+P")
        add_action(menu, tr("&Keys"), self._show_keys, "?", "F1")

    def commands(self) -> list[Command]:
        """In the order of the menus. The graph's own are there once its panel is built."""
        menus = {menu.menuAction(): menu for menu in self._window.findChildren(QMenu)}

        def walk(actions: list[QAction], path: tuple[str, ...], able: bool) -> Iterator[Command]:
            for action in actions:
                available = able and action.isEnabled() and action.isVisible()
                if action in menus:
                    title = without_mnemonic(action.text())
                    yield from walk(menus[action].actions(), (*path, title), available)
                elif not action.isSeparator():
                    yield Command(path, action, available)

        return list(walk(self._window.menuBar().actions(), (), True))

    def add_to_file(self, actions: Sequence[QAction]) -> None:
        """As a group of their own, above Load Receipt. Their keys work in dialogs too."""
        self._file.insertActions(self._receipt, list(actions))
        self._file.insertSeparator(self._receipt)
        GlobalKeys(self._window, actions)

    def show_recent(self, paths: Sequence[Path]) -> None:
        menu = self._recent
        for action in menu.actions():  # not `clear`: one of them may be running
            menu.removeAction(action)
            action.deleteLater()
        for path in paths:
            add_action(menu, plain_menu_text(str(path)), partial(self._opener.open_paths, [path]))
        menu.addSeparator()
        add_action(menu, tr("Clear List"), self.recent_cleared.emit)
        menu.setEnabled(bool(paths))

    def update_enabled(self) -> None:
        has_capture, has_graph = self._state.capture is not None, self._state.graph is not None
        for action in self._capture_actions:
            action.setEnabled(has_capture)
        for action in self._document_actions:
            action.setEnabled(has_capture or has_graph or self._state.cluster is not None)
        self._close_graph.setEnabled(has_graph)

    def _build_file(self) -> None:
        self._file = menu = self._window.menuBar().addMenu(tr("&File"))
        self.open_actions = [
            add_action(menu, tr("&Open File…"), self.files_requested.emit, "Ctrl+O"),
            add_action(menu, tr("Open &Folder…"), self.folder_requested.emit, "Ctrl+Shift+O"),
        ]
        self._recent = menu.addMenu(tr("Open &Recent"))
        self.open_actions.append(add_action(menu, tr("Open &Demo"), self._opener.open_demo))
        menu.addSeparator()
        self._capture_actions.append(add_action(menu, tr("&Export Report…"), self._export_report))
        self._receipt = add_action(
            menu, tr("&Load Receipt…"), self.receipt_requested.emit, "Ctrl+I"
        )
        close = add_action(menu, tr("&Close"), self._opener.close_capture, "Ctrl+W")
        self._capture_actions.append(self._receipt)
        self._document_actions.append(close)
        menu.addSeparator()
        leave = add_action(menu, tr("&Quit"), self._window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        GlobalKeys(self._window, [*self.open_actions, leave])

    def _build_view(self) -> None:
        menu = self._window.menuBar().addMenu(tr("&View"))
        keys = PanelKeys(self._panels, self._state)
        go_to = menu.addMenu(tr("&Go To"))
        go_to.addActions(keys.go_actions)
        panels = menu.addMenu(tr("&Panels"))
        panels.addActions(self._panels.dock_actions())
        panels.addSeparator()
        panels.addActions(keys.layout_actions)
        self._document_actions += [go_to.menuAction(), panels.menuAction()]
        menu.addSeparator()
        themes = {
            ThemeChoice.SYSTEM: tr("Follow the &System"),
            ThemeChoice.LIGHT: tr("&Light"),
            ThemeChoice.DARK: tr("&Dark"),
        }
        choice = _choice(menu.addMenu(tr("&Theme")), [*themes.items()], self._settings.theme())
        choice.triggered.connect(self._choose_theme)
        languages = [  # each in its own words, for one who cannot read the other
            (Language.SYSTEM, tr("As the &System")),
            (Language.ENGLISH, "English"),
            (Language.CHINESE, "简体中文"),
        ]
        choice = _choice(menu.addMenu(tr("&Language")), languages, self._settings.language())
        choice.triggered.connect(self._choose_language)

    def _build_timeline(self) -> None:
        into = menu = self._window.menuBar().addMenu(tr("&Timeline"))
        groups: dict[str, QMenu] = {}
        for action in self._panels.timeline.actions():
            if not (action.isSeparator() and (title := action.text())):
                into.addAction(action)
            elif title in groups:
                into = groups[title]
                into.addSeparator()
            else:
                into = groups[title] = menu.addMenu(title)
        self._capture_actions.append(menu.menuAction())

    def _build_graph(self) -> None:
        panels = self._panels
        self._graph = menu = self._window.menuBar().addMenu(tr("&Graph"))
        menu.addActions([panels.show_graph, panels.side_by_side])
        self._close_graph = add_action(menu, tr("Close Graph"), self._opener.close_graph)
        menu.aboutToShow.connect(panels.graph_place.build)
        panels.graph_place.built.connect(self._fill_graph)
        self._document_actions.append(menu.menuAction())

    def _fill_graph(self) -> None:
        self._graph.removeAction(self._close_graph)
        self._panels.graph.fill_menu(self._graph)
        self._graph.addAction(self._close_graph)

    def _choose_theme(self, action: QAction) -> None:
        theme = ThemeChoice(action.data())
        self._settings.set_theme(theme)
        self._themes.choose(theme)

    def _choose_language(self, action: QAction) -> None:
        self._settings.set_language(Language(action.data()))
        self._state.message.emit(
            "The language changes when npuscope next starts.  语言将在下次启动 npuscope 时生效。"
        )

    def _export_report(self) -> None:
        if (capture := self._state.capture) is None:
            return

        def write(output: OutputFile, progress: Progress) -> None:
            from npuscope.report.captures import write_report  # not needed at start

            write_report([capture], output, progress)

        title, kinds = tr("Export Report"), tr("HTML files (*.html)")
        self._exporter.ask(title, "report.html", kinds, write)

    def _show_palette(self) -> None:
        CommandPalette(self.commands(), self._window).open()

    def _show_keys(self) -> None:
        self._panels.graph_place.build()
        KeySheet(self.commands(), self._window).open()


def _choice(menu: QMenu, options: Sequence[tuple[str, str]], chosen: str) -> QActionGroup:
    group = QActionGroup(menu)
    for value, text in options:
        action = group.addAction(menu.addAction(text))
        action.setData(str(value))
        action.setCheckable(True)
        action.setChecked(value == chosen)
    return group
