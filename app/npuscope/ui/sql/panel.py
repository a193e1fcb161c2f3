"""The SQL console: the tables, an editor, and the result a page at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeySequence
from PySide6.QtWidgets import (
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QTreeWidgetItem,
    QWidget,
)

from npuscope.analysis.sql.query import Cursor, prepare
from npuscope.analysis.sql.schema import quoted, tables_of
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.timeline import Slice
from npuscope.ui.jobs import Job
from npuscope.ui.sql.examples import examples
from npuscope.ui.state import SharedState
from npuscope.ui.theme import INSET
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.actions import action_button, add_action
from npuscope.ui.widgets.clipboard import SelectableLabel, Tree
from npuscope.ui.widgets.controls import menu_button
from npuscope.ui.widgets.labels import plain_label, plain_tooltip
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.table import TableView

_NAME = Qt.ItemDataRole.UserRole


class SqlPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._cursor: Cursor | None = None
        self._pages: list[Table] = []
        self._page = 0
        self._has_more = self._is_cut_short = False
        self._query_job, self._close_job, self._zoom_job = Job(self), Job(self), Job(self)
        self._query_job.progressed.connect(self._show_progress)
        self._zoom_job.failed.connect(state.message)

        self.tables = Tree(columnCount=2)
        self.tables.setHeaderHidden(True)
        self.tables.setIndentation(12)
        self.tables.setAccessibleName(tr("Tables and columns"))
        self.tables.setExpandsOnDoubleClick(False)
        self.tables.header().setStretchLastSection(False)
        self.tables.header().setSectionResizeMode(0, self.tables.header().ResizeMode.Stretch)
        self.tables.itemActivated.connect(self._insert_name)
        self.editor = QPlainTextEdit(next(iter(examples().values())), tabChangesFocus=True)
        self.editor.setAccessibleName(tr("SQL query"))
        self.editor.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.results = TableView(state, "query")
        self.results.items.shortens_names = False
        self.results.picked.connect(self._select)
        self.results.opened.connect(self._zoom)
        self.notice = SelectableLabel()
        self.notice.setMargin(8)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.status = plain_label()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._answer = QStackedWidget()
        self._answer.addWidget(self.notice)
        self._answer.addWidget(self.results)

        self.run_action = self._action(tr("Run Query"), self._run, "Ctrl+Return", "Ctrl+Enter")
        self.cancel_action = self._action(tr("Cancel Query"), self._cancel, "Esc")
        self.previous_action = self._action(tr("Previous Page"), lambda: self._turn(-1), "Alt+PgUp")
        self.next_action = self._action(tr("Next Page"), lambda: self._turn(1), "Alt+PgDown")
        self._lay_out()
        self.setFocusProxy(self.editor)
        state.capture_changed.connect(self._load)
        self._load()

    def _action(self, text: str, run: Callable[[], None], *keys: str) -> QAction:
        action = add_action(self, text, run, *keys)
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{text} ({shown})")
        return action

    def _lay_out(self) -> None:
        self.examples = QMenu(self)
        for title, text in examples().items():
            self.examples.addAction(title, partial(self._try, text))
        run = action_button(self.run_action, tr("Run"))
        run.setAutoRaise(False)
        bar = row(
            run,
            action_button(self.cancel_action, tr("Cancel")),
            menu_button(tr("Examples"), self.examples),
            (self.status, 1),
            action_button(self.previous_action, "‹"),
            action_button(self.next_action, "›"),
            action_button(self.results.export_action),
            margins=INSET,
        )
        answer = column(bar, (self._answer, 1), spacing_px=0)
        parts = splitter((self.editor, 28), (answer, 72), vertical=True)
        self.setLayout(column(splitter((self.tables, 24), (parts, 76))))

    def _load(self) -> None:
        self._query_job.cancel()
        self._zoom_job.cancel()
        self.tables.clear()
        capture = self._state.capture
        for table in tables_of(capture).values() if capture else ():
            item = QTreeWidgetItem(self.tables, [table.name, f"{table.row_count:,}"])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setData(0, _NAME, table.name)
            for name, kind in table.types.items():
                child = QTreeWidgetItem(item, [printable(name), kind.lower()])
                child.setData(0, _NAME, name if name.isidentifier() else quoted(name))
                child.setToolTip(0, plain_tooltip(name))
        self.tables.setColumnWidth(1, self.fontMetrics().horizontalAdvance("00,000,000") + 8)
        if capture is None:
            self._show_notice(tr("Open a profile to query it."))
        else:
            self._show_notice(tr("Press Ctrl+Enter to run the query, or its selected part."))

    def _insert_name(self, item: QTreeWidgetItem) -> None:
        self.editor.insertPlainText(item.data(0, _NAME))
        self.editor.setFocus()

    def _try(self, text: str) -> None:
        self.editor.selectAll()
        self.editor.insertPlainText(text)  # so that Undo brings the user's query back
        self._run()

    def _run(self) -> None:
        if (capture := self._state.capture) is None:
            return
        text = self.editor.textCursor().selection().toPlainText() or self.editor.toPlainText()

        def work(progress: Progress) -> tuple[Cursor, Table]:
            cursor = Cursor(prepare(capture, text, progress))
            progress.report("", 1)
            return cursor, cursor.next_page(progress)

        def done(answer: tuple[Cursor, Table]) -> None:
            self._cursor = answer[0]
            self._add_page(answer[1])

        self._show_notice("")
        self._query_job.start(work, done, self._show_notice)
        self._refresh(tr("Running…"))

    def _cancel(self) -> None:
        self._query_job.cancel()
        self._refresh(tr("Cancelled."))

    def _turn(self, pages: int) -> None:
        if self._page + pages < len(self._pages):
            self._show_page(self._page + pages)
        elif cursor := self._cursor:
            # A query that is cancelled half way through a page cannot go on.
            self._has_more, self._is_cut_short = False, True
            self._query_job.start(cursor.next_page, self._add_page, self._show_notice)
            self._refresh(tr("Running…"))

    def _add_page(self, rows: Table) -> None:
        self._pages.append(rows)
        self._has_more, self._is_cut_short = bool(self._cursor and self._cursor.has_more), False
        self._show_page(len(self._pages) - 1)

    def _show_page(self, page: int) -> None:
        self._page, rows = page, self._pages[page]
        is_open = self._has_more or self._is_cut_short
        self.results.exported = self._cursor.query if self._cursor else None
        self.results.show_table(rows)
        # Sorting one page of several would pass for sorting them all.
        self.results.horizontalHeader().setSectionsClickable(len(self._pages) == 1 and not is_open)
        self._answer.setCurrentWidget(self.results)
        before, known = sum(map(len, self._pages[:page])), sum(map(len, self._pages))
        if is_open:
            text = tr("Rows {0:,} to {1:,} of more than {2:,}")
        elif len(self._pages) > 1:
            text = tr("Rows {0:,} to {1:,} of {2:,}")
        else:
            text = tr("Rows: {2:,}")
        self._refresh(text.format(before + 1, before + len(rows), known))

    def _show_notice(self, text: str) -> None:
        """In place of the result, which is dropped."""
        if cursor := self._cursor:
            self._close_job.start(lambda _: cursor.close(), lambda _: None)
        self._cursor, self._pages, self._page, self._has_more = None, [], 0, False
        self.results.clear()
        self.notice.setText(tr_remark(text))
        self._answer.setCurrentWidget(self.notice)
        self._refresh("")

    def _show_progress(self, stage: str, fraction: float) -> None:
        filling = tr("Filling a table for its first use… {0:.0%}").format(fraction)
        self.status.setText(filling if stage else tr("Running…"))

    def _refresh(self, status: str) -> None:
        is_idle = not self._query_job.busy
        self.status.setText(status)
        self.run_action.setEnabled(self._state.capture is not None)
        self.cancel_action.setEnabled(not is_idle)
        self.previous_action.setEnabled(is_idle and self._page > 0)
        has_next = self._has_more or self._page + 1 < len(self._pages)
        self.next_action.setEnabled(is_idle and has_next)
        self.results.export_action.setEnabled(is_idle and self._cursor is not None)

    def _slice_id(self, number: int) -> int | None:
        """The one in the current cell, or else the row's first."""
        values = list(self.results.table.record(number).values())
        current = self.results.currentIndex().column()
        places = self._cursor.query.slice_columns if self._cursor else ()
        ids = (values[at] for at in sorted(places, key=lambda at: at != current))
        return next((value for value in ids if isinstance(value, int)), None)

    def _select(self, number: int) -> None:
        if (slice_id := self._slice_id(number)) is not None:
            self._state.select_slice(slice_id, self)

    def _zoom(self, number: int) -> None:
        capture, slice_id = self._state.capture, self._slice_id(number)
        if capture is None or slice_id is None:
            return

        def zoom(found: Slice | None) -> None:
            if found is None:
                self._state.message.emit(tr("No slice has the id {0}.").format(slice_id))
                return
            self._state.show_time(found.start_ns, found.end_ns, found.duration_ns // 2)

        self._select(number)
        self._zoom_job.start(lambda _: capture.slice(slice_id), zoom)
