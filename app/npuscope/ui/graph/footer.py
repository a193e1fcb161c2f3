"""The lines under the graph: what it is, how well it fits the profile, and what is wrong."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from npuscope.graph.details import model_sections
from npuscope.graph.model import Kind
from npuscope.model.receipt import shown_path
from npuscope.model.timeline import Section
from npuscope.model.units import short_duration
from npuscope.ui.graph.scene import Scene, Subject
from npuscope.ui.jobs import Job
from npuscope.ui.shell.bars import badge
from npuscope.ui.shell.receipt import SectionsDialog, remark_sections
from npuscope.ui.widgets.labels import ElidedLabel, plain_label

_NOTICE_STYLE = "QLabel { background: rgba(60, 130, 230, 30); padding: 3px 6px }"
_WARNING_STYLE = "QLabel { background: rgba(240, 170, 20, 64); padding: 3px 6px }"
_WARNING_CHARACTERS = 220


class GraphFooter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._subject: Subject | None = None
        self._job = Job(self)
        self.notice = plain_label()
        self.warning = plain_label()
        self.synthetic = badge(self.tr("Synthetic"), "#7a3fd1")
        self.synthetic.setToolTip(self.tr("A generated graph, not a dump of a real model."))
        self.what_if = badge(self.tr("What-if"), "#b4530a")
        self.what_if.setToolTip(self.tr("Edited here. The file and the times are unchanged."))
        self.status = ElidedLabel()
        self.about = QToolButton(autoRaise=True)
        self.about.setText(self.tr("About…"))
        self.about.clicked.connect(self.show_about)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for label, style in ((self.notice, _NOTICE_STYLE), (self.warning, _WARNING_STYLE)):
            label.setStyleSheet(style)
            label.setWordWrap(True)
            label.setMinimumWidth(1)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            column.addWidget(label)
        row = QHBoxLayout()
        row.setContentsMargins(6, 2, 2, 2)
        row.setSpacing(6)
        row.addWidget(self.synthetic)
        row.addWidget(self.what_if)
        row.addWidget(self.status, 1)
        row.addWidget(self.about)
        column.addLayout(row)
        self.show_subject(None, False)

    def show_subject(self, subject: Subject | None, edited: bool, on_gpu: bool = False) -> None:
        self._subject = subject
        self._job.cancel()
        model = subject.model if subject else None
        self.notice.setText(
            self.tr("Execution order, not data flow")
            if on_gpu
            else self.tr(
                "Execution order, not data flow. For a GE graph, run with DUMP_GE_GRAPH=2 "
                "DUMP_GRAPH_FORMAT=ge_proto and drop the dump here."
            )
        )
        self.notice.setVisible(model is not None and model.kind is Kind.LAUNCH)
        self.synthetic.setVisible(model is not None and model.synthetic)
        self.what_if.setVisible(edited and model is not None and model.kind is not Kind.LAUNCH)
        self.about.setEnabled(model is not None)
        warnings = model.receipt.warnings if model else []
        self.warning.setVisible(bool(warnings))
        if warnings:
            first = str(warnings[0])
            if len(first) > _WARNING_CHARACTERS:
                first = first[:_WARNING_CHARACTERS] + "…"
            words = self.tr("1 warning") if len(warnings) == 1 else self.tr("{count} warnings")
            self.warning.setText(f"{words.format(count=len(warnings))}: {first}")

    def caption(self) -> str:
        """What an exported picture must say of itself."""
        parts = [one.text() for one in (self.synthetic, self.what_if) if not one.isHidden()]
        if not self.notice.isHidden():
            parts.append(self.tr("Execution order, not data flow"))
        return " · ".join([self._subject.model.root.name, *parts]) if self._subject else ""

    def show_status(self, scene: Scene | None, focused: bool, path_ns: int | None) -> None:
        subject, parts = self._subject, []
        if subject is not None and scene is not None:
            if path_ns is not None:
                parts.append(self.tr("Heaviest path {time}").format(time=short_duration(path_ns)))
            if focused:
                parts.append(self.tr("Neighbours only"))
            parts.append(self._match(subject))
            words = self.tr("1 node") if subject.node_count == 1 else self.tr("{count:,} nodes")
            parts.append(words.format(count=subject.node_count))
            if scene.hidden_count:
                parts.append(self.tr("{count:,} hidden").format(count=scene.hidden_count))
            if subject.timing is None:
                parts.append(self.tr("Drop its profile here to see times"))
        self.status.set_line(" · ".join(filter(None, parts)))

    def show_about(self) -> None:
        if (subject := self._subject) is None:
            return
        model = subject.model
        notes = [self._match(subject), *subject.timing.notes] if subject.timing else []
        known = [
            *remark_sections(model.receipt),
            Section(self.tr("Link to the profile"), tuple(("•", one) for one in notes if one)),
            Section(
                self.tr("File"),
                (("", str(shown_path(file.path, file.archive))),) if (file := model.source) else (),
            ),
        ]

        def read(_: object) -> list[Section]:
            with model.lock:
                return model_sections(model)

        def show(sections: list[Section]) -> None:
            title = self.tr("About this graph")
            SectionsDialog(title, model.root.name, [*known, *sections], self).show()

        self._job.start(read, show, lambda message: show([Section("", (("", message),))]))

    def _match(self, subject: Subject) -> str:
        timing = subject.timing
        if timing is None or subject.model.kind is Kind.LAUNCH:
            return ""
        if not timing.kernels:
            return self.tr("No kernels to match")
        # Rounded down: 100% must mean all of them.
        return self.tr("{matched:,} of {all:,} kernels matched ({percent}%)").format(
            matched=timing.matched_kernels,
            all=timing.kernels,
            percent=timing.matched_kernels * 100 // timing.kernels,
        )
