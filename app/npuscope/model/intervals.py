"""Sets of time intervals, as a column of starts and a column of ends."""

import numpy as np

from npuscope.model.arrays import Ints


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
