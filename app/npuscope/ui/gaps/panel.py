"""Idle time by cause, the ranked gaps, and the explanation of the chosen one."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSplitter, QTextBrowser, QVBoxLayout, QWidget

from npuscope.model.arrays import NONE
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.gaps.listing import GapColumns, Listing, Story, list_gaps, tell
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.table import RecordTable

_NAME_CHARACTERS = 120


class GapsPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._job, self._explaining = Job(self), Job(self)
        self._columns = GapColumns(self)
        self._listing: Listing | None = None
        self._cause = NONE
        self._is_stale = True
        self.step = QComboBox()
        self.step.setMaximumWidth(160)
        self.step.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.status = ElidedLabel()
        self.causes, self.table = RecordTable("gap_causes"), RecordTable("gaps")
        self.page = QTextBrowser()
        self.page.setOpenLinks(False)

        bar = QHBoxLayout()
        bar.addWidget(self.step)
        bar.addWidget(self.status, 1)
        left = QWidget()
        column = QVBoxLayout(left)
        column.setContentsMargins(4, 3, 0, 0)
        column.setSpacing(3)
        column.addLayout(bar)
        column.addWidget(self.causes)
        splitter = QSplitter(childrenCollapsible=False)
        for part in (left, self.table, self.page):
            splitter.addWidget(part)
        splitter.setSizes([2900, 4200, 2900])
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(splitter)
        self.setFocusProxy(self.table)

        self.step.activated.connect(self._list)
        self.causes.picked.connect(self._choose_cause)
        self.table.picked.connect(lambda row: self._explain(row, reveal=True))
        self.page.anchorClicked.connect(self._follow)
        for table in (self.causes, self.table):
            table.message.connect(state.message)
        state.capture_changed.connect(self._start_over)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._list()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._job.cancel()

    def _start_over(self) -> None:
        self._job.cancel()
        self._explaining.cancel()
        self._listing, self._cause = None, NONE
        self.step.clear()
        self.causes.show_columns([])
        self.table.show_columns([])
        self.page.clear()
        self.status.set_line("")
        self._list()

    def _choose_cause(self, row: int) -> None:
        if self._listing is not None:
            self._cause = self._listing.sums[row].cause
            self._list()

    def _list(self) -> None:
        self._is_stale = True
        if (capture := self._state.capture) is None or not self.isVisible():
            return
        step, cause = self.step.currentData(), self._cause
        self.status.set_line(self.tr("Measuring…"))
        self._job.start(
            lambda job: list_gaps(capture, step, cause, job), self._show, self.status.set_line
        )

    def _show(self, listing: Listing) -> None:
        before, self._listing, self._is_stale = self._listing, listing, False
        self._cause = listing.cause
        if before is None:
            self.step.addItem(self.tr("All steps"), None)
            for step in listing.steps:
                self.step.addItem(self.tr("Step {0}").format(printable(step)), step)
            self.step.setEnabled(bool(listing.steps))
        if before is None or before.sums != listing.sums:
            self.causes.show_columns(self._columns.of_sums(listing.sums))
        self.causes.select_row([one.cause for one in listing.sums].index(listing.cause))
        self.table.show_columns(self._columns.of_gaps(listing), listing.origin_ns)
        for at in range(self.table.model().columnCount()):
            self.table.setColumnWidth(at, min(self.table.columnWidth(at), 150))
        self.status.set_line(self.tr("Gaps: {0:,}").format(len(listing.indices)))
        self._explaining.cancel()
        if len(listing.indices):
            self.table.select_row(0)
            self._explain(0, reveal=False)
        else:
            self.page.setPlainText(self.tr("There is no idle time between kernels to show."))

    def _explain(self, row: int, reveal: bool) -> None:
        listing, capture = self._listing, self._state.capture
        if listing is None or capture is None:
            return
        gaps, index = listing.gaps, int(listing.indices[row])

        def show(story: Story) -> None:
            self._write(story)
            if reveal:
                start_ns = int(gaps.start_ns[index])
                gap = TimeRange(start_ns, start_ns + int(gaps.duration_ns[index]))
                ids = [one.id for one in story.evidence]
                self._state.show_stretch(gap, int(gaps.next_row[index]), ids, self)

        self._explaining.start(lambda _: tell(capture, gaps, index), show, self.page.setPlainText)

    def _write(self, story: Story) -> None:
        links = (
            f'<a href="#{one.id}">{_short(one.name)}</a> {short_duration(one.duration_ns)}'
            for one in story.evidence
        )
        rows = (
            (self.tr("Operator"), _short(story.operator)),
            (self.tr("Python"), escape(printable(story.python_line))),
            (self.tr("Evidence"), "<br>".join(links)),
            (self.tr("Rule"), escape(story.definition)),
        )
        lines = [escape(printable(story.text))]
        lines += [f"<b>{escape(label)}</b>&nbsp; {text}" for label, text in rows if text]
        self.page.setHtml("".join(f'<p style="margin: 0 0 4px 0">{line}</p>' for line in lines))

    def _follow(self, link: QUrl) -> None:
        self._state.panel_requested.emit("timeline")
        self._state.select_slice(int(link.fragment()), self)


def _short(name: str) -> str:
    return escape(printable(name[:_NAME_CHARACTERS])) + "…" * (len(name) > _NAME_CHARACTERS)
