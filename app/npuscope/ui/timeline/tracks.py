"""The commands that arrange tracks: pin, hide, filter, move, fold and resize."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QToolButton

from npuscope.model.workspace import TrackPath
from npuscope.ui.timeline.tree import COUNTER_ROWS, MAX_COUNTER_ROWS, TimelineLane, Tree
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_menu_text
from npuscope.ui.widgets.text_box import ENTER_KEYS, TextBox

_LISTED_HIDDEN = 25
_MENU_CHARACTERS = 80


class Tracks(Feature):
    """Commands act on the current lane. What they choose is kept in `workspace.tracks`."""

    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._tree: Tree = self._model.tree
        self._kept = self._tree.choices
        self._add_controls(panel)
        self._add_actions(panel)
        panel.menu_opening.connect(self._fill_menu)
        self._view.changed.connect(self._follow_tree)
        self._state.workspace_changed.connect(self._follow_workspace)
        self._state.selection_changed.connect(self._follow_selection)

    def pin(self, paths: Iterable[TrackPath]) -> None:
        """Below those already pinned, and shown if hidden. A group's path pins all its tracks."""
        tree = self._tree
        lanes = tree.tracks_at(paths)
        pinned = dict.fromkeys((*tree.choices.pinned, *(lane.path for lane in lanes)))
        self._edit(pinned=tuple(pinned), hidden=tree.without(tree.choices.hidden, lanes))

    def _add_controls(self, panel: TimelineWidget) -> None:
        keys = dict.fromkeys((*ENTER_KEYS, Qt.Key.Key_Down), self._go_to_first_match)
        keys[Qt.Key.Key_Escape] = self._leave_filter
        box = self.filter_box = TextBox(panel, tr("Filter tracks"), keys)
        box.setToolTip(tr("Shows the tracks whose name or group holds every word (Ctrl+L)"))
        box.setClearButtonEnabled(True)
        box.setMinimumWidth(60)
        box.setMaximumWidth(150)
        box.textChanged.connect(self._filter)
        box.textEdited.connect(self._state.touch)
        button = self.hidden_button = QToolButton(panel, autoRaise=True)
        button.setToolTip(tr("Show hidden tracks again"))
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._hidden_menu = QMenu(button)
        self._hidden_menu.aboutToShow.connect(self._list_hidden)
        button.setMenu(self._hidden_menu)
        panel.bar.addWidget(box)
        panel.bar.addWidget(button)
        panel.bar.addStretch(1)
        button.hide()

    def _add_actions(self, panel: TimelineWidget) -> None:
        add = panel.add_action

        def on_current(run: Callable[..., None], *more: int) -> None:
            if (lane := self._model.current) is not None and lane.is_shown:
                run(lane, *more)
            else:
                hint = tr("Choose a track first: select a slice, or press Ctrl+Down.")
                self._state.message.emit(hint)

        add(tr("Filter Tracks"), self.filter_box.begin_typing, "Ctrl+L")
        add(tr("Previous Track"), partial(self._step, -1), "Ctrl+Up")
        add(tr("Next Track"), partial(self._step, 1), "Ctrl+Down")
        add(tr("Fold or Unfold Track"), partial(on_current, self.fold), "O")
        self._for_any_lane = [
            add(tr("Pin or Unpin Track"), partial(on_current, self.toggle_pin), "P"),
            add(tr("Hide Track"), partial(on_current, self._hide), "H"),
            add(tr("Move Track Up"), partial(on_current, self._shift, -1), "Ctrl+Shift+Up"),
            add(tr("Move Track Down"), partial(on_current, self._shift, 1), "Ctrl+Shift+Down"),
        ]
        self._for_counters = [
            add(tr("Make Counter Taller"), partial(on_current, self._grow, 1), "Shift+Down"),
            add(tr("Make Counter Shorter"), partial(on_current, self._grow, -1), "Shift+Up"),
        ]
        self._unpin_all = add(tr("Unpin All Tracks"), partial(self._edit, pinned=()), "Shift+P")
        self._show_all = add(tr("Show Hidden Tracks"), partial(self._edit, hidden=()), "Shift+H")
        add(tr("Reset Tracks"), self._reset)

    def _fill_menu(self, menu: QMenu, point: QPoint) -> None:
        menu.addSeparator()
        if lane := self._model.lane_at(point.y())[0]:
            self.choose(lane)
            menu.addActions(self._for_any_lane + (self._for_counters if lane.is_counter else []))
        if self._tree.pinned:
            menu.addAction(self._unpin_all)
        if self._tree.hidden:
            menu.addAction(self._show_all)
        menu.addSeparator()

    def _list_hidden(self) -> None:
        menu, hidden = self._hidden_menu, self._tree.hidden
        menu.clear()
        menu.addAction(self._show_all)
        menu.addSeparator()
        for lane in hidden[-_LISTED_HIDDEN:][::-1]:
            text = plain_menu_text(" / ".join(lane.path)[-_MENU_CHARACTERS:])
            menu.addAction(text, partial(self._show, lane))
        if (more := len(hidden) - _LISTED_HIDDEN) > 0:
            menu.addAction(tr("and {0} more").format(f"{more:,}")).setEnabled(False)

    def _edit(self, **fields: Any) -> None:
        self._state.edit_workspace(self, tracks=replace(self._state.workspace.tracks, **fields))

    def _follow_workspace(self) -> None:
        tree, choices = self._tree, self._state.workspace.tracks
        if tree is self._model.tree and choices != tree.choices:
            self._kept = choices
            tree.arrange(choices)
            self._count_hidden()
            self._view.refresh()

    def _follow_tree(self) -> None:
        """Runs for every frame. The tree unfolds and unhides on its own, to show a selection."""
        tree = self._model.tree
        if tree is not self._tree:
            self._tree, self._kept = tree, tree.choices
            if self._state.keeps_place:
                tree.set_filter(self.filter_box.text())
            else:
                self.filter_box.clear()
            self._count_hidden()
            self._follow_workspace()
        elif tree.choices is not self._kept:
            self._kept = tree.choices
            self._count_hidden()
            self._edit(opened=tree.choices.opened, hidden=tree.choices.hidden)
        if not tree.filter and self.filter_box.text().strip():
            self.filter_box.clear()

    def _follow_selection(self) -> None:
        one = self._state.selection.slice
        self.choose(None if one is None else self._model.tree.lane_of(one.track_id))

    def _count_hidden(self) -> None:
        count = len(self._tree.hidden)
        self.hidden_button.setText(tr("{0} hidden").format(f"{count:,}"))
        self.hidden_button.setVisible(count > 0)

    def _go_to_first_match(self) -> None:
        self._go_to(next((lane for lane in self._tree.scrolling if lane.track), None))
        self._view.setFocus()

    def _leave_filter(self) -> None:
        self.filter_box.clear()
        self._view.setFocus()

    def _filter(self, text: str) -> None:
        if text.split() != self._tree.filter.split():
            self._tree.set_filter(text)
            self._model.scroll_px = 0
            if (lane := self._model.current) and lane.is_shown and not self._tree.filter:
                self._model.reveal_lane(lane)
            self._view.refresh()

    def choose(self, lane: TimelineLane | None) -> None:
        self._model.current = lane
        self._view.headers.update()

    def _go_to(self, lane: TimelineLane | None) -> None:
        self.choose(lane)
        if lane is not None and lane.is_shown:
            self._model.reveal_lane(lane)
            self._view.refresh()

    def _step(self, by: int) -> None:
        lanes, current = self._tree.pinned + self._tree.scrolling, self._model.current
        if current is not None and current.is_shown:
            self._go_to(lanes[min(max(lanes.index(current) + by, 0), len(lanes) - 1)])
        else:
            self._go_to(next((lane for lane, _ in self._model.lanes()), None))

    def fold(self, lane: TimelineLane) -> None:
        if lane.can_fold:
            self._model.toggle(lane)
            self._view.refresh()

    def toggle_pin(self, lane: TimelineLane) -> None:
        tree = self._tree
        if lane.is_pinned:
            self._edit(pinned=tree.without(tree.choices.pinned, [lane]))
        else:
            self.pin([one.path for one in tree.tracks_at([lane.path]) if one.listed])
        if lane.is_pinned:
            self._go_to(lane)

    def _hide(self, lane: TimelineLane) -> None:
        """The lane that takes its place becomes current, so that H can be pressed again."""
        tree = self._tree
        going = [one.path for one in tree.tracks_at([lane.path]) if one.listed or one is lane]
        before = tree.pinned + tree.scrolling
        at = before.index(lane)
        self._edit(hidden=(*tree.choices.hidden, *going))
        self.choose(next((one for one in before[at:] + before[at::-1] if one.is_shown), None))

    def _show(self, lane: TimelineLane) -> None:
        assert lane.track is not None
        self._tree.uncover(lane.track.id, 0)
        self._go_to(lane)

    def _shift(self, lane: TimelineLane, by: int) -> None:
        shown = [one for one in self._tree.siblings(lane) if one.is_shown]
        if 0 <= (at := shown.index(lane) + by) < len(shown):
            self.move(lane, shown[at])

    def move(self, lane: TimelineLane, onto: TimelineLane) -> None:
        """To the place of one of its siblings."""
        paths = [one.path for one in self._tree.siblings(lane)]
        at = paths.index(onto.path)
        paths.remove(lane.path)
        paths.insert(at, lane.path)
        name, moved = "pinned" if lane.is_pinned else "order", set(paths)
        others = [path for path in getattr(self._tree.choices, name) if path not in moved]
        self._edit(**{name: (*paths, *others)})
        self._go_to(lane)

    def _grow(self, lane: TimelineLane, by: int) -> None:
        if lane.is_counter:
            self.resize(lane, lane.counter_rows + by)
            self._go_to(lane)
        else:
            self._state.message.emit(tr("Only a counter can be resized."))

    def resize(self, lane: TimelineLane, rows: int) -> None:
        heights = dict(self._tree.choices.heights)
        heights[lane.path] = min(max(rows, 1), MAX_COUNTER_ROWS)
        self._edit(heights=tuple(entry for entry in heights.items() if entry[1] != COUNTER_ROWS))

    def _reset(self) -> None:
        self.filter_box.clear()
        self._edit(pinned=(), hidden=(), order=(), opened=(), heights=())
        self._view.fit_tracks()
