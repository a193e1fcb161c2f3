"""The window: its menus, the ways to open a capture, and the strips around the panels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QKeySequence
from PySide6.QtWidgets import (
    QFileDialog,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from npuscope.ui.bars import CaptureBar, ElidedLabel, FailureBar, ProgressRow
from npuscope.ui.drops import DropTarget
from npuscope.ui.jobs import Job
from npuscope.ui.opener import Opener
from npuscope.ui.panels import Panels
from npuscope.ui.receipt import ReceiptDialog, graph_title_of, status_of, title_of
from npuscope.ui.settings import Settings
from npuscope.ui.state import SharedState
from npuscope.ui.text import plain_menu_text
from npuscope.ui.theme import Theme, Themer, app_icon
from npuscope.ui.welcome import WelcomePage

_MESSAGE_MS = 8000
_SCREEN_SHARE = 0.9
_SMALL_SCREEN_PX = 1600


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._themer = Themer(settings.theme(), self)
        self._capture_actions: list[QAction] = []
        self._open_actions: list[QAction] = []  # for a capture or a graph
        self.state = SharedState(self)
        self.opener = Opener(self.state, self)
        self.welcome = WelcomePage(self._build_file_menu())
        self._build_view_menu()
        self.failure = FailureBar()
        self.capture_bar = CaptureBar()
        self.progress = ProgressRow()
        self.status = ElidedLabel()
        self._pages = QStackedWidget()
        self.panels = Panels(self.state, settings.qt_state("layout"))
        self._add_panel_actions()
        self._lay_out()
        self._connect()
        self._show_recent()
        self._show_capture()
        self.setWindowIcon(app_icon())

    def show_as_last_time(self) -> None:
        if not self.restoreGeometry(self._settings.qt_state("geometry")):
            room = self.screen().availableSize()
            self.resize(room * _SCREEN_SHARE)
            if room.width() <= _SMALL_SCREEN_PX:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.set_qt_state("geometry", self.saveGeometry())
        self._settings.set_qt_state("layout", self.panels.saved_layout())
        self._stop_jobs()  # before the capture that they read is closed
        self.opener.close_capture()
        self._stop_jobs()
        super().closeEvent(event)

    def _stop_jobs(self) -> None:
        jobs = self.findChildren(Job)
        for job in jobs:
            job.cancel()
        for job in jobs:
            job.stop()

    def _lay_out(self) -> None:
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.panels)
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.failure)
        column.addWidget(self.capture_bar)
        column.addWidget(self._pages, 1)
        self.setCentralWidget(centre)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self.status)
        # As tall with Cancel as without, so that the panels stay still.
        self.statusBar().setMinimumHeight(self.progress.sizeHint().height() + 5)

    def _connect(self) -> None:
        drops = DropTarget(self)
        drops.dropped.connect(self.opener.open_paths)
        drops.hovering.connect(self.welcome.set_inviting)
        self.welcome.recent_chosen.connect(self._open_path)
        self.opener.started.connect(self._show_started)
        self.opener.ended.connect(self._show_capture)
        self.opener.opened.connect(self._remember)
        self.opener.failed.connect(self.failure.show_message)
        for row in (self.progress, self.welcome.progress):
            self.opener.progressed.connect(row.advance)
            self.opener.ended.connect(row.hide)
            row.cancel.clicked.connect(self.opener.cancel)
        self.capture_bar.ranks.activated.connect(self.opener.open_rank)
        self.capture_bar.exports.activated.connect(self.opener.open_export)
        self.capture_bar.receipt_requested.connect(self._show_receipt)
        self.state.capture_changed.connect(self._switch_page)
        self.state.graph_changed.connect(self._switch_page)
        self.state.message.connect(self._show_message)

    def _build_file_menu(self) -> list[QAction]:
        """Returns the ways to begin."""
        menu = self.menuBar().addMenu(self.tr("&File"))
        ways = [
            _add(menu, self.tr("&Open File…"), self._ask_for_files, "Ctrl+O"),
            _add(menu, self.tr("Open &Folder…"), self._ask_for_folder, "Ctrl+Shift+O"),
        ]
        self._recent_menu = menu.addMenu(self.tr("Open &Recent"))
        ways.append(_add(menu, self.tr("Open &Demo"), self.opener.open_demo))
        menu.addSeparator()
        receipt = _add(menu, self.tr("&Load Receipt…"), self._show_receipt, "Ctrl+I")
        close = _add(menu, self.tr("&Close"), self.opener.close_capture, "Ctrl+W")
        self._capture_actions.append(receipt)
        self._open_actions.append(close)
        menu.addSeparator()
        _add(menu, self.tr("&Quit"), self.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        return ways

    def _build_view_menu(self) -> None:
        menu = self.menuBar().addMenu(self.tr("&View"))
        self._panels_menu = menu.addMenu(self.tr("&Panels"))
        themes = menu.addMenu(self.tr("&Theme"))
        group = QActionGroup(self)
        group.triggered.connect(self._choose_theme)
        for theme, text in (
            (Theme.SYSTEM, self.tr("Follow the &System")),
            (Theme.LIGHT, self.tr("&Light")),
            (Theme.DARK, self.tr("&Dark")),
        ):
            action = group.addAction(themes.addAction(text))
            action.setData(theme.value)
            action.setCheckable(True)
            action.setChecked(theme is self._settings.theme())
        self._timeline_menu = self.menuBar().addMenu(self.tr("&Timeline"))
        self._graph_menu = self.menuBar().addMenu(self.tr("&Graph"))
        self._close_graph = QAction(self.tr("Close Graph"), self)
        self._close_graph.triggered.connect(self.opener.close_graph)
        self._capture_actions.append(self._timeline_menu.menuAction())
        self._open_actions += [self._panels_menu.menuAction(), self._graph_menu.menuAction()]

    def _add_panel_actions(self) -> None:
        panels = self.panels
        self._timeline_menu.addActions(panels.timeline.actions())
        self._graph_menu.addActions([panels.show_graph, panels.beside, self._close_graph])
        self._graph_menu.aboutToShow.connect(panels.graph_place.build)
        panels.graph_place.built.connect(self._fill_graph_menu)
        self._panels_menu.addActions(panels.dock_actions())
        self._panels_menu.addSeparator()
        self._panels_menu.addAction(self.tr("&Reset Layout"), panels.reset_layout)

    def _fill_graph_menu(self) -> None:
        self._graph_menu.removeAction(self._close_graph)
        self.panels.graph.fill_menu(self._graph_menu)
        self._graph_menu.addAction(self._close_graph)

    def _choose_theme(self, action: QAction) -> None:
        theme = Theme(action.data())
        self._settings.set_theme(theme)
        self._themer.choose(theme)

    def _ask_for_files(self) -> None:
        dialog = self._file_dialog(self.tr("Open File"), QFileDialog.FileMode.ExistingFiles)
        dialog.setNameFilters(
            [
                self.tr("Captures and graphs")
                + " (*.db *.json *.gz *.csv *.txt *.pbtxt *.om *.air *.zip *.tar *.tgz)",
                self.tr("All files (*)"),
            ]
        )
        dialog.open()

    def _ask_for_folder(self) -> None:
        self._file_dialog(self.tr("Open Folder"), QFileDialog.FileMode.Directory).open()

    def _file_dialog(self, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
        recent = self._settings.recent()
        dialog = QFileDialog(self, title, str(recent[0].parent) if recent else "")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.setOption(QFileDialog.Option.ReadOnly)
        dialog.filesSelected.connect(self._open_names)
        return dialog

    def _open_names(self, names: list[str]) -> None:
        if names:
            self.opener.open_paths([Path(name) for name in names])

    def _open_path(self, path: Path) -> None:
        self.opener.open_paths([path])

    def _remember(self, path: Path) -> None:
        self._settings.add_recent(path)
        self._show_recent()

    def _forget_recent(self) -> None:
        self._settings.clear_recent()
        self._show_recent()

    def _show_recent(self) -> None:
        paths, menu = self._settings.recent(), self._recent_menu
        self.welcome.show_recent(paths)
        for action in menu.actions():  # not `clear`: one of them may be running
            menu.removeAction(action)
            action.deleteLater()
        for path in paths:
            menu.addAction(plain_menu_text(str(path)), partial(self._open_path, path))
        menu.addSeparator()
        menu.addAction(self.tr("Clear List"), self._forget_recent)
        menu.setEnabled(bool(paths))

    def _show_started(self, name: str) -> None:
        self.failure.hide()
        (self.progress if self._is_open() else self.welcome.progress).begin(name)

    def _is_open(self) -> bool:
        return self.state.capture is not None or self.state.graph is not None

    def _switch_page(self) -> None:
        for dialog in self.findChildren(ReceiptDialog):
            dialog.close()
        self.statusBar().clearMessage()
        if self._is_open():
            self.panels.arrange()  # first, so that a panel that is to be hidden never shows
            self._pages.setCurrentWidget(self.panels)
            self.panels.take_focus()
        else:
            self._pages.setCurrentWidget(self.welcome)

    def _show_capture(self) -> None:
        capture, graph = self.state.capture, self.state.graph
        name = title_of(capture) if capture else graph_title_of(graph.model) if graph else ""
        title = f"{name} — npuscope" if name else "npuscope"
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt's mark for "modified"
        self.status.set_line("" if capture is None else status_of(capture))
        self.capture_bar.show_capture(capture, self.opener.sources)
        for action in self._capture_actions:
            action.setEnabled(capture is not None)
        for action in self._open_actions:
            action.setEnabled(self._is_open())
        self._close_graph.setEnabled(graph is not None)

    def _show_message(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _show_receipt(self) -> None:
        for dialog in self.findChildren(ReceiptDialog):
            dialog.close()
        if self.state.capture is not None:
            ReceiptDialog(self.state.capture, self).show()


def _add(menu: QMenu, text: str, slot: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(slot)
    return action
