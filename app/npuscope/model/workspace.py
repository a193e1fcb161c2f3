"""What the user has added to a capture. It names tracks and times, never ids of the index.

This is the saved format: change no field. A new one needs a default.
"""

from dataclasses import dataclass

TrackPath = tuple[str, ...]
"""A track's groups and then its name; or a group's path alone."""


@dataclass(frozen=True, slots=True)
class Marker:
    start_ns: int
    end_ns: int  # equal to the start, for a point
    note: str = ""


@dataclass(frozen=True, slots=True)
class TrackChoices:
    pinned: tuple[TrackPath, ...] = ()
    hidden: tuple[TrackPath, ...] = ()
    order: tuple[TrackPath, ...] = ()  # siblings that are listed here keep this order
    opened: tuple[tuple[TrackPath, bool], ...] = ()  # those that are not as they start
    heights: tuple[tuple[TrackPath, int], ...] = ()  # of counters, in rows
    colour_by: str = "kind"


@dataclass(frozen=True, slots=True)
class SavedRange:
    start_ns: int
    end_ns: int
    tracks: tuple[TrackPath, ...] = ()  # none: all


@dataclass(frozen=True, slots=True)
class Baseline:
    """The other run of a comparison."""

    path: str
    is_after: bool = False


@dataclass(frozen=True, slots=True)
class Workspace:
    markers: tuple[Marker, ...] = ()
    tracks: TrackChoices = TrackChoices()
    view_ns: tuple[int, int] | None = None
    offsets: tuple[tuple[str, int], ...] = ()  # in a cluster: ns added to each rank's times
    range: SavedRange | None = None
    scroll: tuple[TrackPath, int] | None = None  # the lane at the top, and its pixels above that
    baseline: Baseline | None = None
