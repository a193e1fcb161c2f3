"""The steps of a capture that marks none, from its graph replays. See docs/definitions.md."""

from itertools import groupby, pairwise

import numpy as np

from npuscope.model.arrays import NONE, Ints
from npuscope.store.build.kernel_rows import KernelRows

_WHOLE_MODEL_KERNELS = 100
"""A smaller graph may be one layer of a model that is replayed in pieces."""
_ALIKE = 1.25
"""How far the graphs of one model's batch sizes may differ in their number of kernels."""
_MAX_PIECES = 1000


def steps_by_replay(kernels: KernelRows, launched: Ints, asked_ns: Ints) -> Ints:
    """Each kernel's step, from 0 on its device, or NONE."""
    codes = np.full(len(kernels), NONE)
    replay, graph = kernels.numbers("replay"), kernels.numbers("graph")
    time_ns = kernels.start_ns.copy()
    time_ns[launched] = asked_ns
    for device in np.unique(kernels.device[replay != NONE]).tolist():
        rows = np.flatnonzero(kernels.device == device)
        rows = rows[np.argsort(time_ns[rows], kind="stable")]
        if starts := _step_starts(replay[rows], graph[rows]):
            codes[rows] = np.searchsorted(starts, np.arange(len(rows)), "right") - 1
    return codes


def _step_starts(replay: Ints, graph: Ints) -> list[int]:
    """Where steps begin among one device's kernels, which are in the order of their launches."""
    replayed = np.flatnonzero(replay != NONE)
    _, first, sizes = np.unique(replay[replayed], return_index=True, return_counts=True)
    order = np.argsort(first)
    first, sizes = replayed[first[order]], sizes[order]
    if 2 * len(replayed) < len(replay) and sizes.max() < _WHOLE_MODEL_KERNELS:
        return []  # a small graph says nothing of the steps of the eager run around it
    openers = first[cycle_starts(graph[first].tolist(), sizes.tolist())]

    # Between cycles, a step's last eager kernels are followed by the next one's first.
    before = np.append(-1, replayed)[np.searchsorted(replayed, openers)] + 1
    gaps, trail = openers - before, len(replay) - int(replayed[-1]) - 1
    usual = int(gaps[1:].min()) if len(gaps) > 1 else 0
    # Far more of them than usual are a step that was not replayed, such as a prefill.
    unusual = usual + max(_WHOLE_MODEL_KERNELS, len(replayed) // len(openers) // 2)
    lead = int(gaps[0]) if gaps[0] <= usual else 0
    starts = {0, *(openers[1:] - lead).tolist()}
    if len(openers) > 1:
        starts |= set((before + usual - lead)[1:][gaps[1:] >= unusual].tolist())
        if gaps[0] >= unusual:
            starts.add(int(openers[0]))
        if trail >= unusual:
            starts.add(len(replay) - trail + usual - lead)
    elif 2 * len(replayed) < len(replay):
        return []
    return sorted(starts)


def cycle_starts(graphs: list[int], sizes: list[int]) -> list[int]:
    """Which replays begin a step, given the graph and the number of kernels of each.

    A model that is replayed whole repeats its graph at once, or one of about its size for another
    batch size. Its pieces take turns. A server may replay its decodes whole and prefills in pieces.
    """
    repeated = {one for one, after in pairwise(graphs) if one == after}
    if graphs[0] in repeated and max(sizes) <= _ALIKE * min(sizes):
        return list(range(len(graphs)))
    large = {
        one: size for one, size in zip(graphs, sizes, strict=True) if size >= _WHOLE_MODEL_KERNELS
    }
    if not large or (
        repeated.isdisjoint(large) and max(large.values()) > _ALIKE * min(large.values())
    ):
        return _piece_starts(graphs, sizes)
    starts, smallest = [], min(large.values())
    for is_whole, run in groupby(range(len(graphs)), lambda at: graphs[at] in large):
        places = list(run)
        part = slice(places[0], places[-1] + 1)
        if is_whole:
            starts += places
        elif 2 * sum(sizes[part]) >= smallest:  # and not, say, a sampler's graph
            starts += [places[at] for at in _piece_starts(graphs[part], sizes[part])]
    return starts


def _piece_starts(graphs: list[int], sizes: list[int]) -> list[int]:
    """Layers that are alike share a graph, unless the profiler numbers them."""
    count = len(graphs)
    # Each batch size has pieces of its own, as many as any other, and mostly of the same sizes.
    periods = range(1, min(count // 2, _MAX_PIECES) + 1)
    period = next((one for one in periods if sizes[one:] == sizes[:-one]), 1)
    if period > 1 and set(graphs[::period]).isdisjoint(graphs[1::period]):
        return list(range(0, count, period))

    repeated = {one for one, after in pairwise(graphs) if one == after}
    places: dict[int, list[int]] = {}
    for at, one in enumerate(graphs):
        if one not in repeated:
            places.setdefault(one, []).append(at)
    if not places:
        return list(range(count))
    period = min((b - a for own in places.values() for a, b in pairwise(own)), default=count)
    cycles = {tuple(graphs[at : at + period]) for at in range(0, count - period + 1, period)}
    if sum(len(set(one)) for one in cycles) == len(set().union(*cycles)):  # they share no graph
        return list(range(0, count, period))
    return next(iter(places.values()))
