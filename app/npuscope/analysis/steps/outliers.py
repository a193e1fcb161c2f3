"""Which steps took unusually long for their phase, and which step is typical."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from npuscope.analysis.steps.model import StepRow

_FEWEST = 3
_OVER_MEDIAN = 0.1
_DEVIATIONS = 4.5
"""Median absolute deviations; about three standard ones. Prefills differ by nature."""


def with_outliers(steps: Sequence[StepRow]) -> list[StepRow]:
    """Of one device."""
    limits_ns = {
        phase: _limit_ns([row.duration_ns for row in steps if row.phase == phase])
        for phase in {row.phase for row in steps}
    }
    return [replace(row, is_outlier=row.duration_ns > limits_ns[row.phase]) for row in steps]


def typical_step(steps: Sequence[StepRow], like: StepRow) -> StepRow:
    """The one of median length, among those of that step's device and phase."""
    peers = [row for row in steps if (row.device, row.phase) == (like.device, like.phase)]
    return sorted(peers, key=lambda row: row.duration_ns)[(len(peers) - 1) // 2]


def median_deviation_ns(durations_ns: Sequence[int]) -> float:
    """The median absolute deviation: a spread that a few outliers do not widen."""
    usual_ns = median(durations_ns)
    return median(abs(one_ns - usual_ns) for one_ns in durations_ns)


def _limit_ns(durations_ns: list[int]) -> float:
    if len(durations_ns) < _FEWEST:
        return float("inf")
    usual_ns = median(durations_ns)
    return usual_ns + max(_OVER_MEDIAN * usual_ns, _DEVIATIONS * median_deviation_ns(durations_ns))
