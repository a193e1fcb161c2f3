"""Puts many small tracks into rows at once: one by one, the calls cost more than the work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from npuscope.model.arrays import Array, Ints, run_starts
from npuscope.model.intervals import covered_before, union
from npuscope.model.timeline import DEPTH_BITS, first_slice_id
from npuscope.store.blocks import pack_runs
from npuscope.store.build.rows import depths, time_order


@dataclass(frozen=True, slots=True)
class SmallTrack:
    columns: list[Array]  # in time order
    slice_id: Ints
    covered_ns: Ints  # its busy time before each edge, plus a constant
    rows: list[Ints]  # the places in `columns` of each depth
    tiles: list[tuple[int, bytes]]  # of each row: its first start, and its one tile


def small_tracks(
    track_ids: Sequence[int], counts: Sequence[int], columns: list[Array], edges_ns: Ints
) -> Iterator[SmallTrack]:
    """The columns begin with start and duration, and hold one track after the other."""
    bounds = np.cumsum([0, *counts])
    owner = np.repeat(np.arange(len(counts)), counts)
    apart_ns = _apart(columns[0], columns[1], bounds[:-1], owner)
    order = time_order(apart_ns, columns[1])
    columns = [column.take(order) for column in columns]
    apart_ns = apart_ns.take(order)
    depth = depths(apart_ns, columns[1])
    covered_ns = _covered(columns[0], columns[1], apart_ns, bounds[:-1], edges_ns)

    row = owner << DEPTH_BITS | depth
    by_row = np.argsort(row, kind="stable")
    firsts = run_starts(row.take(by_row))
    sizes, row_owner = np.diff(firsts, append=len(row)), owner[firsts]
    named = zip(row_owner.tolist(), depth[by_row[firsts]].tolist(), strict=True)
    first_ids = np.array([first_slice_id(track_ids[at], number) for at, number in named])
    slice_id = np.empty(len(row), np.int64)
    slice_id[by_row] = np.repeat(first_ids - firsts, sizes) + np.arange(len(row))

    in_rows = [column.take(by_row) for column in columns]
    tiles = zip(in_rows[0][firsts].tolist(), pack_runs(in_rows, firsts), strict=True)
    places = by_row - bounds[owner]
    rows = (places[first:stop] for first, stop in pairwise([*firsts.tolist(), len(row)]))
    row_counts = np.bincount(row_owner).tolist()
    for number, (first, stop) in enumerate(pairwise(bounds.tolist())):
        yield SmallTrack(
            [column[first:stop] for column in columns],
            slice_id[first:stop],
            covered_ns[number],
            list(islice(rows, row_counts[number])),
            list(islice(tiles, row_counts[number])),
        )


def fit_end_to_end(tracks: int, start_ns: Ints, duration_ns: Ints) -> bool:
    """Whether `small_tracks` can take them. Stray times can make them too long for 64 bits."""
    span_ns = int(start_ns.max()) - int(start_ns.min()) + max(int(duration_ns.max()), 1)
    return tracks * span_ns < 1 << 62


def _apart(start_ns: Ints, duration_ns: Ints, firsts: Ints, owner: Ints) -> Ints:
    """Starts, moved so that each track begins where the one before it ends."""
    since_ns = start_ns - start_ns.min()
    span_ns = np.maximum.reduceat(since_ns + np.maximum(duration_ns, 1), firsts)
    moved_ns: Ints = since_ns + (np.cumsum(span_ns) - span_ns)[owner]
    return moved_ns


def _covered(
    start_ns: Ints, duration_ns: Ints, apart_ns: Ints, firsts: Ints, edges_ns: Ints
) -> Ints:
    """A row for each track. Edges move with the track, and stop at its ends."""
    length_ns = np.maximum(duration_ns, 1)
    first_ns, last_ns = start_ns[firsts], np.maximum.reduceat(start_ns + length_ns, firsts)
    moved_ns = edges_ns.clip(first_ns[:, None], last_ns[:, None])
    moved_ns += (apart_ns[firsts] - first_ns)[:, None]
    busy = union(apart_ns, apart_ns + length_ns)
    return covered_before(*busy, moved_ns.ravel()).reshape(moved_ns.shape)
