"""Sets of time intervals, as a column of starts and a column of ends."""

import numpy as np

from npuscope.model.arrays import Ints
from npuscope.model.timeline import MAX_TIME_NS

Spans = tuple[Ints, Ints]


def union(start_ns: Ints, end_ns: Ints) -> tuple[Ints, Ints]:
    """The disjoint intervals that cover the given ones, which must be sorted by start."""
    if not len(start_ns):
        return start_ns, end_ns
    reach_ns = np.maximum.accumulate(end_ns)
    opens = np.flatnonzero(start_ns[1:] > reach_ns[:-1]) + 1
    return start_ns[np.append(0, opens)], reach_ns[np.append(opens, len(start_ns)) - 1]


def covered_before(start_ns: Ints, end_ns: Ints, time_ns: Ints) -> Ints:
    """How much of some disjoint, sorted intervals lies before each time."""
    if not len(start_ns):
        return np.zeros(len(time_ns), np.int64)
    total_ns = np.append(0, np.cumsum(end_ns - start_ns))
    begun = np.searchsorted(start_ns, time_ns)
    overhang_ns = np.where(begun > 0, np.maximum(end_ns[begun - 1] - time_ns, 0), 0)
    covered_ns: Ints = total_ns[begun] - overhang_ns
    return covered_ns


def covered_between(start_ns: Ints, end_ns: Ints, from_ns: Ints, to_ns: Ints) -> Ints:
    """How much of some disjoint, sorted intervals lies between each pair of times."""
    return covered_before(start_ns, end_ns, to_ns) - covered_before(start_ns, end_ns, from_ns)


def intersections(spans: Spans, covers: Spans) -> tuple[Ints, Ints, Spans]:
    """For each piece that a span shares with a cover: the span, the cover, and the piece.

    The covers must be disjoint and sorted. Some pieces may be empty.
    """
    first = np.searchsorted(covers[1], spans[0], "right")
    counts = np.maximum(np.searchsorted(covers[0], spans[1]) - first, 0)
    span = np.repeat(np.arange(len(counts)), counts)
    cover = np.arange(len(span)) + (first - np.cumsum(counts) + counts)[span]
    from_ns = np.maximum(spans[0][span], covers[0][cover])
    return span, cover, (from_ns, np.minimum(spans[1][span], covers[1][cover]))


def outside(spans: Spans, covers: Spans) -> tuple[Ints, Spans]:
    """What the covers leave of the spans: the span of each piece, and the pieces."""
    between = np.append(-MAX_TIME_NS, covers[1]), np.append(covers[0], MAX_TIME_NS)
    span, _, (from_ns, to_ns) = intersections(spans, between)
    kept = to_ns > from_ns
    return span[kept], (from_ns[kept], to_ns[kept])
