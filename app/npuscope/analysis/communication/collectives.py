"""The collectives of a capture, and how much of each no computation hides."""

from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.columns import Texts
from npuscope.model.intervals import covered_between, union
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES
from npuscope.model.progress import Progress
from npuscope.model.timeline import TRACK_SHIFT, Role
from npuscope.store.capture import Capture

_SAME_START_NS = 1_000_000  # the vendor's start times are rounded


@dataclass(frozen=True, slots=True)
class LinkTotal:
    """What one collective moved over one type of link."""

    name: str
    size_bytes: int
    transit_ns: int


@dataclass(frozen=True, slots=True)
class Collectives:
    """Columns, in time order. Size, transit, wait and links are the vendor's, or NONE.

    `transfers` reads sizes from the events, which takes a look-up for each task.
    """

    row: Ints
    slice_id: Ints
    device: Ints
    name: Texts
    type: Texts
    group: Texts
    step: Texts
    start_ns: Ints
    duration_ns: Ints
    exposed_ns: Ints
    size_bytes: Ints
    transit_ns: Ints
    wait_ns: Ints
    links: dict[int, list[LinkTotal]]
    computing: dict[int, tuple[Ints, Ints]]  # by device: disjoint starts and ends

    def __len__(self) -> int:
        return len(self.row)


_remembered: WeakKeyDictionary[Capture, Collectives] = WeakKeyDictionary()


def collectives(capture: Capture, progress: Progress) -> Collectives:
    if (found := _remembered.get(capture)) is None:
        found = _remembered[capture] = _collect(capture, progress)
    return found


def exposed_stretches(found: Collectives, index: int) -> tuple[Ints, Ints]:
    """The starts and ends of the parts of one collective during which nothing computes."""
    start_ns = found.start_ns[index]
    end_ns = start_ns + found.duration_ns[index]
    busy_start_ns, busy_end_ns = found.computing[int(found.device[index])]
    inside = slice(np.searchsorted(busy_end_ns, start_ns), np.searchsorted(busy_start_ns, end_ns))
    starts_ns = np.append(start_ns, busy_end_ns[inside])
    ends_ns = np.append(busy_start_ns[inside], end_ns)
    return starts_ns[ends_ns > starts_ns], ends_ns[ends_ns > starts_ns]


def exposed_together_ns(found: Collectives, indices: Ints) -> int:
    """Of some collectives, in time order. Where several run at once, the time counts once."""
    total_ns = 0
    for device in np.unique(found.device[indices]).tolist():
        own = indices[found.device[indices] == device]
        spans = union(found.start_ns[own], found.start_ns[own] + found.duration_ns[own])
        total_ns += int(_outside_ns(found.computing[device], *spans).sum())
    return total_ns


def _outside_ns(busy: tuple[Ints, Ints], start_ns: Ints, end_ns: Ints) -> Ints:
    return end_ns - start_ns - (covered_between(*busy, start_ns, end_ns))


def _collect(capture: Capture, progress: Progress) -> Collectives:
    kernels = capture.kernels
    rows = np.flatnonzero(kernels.has_role(*COMMUNICATION_ROLES))
    if not len(rows):
        ints, texts = no_ints(), Texts.of(())
        return Collectives(
            ints, ints, ints, texts, texts, texts, texts, ints, ints, ints, ints, ints, ints, {}, {}
        )
    start_ns, duration_ns, device = (
        kernels.numbers(key).astype(np.int64) for key in ("start_ns", "duration_ns", "device")
    )
    duration_ns = np.maximum(duration_ns, 0)
    end_ns = start_ns + duration_ns
    computes = kernels.has_role(*COMPUTE_ROLES)
    computing, exposed_ns = {}, np.zeros(len(rows), np.int64)
    for number in np.unique(device[rows]).tolist():
        progress.check()
        busy = computes & (duration_ns > 0) & ((device == number) | (number == NONE))
        computing[number] = union(start_ns[busy], end_ns[busy])
        own = device[rows] == number
        exposed_ns[own] = _outside_ns(computing[number], start_ns[rows[own]], end_ns[rows[own]])
    name, slice_id = kernels.texts("name", rows), kernels.numbers("slice_id", rows).astype(np.int64)
    return Collectives(
        rows,
        slice_id,
        device[rows],
        name,
        kernels.texts("type", rows),
        _groups(capture, slice_id),
        kernels.texts("step", rows),
        start_ns[rows],
        duration_ns[rows],
        exposed_ns,
        *_vendor_figures(capture, name, start_ns[rows], progress),
        computing,
    )


def _groups(capture: Capture, slice_id: Ints) -> Texts:
    names = Texts.of(
        [
            one.groups[-1].removeprefix("Group").strip() if one.role is Role.COLLECTIVE else ""
            for one in capture.tracks
        ]
        + [""]
    )
    return names[slice_id >> TRACK_SHIFT]  # NONE stays -1, the last


def _vendor_figures(
    capture: Capture, name: Texts, start_ns: Ints, progress: Progress
) -> tuple[Ints, Ints, Ints, dict[int, list[LinkTotal]]]:
    """Size, transit, wait and links, matched by name and start: names repeat between steps."""
    size_bytes, transit_ns, wait_ns = (np.full(len(name), NONE, np.int64) for _ in range(3))
    by_name, moved, links = defaultdict(list), defaultdict(list), {}
    if table := capture.table(side_tables.VENDOR_COLLECTIVES):
        keys = ("name", "step", "group", "start_ns", "transit_ns", "wait_ns")
        for row in zip(*(table[key].tolist() for key in keys), strict=True):
            by_name[row[0]].append(row)
    if table := capture.table(side_tables.VENDOR_LINKS):
        keys = ("name", "step", "group", "link", "size_bytes", "transit_ns")
        for row in zip(*(table[key].tolist() for key in keys), strict=True):
            if row[4] > 0:
                moved[row[:3]].append(LinkTotal(*row[3:]))
    for at, (text, time_ns) in enumerate(zip(name.tolist(), start_ns.tolist(), strict=True)):
        progress.check()
        if not (named := by_name.get(text)):
            continue
        distance_ns, row = min(
            (_SAME_START_NS if one[3] == NONE else abs(one[3] - time_ns), one) for one in named
        )
        if distance_ns > _SAME_START_NS:
            continue
        # Without transfer tasks the vendor writes zeros, which mean "not recorded".
        if row[4] > 0 or row[5] > 0:
            transit_ns[at], wait_ns[at] = row[4:]
        if row[:3] in moved:
            links[at] = moved[row[:3]]
            size_bytes[at] = sum(link.size_bytes for link in links[at])
    return size_bytes, transit_ns, wait_ns, links
