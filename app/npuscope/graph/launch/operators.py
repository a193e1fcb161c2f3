"""The host operators around the launch of each kernel."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.timeline import MAX_DEPTH, POSITION_BITS, TRACK_SHIFT, Activity, Role
from npuscope.store.capture import Capture
from npuscope.store.enclosing import enclosing

MAX_OPERATOR_DEPTH = 64


@dataclass(frozen=True, slots=True)
class HostOperator:
    title: str
    duration_ns: int


@dataclass(frozen=True, slots=True)
class Callers:
    stacks: Ints  # a row of slice ids for each kernel, outermost first, with NONE in any place
    operators: dict[int, HostOperator]  # by slice id


def callers(capture: Capture, asker_id: Ints) -> Callers:
    """`asker_id` is each kernel's operator, or else its launch call, or else NONE."""
    askers, activity = capture.host_slices(asker_id), capture.activities(Role.OPERATOR)
    is_operator = np.array([one.role is Role.OPERATOR for one in capture.tracks])
    own = np.flatnonzero((asker_id != NONE) & is_operator[asker_id >> TRACK_SHIFT])
    levels: dict[int, Ints] = {}
    operators: dict[int, HostOperator] = {}
    for at, found in chain(enclosing(capture, askers, Role.OPERATOR), [(own, askers[own])]):
        depth = found.id >> POSITION_BITS & MAX_DEPTH - 1
        fits = ~np.isin(activity[found.name_id], (Activity.STEP, Activity.QUEUE))
        fits &= depth < MAX_OPERATOR_DEPTH
        for number in np.unique(depth[fits]).tolist():
            here = fits & (depth == number)
            levels.setdefault(number, np.full(len(asker_id), NONE))[at[here]] = found.id[here]
        new = found[np.flatnonzero(fits)[np.unique(found.id[fits], return_index=True)[1]]]
        columns = (new.id, new.end_ns - new.start_ns, activity[new.name_id])
        for name, row in zip(
            capture.strings(new.name_id), np.column_stack(columns).tolist(), strict=True
        ):
            title = name.partition(": ")[2] if row[2] == Activity.AUTOGRAD else name
            operators[row[0]] = HostOperator(title, row[1])
    stacks = [levels[depth] for depth in sorted(levels)]
    return Callers(
        np.column_stack(stacks) if stacks else no_ints().reshape(len(asker_id), 0), operators
    )
