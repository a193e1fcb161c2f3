"""The ranked findings and the other checks, beside the evidence of the chosen one."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QCheckBox, QHeaderView

from npuscope.analysis.findings.finding import Check, Evidence, Finding, Phrase, Review
from npuscope.analysis.findings.rules import FINDING_COLUMNS, review, table_of_findings
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import TextPage
from npuscope.ui.widgets.layouts import INSET, column, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_VALUE_CHARACTERS = 90
_COLUMNS = [FINDING_COLUMNS[key] for key in ("title", "at_stake_ns", "share")]


class FindingsPanel(Panel[Review]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._results: list[Finding | Check] = []
        self._current: Finding | Check | None = None
        self.list, self.page = TableView(state, "findings"), TextPage()
        self.others = QCheckBox(tr("Show the other checks"))
        left = column(self.status, (self.list, 1), self.others, margins=INSET)
        self.setLayout(column(splitter((left, 38), (self.page, 62))))
        self.setFocusProxy(self.list)
        self.others.toggled.connect(self._show_list)
        self.list.picked.connect(self._pick)
        self.list.opened.connect(self._pick)
        self.page.anchorClicked.connect(self._follow)

    def measure(self) -> Work[Review] | None:
        return self.on_capture(review)

    def clear(self) -> None:
        self._results, self._current, self.list.exported = [], None, None
        self.list.clear()
        self.page.clear()

    def present(self, found: Review) -> None:
        others = sorted(found.others, key=lambda check: check.share is None)
        self._results = [*found.findings, *others]
        self.list.exported = table_of_findings(found.findings)
        self._show_list()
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

    def _show_list(self) -> None:
        unfolded = self.others.isChecked()
        shown = [one for one in self._results if unfolded or isinstance(one, Finding)]
        self.list.show_table(Table.of_rows(_COLUMNS, map(_row, shown)))
        self.list.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.page.clear()
        if shown:
            self.list.select_row(0)
            self._show_page(shown[0])

    def _pick(self, number: int) -> None:
        self._show_page(self._results[number])
        self._reveal(0)

    def _show_page(self, result: Finding | Check) -> None:
        self._current = result
        if isinstance(result, Finding):
            links = (
                f'<a href="#{at}">{escape(_worded(one.text))}</a>'
                + (f"<br>&emsp;{escape(printable(one.python_line))}" if one.python_line else "")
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
        if not isinstance(finding := self._current, Finding):
            return
        evidence: Evidence = finding.evidence[at]
        margin_ns = max((evidence.end_ns - evidence.start_ns) // 4, 1)
        self.state.show_time(evidence.start_ns, evidence.end_ns, margin_ns)
        self.state.select_kernel(evidence.kernel_row, self)


def _row(result: Finding | Check) -> tuple[str, int | None, float | None]:
    if isinstance(result, Finding):
        return _worded(result.title), result.at_stake_ns, result.share
    verdict = tr("not checked") if result.share is None else tr("passed")
    return f"{tr(result.title)} ({verdict})", None, result.share


def _worded(phrase: Phrase) -> str:
    def shown(value: object) -> object:
        if not isinstance(value, str):
            return value
        return printable(value[:_VALUE_CHARACTERS]) + "…" * (len(value) > _VALUE_CHARACTERS)

    return tr(phrase.template).format_map({k: shown(v) for k, v in phrase.values.items()})
