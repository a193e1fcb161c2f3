"""Finds tracks, slices and kernels again in another index of their source, which has other ids.

That is the whole after a first stage, or the same capture under other rules.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from npuscope.model.timeline import Role, Slice, Track, first_slice_id
from npuscope.store.capture import Capture

_SAME_START_NS = 10_000
"""A sheet that went through a spreadsheet is this far from its trace."""


def track_counterparts(before: Sequence[Track], after: Sequence[Track]) -> list[list[Track]]:
    """By id. A sheet may not know the device, group or stream, so one track can become several."""
    by_path, by_name = defaultdict(list), defaultdict(list)
    names = {one.name for one in before}
    for one in after:
        by_path[one.groups, one.name].append(one)
        by_name[one.role, one.is_computed, one.name].append(one)

    def find(own: Track) -> list[Track]:
        if same := by_path[own.groups, own.name]:
            return [same.pop(0)]  # two threads can bear one name
        alike = by_name[own.role, own.is_computed, own.name]
        if not alike and own.role is Role.STREAM:
            alike = [one for one in after if one.role is Role.STREAM and one.name not in names]
        return [
            one for one in alike if own.device == one.device or None in (own.device, one.device)
        ]

    return list(map(find, before))


def slice_counterpart(before: Sequence[Track], after: Capture, one: Slice) -> Slice | None:
    place = one.id - first_slice_id(one.track_id, one.depth)
    for track in track_counterparts(before, after.tracks)[one.track_id]:
        if one.depth < track.rows:
            ids = after.ids_starting(track.id, one.depth, one.start_ns, one.start_ns)
            same_id = first_slice_id(track.id, one.depth) + place
            for found in map(after.slice, [same_id] if same_id in ids else ids):
                if found and found.name == one.name:
                    return found
    return None


def kernel_counterpart(after: Capture, one: Slice) -> int | None:
    """Its row, by name and time: a trace can add kernels, and correct their times."""
    rows = np.flatnonzero(after.kernels.texts("name").where(one.name.__eq__))
    apart_ns = np.abs(after.kernels.numbers("start_ns")[rows] - one.start_ns)
    return int(rows[apart_ns.argmin()]) if len(rows) and apart_ns.min() <= _SAME_START_NS else None
