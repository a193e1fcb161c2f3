"""Keeps the selected range and the vertical scroll position in the workspace."""

from npuscope.model.timeline import MAX_TIME_NS
from npuscope.model.workspace import SavedRange
from npuscope.ui.jobs import delay
from npuscope.ui.state import TimeRange
from npuscope.ui.timeline.widget import Feature, TimelineWidget

_REST_MS = 200


class SavedPlace(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._scroll_px = 0
        self._rest = delay(self, _REST_MS, self._keep_scroll)
        self._view.changed.connect(self._follow_scroll)
        self._state.swap_coming.connect(self._keep_scroll)
        self._state.range_changed.connect(self._keep_range)
        self._state.workspace_changed.connect(self._restore)

    def _follow_scroll(self) -> None:
        if self._model.scroll_px != self._scroll_px:
            self._scroll_px = self._model.scroll_px
            self._rest.start()

    def _keep_scroll(self) -> None:
        """By the lane at the top, which holds when the font or the lanes above it change."""
        tree, scroll_px = self._model.tree, self._model.scroll_px
        top_px = scroll_px + tree.pinned_px
        lanes = tree.lanes_between(top_px, top_px + 1) if scroll_px else []
        scroll = next(((lane.path, top_px - lane.top_px) for lane in lanes), None)
        self._state.edit_workspace(self, scroll=scroll)

    def _keep_range(self) -> None:
        saved, lane_of = None, self._model.tree.lane_of
        if chosen := self._state.range:
            paths = tuple(lane_of(one).path for one in sorted(chosen.track_ids or ()))
            saved = SavedRange(int(chosen.start_ns), int(chosen.end_ns), paths)
        self._state.edit_workspace(self, range=saved)

    def _restore(self, origin: object) -> None:
        if origin is not None:
            return
        tree, saved, scroll = (
            self._model.tree,
            self._state.workspace.range,
            self._state.workspace.scroll,
        )
        if scroll and (lane := tree.lane_at(scroll[0])) and lane.is_shown:
            down_px = min(max(scroll[1], 0), lane.height_px)
            self._view.scroll_to(lane.top_px + down_px - tree.pinned_px)
        if saved and -MAX_TIME_NS <= saved.start_ns <= saved.end_ns <= MAX_TIME_NS:
            ids = frozenset(lane.track.id for lane in tree.tracks_at(saved.tracks) if lane.track)
            self._state.set_range(TimeRange(saved.start_ns, saved.end_ns, ids or None))
