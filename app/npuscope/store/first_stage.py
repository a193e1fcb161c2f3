"""Finds what a first stage showed in the whole capture, which has other tracks and other ids."""

from collections.abc import Iterable

import numpy as np

from npuscope.model.timeline import Slice, Track
from npuscope.store.capture import Capture

_SAME_START_NS = 10_000
"""A sheet that went through a spreadsheet is this far from its trace."""


def tracks_in_whole(first: Capture, whole: Capture, track_ids: Iterable[int]) -> list[Track]:
    """A sheet or a trace may not know the device or the group, so one track can become several."""
    paths = {(one.groups, one.name) for one in whole.tracks}

    def matches(own: Track, other: Track) -> bool:
        if (own.groups, own.name) in paths:
            return (own.groups, own.name) == (other.groups, other.name)
        may_share_device = own.device == other.device or None in (own.device, other.device)
        return may_share_device and (own.role, own.name) == (other.role, other.name)

    wanted = [first.tracks[one] for one in track_ids]
    return [other for other in whole.tracks if any(matches(own, other) for own in wanted)]


def slice_in_whole(first: Capture, whole: Capture, one: Slice) -> Slice | None:
    for track in tracks_in_whole(first, whole, [one.track_id]):
        if one.depth < track.rows:
            ids = whole.ids_starting(track.id, one.depth, one.start_ns, one.start_ns)
            for found in map(whole.slice, ids):
                if found and found.name == one.name:
                    return found
    return None


def kernel_in_whole(whole: Capture, one: Slice) -> int | None:
    """Its row, by name and time: a trace can add kernels, and correct their times."""
    rows = np.flatnonzero(whole.kernels.texts("name").where(one.name.__eq__))
    apart_ns = np.abs(whole.kernels.numbers("start_ns")[rows] - one.start_ns)
    return int(rows[apart_ns.argmin()]) if len(rows) and apart_ns.min() <= _SAME_START_NS else None
