"""The collectives of a capture, and how much of each no computation hides."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from npuscope.analysis.remember import remembered
from npuscope.analysis.steps.scope import Walls, clipped
from npuscope.model import side_tables
from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import Texts
from npuscope.model.intervals import covered_between, union
from npuscope.model.kernels import COMPUTE_ROLES
from npuscope.model.progress import Progress
from npuscope.model.side_tables import COLLECTIVE, COLLECTIVE_LINK, SideTable
from npuscope.store.capture import Capture


@dataclass(frozen=True, slots=True)
class LinkTotal:
    """What one collective moved over one type of link."""

    name: str
    size_bytes: int
    transit_ns: int


@dataclass(frozen=True, slots=True)
class Collectives:
    """The index's table `collective`, with the times of its kernels. In time order."""

    row: Ints
    device: Ints
    step: Texts
    start_ns: Ints
    duration_ns: Ints
    exposed_ns: Ints
    table: SideTable
    links: dict[int, list[LinkTotal]]  # by the kernel's row
    computing: dict[int, tuple[Ints, Ints]]  # by device: disjoint starts and ends

    def __len__(self) -> int:
        return len(self.row)

    def numbers(self, key: str) -> Ints:
        return cast(Ints, self.table[key])

    def texts(self, key: str) -> Texts:
        return cast(Texts, self.table[key])

    def only(self, indices: int | Ints) -> "Collectives":
        at = np.atleast_1d(indices)
        times_ns = self.start_ns[at], self.duration_ns[at], self.exposed_ns[at]
        table = {key: column[at] for key, column in self.table.items()}
        return Collectives(
            self.row[at],
            self.device[at],
            self.step[at],
            *times_ns,
            table,
            self.links,
            self.computing,
        )

    def links_of(self, index: int) -> list[LinkTotal]:
        return self.links.get(int(self.row[index]), [])


def in_step(found: Collectives, walls: Walls) -> Collectives:
    """Those that run in a step's wall time. Only that time can count as exposed."""
    _, inside_ns = clipped(walls, found.device, found.start_ns, found.duration_ns)
    found = found.only(np.flatnonzero(inside_ns))
    end_ns, exposed_ns, hidden = found.start_ns + found.duration_ns, found.exposed_ns.copy(), {}
    for device in np.unique(found.device).tolist():
        own, (from_ns, to_ns) = found.device == device, walls[device]
        busy_start_ns, busy_end_ns = found.computing[device]
        kept = (busy_end_ns > from_ns) & (busy_start_ns < to_ns)
        first_ns = min(found.start_ns.min(), busy_start_ns.min(initial=from_ns)) - 1
        hidden[device] = union(
            np.concatenate(([first_ns], busy_start_ns[kept], [to_ns])),
            np.concatenate(([from_ns], busy_end_ns[kept], [end_ns.max(initial=to_ns) + 1])),
        )
        exposed_ns[own] = _outside_ns(hidden[device], found.start_ns[own], end_ns[own])
    return replace(found, exposed_ns=exposed_ns, computing=hidden)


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


@remembered
def collectives(capture: Capture, progress: Progress) -> Collectives:
    kernels = capture.kernels
    table = capture.table(COLLECTIVE) or side_tables.joined(COLLECTIVE, ())
    rows = cast(Ints, table["kernel_row"])
    if not len(rows):
        return Collectives(rows, rows, Texts.of(()), rows, rows, rows, table, {}, {})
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
    links = defaultdict(list)
    keys = "kernel_row link size_bytes transit_ns"
    for row, *link in side_tables.rows_of(capture.table(COLLECTIVE_LINK), keys):
        links[row].append(LinkTotal(*link))
    times_ns = start_ns[rows], duration_ns[rows], exposed_ns
    step = kernels.texts("step", rows)
    return Collectives(rows, device[rows], step, *times_ns, table, links, computing)
