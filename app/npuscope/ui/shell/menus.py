"""The menu bar. Its actions are the one list of commands, for palette and key sheet too."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices
from PySide6.QtWidgets import QMainWindow, QMenu

from npuscope.model.errors import NpuscopeError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.run.rules import editable_rules_file
from npuscope.store.suffixes import capture_patterns
from npuscope.ui.shell.command_lists import Command, CommandPalette, KeySheet
from npuscope.ui.shell.global_keys import GlobalKeys
from npuscope.ui.shell.language import Language
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.shell.panel_keys import PanelKeys
from npuscope.ui.shell.receipt import ReceiptDialog
from npuscope.ui.shell.settings import Settings
from npuscope.ui.shell.theme import ThemeChoice, ThemeSwitcher
from npuscope.ui.shell.workspace_commands import WorkspaceCommands
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.dialogs import FileMode, ask_to_open
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_menu_text, without_mnemonic

Value = TypeVar("Value")


class Menus(QObject):
    recent_changed = Signal(list)  # of Path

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

    def add_search(self, actions: list[QAction]) -> None:
        self._view.addSeparator()
        self._view.addActions(actions)
        self._document_actions += actions

    def show_receipt(self) -> None:
        self.close_receipt()
        if self._state.capture is not None:
            ReceiptDialog(self._state.capture, self._window).show()

    def close_receipt(self) -> None:
        for dialog in self._window.findChildren(ReceiptDialog):
            dialog.close()

    def show_recent(self) -> None:
        menu, paths = self._recent, self._settings.recent()
        for action in menu.actions():  # not `clear`: one of them may be running
            menu.removeAction(action)
            action.deleteLater()
        for path in paths:
            add_action(menu, plain_menu_text(str(path)), partial(self._opener.open_paths, [path]))
        menu.addSeparator()
        add_action(menu, tr("Clear List"), self._forget_recent)
        menu.setEnabled(bool(paths))
        self.recent_changed.emit(paths)

    def update_enabled(self) -> None:
        has_capture, has_graph = self._state.capture is not None, self._state.graph is not None
        for action in self._capture_actions:
            action.setEnabled(has_capture)
        for action in self._document_actions:
            action.setEnabled(has_capture or has_graph or self._state.cluster is not None)
        self._report.setEnabled(has_capture and not self._state.is_partial)
        self._save_as.setEnabled(has_capture or has_graph)
        self._close_graph.setEnabled(has_graph)

    def _build_file(self) -> None:
        menu = self._window.menuBar().addMenu(tr("&File"))
        self.open_actions = [
            add_action(menu, tr("&Open File…"), self._ask_for_files, "Ctrl+O"),
            add_action(menu, tr("Open &Folder…"), self._ask_for_folder, "Ctrl+Shift+O"),
        ]
        self._recent = menu.addMenu(tr("Open &Recent"))
        self._opener.opened.connect(self._remember)
        self.open_actions.append(add_action(menu, tr("Open &Demo"), self._opener.open_demo))
        menu.addSeparator()
        self._report = add_action(menu, tr("&Export Report…"), self._export_report)
        workspaces = WorkspaceCommands(self._opener, self._state, self._window)
        self._save_as = add_action(menu, tr("&Save Workspace As…"), workspaces.save_as, "Ctrl+S")
        menu.addSeparator()
        self._add_rules(menu.addMenu(tr("&Kernel Rules")))
        receipt = add_action(menu, tr("Files Rea&d…"), self.show_receipt, "Ctrl+I")
        close = add_action(menu, tr("&Close"), self._opener.close_capture, "Ctrl+W")
        self._capture_actions.append(receipt)
        self._document_actions.append(close)
        menu.addSeparator()
        leave = add_action(menu, tr("&Quit"), self._window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        GlobalKeys(self._window, [*self.open_actions, self._save_as, leave])

    def _add_rules(self, menu: QMenu) -> None:
        state, apply = self._state, self._opener.apply_rules
        kinds = tr("Kernel rules") + " (*.toml)"

        def load(files: list[Path]) -> None:
            apply(list(dict.fromkeys([*files, *state.rule_files])))

        def ask() -> None:
            title, every = tr("Load Rules"), tr("All files (*)")
            ask_to_open(self._window, title, FileMode.ExistingFiles, load, None, (kinds, every))

        add_action(menu, tr("&Load Rules…"), ask)
        add_action(menu, tr("&Unload Rules"), lambda: apply(()))
        add_action(menu, tr("&Edit My Rules"), self._edit_rules)
        add_action(menu, tr("&Read Rules Again"), lambda: apply(state.rule_files))

    def _edit_rules(self) -> None:
        try:
            file = editable_rules_file()
        except NpuscopeError as error:
            self._state.failed.emit(str(error))
            return
        words = tr("Edit {0}, then choose File > Kernel Rules > Read Rules Again.").format(file)
        is_shown = QDesktopServices.openUrl(QUrl.fromLocalFile(file))
        (self._state.message if is_shown else self._state.failed).emit(words)

    def _build_view(self) -> None:
        self._view = menu = self._window.menuBar().addMenu(tr("&View"))
        keys = PanelKeys(self._panels)
        go_to = menu.addMenu(tr("&Go To"))
        go_to.addActions(keys.go_actions)
        panels = menu.addMenu(tr("&Panels"))
        panels.addActions(keys.layout_actions)
        self._document_actions += [go_to.menuAction(), panels.menuAction()]
        menu.addSeparator()
        themes = {
            ThemeChoice.SYSTEM: tr("Follow the &System"),
            ThemeChoice.LIGHT: tr("&Light"),
            ThemeChoice.DARK: tr("&Dark"),
        }
        _add_choices(menu.addMenu(tr("&Theme")), themes, self._settings.theme(), self._choose_theme)
        languages = {  # each in its own words, for one who cannot read the other
            Language.SYSTEM: tr("As the &System"),
            Language.ENGLISH: "English",
            Language.CHINESE: "简体中文",
        }
        chosen = self._settings.language()
        _add_choices(menu.addMenu(tr("&Language")), languages, chosen, self._choose_language)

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

    def _ask_for_files(self) -> None:
        ours = tr("Captures and graphs") + f" ({capture_patterns()} *.pbtxt *.om *.air *.npuscope)"
        self._ask(tr("Open File"), FileMode.ExistingFiles, ours, tr("All files (*)"))

    def _ask_for_folder(self) -> None:
        self._ask(tr("Open Folder"), FileMode.Directory)

    def _ask(self, title: str, mode: FileMode, *kinds: str) -> None:
        recent = self._settings.recent()
        folder = recent[0].parent if recent else None
        ask_to_open(self._window, title, mode, self._opener.open_paths, folder, kinds)

    def _remember(self, path: Path) -> None:
        self._settings.add_recent(path)
        self.show_recent()

    def _forget_recent(self) -> None:
        self._settings.clear_recent()
        self.show_recent()

    def _choose_theme(self, theme: ThemeChoice) -> None:
        self._settings.set_theme(theme)
        self._themes.choose(theme)

    def _choose_language(self, language: Language) -> None:
        self._settings.set_language(language)
        self._state.message.emit(
            "The language changes when npuscope next starts.  语言将在下次启动 npuscope 时生效。"
        )

    def _export_report(self) -> None:
        if (capture := self._state.capture) is None:
            return
        peaks = self._state.own_peaks

        def write(output: OutputFile, progress: Progress) -> None:
            from npuscope.report.captures import write_report  # not needed at start

            write_report([capture], output, progress, None, window_language(), peaks)

        title, kinds = tr("Export Report"), tr("HTML files (*.html)")
        self._exporter.ask(title, "report.html", kinds, write)

    def _show_palette(self) -> None:
        CommandPalette(self.commands(), self._window).open()

    def _show_keys(self) -> None:
        self._panels.graph_place.build()
        KeySheet(self.commands(), self._window).open()


def _add_choices(
    menu: QMenu, texts: Mapping[Value, str], chosen: Value, choose: Callable[[Value], None]
) -> None:
    group = QActionGroup(menu)
    for value, text in texts.items():
        action = group.addAction(add_action(menu, text, partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == chosen)
