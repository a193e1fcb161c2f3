"""Idle time by cause, the ranked gaps, and the explanation of the chosen one."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import QUrl
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from npuscope.analysis.idle.causes import DEFINITIONS, TITLES, Cause
from npuscope.analysis.idle.explanation import Explanation, explain, longest_calls
from npuscope.analysis.idle.gaps import (
    Gaps,
    behind_earlier_work,
    find_gaps,
    gaps_in_step,
    host_time_in_gaps,
)
from npuscope.analysis.idle.table import (
    ALL_CAUSES,
    HOST_OPERATORS,
    cause_table,
    chosen_gaps,
    host_table,
    with_earlier_work,
)
from npuscope.model.arrays import Ints
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.text import printable, short_name
from npuscope.model.timeline import Slice
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.step_titles import in_scope
from npuscope.ui.theme import strong_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.brief_table import BriefTable
from npuscope.ui.widgets.clipboard import TextPage
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.view_switch import ROOMY_PX, ViewSwitch

_Operators = list[tuple[str, int, int | None]]  # name, time, and a slice to go to
_NAME_CHARACTERS = 80
_EXPLANATION_PX = 300
_KEYS = ("cause", "host_operator", "duration_ns")
_KEYS_WITHOUT_HOST = ("cause", "next_kernel", "duration_ns")
_OTHER_KEYS = ("step", "device", "start_ns", "is_edge", "next_kernel", "operator")


@dataclass(frozen=True, slots=True)
class _Listing:
    gaps: Gaps  # clipped to the step
    devices: int
    causes: Table
    cause: str
    table: Table
    at: Ints  # for each row of `table`, its index in `gaps`
    host: Table  # over the gaps of `table`
    earlier_ns: int  # of the step's gaps, what is probably work from before the recording


def _list(step: Scope, cause: str, capture: Capture, progress: Progress) -> _Listing:
    """A cause that the step lacks gives way to all causes."""
    gaps, host = clipped = gaps_in_step(capture, progress, step)
    is_listed = gaps.duration_ns > 0
    causes, devices = cause_table(gaps, is_listed), len(np.unique(gaps.device[is_listed]))
    if cause in causes[1:].values("cause"):
        is_listed &= gaps.cause == Cause(cause).code
    else:
        cause = ALL_CAUSES
    at = np.flatnonzero(is_listed)
    at = at[np.argsort(-gaps.duration_ns[at], kind="stable")]
    table = chosen_gaps(capture, progress, at, 0, clipped).select(*_KEYS, *_OTHER_KEYS)
    if earlier_ns := int(gaps.duration_ns[behind_earlier_work(find_gaps(capture, progress))].sum()):
        causes, table = with_earlier_work(causes), with_earlier_work(table)
    operators = host_table(host.within(is_listed))
    return _Listing(gaps, devices, causes, cause, table, at, operators, earlier_ns)


class GapsPanel(Panel[_Listing]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._explaining = self.new_job()
        self._cause = ALL_CAUSES
        self.causes, self.table = TableView(state, "gap_causes"), BriefTable(state, "gaps", 24)
        self.host, self.page = TableView(state, "gap_operators", 24), TextPage()
        self.host.placeholder = tr("The capture has no host operators in these gaps.")
        self.causes.fills_width = self.host.fills_width = True
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.status.setFont(strong_font(self.font()))
        self.sums = ViewSwitch((tr("By cause"), self.causes), (tr("By host operator"), self.host))
        top = row(self.sums, (self.status, 1), margins=(6, 2, 2, 0), spacing_px=16)
        lists = column(top, (splitter((self.causes, 52), (self.host, 52), (self.table, 48)), 1))
        self.page.setMinimumWidth(_EXPLANATION_PX)
        self.setLayout(column(self.covered(splitter((lists, 78), (self.page, 22)))))
        self.setFocusProxy(self.table)
        state.step_changed.connect(self.refresh)
        self.causes.picked.connect(self._choose_cause)
        self.table.picked.connect(lambda number: self._explain(number, reveal=True))
        self.page.anchorClicked.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.sums.arrange(self.width() >= ROOMY_PX and len(self.host.table) > 0)

    def measure(self) -> Work[_Listing] | None:
        return self.on_capture(partial(_list, self.state.scope, self._cause))

    def present(self, listing: _Listing) -> None:
        self._cause, step = listing.cause, self.state.scope
        rules = "\n".join(f"{tr(TITLES[one])}: {tr(DEFINITIONS[one])}" for one in Cause)
        cause, *figures, _ = listing.causes.columns  # the status line has the count
        causes = replace(listing.causes, columns=[replace(cause, definition=rules), *figures])
        if self.causes.table.store != causes.store:  # or the user's order would be lost
            self.causes.show_table(causes)
        self.causes.select_row(causes.values("cause").index(listing.cause))
        self.host.show_table(listing.host)
        has_steps = step is None and bool(self.state.capture and len(self.state.capture.steps) > 1)
        places = ["step"] * has_steps + ["device"] * (listing.devices > 1)
        self._arrange()
        keys = _KEYS if len(listing.host) else _KEYS_WITHOUT_HOST
        self.table.show_briefly(listing.table, [*places, *keys])
        self.say(self._summary(listing))
        if len(listing.table):
            self.table.select_row(0)
            self._explain(0, reveal=False)
        elif self.state.capture and len(self.state.capture.kernels):
            self.cover.say(tr("The device was never idle {0}.").format(in_scope(step)))
        else:
            self.cover.say(tr("This capture has no device kernels, so idle time is unknown."))

    def _summary(self, listing: _Listing) -> str:
        whole, scope = listing.causes.record(0), in_scope(self.state.scope)
        idle_ns = whole["duration_ns"] - listing.earlier_ns
        words = [tr("Idle for {0} {1}").format(short_duration(idle_ns), scope)]
        if listing.earlier_ns:
            text = tr("another {0} was probably work from before the recording")
            words.append(text.format(short_duration(listing.earlier_ns)))
        words.append(tr("Gaps: {0:,}").format(whole["count"]))
        if listing.devices > 1:
            words.append(tr("summed over {0:,} devices").format(listing.devices))
        if self.state.capture and (skew_ns := self.state.capture.summary.skew_ns):
            words.append(tr("clock skew {0}").format(short_duration(skew_ns)))
        return " · ".join(words)

    def clear(self) -> None:
        self._cause = ALL_CAUSES
        for part in (self.causes, self.host, self.table, self.page):
            part.clear()

    def _choose_cause(self, number: int) -> None:
        self._cause = self.causes.table.record(number)["cause"]
        self.refresh()

    def _explain(self, number: int, reveal: bool) -> None:
        if self.result is None or (capture := self.state.capture) is None:
            return
        listed, index = self.result.gaps, int(self.result.at[number])
        gaps = find_gaps(capture, Progress())  # remembered since the listing was made

        def work(progress: Progress) -> tuple[Explanation, list[Slice], _Operators]:
            found = explain(capture, gaps, index)
            host = host_time_in_gaps(capture, progress).of_span(index, HOST_OPERATORS)
            ids = longest_calls(capture, gaps, index)
            operators = [(name, ns, ids.get(name)) for name, ns in host]
            return found, list(filter(None, map(capture.slice, found.evidence))), operators

        def show(answer: tuple[Explanation, list[Slice], _Operators]) -> None:
            inside_ns, note = int(listed.duration_ns[index]), ""
            if inside_ns < gaps.duration_ns[index]:
                note = tr("{0} of the gap lies in this step.").format(short_duration(inside_ns))
            self._write(*answer, list(Cause)[gaps.cause[index]], note)
            if reveal:
                start_ns = int(gaps.start_ns[index])
                gap = TimeRange(start_ns, start_ns + int(gaps.duration_ns[index]))
                self.state.show_stretch(gap, int(gaps.next_row[index]), answer[0].evidence, self)

        self._explaining.start(work, show, self.page.setPlainText)

    def _write(
        self, found: Explanation, evidence: list[Slice], host: _Operators, cause: Cause, note: str
    ) -> None:
        links = (
            f"{_link(_short(one.name), one.id)} {short_duration(one.duration_ns)}"
            for one in evidence
        )
        operators = (f"{_link(_short(name), at)} {short_duration(ns)}" for name, ns, at in host)
        frame = escape(printable(_without_folders(found.python_line or "")))
        rows = (
            (tr("Evidence"), "<br>".join(links)),
            (tr("Python"), _link(frame, found.python_id)),
            (tr("On the host"), "<br>".join(operators)),
            (tr("Operator"), _short(found.operator or "")),
            (tr("Rule"), escape(tr(DEFINITIONS[cause]))),
        )
        values = {
            key: short_name(value) if isinstance(value, str) else value
            for key, value in found.values.items()
        }
        lines = [escape(printable(f"{tr(found.template).format_map(values)} {note}"))]
        lines += [f"<b>{escape(label)}</b>&nbsp; {text}" for label, text in rows if text]
        self.page.setHtml("".join(f'<p style="margin: 0 0 4px 0">{line}</p>' for line in lines))

    def _follow(self, link: QUrl) -> None:
        self.state.panel_requested.emit("timeline")
        self.state.select_slice(int(link.fragment()), self)


def _link(markup: str, slice_id: int | None) -> str:
    return markup if slice_id is None else f'<a href="#{slice_id}">{markup}</a>'


def _without_folders(python_line: str) -> str:
    """The file and its own folder. The kernel's details have the whole path."""
    return "/".join(python_line.split("/")[-2:])


def _short(name: str) -> str:
    name = short_name(name)
    return escape(printable(name[:_NAME_CHARACTERS])) + "…" * (len(name) > _NAME_CHARACTERS)
