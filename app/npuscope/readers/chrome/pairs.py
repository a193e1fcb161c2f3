"""Makes slices of begin and end events, and hops of flow points. Neither comes in time order."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, run_starts

START, STEP, FINISH = range(3)


@dataclass(frozen=True, slots=True)
class Pairs:
    begin: Ints
    end: Ints  # NONE where the slice never ends
    stray_ends: int


def pair_marks(key: Ints, time_ns: Ints, begins: Flags) -> Pairs:
    """Within each key, an end closes the latest open begin; equal times keep their order."""
    order = np.lexsort((time_ns, key))
    ends = np.full(len(order), NONE, np.int64)
    stray_ends = 0
    for marks in np.split(order, run_starts(key[order])[1:]):
        stack: list[int] = []
        for at in range(0, len(marks), 1 << 16):
            part = marks[at : at + (1 << 16)]
            for mark, is_begin in zip(part.tolist(), begins[part].tolist(), strict=True):
                if is_begin:
                    stack.append(mark)
                elif stack:
                    ends[stack.pop()] = mark
                else:
                    stray_ends += 1
    begin = np.flatnonzero(begins)
    return Pairs(begin, ends[begin], stray_ends)


def flow_hops(key: Ints, time_ns: Ints, phase: Array) -> tuple[Ints, Ints]:
    """The source and target point of each hop.

    A key with one start owns all its points, even those timed before it, because host and
    device clocks are skewed. Where a key is reused, each start begins a new flow in time order.
    A hop leaves the flow's latest start or step, so a flow with several finishes fans out.
    """
    order = np.argsort(key)
    firsts = run_starts(key[order])
    sizes = np.diff(firsts, append=len(key))
    is_start = phase[order] == START
    starts = np.repeat(np.add.reduceat(is_start, firsts, dtype=np.int32), sizes)

    # Nearly every key is one start and one other point, and needs no sorting by time.
    simple = firsts[(sizes == 2) & (starts[firsts] == 1)]
    start_is_second = is_start[simple + 1]
    source, target = order[simple + start_is_second], order[simple + ~start_is_second]

    rest = (starts > 0) & ((np.repeat(sizes, sizes) > 2) | (starts > 1))
    points, leads = order[rest], (is_start & (starts == 1))[rest]
    points = points[np.lexsort((points, phase[points], time_ns[points], ~leads, key[points]))]
    places = np.arange(len(points))
    begun = np.maximum.accumulate(np.where(phase[points] == START, places, NONE))
    previous = np.roll(np.maximum.accumulate(np.where(phase[points] != FINISH, places, NONE)), 1)
    hops = (phase[points] != START) & (begun != NONE) & (key[points[begun]] == key[points])
    source = np.concatenate((source, points[previous[hops]]))
    target = np.concatenate((target, points[hops]))
    by_target = np.argsort(target)
    return source[by_target], target[by_target]
