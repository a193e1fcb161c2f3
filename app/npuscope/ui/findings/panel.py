"""The ranked findings and the other checks, beside the evidence of the chosen one."""

from html import escape

from PySide6.QtCore import QCoreApplication, Qt, QUrl
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSplitter,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from npuscope.analysis.findings import Check, Evidence, Finding, Phrase, Review, review
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.labels import ElidedLabel, plain_tooltip

_VALUE_CHARACTERS = 90
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class FindingsPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._job = Job(self)
        self._is_stale = True
        self._results: list[Finding | Check] = []
        self.status = ElidedLabel()
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels([self.tr("Check"), self.tr("At stake"), self.tr("Share")])
        definitions = (
            self.tr("The most that removing the cause could save. Overlapped time does not count."),
            self.tr("Of the steps' time: from each device's first kernel to its last."),
        )
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, definition in enumerate(definitions, 1):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
            self.list.headerItem().setToolTip(column, plain_tooltip(definition))
            self.list.headerItem().setTextAlignment(column, _RIGHT)
        self.page = QTextBrowser()
        self.page.setOpenLinks(False)

        left = QWidget()
        column_layout = QVBoxLayout(left)
        column_layout.setContentsMargins(4, 3, 0, 0)
        column_layout.setSpacing(3)
        column_layout.addWidget(self.status)
        column_layout.addWidget(self.list)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(left)
        splitter.addWidget(self.page)
        splitter.setSizes([3800, 6200])
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(splitter)
        self.setFocusProxy(self.list)

        self.list.currentItemChanged.connect(self._show_page)
        self.list.itemClicked.connect(lambda: self._reveal(0))
        self.list.itemActivated.connect(lambda: self._reveal(0))
        self.page.anchorClicked.connect(self._follow)
        state.capture_changed.connect(self._start_over)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._start_over()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._job.cancel()

    def _start_over(self) -> None:
        self._job.cancel()
        self._is_stale, self._results = True, []
        self.list.clear()
        self.page.clear()
        self.status.set_line("")
        if (capture := self._state.capture) is not None and self.isVisible():
            self.status.set_line(self.tr("Checking…"))
            self._job.start(lambda job: review(capture, job), self._show, self.status.set_line)

    def _show(self, found: Review) -> None:
        self._is_stale = False
        others = sorted(found.others, key=lambda check: check.share is None)
        self._results = [*found.findings, *others]
        self.list.addTopLevelItems([self._item(one) for one in self._results])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        unchecked = sum(check.share is None for check in others)
        if unchecked == len(self._results):
            text = self.tr("Nothing could be checked")
        elif found.findings:
            text = self.tr("Findings in {time} of steps: {count}")
        else:
            text = self.tr("No findings in {time} of steps")
        parts = [text.format(time=short_duration(found.steps_ns), count=len(found.findings))]
        if 0 < unchecked < len(self._results):
            parts.append(self.tr("Not checked: {count}").format(count=unchecked))
        self.status.set_line(" · ".join(parts))

    def _item(self, result: Finding | Check) -> QTreeWidgetItem:
        is_finding = isinstance(result, Finding)
        if isinstance(result, Finding):
            verdict = short_duration(result.at_stake_ns)
        else:
            verdict = self.tr("not checked") if result.share is None else self.tr("passed")
        share = "" if result.share is None else f"{result.share:.1%}"
        item = QTreeWidgetItem([_translated(result.title), verdict, share])
        font = self.list.font()
        font.setBold(is_finding)
        for column in range(item.columnCount()):
            item.setFont(column, font)
            item.setToolTip(column, plain_tooltip(_translated(result.rule)))
            if column:
                item.setTextAlignment(column, _RIGHT)
        return item

    def _current(self) -> Finding | Check | None:
        row = self.list.currentIndex().row()
        return self._results[row] if 0 <= row < len(self._results) else None

    def _show_page(self) -> None:
        if (result := self._current()) is None:
            return
        if isinstance(result, Finding):
            links = (
                f'<a href="#{at}">{escape(_worded(one.text))}</a>'
                for at, one in enumerate(result.evidence)
            )
            rows = [
                (self.tr("Measured"), escape(_worded(result.summary))),
                (self.tr("Next step"), escape(_translated(result.next_step))),
                (self.tr("Evidence"), "<br>".join(links)),
            ]
        elif result.share is None:
            rows = [(self.tr("Not checked"), escape(_translated(result.obstacle)))]
        else:
            text = self.tr("{share:.1%} of the steps' time, which is no finding by the rule.")
            rows = [(self.tr("Measured"), escape(text.format(share=result.share)))]
        rows.append((self.tr("Rule"), escape(_translated(result.rule))))
        cells = "".join(
            f'<tr><td style="white-space: nowrap"><b>{escape(label)}</b></td><td>{text}</td></tr>'
            for label, text in rows
        )
        self.page.setHtml(f'<table cellspacing="4">{cells}</table>')

    def _follow(self, link: QUrl) -> None:
        self._reveal(int(link.fragment()))

    def _reveal(self, at: int) -> None:
        if not isinstance(finding := self._current(), Finding):
            return
        evidence: Evidence = finding.evidence[at]
        margin_ns = max((evidence.end_ns - evidence.start_ns) // 4, 1)
        self._state.show_time(evidence.start_ns, evidence.end_ns, margin_ns)
        self._state.select_kernel(evidence.kernel_row, self)


def _translated(text: str) -> str:
    return QCoreApplication.translate("Findings", text)


def _worded(phrase: Phrase) -> str:
    def shown(value: object) -> object:
        if not isinstance(value, str):
            return value
        return printable(value[:_VALUE_CHARACTERS]) + "…" * (len(value) > _VALUE_CHARACTERS)

    return _translated(phrase.template).format_map({k: shown(v) for k, v in phrase.values.items()})
