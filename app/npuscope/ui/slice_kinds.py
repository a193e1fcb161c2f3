"""What each slice is: computing, communication, a wait, or other work. It reads files."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, no_ints
from npuscope.model.intervals import Spans, covered_between
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES, KernelRole
from npuscope.model.side_tables import COLLECTIVE
from npuscope.model.timeline import Activity, Meaning, Purpose, Role, RowItems, Track
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.store.combined import CombinedCapture
from npuscope.store.meaning import ROLES_WITH_ACTIVITIES
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.theme import (
    CALM_SHADES,
    COMMUNICATION_SHADE,
    COMPUTING_SHADE,
    IDLE_SHADE,
    NEUTRAL,
    PEER_WAIT_SHADE,
    WAIT_SHADE,
    shades_of,
)
from npuscope.ui.time_axis import Span
from npuscope.ui.translation import tr

_NEARLY_ALL = 0.9
_OF_OVERLAP: dict[str, int] = {
    Meaning.COMPUTING: COMPUTING_SHADE,
    Meaning.COMMUNICATION: COMMUNICATION_SHADE,
    Meaning.EXPOSED: COMMUNICATION_SHADE,
    Meaning.FREE: IDLE_SHADE,
}


@dataclass(frozen=True, slots=True)
class Kinds:
    """Of some items."""

    shades: Array
    labels: dict[int, str]  # by position, where a slice's own name would mislead


class SliceKinds:
    def __init__(self, capture: TimelineData) -> None:
        self._whole = capture if isinstance(capture, CombinedCapture) else None
        own = [capture] if isinstance(capture, Capture) else []
        captures = [part.capture for part in self._whole.parts] if self._whole else own
        self._parts = [_CaptureKinds(one) for one in captures]

    def recorded(self, track_id: int) -> Span:
        """The time that the track's own capture covers."""
        part = self._whole.part_of(track_id) if self._whole else 0
        offset_ns = self._whole.parts[part].offset_ns if self._whole else 0
        summary = self._parts[part].capture.summary
        return Span(summary.focus_start_ns + offset_ns, summary.focus_end_ns + offset_ns)

    def of(self, track_id: int, items: RowItems, labelled_ns: int) -> Kinds:
        """Items shorter than `labelled_ns` get no label."""
        if self._whole is None:
            return self._parts[0].of(track_id, items, labelled_ns)
        part = self._whole.part_of(track_id)
        at = self._whole.placed[part]
        own = replace(
            items,
            start_ns=items.start_ns - at.offset_ns,
            end_ns=items.end_ns - at.offset_ns,
            name_id=items.name_id - at.strings,
            slice_id=items.slice_id - at.ids,
        )
        return self._parts[part].of(track_id - at.tracks, own, labelled_ns)


@dataclass(frozen=True, slots=True)
class _Collectives:
    """Those of one device, by start."""

    start_ns: Ints
    end_ns: Ints
    name_id: Ints
    wait_ns: Ints
    peer: Ints

    def spanned_by(self, items: RowItems) -> Ints:
        """For each item, the collective that begins and ends with it, or NONE."""
        if not len(self.start_ns):
            return np.full(len(items.start_ns), NONE)
        after = self.start_ns.searchsorted(items.start_ns)
        near = np.stack((after - 1, after)).clip(0, len(self.start_ns) - 1)
        apart_ns = abs(self.start_ns[near] - items.start_ns) + abs(self.end_ns[near] - items.end_ns)
        is_same = apart_ns.min(axis=0) < (1 - _NEARLY_ALL) * (items.end_ns - items.start_ns)
        return np.where(is_same, np.where(apart_ns[0] < apart_ns[1], *near), NONE)


class _CaptureKinds:
    def __init__(self, capture: Capture) -> None:
        self.capture = capture
        self._collectives: dict[int | None, _Collectives] = {}
        self._synchronisations: dict[str | None, Spans] = {}

    def of(self, track_id: int, items: RowItems, labelled_ns: int) -> Kinds:
        track, count = self.capture.tracks[track_id], len(items.name_id)
        if track.role is Role.OVERLAP or not count:
            return Kinds(np.full(count, _OF_OVERLAP.get(track.meaning, NEUTRAL)), {})
        activity = np.zeros(count, np.int64)
        if track.role in ROLES_WITH_ACTIVITIES:
            activity = self.capture.activities(track.role)[items.name_id]
        waits = (activity == Activity.WAIT) | (activity == Activity.SYNCHRONISATION)
        if track.role.on_device:
            return self._on_device(track, items, waits, labelled_ns)
        if track.role is Role.OPERATOR:
            from_ns, to_ns = self._waits_of(track)
            near = slice(
                to_ns.searchsorted(items.start_ns[0]), from_ns.searchsorted(items.end_ns[-1])
            )
            if near.start < near.stop and len(at := np.flatnonzero(activity == Activity.FRAMEWORK)):
                start_ns, end_ns = items.start_ns[at], items.end_ns[at]
                waited_ns = covered_between(from_ns[near], to_ns[near], start_ns, end_ns)
                waits[at] |= waited_ns > _NEARLY_ALL * (end_ns - start_ns)
        shades = self._calm_shades.take(items.name_id).astype(np.int64)
        shades[waits] = WAIT_SHADE
        return Kinds(shades, {})

    @cached_property
    def _calm_shades(self) -> Array:
        return shades_of(self.capture.tints) + CALM_SHADES.start

    def _on_device(self, track: Track, items: RowItems, waits: Flags, labelled_ns: int) -> Kinds:
        other = NEUTRAL if track.role is Role.STREAM else COMMUNICATION_SHADE
        shades = np.where(waits, WAIT_SHADE, other)
        kernel_ids, kernel_shades = self._kernels
        if len(kernel_ids):
            at = kernel_ids.searchsorted(items.slice_id).clip(max=len(kernel_ids) - 1)
            shades = np.where(kernel_ids[at] == items.slice_id, kernel_shades[at], shades)
        # The task that carries a collective is known only by its time: its name is a core's.
        known = self._collectives_of(track.device)
        spanned = known.spanned_by(items)
        if track.purpose is Purpose.COMPUTE:  # it waits for the collective, not for the peer
            spanned[waits] = NONE
        rows = np.flatnonzero((spanned != NONE) & (shades != COMPUTING_SHADE))
        at, length_ns = spanned[rows], (items.end_ns - items.start_ns)[rows]
        mostly_waits = 2 * known.wait_ns[at] > length_ns
        own = np.where(waits[rows], WAIT_SHADE, COMMUNICATION_SHADE)
        shades[rows] = np.where(mostly_waits, PEER_WAIT_SHADE, own)
        labels = {}
        for n in np.flatnonzero((length_ns >= labelled_ns) & (mostly_waits | ~waits[rows])):
            (name,) = self.capture.strings([known.name_id[at[n]]])
            wait_ns, peer = int(known.wait_ns[at[n]]), int(known.peer[at[n]])
            labels[int(rows[n])] = _wait_label(name, wait_ns, peer) if mostly_waits[n] else name
        return Kinds(shades, labels)

    @cached_property
    def _kernels(self) -> tuple[Ints, Array]:
        """The sorted slice ids of the kernels, and their shades."""
        kernels = self.capture.kernels
        if not len(kernels):
            return no_ints(), no_ints()
        shades = np.full(len(kernels), NEUTRAL, np.uint8)
        shades[kernels.has_role(*COMPUTE_ROLES)] = COMPUTING_SHADE
        communicates = kernels.has_role(*COMMUNICATION_ROLES, KernelRole.CARRIER)
        shades[communicates] = COMMUNICATION_SHADE
        slice_ids = kernels.numbers("slice_id")
        order = np.argsort(slice_ids, kind="stable")
        return slice_ids[order], shades[order]

    def _collectives_of(self, device: int | None) -> _Collectives:
        if device not in self._collectives:
            found = _Collectives(*(no_ints() for _ in range(5)))
            if table := self.capture.table(COLLECTIVE):
                keys = ("kernel_row", "slice_id", "peer_wait_ns", "peer")
                row, slice_id, wait_ns, peer = (np.asarray(table[key]) for key in keys)
                on_device = self.capture.kernels.numbers("device", row)
                own = (slice_id != NONE) & (on_device == (NONE if device is None else device))
                start_ns, duration_ns, name_id, _ = self.capture.slice_columns(slice_id[own])
                columns = start_ns, start_ns + duration_ns, name_id, wait_ns[own], peer[own]
                order = np.argsort(start_ns, kind="stable")
                found = _Collectives(*(column[order] for column in columns))
            self._collectives[device] = found
        return self._collectives[device]

    def _waits_of(self, track: Track) -> Spans:
        """When its thread is in a runtime call that waits for the device."""
        if track.thread not in self._synchronisations:
            calls = (one for one in self.capture.tracks if one.role is Role.RUNTIME)
            own = (one for one in calls if one.thread == track.thread)
            spans = self.capture.spans_doing(own, Activity.SYNCHRONISATION)
            self._synchronisations[track.thread] = spans
        return self._synchronisations[track.thread]


def _wait_label(name: str, wait_ns: int, peer: int) -> str:
    if peer == NONE:
        return tr("Waits {0} for a peer · {1}").format(short_duration(wait_ns), name)
    return tr("Waits {0} for rank {1} · {2}").format(short_duration(wait_ns), peer, name)
