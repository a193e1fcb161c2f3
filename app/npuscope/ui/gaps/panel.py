"""Idle time by cause, the ranked gaps, and the explanation of the chosen one."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QComboBox

from npuscope.analysis.idle.causes import DEFINITIONS, TITLES, Cause
from npuscope.analysis.idle.explanation import Explanation, explain
from npuscope.analysis.idle.gaps import Gaps, find_gaps, host_time_in_gaps
from npuscope.analysis.idle.table import (
    ALL_CAUSES,
    HOST_OPERATORS,
    cause_table,
    chosen_gaps,
    host_table,
)
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.text import natural_key, printable
from npuscope.model.timeline import Slice
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.step_titles import step_titles
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import TextPage
from npuscope.ui.widgets.layouts import INSET, column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_Operators = list[tuple[str, int]]
_NAME_CHARACTERS = 120
_KEYS = ("duration_ns", "cause", "host_operator", "step")
_EXPORTED_KEYS = (*_KEYS, "device", "start_ns", "is_edge", "next_kernel", "operator")


@dataclass(frozen=True, slots=True)
class _Listing:
    gaps: Gaps
    steps: list[str]
    causes: Table
    cause: str
    table: Table  # a row's number is its index in `gaps`
    host: Table  # over the gaps of `table`


def _list(step: str | None, cause: str, capture: Capture, progress: Progress) -> _Listing:
    """A cause that the step lacks gives way to all causes."""
    gaps = find_gaps(capture, progress)
    steps = {gaps.step.values[code] for code in np.unique(gaps.step.codes).tolist()} - {""}
    is_listed = gaps.step.where(lambda one: step in (None, one))
    causes = cause_table(gaps, np.flatnonzero(is_listed))
    if cause in causes[1:].values("cause"):
        is_listed &= gaps.cause == Cause(cause).code
    else:
        cause = ALL_CAUSES
    table = chosen_gaps(capture, progress, np.arange(len(gaps)), explained=0)[is_listed]
    host = host_table(capture, progress, is_listed)
    return _Listing(gaps, sorted(steps, key=natural_key), causes, cause, table, host)


class GapsPanel(Panel[_Listing]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._explaining = self.new_job()
        self._cause = ALL_CAUSES
        self.step = QComboBox()
        self.step.setMaximumWidth(160)
        self.step.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.causes, self.table = TableView(state, "gap_causes"), TableView(state, "gaps", 18)
        self.host, self.page = TableView(state, "gap_operators", 18), TextPage()
        self.host.placeholder = tr("The capture has no host operators in these gaps.")
        sums = splitter((self.causes, 52), (self.host, 48), vertical=True)
        left = column(row(self.step, (self.status, 1)), (sums, 1), margins=INSET)
        self.setLayout(column(splitter((left, 32), (self.table, 44), (self.page, 24))))
        self.setFocusProxy(self.table)
        self.step.activated.connect(self.refresh)
        self.causes.picked.connect(self._choose_cause)
        self.table.picked.connect(lambda index: self._explain(index, reveal=True))
        self.page.anchorClicked.connect(self._follow)

    def measure(self) -> Work[_Listing] | None:
        return self.on_capture(partial(_list, self.step.currentData(), self._cause))

    def present(self, listing: _Listing) -> None:
        self._cause = listing.cause
        if not self.step.count():
            self.step.addItem(tr("All steps"), None)
            titles = step_titles(self.state.capture)
            for step in listing.steps:
                self.step.addItem(titles(step), step)
            self.step.setEnabled(bool(listing.steps))
        rules = "\n".join(f"{tr(TITLES[one])}: {tr(DEFINITIONS[one])}" for one in Cause)
        cause, *figures, _ = listing.causes.columns  # the status line has the count
        causes = replace(listing.causes, columns=[replace(cause, definition=rules), *figures])
        if self.causes.table.store != causes.store:  # or the user's order would be lost
            self.causes.show_table(causes)
        self.causes.select_row(causes.values("cause").index(listing.cause))
        self.host.show_table(listing.host)
        has_devices = bool((listing.gaps.device != listing.gaps.device[:1]).any())
        self.table.show_table(listing.table.select(*_KEYS, *["device"] * has_devices))
        self.table.exported = listing.table.select(*_EXPORTED_KEYS)
        words = [tr("Gaps: {0:,}").format(len(listing.table))]
        if self.state.capture and (skew_ns := self.state.capture.summary.skew_ns):
            words.append(tr("clock skew {0}").format(short_duration(skew_ns)))
        self.say("; ".join(words))
        if len(listing.table):
            self.table.select_row(longest := int(listing.table.rows[0]))
            self._explain(longest, reveal=False)
        else:
            self.page.setPlainText(tr("There is no idle time between kernels to show."))

    def clear(self) -> None:
        self._cause = ALL_CAUSES
        for part in (self.step, self.causes, self.host, self.table, self.page):
            part.clear()

    def _choose_cause(self, number: int) -> None:
        self._cause = self.causes.table.record(number)["cause"]
        self.refresh()

    def _explain(self, index: int, reveal: bool) -> None:
        if self.result is None or (capture := self.state.capture) is None:
            return
        gaps = self.result.gaps

        def work(progress: Progress) -> tuple[Explanation, list[Slice], _Operators]:
            found = explain(capture, gaps, index)
            host = host_time_in_gaps(capture, progress).of_span(index, HOST_OPERATORS)
            return found, list(filter(None, map(capture.slice, found.evidence))), host

        def show(answer: tuple[Explanation, list[Slice], _Operators]) -> None:
            self._write(*answer, list(Cause)[gaps.cause[index]])
            if reveal:
                start_ns = int(gaps.start_ns[index])
                gap = TimeRange(start_ns, start_ns + int(gaps.duration_ns[index]))
                self.state.show_stretch(gap, int(gaps.next_row[index]), answer[0].evidence, self)

        self._explaining.start(work, show, self.page.setPlainText)

    def _write(
        self, found: Explanation, evidence: list[Slice], host: _Operators, cause: Cause
    ) -> None:
        links = (
            f'<a href="#{one.id}">{_short(one.name)}</a> {short_duration(one.duration_ns)}'
            for one in evidence
        )
        operators = (f"{_short(name)} {short_duration(ns)}" for name, ns in host)
        rows = (
            (tr("On the host"), ", ".join(operators)),
            (tr("Operator"), _short(found.operator or "")),
            (tr("Python"), escape(printable(found.python_line or ""))),
            (tr("Evidence"), "<br>".join(links)),
            (tr("Rule"), escape(tr(DEFINITIONS[cause]))),
        )
        lines = [escape(printable(tr(found.template).format_map(found.values)))]
        lines += [f"<b>{escape(label)}</b>&nbsp; {text}" for label, text in rows if text]
        self.page.setHtml("".join(f'<p style="margin: 0 0 4px 0">{line}</p>' for line in lines))

    def _follow(self, link: QUrl) -> None:
        self.state.panel_requested.emit("timeline")
        self.state.select_slice(int(link.fragment()), self)


def _short(name: str) -> str:
    return escape(printable(name[:_NAME_CHARACTERS])) + "…" * (len(name) > _NAME_CHARACTERS)
