"""The details panel. The index answers first, and the source's arguments follow."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from npuscope.model.timeline import Section
from npuscope.ui.details.content import merged, quick_details, shown_title
from npuscope.ui.jobs import Job
from npuscope.ui.sections import SectionsView
from npuscope.ui.state import SharedState


class DetailsPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        # Two jobs, so that a slow source never holds up the next selection's quick part.
        self._quick_job = Job(self)
        self._source_job = Job(self)
        self._heading = ""
        self._quick: Sequence[Section] = ()
        self.view = SectionsView()
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setMinimumWidth(220)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.view)
        state.selection_changed.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        capture, selection = self._state.capture, self._state.selection
        self._source_job.cancel()
        self._quick_job.cancel()
        if capture is None or (selection.slice is None and selection.kernel_row is None):
            self._say(self.tr("Click a slice or a kernel row to see its details."))
        else:
            self._quick_job.start(
                lambda _: quick_details(capture, selection), self._show_quick, self._say
            )

    def _say(self, text: str) -> None:
        self.view.setPlaceholderText(text)
        self.view.show_sections("", ())

    def _show_quick(self, details: tuple[str, list[Section]]) -> None:
        self._heading, self._quick = details
        self._show(self._quick)
        capture, chosen = self._state.capture, self._state.selection.slice
        if capture is not None and chosen is not None:
            self._source_job.start(
                lambda _: merged(*details, capture.sections(chosen.id)),
                self._show,
                self._show_failure,
            )

    def _show_failure(self, message: str) -> None:
        self._show([*self._quick, Section(self.tr("Details not available"), (("", message),))])

    def _show(self, sections: Sequence[Section]) -> None:
        titled = [Section(shown_title(section.title), section.fields) for section in sections]
        self.view.show_sections(self._heading, titled)
