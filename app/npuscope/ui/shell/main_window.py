"""The window: the ways to open a capture, and the strips around the panels."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from npuscope.store.suffixes import capture_patterns
from npuscope.ui.jobs import Job
from npuscope.ui.shell.bars import CaptureBar, FailureBar, ProgressRow
from npuscope.ui.shell.drops import DropTarget
from npuscope.ui.shell.menus import Menus
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.shell.receipt import ReceiptDialog, graph_title_of, status_of, title_of
from npuscope.ui.shell.settings import Settings
from npuscope.ui.shell.theme import ThemeSwitcher, app_icon
from npuscope.ui.shell.welcome import WelcomePage
from npuscope.ui.shell.workspace_commands import WorkspaceCommands
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.layouts import column, holder

_MESSAGE_MS = 8000
_SCREEN_SHARE = 0.9
_SMALL_SCREEN_PX = 1600


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._themes = ThemeSwitcher(settings.theme(), self)
        self.state = SharedState(self)
        self.opener = Opener(self.state, self, settings.workspace_folder)
        self._workspace_commands = WorkspaceCommands(self.opener, self.state, self)
        self.failure = FailureBar()
        self.capture_bar = CaptureBar()
        self.progress = ProgressRow()
        self.status = ElidedLabel()
        self._pages = QStackedWidget()
        self.panels = PanelArea(self.state, settings.qt_state("layout"))
        self.opener.autosave.panels = self.panels
        self.menus = Menus(self, self.state, self.opener, self.panels, settings, self._themes)
        self.menus.add_to_file([self._workspace_commands.save_as])
        self.welcome = WelcomePage(self.menus.open_actions)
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
        self.opener.autosave.finish()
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
        centre = column(self.failure, self.capture_bar, (self._pages, 1), spacing_px=0)
        self.setCentralWidget(holder(centre))
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self.status)
        # As tall with Cancel as without, so that the panels stay still.
        self.statusBar().setMinimumHeight(self.progress.sizeHint().height() + 5)

    def _connect(self) -> None:
        drops = DropTarget(self)
        drops.dropped.connect(self.opener.open_paths)
        drops.hovering.connect(self.welcome.set_highlighted)
        self.menus.files_requested.connect(self._ask_for_files)
        self.menus.folder_requested.connect(self._ask_for_folder)
        self.menus.receipt_requested.connect(self._show_receipt)
        self.menus.recent_cleared.connect(self._forget_recent)
        self.welcome.recent_chosen.connect(self.opener.open_paths)
        self.opener.started.connect(self._show_started)
        self.opener.ended.connect(self._show_capture)
        self.opener.opened.connect(self._remember)
        for source in (self.opener, self.opener.autosave, self.state):
            source.failed.connect(self.failure.show_message)
        for row in (self.progress, self.welcome.progress):
            self.opener.progressed.connect(row.advance)
            self.opener.ended.connect(row.hide)
            row.cancel.clicked.connect(self.opener.cancel)
        self.capture_bar.ranks.activated.connect(self.opener.open_rank)
        self.capture_bar.exports.activated.connect(self.opener.open_export)
        self.capture_bar.receipt_requested.connect(self._show_receipt)
        self.state.capture_changed.connect(self._switch_page)
        self.state.graph_changed.connect(self._switch_page)
        self.state.cluster_changed.connect(self._switch_page)
        self.state.message.connect(self._show_message)

    def _ask_for_files(self) -> None:
        dialog = self._file_dialog(tr("Open File"), QFileDialog.FileMode.ExistingFiles)
        dialog.setNameFilters(
            [
                tr("Captures and graphs")
                + f" ({capture_patterns()} *.pbtxt *.om *.air *.npuscope)",
                tr("All files (*)"),
            ]
        )
        dialog.open()

    def _ask_for_folder(self) -> None:
        self._file_dialog(tr("Open Folder"), QFileDialog.FileMode.Directory).open()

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

    def _remember(self, path: Path) -> None:
        self._settings.add_recent(path)
        self._show_recent()

    def _forget_recent(self) -> None:
        self._settings.clear_recent()
        self._show_recent()

    def _show_recent(self) -> None:
        paths = self._settings.recent()
        self.welcome.show_recent(paths)
        self.menus.show_recent(paths)

    def _show_started(self, name: str) -> None:
        self.failure.hide()
        (self.progress if self._is_open() else self.welcome.progress).begin(name)

    def _is_open(self) -> bool:
        return any((self.state.capture, self.state.graph, self.state.cluster))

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
        self.menus.update_enabled()
        self._workspace_commands.save_as.setEnabled(bool(capture or graph))

    def _show_message(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _show_receipt(self) -> None:
        for dialog in self.findChildren(ReceiptDialog):
            dialog.close()
        if self.state.capture is not None:
            ReceiptDialog(self.state.capture, self).show()
