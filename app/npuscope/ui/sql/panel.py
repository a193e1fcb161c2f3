"""The SQL console: the tables, an editor, and the result a page at a time."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeySequence
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from npuscope.analysis.sql.query import Result, Row, prepare, save_csv
from npuscope.analysis.sql.schema import quoted, tables_of
from npuscope.model.progress import Progress
from npuscope.model.text import printable
from npuscope.model.timeline import Slice
from npuscope.ui.jobs import Job
from npuscope.ui.sql.examples import examples
from npuscope.ui.sql.results import ResultTable
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.labels import plain_label, plain_tooltip

_NAME = Qt.ItemDataRole.UserRole


class SqlPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._result: Result | None = None
        self._pages: list[list[Row]] = []
        self._page = 0
        self._has_more = self._is_cut_short = False
        self._working, self._closing, self._zooming = Job(self), Job(self), Job(self)
        self._working.progressed.connect(self._show_progress)
        self._zooming.failed.connect(state.message)

        self.tables = QTreeWidget(columnCount=2)
        self.tables.setHeaderHidden(True)
        self.tables.setIndentation(12)
        self.tables.setAccessibleName(self.tr("Tables and columns"))
        self.tables.setExpandsOnDoubleClick(False)
        self.tables.header().setStretchLastSection(False)
        self.tables.header().setSectionResizeMode(0, self.tables.header().ResizeMode.Stretch)
        self.tables.itemActivated.connect(self._insert_name)
        self.editor = QPlainTextEdit(next(iter(examples().values())), tabChangesFocus=True)
        self.editor.setAccessibleName(self.tr("SQL query"))
        self.editor.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.results = ResultTable()
        self.results.picked.connect(self._select)
        self.results.opened.connect(self._zoom)
        self.results.message.connect(state.message)
        self.results.export_chosen.connect(self._export)
        self.notice = plain_label()
        self.notice.setWordWrap(True)
        self.notice.setMargin(8)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.status = plain_label()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._answer = QStackedWidget()
        self._answer.addWidget(self.notice)
        self._answer.addWidget(self.results)

        self.run_action = self._action(self.tr("Run Query"), self._run, "Ctrl+Return", "Ctrl+Enter")
        self.cancel_action = self._action(self.tr("Cancel Query"), self._cancel, "Esc")
        self.previous_action = self._action(
            self.tr("Previous Page"), lambda: self._turn(-1), "Alt+PgUp"
        )
        self.next_action = self._action(self.tr("Next Page"), lambda: self._turn(1), "Alt+PgDown")
        self._lay_out()
        self.setFocusProxy(self.editor)
        state.capture_changed.connect(self._load)
        self._load()

    def _action(self, text: str, run: Callable[[], None], *keys: str) -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{text} ({shown})")
        action.triggered.connect(lambda: run())
        self.addAction(action)
        return action

    def _lay_out(self) -> None:
        def button(action: QAction, text: str) -> QToolButton:
            action.setIconText(text)
            made = QToolButton()
            made.setDefaultAction(action)
            return made

        self.examples = QMenu(self)
        for title, text in examples().items():
            self.examples.addAction(title).triggered.connect(lambda *_, t=text: self._try(t))
        chooser = QToolButton()
        chooser.setText(self.tr("Examples"))
        chooser.setMenu(self.examples)
        chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        bar = QHBoxLayout()
        bar.setContentsMargins(4, 2, 4, 0)
        bar.addWidget(button(self.run_action, self.tr("Run")))
        bar.addWidget(button(self.cancel_action, self.tr("Cancel")))
        bar.addWidget(chooser)
        bar.addSpacing(8)
        bar.addWidget(self.status, 1)
        bar.addWidget(button(self.previous_action, "‹"))
        bar.addWidget(button(self.next_action, "›"))
        bar.addWidget(button(self.results.export_action, self.results.export_action.text()))
        splitter = QSplitter()
        for widget in (self.tables, self.editor, self._answer):
            splitter.addWidget(widget)
            splitter.setStretchFactor(splitter.count() - 1, 1)
        splitter.setSizes([2200, 3300, 4500])  # scaled to its width
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(bar)
        column.addWidget(splitter, 1)

    def _load(self) -> None:
        self._working.cancel()
        self._zooming.cancel()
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
            self._show_notice(self.tr("Open a profile to query it."))
        else:
            self._show_notice(self.tr("Press Ctrl+Enter to run the query, or its selected part."))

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

        def work(progress: Progress) -> tuple[Result, list[Row]]:
            result = Result(prepare(capture, text, progress))
            progress.report("", 1)
            return result, result.next_page(progress)

        def done(answer: tuple[Result, list[Row]]) -> None:
            self._result = answer[0]
            self._add_page(answer[1])

        self._show_notice("")
        self._working.start(work, done, self._show_notice)
        self._refresh(self.tr("Running…"))

    def _cancel(self) -> None:
        self._working.cancel()
        self._refresh(self.tr("Cancelled."))

    def _turn(self, pages: int) -> None:
        if self._page + pages < len(self._pages):
            self._show_page(self._page + pages)
        elif result := self._result:
            # A query that is cancelled half way through a page cannot go on.
            self._has_more, self._is_cut_short = False, True
            self._working.start(result.next_page, self._add_page, self._show_notice)
            self._refresh(self.tr("Running…"))

    def _add_page(self, rows: list[Row]) -> None:
        self._pages.append(rows)
        self._has_more, self._is_cut_short = bool(self._result and self._result.has_more), False
        self._show_page(len(self._pages) - 1)

    def _show_page(self, page: int) -> None:
        self._page, rows = page, self._pages[page]
        is_open = self._has_more or self._is_cut_short
        query = self._result.query if self._result else None
        self.results.show_page(query, rows, len(self._pages) == 1 and not is_open)
        self._answer.setCurrentWidget(self.results)
        before, known = sum(map(len, self._pages[:page])), sum(map(len, self._pages))
        if is_open:
            text = self.tr("Rows {0:,} to {1:,} of more than {2:,}")
        elif len(self._pages) > 1:
            text = self.tr("Rows {0:,} to {1:,} of {2:,}")
        else:
            text = self.tr("Rows: {2:,}")
        self._refresh(text.format(before + 1, before + len(rows), known))

    def _show_notice(self, text: str) -> None:
        """In place of the result, which is dropped."""
        if result := self._result:
            self._closing.start(lambda _: result.close(), lambda _: None)
        self._result, self._pages, self._page, self._has_more = None, [], 0, False
        self.results.show_page(None, (), False)
        self.notice.setText(text)
        self._answer.setCurrentWidget(self.notice)
        self._refresh("")

    def _show_progress(self, stage: str, fraction: float) -> None:
        filling = self.tr("Filling a table for its first use… {0:.0%}").format(fraction)
        self.status.setText(filling if stage else self.tr("Running…"))

    def _refresh(self, status: str) -> None:
        is_idle = not self._working.busy
        self.status.setText(status)
        self.run_action.setEnabled(self._state.capture is not None)
        self.cancel_action.setEnabled(not is_idle)
        self.previous_action.setEnabled(is_idle and self._page > 0)
        has_next = self._has_more or self._page + 1 < len(self._pages)
        self.next_action.setEnabled(is_idle and has_next)
        self.results.export_action.setEnabled(is_idle and self._result is not None)

    def _export(self, path: Path) -> None:
        if (result := self._result) is None:
            return

        def tell(message: str) -> None:
            self._state.message.emit(message)
            self._refresh(message)

        self._working.start(
            lambda progress: save_csv(path, result.query, progress),
            lambda count: tell(self.tr("Rows written to {0}: {1:,}").format(path, count)),
            tell,
        )
        self._refresh(self.tr("Exporting…"))

    def _select(self, row: int) -> None:
        if (slice_id := self.results.slice_id(row)) is not None:
            self._state.select_slice(slice_id, self)

    def _zoom(self, row: int) -> None:
        capture, slice_id = self._state.capture, self.results.slice_id(row)
        if capture is None or slice_id is None:
            return

        def zoom(found: Slice | None) -> None:
            if found is None:
                self._state.message.emit(self.tr("No slice has the id {0}.").format(slice_id))
                return
            margin_ns = max(found.duration_ns // 2, 1)
            self._state.show_time(found.start_ns, found.end_ns, margin_ns)

        self._select(row)
        self._zooming.start(lambda _: capture.slice(slice_id), zoom)
