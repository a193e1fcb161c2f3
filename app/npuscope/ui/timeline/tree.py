"""The track tree, and where each of its lanes lies. Finding a lane is a bisection."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QCoreApplication

from npuscope.model.timeline import Role, Track

PAD_PX = 2
"""Above and below the rows of a lane."""
_FOLDED_ROWS = 2
_DEEP_ROWS = 12
_COUNTER_ROWS = 2
_STARTS_COLLAPSED = {Role.PLANE, Role.COUNTER}


@dataclass(eq=False, slots=True)
class Lane:
    """A track, or the title of a group. A track that is not open shows its first rows only."""

    name: str
    parent: "Lane | None"
    level: int
    track: Track | None = None
    children: list["Lane"] = field(default_factory=list)
    members: list[Track] = field(default_factory=list)  # of a group, at any depth
    is_open: bool = True
    top_px: int = 0
    height_px: int = 0

    @property
    def can_fold(self) -> bool:
        return self.track is None or self.track.rows > _FOLDED_ROWS + 1

    @property
    def is_counter(self) -> bool:
        return self.track is not None and self.track.role is Role.COUNTER

    @property
    def shown_rows(self) -> int:
        """Of slices."""
        if self.track is None or self.is_counter:
            return 0
        return self.track.rows if self.is_open else _FOLDED_ROWS

    @property
    def hidden_rows(self) -> int:
        return 0 if self.track is None or self.is_open else self.track.rows - _FOLDED_ROWS


class Tree:
    def __init__(self, tracks: Sequence[Track], row_px: int) -> None:
        self.row_px = row_px
        self.height_px = 0
        self._root = Lane("", None, -1)
        self._shown: list[Lane] = []
        self._of_track: dict[int, Lane] = {}
        groups: dict[tuple[str, ...], Lane] = {}
        planes = QCoreApplication.translate("Timeline", "Planes")
        for track in tracks:
            # Planes fold away on their own, so that their collectives can stay in view.
            path = (*track.groups, planes) if track.role is Role.PLANE else track.groups
            parent = self._root
            for level, name in enumerate(path):
                if path[: level + 1] not in groups:
                    groups[path[: level + 1]] = Lane(name, parent, level)
                    parent.children.append(groups[path[: level + 1]])
                parent = groups[path[: level + 1]]
                parent.members.append(track)
            lane = self._of_track[track.id] = Lane(track.name, parent, len(path), track)
            parent.children.append(lane)
        self.groups = list(groups.values())
        self._is_arranged = False  # by the user
        self._open_as_usual()

    def fit(self, height_px: int) -> None:
        """Fold the host until the busiest stream shows too, unless the user has taken over."""
        lanes = [(lane, lane.track) for lane in self._of_track.values() if lane.track]
        streams = [(lane, track.count) for lane, track in lanes if track.role is Role.STREAM]
        if self._is_arranged or not streams:
            return
        busiest, _ = max(streams, key=lambda stream: stream[1])
        self._open_as_usual()
        deep = [lane for lane, track in lanes if lane.can_fold and not track.role.on_device]
        hosts = [
            group
            for group in self._root.children
            if group.members and not any(track.role.on_device for track in group.members)
        ]
        for folding in (deep, hosts[1:]):
            if busiest.top_px + self.row_px + PAD_PX > height_px:
                for lane in folding:
                    lane.is_open = False
                self.lay_out()

    def lane_of(self, track_id: int) -> Lane:
        return self._of_track[track_id]

    def toggle(self, lane: Lane) -> None:
        self._is_arranged = True
        lane.is_open = not lane.is_open
        self.lay_out()

    def open_all(self, is_open: bool) -> None:
        self._is_arranged = True
        for lane in (*self.groups, *self._of_track.values()):
            lane.is_open = is_open or not lane.can_fold
        self.lay_out()

    def uncover(self, track_id: int, depth: int) -> None:
        """Open whatever hides a row."""
        self._is_arranged = True
        if self.row_top_px(track_id, depth) is None:
            lane = self.lane_of(track_id)
            lane.is_open = lane.is_open or depth >= lane.shown_rows
            for group in _ancestors(lane):
                group.is_open = True
            self.lay_out()

    def row_top_px(self, track_id: int, depth: int) -> int | None:
        """None while the row is folded away."""
        lane = self.lane_of(track_id)
        if depth >= lane.shown_rows or not all(group.is_open for group in _ancestors(lane)):
            return None
        return lane.top_px + PAD_PX + depth * self.row_px

    def lanes_between(self, top_px: int, bottom_px: int) -> list[Lane]:
        """Those that touch the pixels from `top_px` up to, but not including, `bottom_px`."""
        first = bisect_right(self._shown, top_px, key=lambda lane: lane.top_px + lane.height_px)
        end = bisect_right(self._shown, bottom_px - 1, key=lambda lane: lane.top_px)
        return self._shown[first:end]

    def depths_between(self, lane: Lane, top_px: int, bottom_px: int) -> range:
        first_px = lane.top_px + PAD_PX
        return range(
            max((top_px - first_px) // self.row_px, 0),
            min((bottom_px - 1 - first_px) // self.row_px + 1, lane.shown_rows),
        )

    def lay_out(self) -> None:
        self._shown, self.height_px = [], 0
        waiting = self._root.children[::-1]
        while waiting:
            lane = waiting.pop()
            rows = _COUNTER_ROWS if lane.is_counter else lane.shown_rows + bool(lane.hidden_rows)
            lane.top_px = self.height_px
            lane.height_px = max(rows, 1) * self.row_px + 2 * PAD_PX
            self.height_px += lane.height_px
            self._shown.append(lane)
            if lane.is_open:
                waiting += lane.children[::-1]

    def _open_as_usual(self) -> None:
        for lane in self._of_track.values():
            assert lane.track is not None
            is_deep = lane.track.role is Role.PYTHON or lane.track.rows > _DEEP_ROWS
            lane.is_open = not (lane.can_fold and is_deep)
        for group in self.groups:
            group.is_open = any(track.role not in _STARTS_COLLAPSED for track in group.members)
        if not any(lane.is_open for lane in self._root.children):
            for group in self.groups:
                group.is_open = True
        self.lay_out()


def _ancestors(lane: Lane) -> Iterator[Lane]:
    while lane.parent is not None:
        lane = lane.parent
        yield lane
