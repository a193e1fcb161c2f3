"""Pairs graph replays with captured graphs. A loose match is mostly wrong, so none is made."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints, group_order, run_starts
from npuscope.model.receipt import Receipt
from npuscope.store.build.captured_graphs import (
    SIZED_KEYS,
    CapturedGraph,
    CapturedPass,
    CaptureTraces,
    sized_marks,
)
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.slices import StoredSlices

_OTHER_SIZES_TRIED = 2


@dataclass(frozen=True, slots=True)
class Pairing:
    graphs: tuple[CapturedGraph, ...]  # all that fit. Only what they agree on is known
    has_shapes: bool


@dataclass(frozen=True, slots=True)
class _Sequence:
    """What many replays have in common."""

    names: list[str]
    is_parallel: bool  # so its kernels need not start in the order of their launches

    def fits(self, graph: CapturedGraph) -> bool:
        if len(graph.names) != len(self.names) or (self.is_parallel and not all(graph.names)):
            return False
        return self.first_difference(graph) is None

    def first_difference(self, graph: CapturedGraph) -> int | None:
        pairs = enumerate(zip(graph.names, self.names, strict=True))
        return next((at for at, (launched, ran) in pairs if launched and launched != ran), None)


def pair_replays(
    kernels: KernelRows, slices: StoredSlices, traces: CaptureTraces, receipt: Receipt
) -> dict[Pairing, list[Ints]]:
    """For each pairing, the kernel rows of each of its replays."""
    replays = _Replays(kernels, slices)
    paired: dict[Pairing, list[Ints]] = defaultdict(list)
    for size in np.unique(replays.size).tolist():
        left, tried = replays.size == size, list[CapturedPass]()
        expected = _padded(size, traces.sizes)
        for sizes in _sizes_to_try(size, expected, traces.sizes):
            passes = [one for own in sizes for one in traces.passes(own)]
            is_other = size != NONE and sizes not in ([expected], [NONE])
            tried += passes
            # Equal counts prove little if the batch size is known to differ.
            passes = [one for one in passes if not is_other or _has_names(one.graphs)]
            fits = replays.fitting(passes, left)
            for graphs, numbers in fits.items():
                has_size = size != NONE and sizes == [expected]
                pairing = _checked(graphs, has_size, is_other, len(numbers), receipt)
                paired[pairing] += [replays.rows[number] for number in numbers]
                left[numbers] = False
            if fits and sizes == [expected] and expected != size:
                receipt.note(
                    "Replays of batches for which no graph was captured have the shapes of the "
                    "next larger graph, because the engine pads them",
                    sum(map(len, fits.values())),
                )
            if not left.any():
                break
        for code, count in Counter(replays.code[left].tolist()).items():
            receipt.warn(_refusal(replays.sequences[code], size, tried), count)
    return paired


class _Replays:
    """In time order."""

    def __init__(self, kernels: KernelRows, slices: StoredSlices) -> None:
        replay, name = kernels.numbers("replay"), kernels.texts("name")
        rows, stream = np.flatnonzero(replay != NONE), kernels.numbers("stream")
        rows = rows[group_order(replay[rows])]
        firsts = run_starts(replay[rows])
        self.rows: list[Ints] = np.split(rows, firsts[1:])
        self._mark_id, self.size = sized_marks(slices, kernels.numbers("launch_id")[rows[firsts]])
        lowest, highest = (one.reduceat(stream[rows], firsts) for one in (np.minimum, np.maximum))
        self.sequences: list[_Sequence] = []
        self.code = np.empty(len(firsts), np.int64)
        known: dict[tuple[bytes, bool], int] = {}
        for number, is_parallel in enumerate((lowest != highest).tolist()):
            own = name[self.rows[number]]
            self.code[number] = known.setdefault((own.codes.tobytes(), is_parallel), len(known))
            if len(known) > len(self.sequences):
                self.sequences.append(_Sequence(own.tolist(), is_parallel))
        changes = (np.diff(self.code) != 0) & (np.diff(self._mark_id) == 0)
        self._is_among_others = np.isin(self._mark_id, self._mark_id[1:][changes])

    def fitting(
        self, passes: list[CapturedPass], left: Flags
    ) -> dict[tuple[CapturedGraph, ...], list[int]]:
        """Those of the replays `left` that run a whole pass in order, by the graphs that fit."""
        found: dict[int, list[CapturedGraph]] = defaultdict(list)
        for one in passes:
            count = len(one.graphs)
            is_open = left & ~self._is_among_others if one.may_be_piece else left
            starts = np.flatnonzero(is_open[: max(len(left) - count + 1, 0)])
            for piece, graph in enumerate(one.graphs):
                at = starts + piece
                codes = [
                    code for code in np.unique(self.code[at]) if self.sequences[code].fits(graph)
                ]
                is_same_step = self._mark_id[at] == self._mark_id[starts]
                starts = starts[np.isin(self.code[at], codes) & is_open[at] & is_same_step]
            free = 0
            for start in starts.tolist():
                if start >= free:
                    free = start + count
                    for number, graph in enumerate(one.graphs, start):
                        found[number].append(graph)
        by_graphs = defaultdict(list)
        for number, graphs in found.items():
            by_graphs[tuple(graphs)].append(number)
        return by_graphs


def _padded(size: int, sizes: list[int]) -> int | None:
    """The size of the graph that serves a batch. Across a wide gap, its trace may be missing."""
    if size in sizes:
        return size
    above, below = [one for one in sizes if one > size], [one for one in sizes if one < size]
    return above[0] if above and below and above[0] <= 2 * below[-1] else None


def _sizes_to_try(size: int, expected: int | None, sizes: list[int]) -> list[list[int]]:
    """Likeliest first. Those of one list are equally likely."""
    if size == NONE:
        return [sizes]
    others = sorted(set(sizes) - {expected or NONE, NONE}, key=lambda one: (abs(one - size), -one))
    first = [[expected]] if expected else []
    return [*first, [NONE], *([one] for one in others[:_OTHER_SIZES_TRIED])]


def _has_names(graphs: list[CapturedGraph] | tuple[CapturedGraph, ...]) -> bool:
    return all(all(graph.names) for graph in graphs)


def _checked(
    graphs: tuple[CapturedGraph, ...], has_size: bool, is_other: bool, count: int, receipt: Receipt
) -> Pairing:
    """Says what was compared, and decides whether the shapes are sure."""
    has_names, shapes = _has_names(graphs), SIZED_KEYS[0]
    if is_other:
        receipt.warn(
            "Graph replays have no shapes, because the capture trace with their kernels is of "
            "another batch size",
            count,
        )
    elif len({tuple(graph.columns[shapes].tolist()) for graph in graphs}) > 1:
        receipt.warn(
            "Graph replays have no shapes, because several captured graphs with different shapes "
            "fit them",
            count,
        )
    elif not has_names and not has_size:
        receipt.warn(
            "Graph replays were paired with a capture trace by the number of kernels alone, so "
            "they have no shapes. The launches name no kernels, and the batch size is unknown",
            count,
        )
    else:
        receipt.note(
            "Graph replays were paired with a capture trace by the number of kernels and the batch "
            "size. The launches name no kernels, so names were not compared"
            if not has_names
            else "Graph replays were paired with a capture trace by kernel names and batch size"
            if has_size
            else "Graph replays were paired with a capture trace by kernel names. The batch size "
            "is unknown, so it was not compared",
            count,
        )
        return Pairing(graphs, has_shapes=True)
    return Pairing(graphs, has_shapes=False)


def _refusal(replay: _Sequence, size: int, tried: list[CapturedPass]) -> str:
    """Against the closest graph."""
    count = len(replay.names)
    graphs = [(one, graph) for one in tried for graph in one.graphs]
    if not graphs:
        return "Graph replays were not paired, because no capture trace holds a graph"
    one, graph = min(
        graphs, key=lambda pair: (not replay.fits(pair[1]), abs(len(pair[1].names) - count))
    )
    if len(graph.names) != count:
        return (
            f"Graph replays were not paired: they run {count:,} kernels, and the closest graph, in "
            f"{one.file}, has {len(graph.names):,}"
        )
    if (at := replay.first_difference(graph)) is not None:
        return (
            f"Graph replays were not paired: their kernel {at + 1:,} of {count:,} has another name "
            f"in {one.file}"
        )
    if not replay.fits(graph):
        return (
            "Graph replays were not paired: they run on several streams, and the launches in "
            f"{one.file} name no kernels by which to check the order"
        )
    if NONE not in (size, one.size) and size != one.size and not _has_names(one.graphs):
        return (
            f"Graph replays were not paired: their batch size is {size:,}, that of {one.file} is "
            f"{one.size:,}, and its launches name no kernels"
        )
    return f"Graph replays were not paired: they do not run all the pieces of {one.file} in order"
