"""What to fix first: the findings, most at stake first, each leading to its evidence."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from npuscope.analysis.findings.finding import Evidence, Finding, Review
from npuscope.analysis.findings.rules import FINDING_COLUMNS, review, table_of_findings
from npuscope.analysis.steps.scope import walls_of
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep, Scope
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.output.csv import tab_separated
from npuscope.store.capture import Capture
from npuscope.ui.findings.cards import Cards, Reviews
from npuscope.ui.phrases import worded
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.layouts import column
from npuscope.ui.widgets.panel import Panel, Work

_COPIED = [FINDING_COLUMNS[k] for k in ("title", "at_stake_ns", "share", "summary", "next_step")]


def _review(step: Scope, whole: Review | None, capture: Capture, progress: Progress) -> Reviews:
    chosen = whole = whole or review(capture, progress)
    scope = whole_scope = tr("In the whole capture")
    if len(capture.steps) > 1:
        scope = whole_scope = tr("In all {count:,} steps").format(count=len(capture.steps))
    if step is not None:
        walls_ns = walls_of(capture, progress, step).values()
        if sum(end_ns - start_ns for start_ns, end_ns in walls_ns) != whole.steps_ns:
            chosen = review(capture, progress, step)
        if isinstance(step, InferredStep):
            scope = tr("In inferred step {step}").format(step=step.name)
        else:
            scope = tr("In step {step}").format(step=printable(step))
    return Reviews(chosen, whole, scope, whole_scope)


class FindingsPanel(Panel[Reviews]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.page, self._exporter = Cards(), Exporter(self, state)
        self.copy_action = add_action(self, tr("Copy rows"), self._copy)
        self.export_action = add_action(self, tr("Export as CSV…"), self._export)
        self.setLayout(column(self.covered(self.page)))
        self.setFocusProxy(self.page)
        self.page.evidence_chosen.connect(self._reveal)
        self.page.panel_chosen.connect(self._bring)
        self.page.copy_requested.connect(self.copy_action.trigger)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._show_menu)
        state.step_changed.connect(self.refresh)
        state.cluster_changed.connect(self._present_again)

    def measure(self) -> Work[Reviews] | None:
        whole = self.result.whole if self.result else None
        return self.on_capture(partial(_review, self.state.scope, whole))

    def say(self, text: str) -> None:
        self.cover.say(text)  # there is no status line

    def clear(self) -> None:
        self._enable_actions(False)
        self.page.forget()

    def present(self, found: Reviews) -> None:
        self.page.show_review(found, has_ranks=self.state.cluster is not None)
        self._enable_actions(bool(found.chosen.findings or found.elsewhere))

    def _present_again(self) -> None:
        if self.result is not None:
            self.present(self.result)

    def _enable_actions(self, is_enabled: bool) -> None:
        for action in self.actions():
            action.setEnabled(is_enabled)

    def _show_menu(self, at: QPoint) -> None:
        menu = self.page.createStandardContextMenu()
        menu.addActions(self.actions())
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.page.mapToGlobal(at))

    def _listed(self) -> list[Finding]:
        """Rows name no scope, so they are never a mix of two."""
        return (self.result.chosen.findings or self.result.elsewhere) if self.result else []

    def _copy(self) -> None:
        rows = [
            (worded(f.title), f.at_stake_ns, round(f.share, 3), worded(f.summary), tr(f.next_step))
            for f in self._listed()
        ]
        QGuiApplication.clipboard().setText(tab_separated(Table.of_rows(_COPIED, rows), 0))
        self.state.message.emit(tr("Rows copied: {0:,}").format(len(rows)))

    def _export(self) -> None:
        if self.result is not None:
            self._exporter.ask_for_csv("findings", table_of_findings(self._listed()))

    def _bring(self, panel: str, shows_all_steps: bool) -> None:
        if shows_all_steps:
            self.state.set_step(None, self)
        self.state.panel_requested.emit(panel)

    def _reveal(self, evidence: Evidence) -> None:
        stretch = TimeRange(evidence.start_ns, evidence.end_ns)
        self.state.show_stretch(
            stretch, evidence.kernel_row, evidence.slice_ids, self, with_launch=False
        )
