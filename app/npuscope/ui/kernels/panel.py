"""The kernel panel: turns its controls into a query, and keeps the table on the selection."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.filters import Between, Equals, Filter, InGroup, InStep
from npuscope.analysis.kernels.groups import GROUP_KEYS
from npuscope.analysis.kernels.query import KernelQuery, KernelResult, run_query
from npuscope.model.columns import Texts, Unit
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES, KernelRole
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table, has_value
from npuscope.model.units import short_duration
from npuscope.ui.jobs import Job
from npuscope.ui.kernels.column_chooser import ColumnChooser
from npuscope.ui.kernels.controls import QueryControls
from npuscope.ui.kernels.notice import Notice
from npuscope.ui.kernels.view import KernelView
from npuscope.ui.state import SharedState
from npuscope.ui.theme import COMMUNICATION, COMPUTING, IDLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import menu_button, tool_button
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.roles import add_role_menus, role_titles
from npuscope.ui.widgets.table_model import Page, read_page

_Sort = tuple[str | None, bool]
_NATURAL: _Sort = (None, False)
_ROLE_COLOURS: dict[str, str] = {
    **dict.fromkeys(COMPUTE_ROLES, COMPUTING),
    **dict.fromkeys(COMMUNICATION_ROLES, COMMUNICATION),
}


@dataclass(frozen=True, slots=True)
class _Drill:
    """How the groups were shown when one of them was opened."""

    group: InGroup
    sort: _Sort
    row: int


class KernelPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._kernels: Kernels | None = None
        self._shows_role = False
        self._sort = _NATURAL
        self._drills: list[_Drill] = []
        self._reveal = False  # scroll to the selection once it is found
        self._return_to: int | None = None
        self._kept_scroll: tuple[int, int] | None = None  # across and down, in the index before
        self._query_job, self._row_job = Job(self), Job(self)
        self._survey_job, self._open_job = Job(self), Job(self)

        self.result: KernelResult | None = None
        self.table = KernelView(state)
        self.controls = QueryControls(state, self)
        self.chooser = ColumnChooser(self, state)
        self.export_button = tool_button(tr("Export…"), self.table.export_action.trigger, flat=True)
        self.notice = Notice(self._show_selected_kernel)
        self.summary = ElidedLabel()
        self.back_button = tool_button(tr("‹ Groups"), self._go_back, tr("Back to the groups"))
        self._columns_button = menu_button(tr("Columns"), self.chooser)
        buttons = self._columns_button, self.export_button
        top = row(self.back_button, (self.controls, 1), self.summary, *buttons)
        self.setLayout(column(top, (self.table, 1), self.notice, margins=(6, 3, 4, 0)))
        self._connect()
        self._take_capture()

    def _connect(self) -> None:
        self._state.capture_changed.connect(self._take_capture)
        self._state.selection_changed.connect(self._follow_selection)
        self.controls.filters_changed.connect(self._refresh)
        self.controls.view_moved.connect(self._refresh_and_reveal)
        self.controls.group_box.currentIndexChanged.connect(self._regroup)
        self._state.step_changed.connect(self._refresh_and_reveal)
        self._state.kernel_columns_changed.connect(self._refresh)
        self.table.picked.connect(self._pick)
        self.table.opened.connect(self._open)
        self.table.sort_requested.connect(self._sort_by)
        self.table.menu_opening.connect(self._fill_cell_menu)
        for changed in (
            self.controls.filters_changed,
            self.controls.group_box.currentIndexChanged,
            self.table.sort_requested,
            self.table.horizontalScrollBar().valueChanged,
            self.table.verticalScrollBar().valueChanged,
        ):
            changed.connect(self._state.touch)
        header = self.table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._header_menu)
        for job in (self._row_job, self._survey_job, self._open_job):
            job.failed.connect(self.notice.show_failure)
        self._query_job.progressed.connect(self._show_loading)
        back = QShortcut(QKeySequence(Qt.Key.Key_Backspace), self.table, self._go_back)
        back.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _take_capture(self) -> None:
        capture = self._state.capture
        for job in (self._query_job, self._row_job, self._survey_job, self._open_job):
            job.cancel()
        if self.result is not None:
            across, down = self.table.horizontalScrollBar(), self.table.verticalScrollBar()
            self._kept_scroll = across.value(), down.value()
        self._kernels = self.result = self._return_to = None
        if self._state.keeps_place:
            self.table.drop_rows()
        else:
            self.table.clear()
            self._kept_scroll = None
            by = self._drills[0].group.by if self._drills else self.controls.group_box.currentData()
            self._group_by(by, _NATURAL)
            self.controls.clear()
        self.summary.clear()
        self.notice.hide()
        has_kernels = capture is not None and len(capture.kernels) > 0
        for widget in (self.controls, self._columns_button, self.export_button):
            widget.setEnabled(has_kernels)
        if capture is None:
            self.table.placeholder = tr("Open a capture to list its kernels.")
        elif not has_kernels:
            self.table.placeholder = tr(
                "This capture has no device kernels.\nTo record them, add ProfilerActivity.NPU "
                "to the profiler's activities. If they were recorded, open the whole profile "
                "folder."
            )
        else:
            self.table.placeholder = tr("Reading the kernels…")
            kernels = Kernels(capture.kernels)
            self._survey_job.start(lambda _: _survey(kernels), lambda found: self._begin(*found))

    def _begin(self, kernels: Kernels, shows_role: bool) -> None:
        self._kernels, self._shows_role = kernels, shows_role
        self._group_by(self.controls.group_box.currentData(), self._sort)
        self._refresh()

    def _refresh(self) -> None:
        filters: tuple[Filter | InStep, ...] = self.controls.filters
        self._drills = [drill for drill in self._drills if drill.group in filters]
        self.back_button.setVisible(bool(self._drills))
        if (kernels := self._kernels) is None:
            return
        if (step := self._state.scope) is not None:
            filters = (InStep(step), *filters)
        by, before, chosen = self.controls.group_box.currentData(), self.result, self.chooser.keys
        query = KernelQuery(filters, by, *self._sort, tuple(chosen) if by else ())
        ticked = {key for key, is_on in self._state.kernel_columns.get("", {}).items() if is_on}

        def work(progress: Progress) -> tuple[KernelResult, Table, Page, Texts]:
            same = before is not None and before.query == query
            result = before if before and same else run_query(kernels, query, progress)
            table = _with_role_titles(result.table.select(*chosen))
            table.store.prepare(table.keys, progress)
            if not by and len(table):
                said = ("step",) if step else ()  # at the top of the window
                filled = [
                    key
                    for key in chosen
                    if key in ticked or (key not in said and _is_filled(table, key))
                ]
                table = table.select(*filled or chosen)
            return result, table, read_page(table, 0), _role_colours(kernels, result)

        self._query_job.start(work, lambda answer: self._show(*answer), self._fail)

    def _refresh_and_reveal(self) -> None:
        self._reveal = True
        self._refresh()

    def _show(self, result: KernelResult, table: Table, first_page: Page, marks: Texts) -> None:
        before, self.result = self.result, result
        if result is not before or table.keys != self.table.table.keys:
            across, down = self.table.horizontalScrollBar(), self.table.verticalScrollBar()
            left_px = across.value() if before and before.query.by == result.query.by else 0
            top = down.value() if result is before else 0
            (left_px, top), self._kept_scroll = self._kept_scroll or (left_px, top), None
            self.table.placeholder = tr("No kernel matches these filters.")
            if result.groups and result.uncounted:
                self.table.placeholder = tr("Carriers and copies are listed only with no grouping.")
            self.table.file_stem = f"kernels_by_{by}" if (by := result.query.by) else "kernels"
            self.table.items.marks = marks
            if before and before.query.by != result.query.by:
                self.table.forget_needed_widths()
            self.table.show_table(table, result.query.order, first_page)
            self.table.doItemsLayout()
            across.setValue(left_px)
            down.setValue(top)
        self._describe_result()
        self._locate()

    def _fail(self, message: str) -> None:
        self._describe_result()
        self.notice.show_failure(message)

    def _show_loading(self, _: str, fraction: float) -> None:
        self.summary.set_line(tr("Reading columns… {0:.0%}").format(fraction))

    def _describe_result(self) -> None:
        result = self.result
        if result is None or self._kernels is None:
            return
        text = tr("Kernels: {0:,}").format(result.kernel_count)
        if result.kernel_count < len(self._kernels):
            text = tr("Kernels: {0:,} of {1:,}").format(result.kernel_count, len(self._kernels))
        parts = [text, tr("Total: {0}").format(short_duration(result.total_ns))]
        if result.uncounted:
            parts.append(tr("Not counted: {0:,}").format(result.uncounted))
        self.summary.set_line(" · ".join(parts))

    def _sort_by(self, key: str, descending: bool) -> None:
        # Otherwise these headings are about to be replaced.
        if self.result and self.result.query.by == self.controls.group_box.currentData():
            self._sort = key, descending
            self._refresh()

    def _regroup(self) -> None:
        self._return_to = None
        self._group_by(self.controls.group_box.currentData(), _NATURAL)
        self._refresh()

    def _group_by(self, by: str | None, sort: _Sort) -> None:
        box = self.controls.group_box
        with QSignalBlocker(box):
            box.setCurrentIndex(box.findData(by) if by else box.count() - 1)
        self._sort = sort
        if self._kernels is not None:
            self.chooser.list_columns(self._kernels, by, self._shows_role)
        if by and by != self._state.kernel_grouping:
            self._state.kernel_grouping = by
            self._state.kernel_grouping_changed.emit()

    def _kernel_of(self, number: int) -> int:
        """A group stands for its longest kernel."""
        groups = self.result.groups if self.result else None
        return int(groups.longest_rows[number]) if groups else number

    def _pick(self, number: int) -> None:
        self._row_job.cancel()
        self.notice.hide()
        self._state.select_kernel(self._kernel_of(number), origin=self)

    def _open(self, number: int) -> None:
        """A group opens to its kernels, longest first. A kernel fills the timeline."""
        if (result := self.result) is None:
            return
        if (by := result.query.by) is None:
            self._zoom_to(number)
            return
        labels = result.table.select(*GROUP_KEYS[by]).record(number).values()
        group = InGroup(by, tuple(label or "" for label in labels))
        self._drills.append(_Drill(group, (result.query.sort_key, result.query.descending), number))
        self._group_by(None, ("duration_ns", True))
        self._reveal = True
        self.controls.add(group)

    def _zoom_to(self, number: int) -> None:
        if (kernels := self._kernels) is None:
            return
        times = kernels.table(np.array([self._kernel_of(number)])).select("start_ns", "duration_ns")

        def zoom(times_ns: tuple[Any, ...]) -> None:
            start_ns, duration_ns = (time_ns or 0 for time_ns in times_ns)
            self._state.show_time(start_ns, start_ns + duration_ns, duration_ns // 2)

        self._open_job.start(lambda _: times.tuples()[0], zoom)

    def _go_back(self) -> None:
        if self._drills:
            drill = self._drills.pop()
            self._group_by(drill.group.by, drill.sort)
            self._return_to = drill.row
            self.controls.remove(drill.group)
            self.table.setFocus()

    def _follow_selection(self) -> None:
        if self._state.selection.origin is not self:
            self._reveal = not self._state.selection.is_carried
            self._locate()

    def _locate(self) -> None:
        """Mark the selected kernel's row or group, or say why it has none."""
        result, kernel_row = self.result, self._state.selection.kernel_row
        self._row_job.cancel()
        if result is None or (kernels := self._kernels) is None or self._query_job.busy:
            return  # `_show` comes back here
        group_row, self._return_to, step = self._return_to, None, self._state.scope
        if group_row is not None:
            self._mark(group_row, reveal=True)
        elif kernel_row is None:
            self._mark(None, reveal=False)
        else:
            self._row_job.start(
                lambda _: _find(kernels, result, kernel_row, step),
                lambda found: self._found(*found),
            )

    def _found(self, number: int | None, reason: str) -> None:
        selection, is_grouped = self._state.selection, bool(self.result and self.result.groups)
        # The kernel that ends a gap is no reason to scroll the costliest groups away.
        self._mark(number, self._reveal and not (is_grouped and selection.evidence is not None))
        chose_group = is_grouped and selection.origin is self
        if number is None and not chose_group:
            self.notice.show_reason(reason)

    def _mark(self, number: int | None, reveal: bool) -> None:
        self._reveal = False
        self.notice.hide()
        self.table.select_row(number, reveal)

    def _show_selected_kernel(self) -> None:
        kernels, kernel_row = self._kernels, self._state.selection.kernel_row
        if kernels is None or kernel_row is None:
            return

        def show(steps: list[str | None]) -> None:
            if self.controls.group_box.currentData():
                self._group_by(None, _NATURAL)
            if self._state.scope is not None:
                self._state.set_step(self._state.marked_step and steps[0], self)
            self._reveal = True
            self.controls.clear()

        self._open_job.start(lambda _: kernels.table(np.array([kernel_row])).values("step"), show)

    def _fill_cell_menu(self, menu: QMenu, index: QModelIndex) -> None:
        is_group, number = bool(self.result and self.result.groups), self.table.row_at(index)
        heading, value = self.table.table.columns[index.column()], self.table.items.value(index)
        if is_group:
            menu.addAction(tr("Show its kernels"), lambda: self._open(number))
        zoom = tr("Zoom to its longest kernel") if is_group else tr("Zoom to kernel")
        menu.addAction(zoom, lambda: self._zoom_to(number))
        if value is not None and not is_group:
            key, is_text = heading.key, heading.unit is Unit.TEXT
            same = Equals(key, value) if is_text else Between(key, value, value)
            menu.addAction(tr("Only rows with this value"), lambda: self.controls.add(same))
        menu.addAction(tr("Histogram and pipes"), lambda: self._show_charts(number))
        by, groups = (self.result.query.by, self.result.groups) if self.result else (None, None)
        rows = groups.kernel_rows[groups.group_of == number] if groups else np.array([number])
        if by != "core":
            add_role_menus(menu, self._state, rows, by_type=by == "type")
        menu.addSeparator()

    def _show_charts(self, number: int) -> None:
        self._pick(number)
        self._state.panel_requested.emit("insight")

    def _header_menu(self, point: QPoint) -> None:
        header = self.table.horizontalHeader()
        if (at := header.logicalIndexAt(point)) < 0 or self.result is None:
            return
        key, menu = self.table.table.keys[at], self.table.new_menu()
        if not self.result.query.by:
            menu.addAction(tr("Filter on this column…"), lambda: self.controls.ask_filter(key))
        if key in self.chooser.items:
            menu.addAction(tr("Hide this column"), lambda: self.chooser.hide_column(key))
        menu.popup(header.mapToGlobal(point))


def _survey(kernels: Kernels) -> tuple[Kernels, bool]:
    """With whether their roles tell more than their kinds."""
    is_plain = kernels.texts("role").where((KernelRole.COMPUTE, KernelRole.COLLECTIVE).__contains__)
    return kernels, not is_plain.all()


def _find(
    kernels: Kernels, result: KernelResult, kernel_row: int, step: Scope
) -> tuple[int | None, str]:
    """The row of a kernel or of its group, and the reason to give if there is none."""
    kernel = kernels.table(np.array([kernel_row])).select("kind").record(kernel_row)
    if step is not None and not kernels.in_step(step)[kernel_row]:
        return None, tr("The selected kernel is outside this step.")
    if result.groups and not kernel["kind"]:
        return None, tr("The selected kernel is not counted, so no group holds it.")
    return result.row_of(kernel_row), tr("A filter hides the selected kernel.")


def _is_filled(table: Table, key: str) -> bool:
    """The first row mostly tells, which spares reading the whole column."""
    (unit,) = (one.unit for one in table.select(key).columns)
    parts = table.rows[:1], table.rows
    return any(has_value(table.store.column(key, rows), unit).any() for rows in parts)


def _role_colours(kernels: Kernels, result: KernelResult) -> Texts:
    roles = kernels.texts("role")
    colours = Texts(roles.codes, [_ROLE_COLOURS.get(role, IDLE) for role in roles.values])
    return colours[result.groups.longest_rows] if result.groups else colours


def _with_role_titles(table: Table) -> Table:
    titles = role_titles()
    columns = [replace(one, labels=titles) if one.key == "role" else one for one in table.columns]
    return replace(table, columns=columns)
