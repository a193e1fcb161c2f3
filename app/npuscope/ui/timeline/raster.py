"""Items to pixels. Each pixel's edge is searched among the items, so cost follows pixels.

It replaces drawing a rectangle for each item in turn, and gives the same picture.
"""

from collections.abc import Sequence

import numpy as np

from npuscope.model.arrays import Array, Floats, Ints, no_ints
from npuscope.model.timeline import MAX_TIME_NS, CounterItems, RowItems
from npuscope.ui.theme import OPACITIES, SHADES
from npuscope.ui.time_axis import Span

EDGED_PX = 4
"""A slice this wide starts with a darker pixel, which parts it from a twin beside it."""
_NEVER = np.iinfo(np.int64).min


class PixelGrid:
    """Where the pixels of a view begin, in exact integers."""

    def __init__(self, view: Span, width_px: int) -> None:
        whole_ns, rest_ns = divmod(view.length_ns, width_px)
        x = np.arange(width_px + 1)
        carried_ns, part = np.divmod(x * rest_ns, width_px)
        floor_ns = np.clip(view.start_ns + x * whole_ns + carried_ns, -MAX_TIME_NS, MAX_TIME_NS)
        self.first_ns: Ints = floor_ns + (part > 0)
        """The first whole ns of each pixel, and one past the view."""
        self.left_half_ns: Ints = (floor_ns + self.first_ns)[:-1]
        """Twice each left edge; odd where that lies between two whole ns."""
        self.first_ns[-1] += 1  # or the capture's last instant would never show


class Strip:
    """A row, prepared off the GUI thread for drawing."""

    def __init__(self, items: RowItems, shade: Array, wide_ns: int, fade: Ints | int = 0) -> None:
        self._start_ns, length_ns = items.start_ns, items.end_ns - items.start_ns
        is_instant = length_ns == 0
        # These two begin with an entry for "no item yet". An item reaches twice its end; less one,
        # unless it is an instant, which includes its end.
        self._reach_half_ns = np.concatenate(([_NEVER], 2 * items.end_ns - ~is_instant))
        self._shade = np.concatenate(([0], shade + fade * SHADES), dtype=np.intp)
        (at,) = ((length_ns >= wide_ns) | is_instant).nonzero()
        columns = items.start_ns, items.end_ns, items.name_id, shade
        self.notable: Ints = np.array([column[at] for column in columns])
        """Start, end, name id and shade of the instants, and of items that may be wide."""
        self.hits_ns = no_ints()
        """Where hits of the search begin."""

    def line(self, grid: PixelGrid, fills: Array, idle: Array) -> Array:
        """The last item that begins before a pixel's right edge colours it, if it reaches it."""
        if not len(self._start_ns):
            return idle
        owner = self._start_ns.searchsorted(grid.first_ns[1:])
        is_busy = self._reach_half_ns.take(owner) >= grid.left_half_ns
        return np.where(is_busy, fills.take(self._shade.take(owner)), idle)


def busy_before(items: RowItems, times_ns: Ints) -> Ints:
    """How long the items run before each time. A merged one counts as evenly spread."""
    if not len(items.start_ns):
        return np.zeros(len(times_ns), np.int64)
    last = np.maximum(items.start_ns.searchsorted(times_ns) - 1, 0)
    end_ns, busy_ns = items.end_ns[last], items.busy_ns[last]
    length_ns = end_ns - items.start_ns[last]
    left_ns = (end_ns - times_ns).clip(0, length_ns)
    # The gaps alone go through a float, which could not hold a long slice to the ns.
    gaps_ns = (left_ns * ((length_ns - busy_ns) / np.maximum(length_ns, 1))).astype(np.int64)
    before_ns: Ints = np.cumsum(items.busy_ns)[last] - left_ns + gaps_ns
    return before_ns


def fade_steps(items: RowItems, pixel_ns: int) -> Ints:
    """Into `OPACITIES`: an item narrower than a pixel is as strong as its surroundings are busy."""
    steps = np.zeros(len(items.start_ns), np.int64)
    if not (pixel_ns and len(steps)):
        return steps
    (at,) = ((items.end_ns - items.start_ns < pixel_ns) | (items.count > 1)).nonzero()
    if len(at):
        # Floats are exact enough for a shade, and several times as fast as `busy_before`.
        edges_ns, busy_ns = np.empty((2, len(steps), 2))
        origin_ns = items.start_ns[at[0]]
        edges_ns[:, 0], edges_ns[:, 1] = items.start_ns - origin_ns, items.end_ns - origin_ns
        busy_ns[:, 1] = items.busy_ns.cumsum()
        busy_ns[:, 0] = busy_ns[:, 1] - items.busy_ns
        around_ns = (edges_ns[at, 0] + edges_ns[at, 1]) / 2 + [[-pixel_ns], [pixel_ns]]
        since_ns, until_ns = np.interp(around_ns, edges_ns.ravel(), busy_ns.ravel())
        steps[at] = np.rint((1 - (until_ns - since_ns) / (2 * pixel_ns)) * (len(OPACITIES) - 1))
    return steps


class Boxes:
    """The notable items in view, of several rows, clipped to the view."""

    def __init__(self, strips: Sequence[Strip], view: Span, width_px: int) -> None:
        parts = []
        for strip in strips:
            first = strip.notable[1].searchsorted(view.start_ns)
            end = strip.notable[0].searchsorted(view.end_ns, "right")
            parts.append(strip.notable[:, first:end])
        joined = np.concatenate([no_ints().reshape(4, 0), *parts], axis=1)
        start_ns, end_ns, self.name_id, self.shade = joined
        # Made relative as integers: a float cannot hold a time since 1970.
        relative_ns = joined[:2].clip(view.start_ns, view.end_ns) - view.start_ns
        left_px, right_px = (relative_ns * float(width_px) / float(view.length_ns)).astype(np.int64)
        self.left_px, self.width_px = left_px, right_px - left_px
        self.row = np.arange(len(parts)).repeat([part.shape[1] for part in parts])
        self.is_instant = start_ns == end_ns


def mark_hits(lines: Array, strips: Sequence[Strip], view: Span, colour: int) -> None:
    """Drawn last, so that a hit shows whichever other slices share its pixel."""
    px_per_ns = lines.shape[1] / view.length_ns
    limits_ns = np.array([view.start_ns, view.end_ns + 1])
    for line, strip in zip(lines, strips, strict=True):
        if len(strip.hits_ns):
            first, end = strip.hits_ns.searchsorted(limits_ns).tolist()
            x_px = (strip.hits_ns[first:end] - view.start_ns) * px_per_ns
            line.put(x_px.astype(np.intp), colour, mode="clip")


def changes(items: CounterItems) -> CounterItems:
    """Without the samples that only repeat a value, as most of a device's counters do."""
    kept = np.ones(len(items.last), bool)
    kept[1:] = (items.low[1:] != items.last[:-1]) | (items.high[1:] != items.last[:-1])
    if kept.all():
        return items
    return CounterItems(items.time_ns[kept], items.low[kept], items.high[kept], items.last[kept])


def counter_columns(items: CounterItems, grid: PixelGrid) -> Floats:
    """The lowest and highest value that holds during each pixel; NaN before the first sample.

    Where nothing changes in view, one column stands for all.
    """
    first, last = items.time_ns.searchsorted((grid.first_ns[0], grid.first_ns[-1])).tolist()
    if first == last:
        return np.full((2, 1), items.last[first - 1] if first else np.nan)
    before = items.time_ns.searchsorted(grid.first_ns)
    columns = np.empty((2, len(before) - 1))
    columns[:] = np.concatenate(([np.nan], items.last)).take(before[:-1])
    if len(at := np.flatnonzero(before[1:] != before[:-1])):
        carried, runs, end = columns[0].take(at), before.take(at), before[-1]
        columns[0][at] = np.fmin(carried, np.fmin.reduceat(items.low[:end], runs))
        columns[1][at] = np.fmax(carried, np.fmax.reduceat(items.high[:end], runs))
    return columns


def activity_columns(bins: Floats, covered: Span, view: Span, width_px: int) -> Floats:
    """The highest bin under each pixel, for equal bins over the covered time."""
    shares = np.linspace(
        covered.share_of(view.start_ns), covered.share_of(view.end_ns), width_px, endpoint=False
    )
    at = np.clip(np.floor(shares * len(bins)) + 1, 0, len(bins) + 1).astype(np.int64)
    return np.maximum.reduceat(np.concatenate(([0], bins, [0]))[: at[-1] + 1], at)
