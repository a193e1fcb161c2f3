"""The window: the welcome page or the panels, and the strips around them."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QStackedWidget

from npuscope.model.right_of_way import right_of_way
from npuscope.ui.jobs import Job
from npuscope.ui.shell.bars import FailureBar, PartialBar, ProgressRow, WarningBar
from npuscope.ui.shell.drops import DropTarget
from npuscope.ui.shell.menus import Menus
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.shell.receipt import graph_title_of, run_title, status_of, title_of
from npuscope.ui.shell.scope_bar import ScopeBar
from npuscope.ui.shell.settings import Settings
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.shell.theme import ThemeSwitcher, app_icon
from npuscope.ui.shell.welcome import WelcomePage
from npuscope.ui.shell.workspace.layout import arrangement_of, layout_of
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.layouts import column, holder

_HITS_PX = 540
_MESSAGE_MS = 8000
_SCREEN_SHARE = 0.9
_SMALL_SCREEN_PX = 1600


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        themes = ThemeSwitcher(settings.theme(), self)
        self.state = SharedState(self)
        self.state.kernel_columns = settings.kernel_columns()
        self.state.kernel_columns_changed.connect(
            lambda: settings.set_kernel_columns(self.state.kernel_columns)
        )
        self.state.peaks = settings.peaks()
        self.state.peaks_changed.connect(lambda: settings.set_peaks(self.state.peaks))
        self.opener = Opener(self.state, self, settings.workspace_folder)
        self.failure = FailureBar()
        self.progress = ProgressRow(self.opener)
        self.status = ElidedLabel()
        self._pages = QStackedWidget()
        self.steps = OpenSteps(self.state, self)
        self.panels = PanelArea(self.state, self.steps)
        self.panels.arrange_as(replace(arrangement_of(settings.layout()), page=""))
        self.opener.autosave.panels = self.panels
        self.menus = Menus(self, self.state, self.opener, self.panels, settings, themes)
        self.partial = PartialBar(self.state, self.opener)
        self.scope = ScopeBar(self.state, self.steps, self.partial, self.menus.show_receipt)
        self.menus.add_search(self.scope.search.commands)
        self.warnings = WarningBar(self.menus.show_receipt)
        self.welcome = WelcomePage(self.opener, self.menus.open_actions)
        self._lay_out()
        self._connect()
        self.menus.show_recent()
        self._show_capture()
        self.setWindowIcon(app_icon())

    def show_as_last_time(self) -> None:
        if not self.restoreGeometry(self._settings.qt_state("geometry")):
            room = self.screen().availableSize()
            self.resize(room * _SCREEN_SHARE)
            if room.width() <= _SMALL_SCREEN_PX:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:  # all painting happens in this one
            with right_of_way():
                return super().event(event)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.set_qt_state("geometry", self.saveGeometry())
        # The tab belongs to the run, whose workspace keeps it.
        self._settings.set_layout(layout_of(replace(self.panels.arrangement(), tab="kernels")))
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
        centre = column(self.scope, self.failure, self.warnings, (self._pages, 1), spacing_px=0)
        self.setCentralWidget(holder(centre))
        found, menu_bar = self.scope.search.found, self.menuBar()
        if menu_bar.isNativeMenuBar():  # it is not in the window
            self.statusBar().addPermanentWidget(found)
        else:  # above the search box. A corner takes its widget's size hint, and only once.
            found.setFixedSize(_HITS_PX, menu_bar.sizeHint().height())
            corner = holder(column(found))
            corner.setParent(menu_bar)  # which would not own it otherwise
            menu_bar.setCornerWidget(corner)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self.status)
        # As tall with Cancel as without, so that the panels stay still.
        self.statusBar().setMinimumHeight(self.progress.sizeHint().height() + 5)

    def _connect(self) -> None:
        drops = DropTarget(self)
        drops.dropped.connect(self.opener.open_paths)
        drops.hovering.connect(self.welcome.set_highlighted)
        self.menus.recent_changed.connect(self.welcome.show_recent)
        self.opener.started.connect(self._show_started)
        self.opener.ended.connect(self._show_capture)
        self.state.graph_edited.connect(self._show_title)
        for source in (self.opener, self.opener.autosave, self.state):
            source.failed.connect(self._show_failure)
        self.scope.ranks.activated.connect(self.opener.open_rank)
        self.scope.exports.activated.connect(self.opener.open_export)
        self.state.capture_changed.connect(self._switch_page)
        self.state.graph_changed.connect(self._switch_page)
        self.state.cluster_changed.connect(self._switch_page)
        self.state.search.changed.connect(self.panels.graph_place.build_soon)  # it finds nodes
        self.state.message.connect(self._show_message)

    def _show_started(self, name: str) -> None:
        self.failure.hide()
        (self.progress if self._is_open() else self.welcome.progress).begin(name)

    def _show_failure(self, message: str) -> None:
        run = self.state.run
        self.failure.show_message(message, [*self.opener.given, *(run.paths if run else ())])

    def _is_open(self) -> bool:
        return any((self.state.capture, self.state.graph, self.state.cluster))

    def _switch_page(self) -> None:
        self.menus.close_receipt()
        self.statusBar().clearMessage()
        if self._is_open():
            self.panels.arrange()  # first, so that a panel that is to be hidden never shows
            self._pages.setCurrentWidget(self.panels)
            is_swap = self.partial.isVisible() and not self.state.is_partial
            is_typing = isinstance(self.focusWidget(), QLineEdit)
            if not (is_swap and (self.state.keeps_place or is_typing)):
                self.panels.take_focus()
        else:
            self._pages.setCurrentWidget(self.welcome)

    def _show_capture(self) -> None:
        capture = self.state.capture
        self._show_title()
        self.status.set_line("" if capture is None else status_of(capture))
        self.scope.show_open(self.opener.sources)
        self.warnings.show_capture(capture, self.state.run.paths if self.state.run else ())
        self.menus.update_enabled()

    def _show_title(self) -> None:
        capture, graph = self.state.capture, self.state.graph
        name = title_of(capture) if capture else graph_title_of(graph.model) if graph else ""
        edited = tr("What-if graph") if graph and graph.edits and graph.edits.made else ""
        run = run_title(self.state.run.paths) if self.state.run else ""
        title = " — ".join(filter(None, (edited, name, run, "npuscope")))
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt's mark for "modified"

    def _show_message(self, text: str) -> None:
        self.statusBar().showMessage(tr_remark(text), _MESSAGE_MS)
