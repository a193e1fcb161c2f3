"""A group's durations in call order, as no more points than a chart can tell apart."""

from dataclasses import dataclass

import numpy as np

from npuscope.analysis.kernels.distribution import Distribution
from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.columns import Texts
from npuscope.store.capture import Capture

MOST_SERIES = 4
_COLUMNS, _ROWS = 240, 60
_LOG_FROM = 20  # times the median, from which the longest call would flatten the rest


@dataclass(frozen=True, slots=True)
class Calls:
    rows: Ints  # of the kernel table, in call order
    duration_ns: Ints
    series: Ints  # each call's place in `labels`; MOST_SERIES for all others
    labels: list[str]  # such as shapes, the costliest first; "" if not recorded
    is_log: bool
    height: Array  # of each call on the axis of durations: its ns, or their logarithm
    drawn: Ints  # the calls that stand for all


def call_order(capture: Capture, distribution: Distribution, split_key: str) -> Calls:
    """`split_key` is the kernel column that tells the series apart."""
    order = np.argsort(distribution.rows)
    rows, duration_ns = distribution.rows[order], distribution.duration_ns[order]
    split = capture.kernels.column(split_key, rows)
    if not isinstance(split, Texts):
        numbers, codes = np.unique(split, return_inverse=True)
        split = Texts(codes, ["" if one == NONE else str(one) for one in numbers.tolist()])
    used = np.flatnonzero(np.bincount(split.codes))
    totals_ns = np.bincount(split.codes, duration_ns)[used]
    costliest = used[np.argsort(-totals_ns, kind="stable")][:MOST_SERIES]
    series_of = np.full(len(split.values), MOST_SERIES)
    series_of[costliest] = np.arange(len(costliest))
    is_log = int(duration_ns.max()) > _LOG_FROM * max(distribution.median_ns, 1)
    height = np.log10(np.maximum(duration_ns, 1)) if is_log else duration_ns.astype(np.float64)
    labels = [split.values[code] for code in costliest.tolist()]
    return Calls(
        rows, duration_ns, series_of[split.codes], labels, is_log, height, _thinned(height)
    )


def _thinned(height: Array) -> Ints:
    """All of a few calls. Of many, the longest in each cell of a grid, so outliers stay."""
    calls = np.arange(len(height))
    if len(calls) <= _COLUMNS * _ROWS:
        return calls
    level = (height - height.min()) / (np.ptp(height) or 1) * (_ROWS - 1)
    cell = calls * _COLUMNS // len(calls) * _ROWS + level.astype(np.int64)
    longest_first = np.argsort(-height, kind="stable")
    return np.sort(longest_first[np.unique(cell[longest_first], return_index=True)[1]])
