"""The ranked findings and the other checks, beside the evidence of the chosen one."""

from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from npuscope.analysis.findings.finding import Check, Evidence, Finding, Phrase, Review
from npuscope.analysis.findings.rules import FINDING_COLUMNS, review
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import TextPage
from npuscope.ui.widgets.labels import plain_tooltip
from npuscope.ui.widgets.layouts import INSET, column, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table_model import show_headings

_VALUE_CHARACTERS = 90
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class FindingsPanel(Panel[Review]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._results: list[Finding | Check] = []
        self.list, self.page = QTreeWidget(), TextPage()
        self.list.setRootIsDecorated(False)
        show_headings(
            self.list, [FINDING_COLUMNS[key] for key in ("title", "at_stake_ns", "share")]
        )
        left = column(self.status, self.list, margins=INSET)
        self.setLayout(column(splitter((left, 38), (self.page, 62))))
        self.setFocusProxy(self.list)
        self.list.currentItemChanged.connect(self._show_page)
        self.list.itemClicked.connect(lambda: self._reveal(0))
        self.list.itemActivated.connect(lambda: self._reveal(0))
        self.page.anchorClicked.connect(self._follow)

    def measure(self) -> Work[Review] | None:
        return self.on_capture(review)

    def clear(self) -> None:
        self._results = []
        self.list.clear()
        self.page.clear()

    def present(self, found: Review) -> None:
        others = sorted(found.others, key=lambda check: check.share is None)
        self._results = [*found.findings, *others]
        self.list.addTopLevelItems([self._item(one) for one in self._results])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        unchecked = sum(check.share is None for check in others)
        if unchecked == len(self._results):
            text = tr("Nothing could be checked")
        elif found.findings:
            text = tr("Findings in {time} of steps: {count}")
        else:
            text = tr("No findings in {time} of steps")
        parts = [text.format(time=short_duration(found.steps_ns), count=len(found.findings))]
        if 0 < unchecked < len(self._results):
            parts.append(tr("Not checked: {count}").format(count=unchecked))
        self.say(" · ".join(parts))

    def _item(self, result: Finding | Check) -> QTreeWidgetItem:
        is_finding = isinstance(result, Finding)
        if isinstance(result, Finding):
            verdict = short_duration(result.at_stake_ns)
        else:
            verdict = tr("not checked") if result.share is None else tr("passed")
        share = "" if result.share is None else f"{result.share:.1%}"
        item = QTreeWidgetItem([tr(result.title), verdict, share])
        font = self.list.font()
        font.setBold(is_finding)
        for at in range(item.columnCount()):
            item.setFont(at, font)
            item.setToolTip(at, plain_tooltip(tr(result.rule)))
            if at:
                item.setTextAlignment(at, _RIGHT)
        return item

    def _current(self) -> Finding | Check | None:
        at = self.list.currentIndex().row()
        return self._results[at] if 0 <= at < len(self._results) else None

    def _show_page(self) -> None:
        if (result := self._current()) is None:
            return
        if isinstance(result, Finding):
            links = (
                f'<a href="#{at}">{escape(_worded(one.text))}</a>'
                for at, one in enumerate(result.evidence)
            )
            rows = [
                (tr("Measured"), escape(_worded(result.summary))),
                (tr("Next step"), escape(tr(result.next_step))),
                (tr("Evidence"), "<br>".join(links)),
            ]
        elif result.share is None:
            rows = [(tr("Not checked"), escape(tr(result.obstacle)))]
        else:
            text = tr("{share:.1%} of the steps' time, which is no finding by the rule.")
            rows = [(tr("Measured"), escape(text.format(share=result.share)))]
        rows.append((tr("Rule"), escape(tr(result.rule))))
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
        self.state.show_time(evidence.start_ns, evidence.end_ns, margin_ns)
        self.state.select_kernel(evidence.kernel_row, self)


def _worded(phrase: Phrase) -> str:
    def shown(value: object) -> object:
        if not isinstance(value, str):
            return value
        return printable(value[:_VALUE_CHARACTERS]) + "…" * (len(value) > _VALUE_CHARACTERS)

    return tr(phrase.template).format_map({k: shown(v) for k, v in phrase.values.items()})
