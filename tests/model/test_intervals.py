import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from npuscope.model.intervals import covered_before, union


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 11)), max_size=15).map(sorted))
def test_covered_time_equals_counting_each_ns(spans):
    starts, ends = [start for start, _ in spans], [start + length for start, length in spans]
    busy = {ns for start, end in zip(starts, ends, strict=True) for ns in range(start, end)}
    merged = union(np.array(starts, np.int64), np.array(ends, np.int64))
    times = np.arange(-3, 120)
    assert covered_before(*merged, times).tolist() == [sum(ns < t for ns in busy) for t in times]
