"""The details panel. The index answers first, and the source's arguments follow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QWidget

from npuscope.analysis.launch.chain import Hop
from npuscope.analysis.launch.links import Links, links_of
from npuscope.analysis.parts.choice import PartChoice
from npuscope.graph.model import Node
from npuscope.model.timeline import CALL_STACK, Section
from npuscope.store.capture import Capture
from npuscope.ui.details.content import collective_sections, merged, quick_details
from npuscope.ui.details.links import (
    link_sections,
    stack_section,
    with_line_of_call,
    with_named_slices,
)
from npuscope.ui.details.module_lane import module_lane_sections
from npuscope.ui.details.nodes import node_details
from npuscope.ui.details.origins import Origin, OriginFinder, earlier_stages
from npuscope.ui.details.parts import part_details
from npuscope.ui.jobs import Job
from npuscope.ui.section_order import arranged_nodes, arranged_slice
from npuscope.ui.state import KernelRow, Selection, SharedState
from npuscope.ui.theme import INSET
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.actions import action_button, new_action
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.sections import SectionsView

_Quick = tuple[str, list[Section], Links | None]


class DetailsPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        # Two jobs, so that a slow source never holds up the next selection's quick part.
        self._quick_job = Job(self)
        self._source_job = Job(self)
        self._followed: Sequence[Hop] = ()
        self._origins = OriginFinder(state, self)
        self.view = SectionsView()
        self.view.link_chosen.connect(self._follow)
        back = new_action(self, tr("Clear the selection"), lambda: state.clear_selection(self))
        self.back_button = action_button(back, tr("‹ Findings"))
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.view)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setMinimumWidth(220)
        self.setLayout(column(row(self.back_button, None, margins=INSET), self.view, spacing_px=0))
        state.capture_changed.connect(self._forget)
        state.selection_changed.connect(self._ask)
        state.search.changed.connect(self._follow_search)
        self._ask()

    def _follow_search(self) -> None:
        if self._state.selection.nodes is not None:
            self._ask()

    def _forget(self) -> None:
        self._followed = ()
        self._say("")  # its links lead into the capture that has gone

    def _follow(self, target: int | Node | Origin | PartChoice | KernelRow) -> None:
        if isinstance(target, Origin):
            self._origins.show(target)
        elif isinstance(target, PartChoice):
            self._state.select_part(target, self)
        elif isinstance(target, KernelRow):
            self._state.select_kernel(target.row, self)
        elif not isinstance(target, Node):
            self._state.select_slice(target, self)
        elif (choice := self._state.selection.nodes) is not None:
            self._state.select_nodes(replace(choice, nodes=(target,), group=None), self)

    def _ask(self) -> None:
        capture, selection = self._state.capture, self._state.selection
        self.back_button.setVisible(capture is not None)  # a graph alone has no findings
        self._source_job.cancel()
        self._quick_job.cancel()
        if capture and (part := selection.part) and (row := selection.kernel_row) is not None:
            self._quick_job.start(
                lambda _: part_details(capture, part, row),
                lambda details: self.view.show_sections(*details),
                self._say,
            )
        elif (choice := selection.nodes) is not None:
            has_earlier = bool(earlier_stages(self._state.graph))
            work = partial(node_details, capture, choice, has_earlier, self._state.search.query)
            self._quick_job.start(work, self._show_nodes, self._say)
        elif capture is None or (selection.slice is None and selection.kernel_row is None):
            self._say(tr("Click a slice, a kernel or a node."))
        else:
            followed = self._followed
            self._quick_job.start(
                lambda _: _from_index(capture, selection, followed), self._show_quick, self._say
            )

    def _say(self, text: str) -> None:
        self.view.setPlaceholderText(text)
        self.view.show_sections("", ())

    def _show_nodes(self, details: tuple[str, list[Section]]) -> None:
        heading, sections = details
        self.view.show_sections(heading, *arranged_nodes(sections))

    def _show_quick(self, details: _Quick) -> None:
        heading, quick, links = details

        def show(sections: Sequence[Section]) -> None:
            self.view.show_sections(heading, *arranged_slice(sections))

        def show_failure(message: str) -> None:
            show([*quick, Section(tr("Details not available"), (("", tr_remark(message)),))])

        show(quick)
        if (capture := self._state.capture) is not None and links is not None:
            self._followed = links.chain
            self._source_job.start(
                lambda _: _with_source(capture, heading, quick, links),
                show,
                show_failure,
            )


def _from_index(capture: Capture, selection: Selection, followed: Sequence[Hop]) -> _Quick:
    heading, sections = quick_details(capture, selection)
    links = None if selection.slice is None else links_of(capture, selection.slice, followed)
    if links is not None:
        sections[1:1] = link_sections(links)
    if selection.slice is not None:
        sections[1:1] = module_lane_sections(capture, selection.slice)
    if selection.kernel_row is not None:
        sections[1:1] = collective_sections(capture, selection.kernel_row)
    return heading, sections, links


def _with_source(capture: Capture, name: str, quick: list[Section], links: Links) -> list[Section]:
    stack = stack_section(capture, links)
    frames = [text for _, text in stack.fields]
    from_source = [
        with_named_slices(one, links)
        for one in capture.sections(links.slice.id)
        if one.title != CALL_STACK or [text for _, text in one.fields] != frames  # which has links
    ]
    return [*merged(name, with_line_of_call(quick, stack, links), from_source), stack]
