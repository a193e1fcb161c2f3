"""Findings as cards, one under the other, with the other checks folded beneath them."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from html import escape

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from npuscope.analysis.findings.advice import EARLIER_WORK
from npuscope.analysis.findings.finding import Check, Finding, Kind, Review
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.phrases import worded
from npuscope.ui.theme import theme_of
from npuscope.ui.translation import tr
from npuscope.ui.widgets.folding_page import FoldingPage

_MARGIN_PX, _RADIUS_PX = 10, 6
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=[nµm]?s\b)")
_OF_KERNELS = (Kind.AI_CPU, Kind.CONVERSION, Kind.FREQUENCY)
_OF_COLLECTIVES = (Kind.COMMUNICATION, Kind.TRANSFER, Kind.SMALL_COLLECTIVES)
_OF_PEERS = (Kind.PEER_WAIT, Kind.P2P)


@dataclass(frozen=True, slots=True)
class Reviews:
    chosen: Review  # of the chosen step, or else `whole`
    whole: Review
    scope: str  # what the times of `chosen` are summed over
    whole_scope: str

    @property
    def elsewhere(self) -> list[Finding]:
        """What holds for the capture, though not for the chosen step."""
        kinds = {one.kind for one in self.chosen.findings}
        return [one for one in self.whole.findings if one.kind not in kinds]


class Cards(FoldingPage):
    evidence_chosen = Signal(object)
    panel_chosen = Signal(str, bool)  # with whether it is to show all steps
    copy_requested = Signal()  # with no text selected

    def __init__(self) -> None:
        super().__init__()
        self._reviews: Reviews | None = None
        self._has_ranks = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(_MARGIN_PX)

    def forget(self) -> None:
        self._reviews = None
        self.rewrite(keeps_place=False)

    def show_review(self, reviews: Reviews, has_ranks: bool) -> None:
        self._reviews, self._has_ranks = reviews, has_ranks
        self.rewrite()

    def write(self) -> None:
        theme = theme_of(self.palette())
        self.document().setDefaultStyleSheet(
            "p { margin: 5px 0 0 0 } .title { font-weight: 600; margin: 0 }"
            f"a {{ color: {theme.accent.name()}; text-decoration: none }}"
            f".faint {{ color: {theme.faint_text.name()} }}"
        )
        if (found := self._reviews) is None:
            return
        review = found.chosen
        wholes = {} if review is found.whole else {one.kind: one for one in found.whole.findings}
        parts = [_text(tr("What to fix first"), "title")]
        for one in review.findings:
            lines = [_share(found.scope, one)]
            if whole := wholes.get(one.kind):
                lines.append(_share(found.whole_scope, whole))
            parts.append(_card(self._finding(one, lines)))
        if not review.findings:
            parts.append(_card(_verdict(review, found.scope)))
        if found.elsewhere:
            title = escape(tr("Over the whole capture"))
            parts.append(f'<p class="title" style="margin-top: 12px">{title}</p>')
        for one in found.elsewhere:
            parts.append(_card(self._finding(one, [_share(found.whole_scope, one)], True)))
        self.setHtml("".join(parts) + self._checks(review))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
            self.copy_requested.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Rich text has no round corners, so the cards' outlines are drawn here."""
        width_px = self.viewport().width() - 2 * _MARGIN_PX
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme_of(self.palette()).border)
            painter.translate(0.5, 0.5)
            for card in self.document().rootFrame().childFrames():
                heading = card.childFrames()[0]
                top_px = self.cursorRect(heading.firstCursorPosition()).top() - _MARGIN_PX
                height_px = self.cursorRect(card.lastCursorPosition()).bottom() - top_px
                box = QRect(_MARGIN_PX, top_px, width_px, height_px + _MARGIN_PX)
                painter.drawRoundedRect(box, _RADIUS_PX, _RADIUS_PX)
        super().paintEvent(event)

    def _finding(self, one: Finding, scopes: list[str], is_elsewhere: bool = False) -> str:
        show, bring = self.evidence_chosen.emit, self.panel_chosen.emit
        place, panels = _behind(one.kind, self._has_ranks)
        links = [
            self._link(place, partial(show, one.evidence[0])),
            *(self._link(title, partial(bring, name, is_elsewhere)) for name, title in panels),
        ]
        is_unfolded, more = self._fold(one.kind, tr("Evidence and rule"))
        if is_unfolded:
            for evidence in one.evidence:
                more += f"<p>{self._link(worded(evidence.text), partial(show, evidence))}</p>"
                if evidence.python_line:
                    more += _text(printable(evidence.python_line), "faint")
            more += _text(tr(one.rule), "faint")
        return (
            f"{_heading(worded(one.title), short_duration(one.at_stake_ns))}"
            f'<p class="faint" style="margin: 0">{"<br>".join(map(escape, scopes))}</p>'
            f"{_text(worded(one.summary))}{_text(tr(one.next_step))}"
            f"<p>{' &nbsp; '.join(links)}</p>{more}"
        )

    def _checks(self, review: Review) -> str:
        passed = [check for check in review.others if check.share is not None]
        skipped = [check for check in review.others if check.share is None]
        groups = {
            tr("Checks that found nothing ({count})"): passed,
            tr("Checks that could not be made ({count})"): skipped,
        }
        markup = ""
        for title, checks in groups.items():
            if checks and review.steps_ns:
                is_unfolded, link = self._fold(title, title.format(count=len(checks)))
                markup += link + "".join(map(_check, checks if is_unfolded else ()))
        return markup

    def _link(self, text: str, action: Callable[[], object]) -> str:
        return f'<a href="{self.href(action)}">{escape(text)}</a>'

    def _fold(self, key: Hashable, title: str) -> tuple[bool, str]:
        is_unfolded, text, href = self.fold(key, title, starts_unfolded=False)
        return is_unfolded, f'<p><a class="faint" href="{href}">{escape(text)}</a></p>'


def _behind(kind: Kind, has_ranks: bool) -> tuple[str, list[tuple[str, str]]]:
    """What its evidence is called, and the name and title of each panel that says more."""
    communication = [("communication", tr("Communication"))]
    if kind is Kind.BELOW_PEAK:
        return tr("Show the kernel"), [("efficiency", tr("Efficiency"))]
    if kind in _OF_KERNELS:
        return tr("Show the kernel"), [("kernels", tr("All kernels"))]
    if kind in _OF_COLLECTIVES:
        return tr("Show the collective"), communication
    if kind in _OF_PEERS:
        return tr("Show the wait"), [("ranks", tr("Ranks"))] if has_ranks else communication
    return tr("Show the gap"), [("gaps", tr("All gaps"))]


def _share(scope: str, one: Finding) -> str:
    return f"{scope} · " + tr("{share:.0%} of the time").format(share=one.share)


def _verdict(review: Review, scope: str) -> str:
    """In place of findings."""
    if not review.steps_ns:
        title, text = tr("Nothing could be checked"), tr(review.others[0].obstacle)
    elif any(check.obstacle == EARLIER_WORK for check in review.others):
        title, text = tr("Work from before the recording"), tr(EARLIER_WORK)
    else:
        title = tr("Nothing stands out")
        text = tr("No check found enough lost time in {time} of steps to report it.")
        text = text.format(time=short_duration(review.steps_ns))
    return (
        _heading(title)
        + f'<p class="faint" style="margin: 0">{escape(scope)}</p>'
        + _text(text, "faint")
    )


def _check(check: Check) -> str:
    if check.share is None:
        title, text = tr(check.title), f"{tr(check.obstacle)} {tr(check.rule)}"
    else:
        title, text = f"{tr(check.title)} · {check.share:.1%}", tr(check.rule)
    return (
        f'<p style="margin-left: 12px">{escape(title)}<br>'
        f'<span class="faint">{escape(text)}</span></p>'
    )


def _card(markup: str) -> str:
    return (
        f'<table width="100%" cellspacing="0" cellpadding="{_MARGIN_PX}" style="margin-top: 8px">'
        f"<tr><td>{markup}</td></tr></table>"
    )


def _heading(title: str, time: str = "") -> str:
    """Every card starts with one."""
    return (
        f'<table width="100%" cellspacing="0"><tr><td>{_text(title, "title")}</td>'
        '<td align="right" style="white-space: nowrap; padding-left: 8px">'
        f"{_text(time, 'title')}</td></tr></table>"
    )


def _text(text: str, style: str = "") -> str:
    unbroken = _BEFORE_UNIT.sub("&nbsp;", escape(text))
    return f'<p class="{style}">{unbroken}</p>'
