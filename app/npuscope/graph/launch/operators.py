"""The host operators around the launch of each kernel."""

from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.timeline import MAX_DEPTH, POSITION_BITS, TRACK_SHIFT, Activity, Role
from npuscope.store.capture import Capture
from npuscope.store.enclosing import enclosing

MAX_OPERATOR_DEPTH = 64


def callers(capture: Capture, asker_id: Ints) -> Ints:
    """A row of slice ids for each kernel, outermost first, with NONE in any place.

    `asker_id` is each kernel's operator, or else its launch call, or else NONE.
    """
    askers, activity = capture.host_slices(asker_id), capture.activities(Role.OPERATOR)
    is_operator = np.array([one.role is Role.OPERATOR for one in capture.tracks])
    own = np.flatnonzero((asker_id != NONE) & is_operator[asker_id >> TRACK_SHIFT])
    levels: dict[int, Ints] = {}
    for at, found in chain(enclosing(capture, askers, Role.OPERATOR), [(own, askers[own])]):
        depth = found.id >> POSITION_BITS & MAX_DEPTH - 1
        fits = ~np.isin(activity[found.name_id], (Activity.STEP, Activity.QUEUE))
        fits &= depth < MAX_OPERATOR_DEPTH
        for number in np.unique(depth[fits]).tolist():
            here = fits & (depth == number)
            levels.setdefault(number, np.full(len(asker_id), NONE))[at[here]] = found.id[here]
    stacks = [levels[depth] for depth in sorted(levels)]
    return np.column_stack(stacks) if stacks else no_ints().reshape(len(asker_id), 0)


class _Call(NamedTuple):
    slice_id: int
    places: range


def innermost_operators(stacks: Ints) -> dict[int, list[int]]:
    """The places of each one's kernels. Of wrappers around one operator, the outermost counts."""
    rows, found = stacks.tolist(), dict[int, list[int]]()

    def within(places: range, depth: int) -> list[_Call]:
        if depth == stacks.shape[1]:
            return []
        calls = []
        for slice_id, run in groupby(places, lambda at: rows[at][depth]):
            same = list(run)
            own = range(same[0], same[-1] + 1)
            inner = within(own, depth + 1)
            is_innermost = slice_id != NONE and (not inner or inner[0].places == own)
            calls += [_Call(slice_id, own)] if is_innermost else inner
        return calls

    for call in within(range(len(rows)), 0):
        found.setdefault(call.slice_id, []).extend(call.places)
    return found
