"""Items to pixels, in numpy: drawing a rectangle for each costs several times as much."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import Array, Floats, Ints, no_ints, run_starts
from npuscope.model.timeline import CounterItems, RowItems
from npuscope.ui.timeline.axis import Span

_EDGED_PX = 4
"""A slice this wide starts with a darker pixel, which parts it from a twin beside it."""


@dataclass(frozen=True, slots=True)
class Boxes:
    """The items in view of several rows, in order. Each is at least one pixel wide."""

    row: Ints
    name_id: Ints
    left_px: Ints
    right_px: Ints  # just past its last pixel
    is_instant: Array


def boxes(rows: Sequence[RowItems], view: Span, width_px: int) -> Boxes:
    counts = []
    starts, ends, names = [no_ints()], [no_ints()], [no_ints()]
    for items in rows:
        first = int(items.end_ns.searchsorted(view.start_ns))
        # A slice that only touches the left edge is not in view, though an instant there is.
        if (
            first < len(items.end_ns)
            and items.start_ns[first] < items.end_ns[first] == view.start_ns
        ):
            first += 1
        end = max(int(items.start_ns.searchsorted(view.end_ns, "right")), first)
        counts.append(end - first)
        starts.append(items.start_ns[first:end])
        ends.append(items.end_ns[first:end])
        names.append(items.name_id[first:end])
    start_ns, end_ns = np.concatenate(starts), np.concatenate(ends)
    left_px = np.minimum(_x_px(start_ns, view, width_px).astype(np.int64), width_px - 1)
    right_px = np.maximum(np.ceil(_x_px(end_ns, view, width_px)).astype(np.int64), left_px + 1)
    row = np.repeat(np.arange(len(rows)), np.array(counts, np.int64))
    return Boxes(row, np.concatenate(names), left_px, right_px, start_ns == end_ns)


def pixel_rows(found: Boxes, fills: Array, edges: Array, rows: int, width_px: int) -> Array:
    """A line of pixels for each row, 0 where it is idle. The last box in a pixel colours it."""
    offset = found.row * width_px
    bounds = np.empty(2 * len(offset) + 2, np.int64)  # idle and busy runs take turns
    bounds[0], bounds[-1] = 0, rows * width_px
    left = bounds[1:-1:2] = found.left_px + offset
    bounds[2:-1:2] = np.minimum(found.right_px + offset, bounds[3::2])
    colours = np.zeros(len(bounds) - 1, np.uint32)
    colours[1::2] = fills
    pixels = np.repeat(colours, np.diff(bounds))
    edged = np.flatnonzero((found.right_px - found.left_px >= _EDGED_PX) & (found.left_px > 0))
    pixels[left[edged]] = edges[edged]
    return pixels.reshape(rows, width_px)


def counter_columns(items: CounterItems, view: Span, width_px: int) -> tuple[Floats, Floats]:
    """The lowest and highest value that holds during each pixel; NaN before the first sample."""
    first = int(items.time_ns.searchsorted(view.start_ns))
    end = int(items.time_ns.searchsorted(view.end_ns))
    pixel = _x_px(items.time_ns[first:end], view, width_px).astype(np.int64)
    pixel = np.minimum(pixel, width_px - 1)
    samples_before = first + pixel.searchsorted(np.arange(width_px))
    low = np.append(np.nan, items.last)[samples_before]
    high = low.copy()
    if len(pixel):
        runs = run_starts(pixel)
        at = pixel[runs]
        low[at] = np.fmin(low[at], np.fmin.reduceat(items.low[first:end], runs))
        high[at] = np.fmax(high[at], np.fmax.reduceat(items.high[first:end], runs))
    return low, high


def activity_columns(bins: Floats, covered: Span, view: Span, width_px: int) -> Floats:
    """The highest bin under each pixel, for equal bins over the covered time."""
    shares = np.linspace(
        covered.share_of(view.start_ns), covered.share_of(view.end_ns), width_px, endpoint=False
    )
    at = np.clip(np.floor(shares * len(bins)) + 1, 0, len(bins) + 1).astype(np.int64)
    return np.maximum.reduceat(np.pad(bins, 1)[: at[-1] + 1], at)


def _x_px(time_ns: Ints, view: Span, width_px: int) -> Floats:
    # Clipped and made relative as integers: a float cannot hold a time since 1970.
    relative_ns = np.clip(time_ns, view.start_ns, view.end_ns) - view.start_ns
    return relative_ns * float(width_px) / float(view.length_ns)
