"""The track tree, and where each of its lanes lies. Finding a lane is a bisection.

The scrolling lanes begin `pinned_px` down. Pinned lanes move with the scroll position, so that
one rule, `top_px` less the scroll position, places every lane on the screen.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from npuscope.model.timeline import Meaning, Role, Track
from npuscope.model.workspace import TrackChoices, TrackPath
from npuscope.ui.timeline.outline import Group, GroupKind, names_of, places_of

PAD_PX = 2
"""Above and below the rows of a lane."""
COUNTER_ROWS = 2
MAX_COUNTER_ROWS = 24
_FOLDED_ROWS = 2
_DEEP_ROWS = 12
_PINNED_SHARE = 0.6  # of the height; beyond it the pinned lanes scroll on their own
_STARTS_COLLAPSED = {Role.PLANE, Role.COUNTER, Role.OVERLAP}


@dataclass(eq=False, slots=True)
class TimelineLane:
    """A track, or the title of a group. A track that is not open shows its first rows only."""

    name: str
    parent: "TimelineLane | None"
    level: int
    track: Track | None = None
    path: TrackPath = ()
    note: str = ""  # in faint text, beside the name
    kind: GroupKind | None = None  # of a group
    rank: int = 0  # among its siblings, until the user moves them
    children: list["TimelineLane"] = field(default_factory=list)
    overlap: dict[str, Track] = field(default_factory=dict)  # by meaning, if of just one device
    members: list[Track] = field(default_factory=list)  # of a group, at any depth
    listed: int = 0  # tracks in or under it that are not pinned, hidden or filtered out
    starts_open: bool = True
    is_open: bool = True
    is_pinned: bool = False
    is_shown: bool = False  # and only then has a place
    counter_rows: int = COUNTER_ROWS
    top_px: int = 0
    height_px: int = 0

    @property
    def can_fold(self) -> bool:
        return self.track is None or self.track.rows > _FOLDED_ROWS + 1

    @property
    def shows_activity(self) -> bool:
        """Whether it draws a device's computing, exposed communication and idle time."""
        return bool(self.overlap) and (self.kind is GroupKind.ACTIVITY or not self.is_open)

    @property
    def is_heading(self) -> bool:
        return self.kind not in (None, GroupKind.ACTIVITY, GroupKind.DRAWER)

    @property
    def ancestors(self) -> list["TimelineLane"]:
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def is_counter(self) -> bool:
        return self.track is not None and self.track.role is Role.COUNTER

    @property
    def covered_tracks(self) -> list[Track]:
        """Its track, or all those of a collapsed group."""
        if self.track is not None:
            return [self.track]
        return [] if self.is_open else self.members

    @property
    def shown_rows(self) -> int:
        """Of slices."""
        if self.track is None or self.is_counter:
            return 0
        return self.track.rows if self.is_open else _FOLDED_ROWS

    @property
    def hidden_rows(self) -> int:
        return 0 if self.track is None or self.is_open else self.track.rows - _FOLDED_ROWS

    @property
    def bottom_px(self) -> int:
        return self.top_px + self.height_px


def _overlap_of(tracks: Sequence[Track]) -> dict[str, Track]:
    """The two lanes that say what a device does; nothing if the tracks are of several."""
    own = [one for one in tracks if one.meaning in (Meaning.COMPUTING, Meaning.EXPOSED)]
    return {one.meaning: one for one in own} if len({one.groups for one in own}) == 1 else {}


class Tree:
    def __init__(self, tracks: Sequence[Track], row_px: int) -> None:
        self.row_px = row_px
        self.height_px = 0
        self.pinned_px = 0
        self.choices = TrackChoices()
        """Replaced whenever the user folds or unfolds something."""
        self.filter = ""
        self.pinned: list[TimelineLane] = []
        self.scrolling: list[TimelineLane] = []
        self.hidden: list[TimelineLane] = []
        self._root = TimelineLane("", None, -1)
        self._of_track: dict[int, TimelineLane] = {}
        self._of_path: dict[TrackPath, TimelineLane] = {}
        self._of_group: dict[TrackPath, list[Track]] = {}  # the capture's groups, shown or not
        self._uses: Counter[TrackPath] = Counter()
        self._ordered: dict[TimelineLane, list[TimelineLane]] = {}  # children that the user moved
        self._before_filter: dict[TimelineLane, bool] = {}
        self._is_arranged = False  # by the user
        self._room_px = self._scroll_px = self._pinned_scroll_px = self._all_pinned_px = 0
        groups: dict[tuple[Group, ...], TimelineLane] = {}
        places = places_of(tracks)
        for track in tracks:
            parent, place = self._root, places[track.id]
            for level, group in enumerate(place.groups):
                if (key := place.groups[: level + 1]) not in groups:
                    lane = groups[key] = self._add(group.title, group.path, parent)
                    lane.kind, lane.rank = group.kind, group.rank
                parent = groups[key]
                parent.members.append(track)
            name, note = names_of(track)
            lane = self._add(name, (*track.groups, track.name), parent, track)
            lane.note, lane.rank = note, place.rank
            is_deep = track.role is Role.PYTHON or track.rows > _DEEP_ROWS
            is_deep |= track.meaning == Meaning.MODULES
            lane.starts_open = not (lane.can_fold and is_deep)
            self._of_track[track.id] = lane
            for end in range(1, len(track.groups) + 1):
                self._of_group.setdefault(track.groups[:end], []).append(track)
        self.groups = list(groups.values())
        for parent in (self._root, *self.groups):
            parent.children.sort(key=lambda lane: lane.rank)
            parent.overlap = _overlap_of(parent.members)
            parent.starts_open = parent.kind is GroupKind.DEVICE or (
                parent.kind is GroupKind.PLAIN
                and any(track.role not in _STARTS_COLLAPSED for track in parent.members)
            )
        if all(track.role in _STARTS_COLLAPSED and not track.part_groups for track in tracks):
            for lane in self.groups:
                lane.starts_open = True
        self._open_as({})
        self._list()

    def arrange(self, choices: TrackChoices) -> None:
        """Paths that this capture lacks are passed over."""
        before, self.choices = self.choices, choices
        if choices.opened != before.opened:
            self._is_arranged = bool(choices.opened)
            self._open_as(dict(choices.opened))
        heights = dict(choices.heights)
        for lane in self._of_track.values():
            lane.counter_rows = min(max(heights.get(lane.path, COUNTER_ROWS), 1), MAX_COUNTER_ROWS)
        ranks = {self._of_path.get(path): rank for rank, path in enumerate(choices.order)}
        self._ordered = {}
        for parent in {lane.parent for lane in ranks if lane and lane.parent}:
            moved = iter(sorted(ranks.keys() & parent.children, key=ranks.__getitem__))
            self._ordered[parent] = [
                (next(moved) or lane) if lane in ranks else lane for lane in parent.children
            ]
        self._list()

    def set_filter(self, text: str) -> None:
        """Lists the tracks whose path holds every word. Their groups are open meanwhile."""
        self.filter = text if text.strip() else ""
        if self.filter:
            self._open_for_filter()
        else:
            for group, is_open in self._before_filter.items():
                group.is_open = is_open
            self._before_filter = {}
        self._list()

    def fit(self, height_px: int) -> None:
        """Suit the folds to the height, unless the user has taken over."""
        if self._is_arranged or self.filter:
            return
        self._open_as({})
        self.lay_out()
        if parts := [lane for lane in self.groups if lane.kind is GroupKind.PART]:
            self._fit_parts(parts, height_px)
        else:
            self._fit_devices(height_px)

    def _fit_parts(self, parts: Sequence[TimelineLane], height_px: int) -> None:
        """Unfold all the captures alike, as far as they all stay in view."""
        if self.height_px > height_px:
            return
        hosts = [lane for one in parts for lane in one.children if lane.kind is GroupKind.PLAIN]
        deep = [lane for lane in self._of_track.values() if lane.can_fold]
        for lane in parts:
            lane.is_open = True
        self.lay_out()
        for folding in (deep, hosts, parts):
            if self.height_px > height_px:
                for lane in folding:
                    lane.is_open = False
                self.lay_out()
        if not parts[0].is_open:
            self._open_as({})  # so that one that the user unfolds shows its host

    def _fit_devices(self, height_px: int) -> None:
        """Fold them until the host's first thread shows."""
        devices = [lane for lane in self._root.children if lane.kind is GroupKind.DEVICE]
        threads = (lane for lane in self.scrolling if lane.track and lane.parent not in devices)
        if (first := next(threads, None)) is None:
            return
        deep = [lane for one in devices for lane in one.children if lane.track and lane.can_fold]
        for folding in (deep, devices[1:]):
            if first.top_px + _FOLDED_ROWS * self.row_px + PAD_PX > height_px:
                for lane in folding:
                    lane.is_open = False
                self.lay_out()

    def lane_at(self, path: TrackPath) -> TimelineLane | None:
        return self._of_path.get(path)

    def lane_of(self, track_id: int) -> TimelineLane:
        return self._of_track[track_id]

    def tracks_at(self, paths: Iterable[TrackPath]) -> list[TimelineLane]:
        """The lanes of tracks, each once. A group's path stands for all of its tracks."""
        found: list[TimelineLane] = []
        for path in paths:
            if (lane := self._of_path.get(path)) and lane.track:
                found.append(lane)
            else:
                members = lane.members if lane else self._of_group.get(path, ())
                found += [self.lane_of(one.id) for one in members]
        return list(dict.fromkeys(found))

    def without(
        self, paths: Sequence[TrackPath], lanes: Iterable[TimelineLane]
    ) -> tuple[TrackPath, ...]:
        """The paths less some tracks. Those of another capture stay."""
        gone = set(lanes)
        kept = [lane.path for lane in self.tracks_at(paths) if lane not in gone]
        known = self._of_path.keys() | self._of_group.keys()
        return (*kept, *(path for path in paths if path not in known))

    def siblings(self, lane: TimelineLane) -> list[TimelineLane]:
        """In their order, with the lane itself and those that are not shown."""
        return self.pinned if lane.is_pinned else self._children(lane.parent or self._root)

    def toggle(self, lane: TimelineLane) -> None:
        lane.is_open = not lane.is_open
        self._keep_folds()

    def open_all(self, is_open: bool) -> None:
        for lane in self._of_path.values():
            lane.is_open = is_open or not lane.can_fold
        self._keep_folds()

    def uncover(self, track_id: int, depth: int) -> None:
        """Undo whatever hides a row."""
        self._is_arranged = True
        if self.row_top_px(track_id, depth) is not None:
            return
        lane = self.lane_of(track_id)
        if lane in self.hidden:
            self.arrange(replace(self.choices, hidden=self.without(self.choices.hidden, [lane])))
        if not lane.is_pinned:
            if not lane.listed:
                self.set_filter("")
            for group in lane.ancestors:
                group.is_open = True
        lane.is_open = lane.is_open or depth >= lane.shown_rows
        self._keep_folds()

    def row_top_px(self, track_id: int, depth: int) -> int | None:
        """None while the row is folded away, hidden or filtered out."""
        lane = self.lane_of(track_id)
        if depth >= lane.shown_rows or not lane.is_shown:
            return None
        return lane.top_px + PAD_PX + depth * self.row_px

    def lanes_between(
        self, top_px: int, bottom_px: int, pinned: bool = False
    ) -> list[TimelineLane]:
        """Those that touch the pixels from `top_px` up to, but not including, `bottom_px`."""
        lanes = self.pinned if pinned else self.scrolling
        first = bisect_right(lanes, top_px, key=lambda lane: lane.bottom_px)
        return lanes[first : bisect_right(lanes, bottom_px - 1, key=lambda lane: lane.top_px)]

    def depths_between(self, lane: TimelineLane, top_px: int, bottom_px: int) -> range:
        first_px = lane.top_px + PAD_PX
        return range(
            max((top_px - first_px) // self.row_px, 0),
            min((bottom_px - 1 - first_px) // self.row_px + 1, lane.shown_rows),
        )

    @property
    def pinned_share(self) -> tuple[float, float]:
        """Which part of the pinned lanes is in view, from 0 to 1."""
        top_px, all_px = self._pinned_scroll_px, self._all_pinned_px or 1
        return top_px / all_px, (top_px + self.pinned_px) / all_px

    def follow(self, scroll_px: int, room_px: int) -> None:
        """Keep the pinned lanes at the top of a view."""
        is_resized = room_px != self._room_px
        self._scroll_px, self._room_px = scroll_px, room_px
        if is_resized and self.pinned:
            self.lay_out()
        else:
            self.scroll_pinned(0)

    def scroll_pinned(self, by_px: int) -> None:
        spare_px = self._all_pinned_px - self.pinned_px
        self._pinned_scroll_px = min(max(self._pinned_scroll_px + by_px, 0), spare_px)
        top_px = self._scroll_px - self._pinned_scroll_px
        for lane in self.pinned:
            lane.top_px = top_px
            top_px += lane.height_px

    def lay_out(self) -> None:
        for lane in self._of_path.values():
            lane.is_shown = False
        self._all_pinned_px = sum(map(self._measure, self.pinned))
        self.pinned_px = min(self._all_pinned_px, int(self._room_px * _PINNED_SHARE))
        self.scroll_pinned(0)
        self.scrolling, self.height_px = [], self.pinned_px
        waiting = self._children(self._root)[::-1]
        while waiting:
            if (lane := waiting.pop()).listed:
                lane.top_px = self.height_px
                self.height_px += self._measure(lane)
                self.scrolling.append(lane)
                if lane.is_open and lane.children:
                    waiting += self._children(lane)[::-1]

    def _add(
        self, name: str, path: TrackPath, parent: TimelineLane, track: Track | None = None
    ) -> TimelineLane:
        unique = path
        while unique in self._of_path:  # two threads can bear one name
            self._uses[path] += 1
            unique = (*path, f"#{self._uses[path] + 1}")
        lane = self._of_path[unique] = TimelineLane(name, parent, parent.level + 1, track, unique)
        parent.children.append(lane)
        return lane

    def _children(self, parent: TimelineLane) -> list[TimelineLane]:
        return self._ordered.get(parent, parent.children)

    def _measure(self, lane: TimelineLane) -> int:
        rows = lane.counter_rows if lane.is_counter else lane.shown_rows + bool(lane.hidden_rows)
        lane.is_shown, lane.height_px = True, max(rows, 1) * self.row_px + 2 * PAD_PX
        return lane.height_px

    def _list(self) -> None:
        self.hidden = self.tracks_at(self.choices.hidden)
        hidden, words = set(self.hidden), self.filter.casefold().split()
        self.pinned = [lane for lane in self.tracks_at(self.choices.pinned) if lane not in hidden]
        pinned = set(self.pinned)
        for lane in self._of_track.values():
            lane.is_pinned = lane in pinned
            lane.listed = not lane.is_pinned and lane not in hidden
            if words and lane.listed:
                text = " ".join((*lane.path, lane.name)).casefold()
                lane.listed = all(word in text for word in words)
        for group in reversed(self.groups):  # inner ones first
            group.listed = sum(lane.listed for lane in group.children)
        self.lay_out()

    def _open_as(self, opened: dict[TrackPath, bool]) -> None:
        opened = dict.fromkeys(self._drawers_around(opened), True) | opened
        for path, lane in self._of_path.items():
            lane.is_open = opened.get(path, lane.starts_open) or not lane.can_fold
        self._before_filter = {}
        if self.filter:
            self._open_for_filter()

    def _drawers_around(self, opened: dict[TrackPath, bool]) -> list[TrackPath]:
        """They open with what is in them, unless listed too: older workspaces know no drawers."""
        lanes = (self._of_path.get(path) for path, is_open in opened.items() if is_open)
        around = (group for lane in lanes if lane for group in lane.ancestors)
        return [group.path for group in around if group.kind is GroupKind.DRAWER]

    def _open_for_filter(self) -> None:
        for group in self.groups:
            self._before_filter.setdefault(group, group.is_open)
            group.is_open = True

    def _keep_folds(self) -> None:
        self._is_arranged = True
        opened = [
            (path, is_open)
            for path, lane in self._of_path.items()
            if (is_open := self._before_filter.get(lane, lane.is_open)) != lane.starts_open
        ]
        closed = set(self._drawers_around(dict(opened))) - dict(opened).keys()
        opened += [(path, False) for path in sorted(closed)]
        opened += [entry for entry in self.choices.opened if entry[0] not in self._of_path]
        self.choices = replace(self.choices, opened=tuple(opened))
        self.lay_out()
