"""The details panel. The index answers first, and the source's arguments follow."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from npuscope.graph.model import Kind
from npuscope.model.timeline import Section
from npuscope.store.capture import Capture
from npuscope.ui.details.content import merged, quick_details, shown_title
from npuscope.ui.details.nodes import node_details, time_section
from npuscope.ui.jobs import Job
from npuscope.ui.sections import SectionsView
from npuscope.ui.state import Selection, SharedState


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
        if (choice := selection.nodes) is not None and not _is_a_slice(selection):
            self._quick_job.start(
                lambda progress: node_details(choice, progress), self._show_nodes, self._say
            )
        elif capture is None or (selection.slice is None and selection.kernel_row is None):
            self._say(self.tr("Click a slice, a kernel or a node."))
        else:
            self._quick_job.start(
                lambda _: _with_node_times(capture, selection), self._show_quick, self._say
            )

    def _say(self, text: str) -> None:
        self.view.setPlaceholderText(text)
        self.view.show_sections("", ())

    def _show_nodes(self, details: tuple[str, list[Section]]) -> None:
        self.view.show_sections(*details)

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


def _is_a_slice(selection: Selection) -> bool:
    """A launch graph's boxes are kernels and operators, of which the capture says the most."""
    choice = selection.nodes
    if choice is None or choice.model.kind is not Kind.LAUNCH:
        return False
    return len(choice.nodes) == 1 if choice.group is None else choice.group.slice_id is not None


def _with_node_times(capture: Capture, selection: Selection) -> tuple[str, list[Section]]:
    heading, sections = quick_details(capture, selection)
    if selection.nodes is not None:
        sections.insert(1, time_section(selection.nodes))
    return heading, sections
