"""Finds tandem repeats: stretches of a sequence that are one block, several times over."""

from collections.abc import Iterator

import numpy as np

from npuscope.model.arrays import Flags, Ints, narrowed

_SHORT_PERIODS = 16  # always tried
_GUESSES_PER_LENGTH = 12
_SAMPLE_ITEMS, _MAX_SAMPLES = 8192, 8


def periodic_stretches(items: Ints, shortest: int, copies: int) -> Iterator[tuple[int, int, int]]:
    """Period, start and stop of the stretches that equal themselves shifted, shortest period first.

    The periods of a long sequence are guessed from samples of it.
    """
    samples = min(-(-len(items) // _SAMPLE_ITEMS), _MAX_SAMPLES)
    periods: set[int] = set()
    for at in np.linspace(0, max(len(items) - _SAMPLE_ITEMS, 0), samples, dtype=int).tolist():
        periods.update(_periods(np.unique(items[at : at + _SAMPLE_ITEMS], return_inverse=True)[1]))
    items = narrowed(items)
    for period in sorted(one for one in periods if shortest <= one <= len(items) // copies):
        for start, stop in _runs(items[period:] == items[:-period], (copies - 1) * period):
            yield period, start, stop + period


def _periods(items: Ints) -> list[int]:
    """The commonest distances between equal stretches of 1, 2, 4, … items.

    Trying every period would take quadratic time.
    """
    longest = len(items) // 2
    periods = set(range(1, min(longest, _SHORT_PERIODS) + 1))
    stretches, length = items, 1
    while longest > _SHORT_PERIODS and length <= longest:
        order = np.argsort(stretches, kind="stable")
        same = stretches[order[1:]] == stretches[order[:-1]]
        distances, counts = np.unique(np.diff(order)[same], return_counts=True)
        if not len(distances):
            break
        counts[(distances <= _SHORT_PERIODS) | (distances > longest)] = 0
        commonest = np.argsort(-counts, kind="stable")[:_GUESSES_PER_LENGTH]
        periods.update(distances[commonest[counts[commonest] > 0]].tolist())
        rank = np.empty(len(order), np.int64)
        rank[order] = np.concatenate(([0], np.cumsum(~same)))
        stretches, length = rank[:-length] * len(items) + rank[length:], 2 * length
    return sorted(periods)


def _runs(flags: Flags, shortest: int) -> list[list[int]]:
    """The start and stop of each run of True that is long enough."""
    padded = np.concatenate(([False], flags, [False]))
    runs = np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)
    found: list[list[int]] = runs[runs[:, 1] - runs[:, 0] >= shortest].tolist()
    return found
