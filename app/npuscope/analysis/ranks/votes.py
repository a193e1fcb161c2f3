"""The vendor's test for the outlier among the ranks of one collective."""

from statistics import pstdev

from npuscope.analysis.ranks.pairing import Shared

_DIXON_LIMITS = {  # by the number of ranks
    4: 0.92,
    5: 0.823,
    6: 0.744,
    7: 0.68,
    8: 0.723,
    9: 0.676,
    10: 0.638,
    11: 0.707,
    12: 0.675,
    13: 0.649,
    14: 0.672,
    15: 0.649,
    16: 0.629,
    32: 0.473,
    64: 0.382,
}
# Up to so many ranks: how many values Dixon's ratio skips at the short and at the long end.
_DIXON_SKIPS = {7: (1, 0), 10: (1, 1), 13: (2, 1), 100: (2, 2)}


def voted(one: Shared) -> list[str]:
    """The short outliers: by Dixon's ratio, or above 100 ranks by three standard deviations."""
    sorted_ns = sorted(own.duration_ns for own in one.on.values())
    if len(set(sorted_ns)) < min(_DIXON_LIMITS):
        return []
    if skips := next((pair for most, pair in _DIXON_SKIPS.items() if len(sorted_ns) <= most), None):
        limit = _DIXON_LIMITS[max(count for count in _DIXON_LIMITS if count <= len(sorted_ns))]
        gap_ns, range_ns = (sorted_ns[at] - sorted_ns[0] for at in (skips[0], -1 - skips[1]))
        return [one.shortest] * (gap_ns > limit * range_ns)
    middle_ns, reach_ns = sum(sorted_ns) / len(sorted_ns), 3 * pstdev(map(float, sorted_ns))
    short = [key for key, own in one.on.items() if own.duration_ns < middle_ns - reach_ns]
    return short or [one.shortest] * (sorted_ns[-1] > middle_ns + reach_ns)
