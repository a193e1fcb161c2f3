"""The box of the one search, and how many slices, kernels and nodes it found."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from npuscope.ui.jobs import delay
from npuscope.ui.search import Finder, HitKind, Query
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import action_button, add_action, new_action
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import holder, row
from npuscope.ui.widgets.text_box import TextBox

_TYPING_MS = 200


class SearchBox(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._search = state, state.search
        self._preferred: Finder | None = None  # where several panels are in view
        self._came_from: QWidget | None = None
        self._failure = ""
        self._pause = delay(self, _TYPING_MS, self._announce)
        self.box = TextBox(
            self, tr("Search slices, kernels, nodes"), {Qt.Key.Key_Escape: self._end}
        )
        self.box.setClearButtonEnabled(True)
        self.box.setMinimumWidth(120)
        self.box.setMaximumWidth(260)
        regex = new_action(self, tr("Search by Regular Expression"), self._announce)
        regex.setCheckable(True)
        onward = new_action(self, tr("Next Match"), partial(self._walk, 1), "F3")
        back = new_action(self, tr("Previous Match"), partial(self._walk, -1), "Shift+F3")
        begin = new_action(self, tr("Search"), self._begin, "/", "Ctrl+F")
        self.commands = [begin, regex, onward, back]
        add_action(self.box, onward.text(), onward.trigger, "Return", "Enter")
        add_action(self.box, back.text(), back.trigger, "Shift+Return", "Shift+Enter")
        self.regex = action_button(regex, ".*")
        self.previous, self.next = action_button(back, "‹"), action_button(onward, "›")
        self.counts = {kind: tool_button("", partial(self._go_to, kind)) for kind in HitKind}
        self.status = plain_label()
        found = self.status, *self.counts.values(), self.previous, self.next
        self.found = holder(row(None, *found, margins=(0, 0, 8, 0), spacing_px=3))
        """The counts of hits. The owner gives them a place where they push nothing aside."""
        self.setLayout(row(None, (self.box, 100), self.regex, spacing_px=3))
        self.box.textChanged.connect(self._follow_text)
        self._search.changed.connect(self._follow_query)
        self._search.counted.connect(self._show_counts)
        state.capture_changed.connect(self._follow_capture)
        self._show_counts()

    def _begin(self) -> None:
        if (focus := self.window().focusWidget()) not in (None, self.box):
            self._came_from = focus
            owners = (one for one in self._search.finders if one.panel.isAncestorOf(focus))
            self._preferred = next(owners, None)
        self.box.begin_typing()

    def _end(self) -> None:
        self.box.clear()
        if self._came_from in self.window().findChildren(QWidget) and self._came_from.isVisible():
            self._came_from.setFocus()
        elif finder := self._in_front():
            finder.panel.setFocus()

    def _follow_capture(self) -> None:
        if not self._state.keeps_place:
            self.box.clear()

    def _follow_query(self) -> None:
        """A panel may end the search too."""
        if not self._search.query.text:
            self.box.clear()

    def _follow_text(self, text: str) -> None:
        if text:
            self._pause.start()
        else:
            self._announce()

    def _announce(self) -> None:
        self._pause.stop()
        text = self.box.text()
        self._search.set_query(Query(text if text.strip() else "", self.regex.isChecked()))

    def _finder(self, kind: HitKind) -> Finder | None:
        """Of several timelines, the one in view, or else the window's own."""
        finders = [one for one in self._search.finders if one.kind is kind]
        return max(finders, key=lambda one: one.panel.isVisible(), default=None)

    def _in_front(self) -> Finder | None:
        """One with hits comes first, and then one in view."""
        return max(
            filter(None, map(self._finder, HitKind)),
            key=lambda one: (
                bool(one.count or one.job.busy),
                one.panel.isVisible(),
                one is self._preferred,
            ),
            default=None,
        )

    def _go_to(self, kind: HitKind) -> None:
        self._preferred = self._finder(kind)
        if self._preferred is not None:
            self._walk_in(self._preferred, 1)

    def _walk(self, by: int) -> None:
        self._announce()
        if (finder := self._in_front()) and (finder.count or finder.job.busy):
            self._walk_in(finder, by)

    def _walk_in(self, finder: Finder, by: int) -> None:
        if not finder.panel.isVisible():
            self._state.panel_requested.emit(finder.kind.value)
        finder.walk(by)

    def _show_counts(self) -> None:
        in_graph = tr("Nodes: {0}") if self._state.graph else tr("Parts: {0}")
        titles = tr("Slices: {0}"), tr("Kernels: {0}"), in_graph
        finders = [*filter(None, map(self._finder, HitKind))]
        for (kind, button), title in zip(self.counts.items(), titles, strict=True):
            finder = self._finder(kind)
            button.setVisible(bool(finder and finder.count))
            if finder and finder.count:
                count = f"{finder.count:,}"
                if finder.number:
                    count = tr("{0} of {1}").format(f"{finder.number:,}", count)
                button.setText(title.format(count))
        has_hits = any(one.count for one in finders)
        self.previous.setVisible(has_hits)
        self.next.setVisible(has_hits)
        failure = next((one.failure for one in finders if one.failure), "")
        if failure and failure != self._failure:
            self._state.message.emit(failure)
        self._failure = failure
        none = tr("No hits so far") if self._state.is_partial else tr("No hits")
        status = tr("Searching…") if any(one.job.busy for one in finders) else none
        is_said = self._search.query.text and not has_hits
        self.status.setText(tr("Search failed") if failure else status if is_said else "")
