import random

import numpy as np
import pytest

from npuscope.model.intervals import covered_before, union


@pytest.mark.parametrize("seed", range(20))
def test_covered_time_equals_counting_each_ns(seed):
    rng = random.Random(seed)
    starts = sorted(rng.randrange(100) for _ in range(rng.randrange(15)))
    ends = [start + rng.randrange(12) for start in starts]
    busy = {ns for start, end in zip(starts, ends, strict=True) for ns in range(start, end)}
    merged = union(np.array(starts, np.int64), np.array(ends, np.int64))
    times = np.arange(-3, 120)
    assert covered_before(*merged, times).tolist() == [sum(ns < t for ns in busy) for t in times]
