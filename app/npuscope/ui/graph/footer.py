"""The lines under the graph: what it is, how well it fits the profile, and what is wrong."""

from PySide6.QtWidgets import QWidget

from npuscope.graph.details import model_sections
from npuscope.graph.model import GraphKind
from npuscope.graph.timed import TimedModel
from npuscope.model.receipt import shown_path
from npuscope.model.timeline import Section
from npuscope.model.translation import in_language
from npuscope.model.units import short_duration
from npuscope.ui.graph.content import ShownGraph
from npuscope.ui.jobs import Job
from npuscope.ui.section_order import translated_graph
from npuscope.ui.theme import SYNTHETIC, WARNING_STYLE, WHAT_IF
from npuscope.ui.translation import tr, tr_remark, window_language
from npuscope.ui.widgets.clipboard import SelectableLabel
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.labels import ElidedLabel, badge
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.sections_dialog import SectionsDialog, remark_sections

_WARNING_CHARACTERS = 220


class GraphFooter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._timed: TimedModel | None = None
        self._job = Job(self)
        self.warning = SelectableLabel()
        self.foreign = SelectableLabel()
        self.foreign.setText(
            tr(
                "This graph does not belong to this capture, so it has no times. "
                "Open the dump of the profiled run."
            )
        )
        self.foreign.hide()
        self.synthetic = badge(tr("Synthetic"), SYNTHETIC)
        self.synthetic.setToolTip(tr("A generated graph, not a dump of a real model."))
        self.what_if = badge(tr("What-if"), WHAT_IF)
        self.what_if.setToolTip(tr("Edited here. The file and the times are unchanged."))
        self.status = ElidedLabel()
        self.about = tool_button(tr("About…"), self.show_about, flat=True)
        for label in (self.warning, self.foreign):
            label.setStyleSheet(WARNING_STYLE)
            label.setMinimumWidth(1)
        line = row(self.synthetic, self.what_if, (self.status, 1), self.about, margins=(6, 2, 2, 2))
        self.setLayout(column(self.foreign, self.warning, line, spacing_px=0))
        self.show_model(None)

    def show_model(self, timed: TimedModel | None) -> None:
        self._timed = timed
        self._job.cancel()
        model = timed.model if timed else None
        self.synthetic.setVisible(model is not None and model.synthetic)
        self.what_if.setVisible(timed is not None and timed.edits is not None)
        self.about.setEnabled(model is not None)
        self.about.setVisible(model is None or model.kind is not GraphKind.MAP)
        warnings = model.receipt.warnings if model else []
        self.warning.setVisible(bool(warnings))
        if warnings:
            first = tr_remark(warnings[0])
            if len(first) > _WARNING_CHARACTERS:
                first = first[:_WARNING_CHARACTERS] + "…"
            words = tr("1 warning") if len(warnings) == 1 else tr("{count} warnings")
            self.warning.setText(f"{words.format(count=len(warnings))}: {first}")

    def caption(self) -> str:
        """What an exported picture must say of itself."""
        if (timed := self._timed) is None:
            return ""
        parts = (
            tr("What-if: edited, not the file") if timed.edits else "",  # first: never cut off
            timed.model.root.name,
            self.synthetic.text() if timed.model.synthetic else "",
            tr("Execution order, not data flow") if timed.map else "",
        )
        return " · ".join(filter(None, parts))

    def show_status(self, shown: ShownGraph | None, focused: bool, path_ns: int | None) -> None:
        timed, parts = self._timed, []
        if timed is not None and timed.map is not None:
            parts = [tr("Execution order, not data flow"), tr("Double-click to unfold")]
            parts = parts if timed.node_count else []
        elif timed is not None and shown is not None:
            if path_ns is not None:
                parts.append(tr("Heaviest path {time}").format(time=short_duration(path_ns)))
            if focused:
                parts.append(tr("Neighbours only"))
            if timed.edits and timed.timing:
                parts.append(tr("Times were measured before the edits"))
            parts.append(self._match(timed))
            words = tr("1 node") if timed.node_count == 1 else tr("{count:,} nodes")
            parts.append(words.format(count=timed.node_count))
            if shown.hidden_count:
                parts.append(tr("{count:,} hidden").format(count=shown.hidden_count))
            if timed.timing is None:
                parts.append(tr("Drop its profile here to see times"))
        self.status.set_line(" · ".join(filter(None, parts)))

    def show_about(self) -> None:
        if (timed := self._timed) is None:
            return
        model = timed.model
        notes = [self._match(timed), *map(tr_remark, timed.timing.notes)] if timed.timing else []
        file = model.source
        known = [
            *remark_sections(model.receipt),
            Section(tr("Link to the profile"), tuple(("•", one) for one in notes if one)),
            Section(tr("File"), (("", str(shown_path(file.path, file.archive))),) if file else ()),
        ]

        def read(_: object) -> list[Section]:
            with model.lock, in_language(window_language()):
                return list(map(translated_graph, model_sections(model)))

        def show(sections: list[Section]) -> None:
            title = tr("About this graph")
            SectionsDialog(title, model.root.name, [*known, *sections], self).show()

        self._job.start(read, show, lambda message: show([Section("", (("", message),))]))

    def _match(self, timed: TimedModel) -> str:
        timing = timed.timing
        if timing is None:
            return ""
        if not timing.kernels:
            return tr("No kernels to match")
        # Rounded down: 100% must mean all of them.
        return tr("{matched:,} of {all:,} kernels matched ({percent}%)").format(
            matched=timing.matched_kernels,
            all=timing.kernels,
            percent=timing.matched_kernels * 100 // timing.kernels,
        )
