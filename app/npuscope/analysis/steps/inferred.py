"""Steps inferred from the repeating kernel sequence, for captures without step markers.

Each kernel name is tried as the beat of a loop. The rarest name that cuts the sequence into like
pieces marks the outermost loop, since the names of a layer come many times in each step.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from npuscope.model.arrays import Flags, Ints, group_order
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture

_MIN_REPEATS = 3
_MIN_COVERED = 0.3
_MIN_ALIKE = 0.6
_NAMES_PER_COUNT = 8
_MAX_STRIDE = 8
_MAX_LONE_KERNELS = 1000
_SAMPLES = 9
_NO_DIGITS = str.maketrans("", "", "0123456789")


@dataclass(frozen=True, slots=True)
class _Loop:
    beats: Ints  # one position in each repeat
    regular: Flags  # whether the piece from each beat to the next has the usual length
    period: int


def infer_steps(capture: Capture, progress: Progress) -> list[tuple[int, int]]:
    """The first and the end kernel row of each step; none if nothing repeats.

    What comes before the loop is a step of its own. The busiest device sets the boundaries.
    """
    kernels = capture.kernels
    if len(kernels) < 2 * _MIN_REPEATS:
        return []
    if len(kernels.texts("name").values) == 1 and len(kernels) <= _MAX_LONE_KERNELS:
        return list(pairwise(range(len(kernels) + 1)))  # a benchmark of one kernel
    devices, counts = np.unique(kernels.numbers("device"), return_counts=True)
    rows = np.flatnonzero(kernels.numbers("device") == devices[counts.argmax()])
    start_ns = kernels.numbers("start_ns", rows)
    reach_ns = np.maximum.accumulate(start_ns + kernels.numbers("duration_ns", rows))
    idle_ns = np.append(0, np.maximum(start_ns[1:] - reach_ns[:-1], 0))
    starts = step_starts(_stems(kernels.texts("name", rows)), idle_ns, progress)
    return list(pairwise([0, *rows[starts[1:]].tolist(), len(kernels)])) if len(starts) else []


def step_starts(tokens: Ints, idle_ns: Ints, progress: Progress) -> Ints:
    """Where each step begins in a sequence of name codes, given the idle time before each."""
    counts = np.bincount(tokens)
    places = np.split(group_order(tokens), np.cumsum(counts)[:-1])
    loop = _outermost(tokens, places, counts, progress) if len(counts) > 1 else None
    if loop is None:
        return np.zeros(0, np.int64)

    once = _once_per_step(tokens, loop)
    whole = loop.beats[:-1][np.diff(loop.beats) == loop.period]
    offset = _phase(tokens, idle_ns, loop, whole, once)
    starts = loop.beats + offset - loop.period * (offset > 0)
    if len(once):
        # Count from the nearest name that comes once, so that extra kernels shift no boundary.
        at = int(whole[len(whole) // 2])
        step = np.roll(tokens[at : at + loop.period], -offset)
        lead = int(np.isin(step, once).argmax())
        starts = places[step[lead]] - lead
    starts = starts[(starts > 0) & (starts < len(tokens))]
    return np.append(0, starts)


def _stems(names: Texts) -> Ints:
    """Codes that are blind to the counters in names."""
    return Texts.of(name.translate(_NO_DIGITS) for name in names.values).codes[names.codes]


def _outermost(tokens: Ints, places: list[Ints], counts: Ints, progress: Progress) -> _Loop | None:
    lone = None
    for count in np.unique(counts[counts >= _MIN_REPEATS]).tolist():
        for token in np.flatnonzero(counts == count)[:_NAMES_PER_COUNT].tolist():
            progress.check()
            if (loop := _loop(tokens, places[token])) is None:
                continue
            # One name alone may be an extra kernel every few steps, so look further in first.
            if len(_once_per_step(tokens, loop)) != 1:
                return lone if lone and not _has_layers(tokens, loop) else loop
            lone = lone or loop
    return lone


def _has_layers(tokens: Ints, loop: _Loop) -> bool:
    """Whether the names in a repeat come several times each."""
    return 3 * len(np.unique(_pieces(tokens, loop)[0])) <= loop.period


def _loop(tokens: Ints, places: Ints) -> _Loop | None:
    """A name may come a few times in each step, so every n-th of its places is tried too."""
    for stride in range(1, min(_MAX_STRIDE, len(places) // _MIN_REPEATS) + 1):
        beats = places[::stride]
        lengths = np.diff(beats)
        period = int(np.sort(lengths)[(len(lengths) - 1) // 2])
        regular = np.abs(lengths - period) <= max(period // 10, min(period // 4, 3))
        if (
            period > 1
            and regular.sum() >= max(_MIN_REPEATS - 1, _MIN_ALIKE * len(lengths))
            and lengths[regular].sum() + period >= _MIN_COVERED * len(tokens)
            and _alike(_pieces(tokens, loop := _Loop(beats, regular, period)))
        ):
            return loop
    return None


def _pieces(tokens: Ints, loop: _Loop) -> list[Ints]:
    """A few regular repeats, spread over the loop."""
    numbers = np.flatnonzero(loop.regular)
    chosen = numbers[np.unique(np.linspace(0, len(numbers) - 1, _SAMPLES).astype(np.int64))]
    return [tokens[loop.beats[number] : loop.beats[number + 1]] for number in chosen]


def _alike(pieces: list[Ints]) -> bool:
    """By their runs of three names, which extra kernels and racing streams disturb only nearby."""
    runs = [
        np.unique((piece << 42) ^ (np.roll(piece, 1) << 21) ^ np.roll(piece, 2), return_counts=True)
        for piece in pieces
    ]
    shares = []
    for (left, left_counts), (right, right_counts) in pairwise(runs):
        _, in_left, in_right = np.intersect1d(left, right, assume_unique=True, return_indices=True)
        shared = np.minimum(left_counts[in_left], right_counts[in_right]).sum()
        shares.append(shared / max(left_counts.sum(), right_counts.sum()))
    return bool(np.median(shares) >= _MIN_ALIKE)


def _once_per_step(tokens: Ints, loop: _Loop) -> Ints:
    pieces = _pieces(tokens, loop)
    singles = [np.flatnonzero(np.bincount(piece) == 1) for piece in pieces]
    return np.flatnonzero(np.bincount(np.concatenate(singles)) == len(pieces))


def _phase(tokens: Ints, idle_ns: Ints, loop: _Loop, whole: Ints, once: Ints) -> int:
    """How far after a beat a step begins. `whole` are the beats of pieces of the exact period."""
    period, first, last = loop.period, int(whole[0]), int(loop.beats[-1])
    usual_idle_ns = np.median(idle_ns[whole[:200, None] + np.arange(period)], axis=0)
    piece = tokens[first : first + period]
    before = tokens[max(int(loop.beats[0]) - period, 0) : loop.beats[0]][::-1]
    matched = int(np.append(before != piece[::-1][: len(before)], True).argmax())
    if matched == loop.beats[0]:  # the capture opens with the loop
        return -matched % period
    second_ns, longest_ns = np.sort(usual_idle_ns)[-2:]
    if longest_ns > 2 * second_ns:  # the host prepares the next step
        return int(usual_idle_ns.argmax())
    # A prefill ends as a decode step does, so the end of the capture is the better witness.
    if tokens[-1] in once and len(tokens) - last <= period:
        return (int((piece == tokens[-1]).argmax()) + 1) % period
    return -matched % period
