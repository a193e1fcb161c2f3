"""The kernel panel: turns its controls into a query, and keeps the table on the selection."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QToolButton, QVBoxLayout, QWidget

from npuscope.analysis.kernels.columns import Kernels, plain_values
from npuscope.analysis.kernels.filters import Between, Equals, InGroup
from npuscope.analysis.kernels.groups import GROUP_KEYS, Groups
from npuscope.analysis.kernels.query import Query, Result, run_query
from npuscope.model.columns import Unit
from npuscope.model.progress import Progress
from npuscope.model.units import short_duration
from npuscope.ui.jobs import Job
from npuscope.ui.kernels import cells
from npuscope.ui.kernels.column_chooser import ColumnChooser
from npuscope.ui.kernels.controls import QueryControls
from npuscope.ui.kernels.model import Page, ResultModel, read_page
from npuscope.ui.kernels.notice import Notice
from npuscope.ui.kernels.transfer import Transfer
from npuscope.ui.kernels.view import ResultView
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.labels import plain_label

_Sort = tuple[str | None, bool]
_NATURAL: _Sort = (None, False)


@dataclass(frozen=True, slots=True)
class _Drill:
    """How the groups were shown when one of them was opened."""

    group: InGroup
    sort: _Sort
    position: int


class KernelPanel(QWidget):
    def __init__(self, state: SharedState, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._state = state
        self._kernels: Kernels | None = None
        self._sort = _NATURAL
        self._drills: list[_Drill] = []
        self._reveal = False  # scroll to the selection once it is found
        self._return_to: int | None = None
        self._querying, self._locating = Job(self), Job(self)
        self._listing, self._opening = Job(self), Job(self)

        self.model = ResultModel(self)
        self.table = ResultView(self.model)
        self.controls = QueryControls(state)
        self.chooser = ColumnChooser(self)
        self.transfer = Transfer(self, self.model)
        self.notice = Notice()
        self.summary = plain_label()
        self.back_button = QToolButton()
        self.back_button.setText(self.tr("‹ Back to groups"))
        self._columns_button = QPushButton(self.tr("Columns"))
        self._columns_button.setMenu(self.chooser)
        self._lay_out()
        self._connect()
        self._take_capture()

    def _lay_out(self) -> None:
        top, second = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.controls, 1)
        top.addWidget(self._columns_button)
        top.addWidget(self.transfer.button)
        second.addWidget(self.back_button)
        second.addWidget(self.controls.chips, 1)
        second.addWidget(self.transfer.bar)
        second.addWidget(self.summary)
        # As tall as a chip, so that the rows stay put when the first one appears.
        self.summary.setMinimumHeight(self.back_button.sizeHint().height())
        top.setSpacing(6)
        second.setSpacing(6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 2)
        layout.setSpacing(3)
        layout.addLayout(top)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.notice)
        layout.addLayout(second)

    def _connect(self) -> None:
        self._state.capture_changed.connect(self._take_capture)
        self._state.selection_changed.connect(self._follow_selection)
        self.controls.filters_changed.connect(self._refresh)
        self.controls.view_moved.connect(self._refresh_and_reveal)
        self.controls.group_box.currentIndexChanged.connect(self._regroup)
        self.chooser.changed.connect(self._refresh)
        self.back_button.clicked.connect(self._go_back)
        self.notice.show_requested.connect(self._show_selected_kernel)
        self.table.picked.connect(self._pick)
        self.table.opened.connect(self._open)
        self.table.copy_requested.connect(self._copy)
        header = self.table.horizontalHeader()
        header.sectionClicked.connect(self._sort_by)
        for widget, show_menu in ((self.table, self._cell_menu), (header, self._header_menu)):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(show_menu)
        for job in (self._locating, self._listing, self._opening, self.model.paging):
            job.failed.connect(self.notice.show_failure)
        self._querying.progressed.connect(self._show_loading)
        self.transfer.failed.connect(self.notice.show_failure)
        self.transfer.message.connect(self._state.message)
        back = QShortcut(QKeySequence(Qt.Key.Key_Backspace), self.table)
        back.setContext(Qt.ShortcutContext.WidgetShortcut)
        back.activated.connect(self._go_back)

    def _take_capture(self) -> None:
        capture = self._state.capture
        for job in (self._querying, self._locating, self._listing, self._opening):
            job.cancel()
        self.transfer.cancel()
        self._kernels, self._sort, self._return_to = None, _NATURAL, None
        self.model.show(None, [], [])
        self.table.forget_widths()
        self.controls.clear()
        self.controls.list_steps([])
        self.summary.clear()
        self.notice.hide()
        has_kernels = capture is not None and len(capture.kernels) > 0
        for widget in (self.controls, self._columns_button, self.transfer.button):
            widget.setEnabled(has_kernels)
        if capture is None:
            self.table.placeholder = self.tr("Open a capture to list its kernels.")
        elif not has_kernels:
            self.table.placeholder = self.tr(
                "This capture has no device kernels.\nTo record them, add ProfilerActivity.NPU "
                "to the profiler's activities. If they were recorded, open the whole profile "
                "folder."
            )
        else:
            self.table.placeholder = self.tr("Reading the kernels…")
            kernels = self._kernels = Kernels(capture.kernels)
            self.model.origin_ns = capture.summary.start_ns
            self.chooser.list_columns(capture.kernels)
            self._listing.start(
                lambda _: [step for step in kernels.texts("step").values if step],
                self.controls.list_steps,
            )
            self._refresh()

    def _refresh(self) -> None:
        filters = self.controls.filters
        self._drills = [drill for drill in self._drills if drill.group in filters]
        self.back_button.setVisible(bool(self._drills))
        if (kernels := self._kernels) is None:
            return
        query = Query(filters, self.controls.group_box.currentData(), *self._sort)
        before, chosen = self.model.result, self.chooser.keys
        self._columns_button.setEnabled(query.by is None)

        def work(progress: Progress) -> tuple[Result, list[str], Page]:
            same = before is not None and before.query == query
            result = before if before and same else run_query(kernels, query, progress)
            keys = list(result.table.columns) if query.by else chosen
            result.table.prepare(keys, progress)
            return result, keys, read_page(result, keys, 0)

        self._querying.start(work, lambda answer: self._show(*answer), self._fail)

    def _refresh_and_reveal(self) -> None:
        self._reveal = True
        self._refresh()

    def _show(self, result: Result, keys: list[str], first_page: Page) -> None:
        assert self._state.capture is not None
        before = self.model.result
        if result is not before or keys != self.model.keys:
            across, down = self.table.horizontalScrollBar(), self.table.verticalScrollBar()
            left_px = across.value() if before and before.query.by == result.query.by else 0
            top = down.value() if result is before else 0
            self.table.placeholder = self.tr("No kernel matches these filters.")
            self.model.show(result, keys, first_page)
            self.table.fit_columns(first_page, self._state.capture.summary.end_ns)
            self.table.doItemsLayout()
            across.setValue(left_px)
            down.setValue(top)
        self._describe_result()
        self._locate()

    def _fail(self, message: str) -> None:
        self._describe_result()
        self.notice.show_failure(message)

    def _show_loading(self, _: str, fraction: float) -> None:
        self.summary.setText(self.tr("Reading columns… {0:.0%}").format(fraction))

    def _describe_result(self) -> None:
        result = self.model.result
        if result is None or self._kernels is None:
            return
        text = self.tr("Kernels: {0:,}").format(result.kernel_count)
        if result.query.filters:
            text = self.tr("Kernels: {0:,} of {1:,}").format(
                result.kernel_count, len(self._kernels)
            )
        parts = [text, self.tr("Total: {0}").format(short_duration(result.total_ns))]
        if result.query.by:
            parts.insert(0, self.tr("Groups: {0:,}").format(len(result.rows)))
        self.summary.setText("   ·   ".join(parts))
        key, descending = result.query.order
        self.table.horizontalHeader().setSortIndicator(
            self.model.keys.index(key) if key in self.model.keys else -1,
            Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder,
        )

    def _sort_by(self, at: int) -> None:
        result, column = self.model.result, self.model.columns[at]
        by = self.controls.group_box.currentData()
        if result is None or result.query.by != by:  # these headings are about to be replaced
            return
        key, descending = Query((), by, *self._sort).order
        largest_first = column.unit in (Unit.DURATION, Unit.REAL)
        largest_first |= column.key == "count"
        self._sort = column.key, not descending if key == column.key else largest_first
        self._refresh()

    def _regroup(self) -> None:
        self._sort, self._return_to = _NATURAL, None
        self._refresh()

    def _group_by(self, by: str | None, sort: _Sort) -> None:
        box = self.controls.group_box
        box.blockSignals(True)
        box.setCurrentIndex(box.findData(by) if by else 0)
        box.blockSignals(False)
        self._sort = sort

    def _pick(self, position: int) -> None:
        result = self.model.result
        if result is not None and result.query.by is None:
            self._locating.cancel()
            self.notice.hide()
            self._state.select_kernel(int(result.rows[position]), origin=self)

    def _open(self, position: int) -> None:
        """A group opens to its kernels, longest first. A kernel fills the timeline."""
        if (result := self.model.result) is None:
            return
        by, rows = result.query.by, result.rows[position : position + 1]

        def drill(labels: list[Any]) -> None:
            group = InGroup(str(by), tuple(label or "" for label in labels))
            sort = result.query.sort_key, result.query.descending
            self._drills.append(_Drill(group, sort, position))
            self._group_by(None, ("duration_ns", True))
            self.controls.add(group)

        def zoom(times_ns: list[Any]) -> None:
            start_ns, duration_ns = (time_ns or 0 for time_ns in times_ns)
            margin_ns = max(duration_ns // 2, 1)
            self._state.zoom_requested.emit(
                start_ns - margin_ns, start_ns + duration_ns + margin_ns
            )

        keys = GROUP_KEYS[by] if by else ("start_ns", "duration_ns")
        self._opening.start(
            lambda _: [plain_values(result.table, key, rows)[0] for key in keys],
            drill if by else zoom,
        )

    def _go_back(self) -> None:
        if self._drills:
            drill = self._drills.pop()
            self._group_by(drill.group.by, drill.sort)
            self._return_to = drill.position
            self.controls.remove(drill.group)
            self.table.setFocus()

    def _follow_selection(self) -> None:
        if self._state.selection.origin is not self:
            self._reveal = True
            self._locate()

    def _locate(self) -> None:
        """Mark the selected kernel's row or group, or say why it has none."""
        result, row = self.model.result, self._state.selection.kernel_row
        self._locating.cancel()
        if result is None or self._querying.busy:  # `_show` comes back here
            return
        position, self._return_to = self._return_to, None
        if position is not None and position < len(result.rows):
            self._mark(position, reveal=True)
        elif row is None:
            self._mark(None, reveal=False)
        else:
            self._locating.start(lambda _: result.position_of(row), self._found)

    def _found(self, position: int | None) -> None:
        asked = self._reveal
        self._mark(position, asked)
        if position is None:
            self.notice.show_reason(self.tr("A filter hides the selected kernel."))
        elif asked and self.model.result and self.model.result.query.by:
            self.notice.show_reason(self.tr("The selected kernel is in the marked group."))

    def _mark(self, position: int | None, reveal: bool) -> None:
        self._reveal = False
        self.notice.hide()
        self.table.mark(position, reveal)

    def _show_selected_kernel(self) -> None:
        if self.controls.group_box.currentData():
            self._group_by(None, _NATURAL)
        self._reveal = True
        if self.table.selected_spans():  # its group is marked, so it passes the filters
            self._refresh()
        else:
            self.controls.clear()

    def _copy(self) -> None:
        self.transfer.copy(self.table.selected_spans())

    def _cell_menu(self, point: QPoint) -> None:
        index, result = self.table.indexAt(point), self.model.result
        if not index.isValid() or result is None:
            return
        column, position = self.model.columns[index.column()], index.row()
        value = self.model.value(index)
        menu = self._menu()
        opening = self.tr("Show its kernels") if result.query.by else self.tr("Zoom to kernel")
        menu.addAction(opening, lambda: self._open(position))
        if value is not None and not result.query.by:
            is_text = column.unit is Unit.TEXT
            same = Equals(column.key, value) if is_text else Between(column.key, value, value)
            menu.addAction(self.tr("Only rows with this value"), lambda: self.controls.add(same))
        menu.addAction(self.tr("Histogram and pipes"), lambda: self._show_insight(position))
        menu.addSeparator()
        text = cells.exact(column, value, self.model.origin_ns)
        menu.addAction(self.tr("Copy cell"), lambda: QGuiApplication.clipboard().setText(text))
        menu.addAction(self.tr("Copy rows"), self._copy)
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _show_insight(self, position: int) -> None:
        if (result := self.model.result) is not None:
            row = int(result.rows[position])
            if isinstance(groups := result.table, Groups):
                row = int(groups.kernel_rows[(groups.group_of == row).argmax()])
            self._state.select_kernel(row, self)
            self._state.panel_requested.emit("insight")

    def _header_menu(self, point: QPoint) -> None:
        header, result = self.table.horizontalHeader(), self.model.result
        at = header.logicalIndexAt(point)
        if at < 0 or result is None or result.query.by:
            return
        key = self.model.keys[at]
        menu = self._menu()
        menu.addAction(self.tr("Filter on this column…"), lambda: self.controls.ask_filter(key))
        menu.addAction(self.tr("Hide this column"), lambda: self.chooser.hide_column(key))
        menu.popup(header.mapToGlobal(point))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state.capture_changed.connect(menu.close)
        return menu
