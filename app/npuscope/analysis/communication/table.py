"""The collectives, their totals, links and exposed stretches as tables."""

from collections.abc import Sequence

import numpy as np

from npuscope.analysis.communication.collectives import (
    Collectives,
    LinkTotal,
    collectives,
    exposed_stretches,
    exposed_together_ns,
)
from npuscope.analysis.communication.parts import parts_of
from npuscope.model.arrays import NONE, Ints, group_order, run_starts
from npuscope.model.collectives import SizeSource
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.store.capture import Capture

_TYPE, _GROUP = Column("type", "Type", Unit.TEXT), Column("group", "Group", Unit.TEXT)
_DURATION = Column(
    "duration_ns",
    "Duration",
    Unit.DURATION,
    "From start to end, waiting included. A total is the sum.",
)
_EXPOSED = Column(
    "exposed_ns",
    "Exposed",
    Unit.DURATION,
    "The time during which the device computes nothing. In a total, collectives that run at once "
    "count once.",
)
_SIZE = Column(
    "size_bytes",
    "Size",
    Unit.BYTES,
    "On an NPU, the bytes of the transfers between devices. On a GPU, the larger of the input and "
    "output messages. A total is blank unless every size is known.",
)
SIZE_FROM = Column(
    "size_from",
    "Size from",
    Unit.TEXT,
    labels={
        SizeSource.TASKS: "transfer tasks",
        SizeSource.ARGUMENTS: "the call's arguments",
        SizeSource.VENDOR: "the vendor's table",
    },
)
_TRANSIT = Column(
    "vendor_transit_ns",
    "Transit (vendor)",
    Unit.DURATION,
    "The vendor's figure: the summed transfers on the main plane.",
)
_WAIT = Column(
    "vendor_wait_ns",
    "Wait (vendor)",
    Unit.DURATION,
    "The vendor's figure: the summed Notify_Wait tasks on the main plane. It misses waiting on "
    "other planes.",
)
_GROUP_NAME = Column(
    "group_name", "Group name", Unit.TEXT, "What the framework calls the group, such as tp or dp."
)
_PEER_WAIT = Column(
    "peer_wait_ns", "Waiting", Unit.DURATION, "The longest wait for another rank, on any plane."
)
_TRANSFER = Column(
    "transfer_ns",
    "Transfer",
    Unit.DURATION,
    "The time of the recorded transfers, up to the time that is not waiting.",
)
_REST = Column(
    "rest_ns",
    "Rest",
    Unit.DURATION,
    "The duration less waiting and transfer. Where one of those is blank, it lies in here.",
)
_BUS = Column(
    "bus_gb_per_s",
    "Bus GB/s",
    Unit.REAL,
    "Bus bandwidth as in nccl-tests, over the time that is not waiting. Where neither waiting nor "
    "transfer is known, it is over the whole duration, and so a lower bound.",
)
_PEER = Column(
    "waited_for_rank",
    "Waited for",
    Unit.INTEGER,
    "The rank waited for, where the group's ranks are known. It may itself have been waiting.",
)
_PEER_PLACE = Column(
    "peer_place",
    "Peer's place",
    Unit.INTEGER,
    "The position in the group of the rank waited for, counted from 0.",
)
_SEQUENCE = Column("sequence", "Sequence", Unit.INTEGER, "Its number within its group.")
_MEMBERS = Column("members", "Members", Unit.LIST, "The ranks in the group.")
PART_COLUMNS = (_PEER_WAIT, _PEER, _TRANSFER, _REST, _BUS)
COLLECTIVE_FIGURES = (_EXPOSED, _DURATION, *PART_COLUMNS, _SIZE, _TRANSIT, _WAIT)
_LINK_COLUMNS = (
    Column("link", "Link", Unit.TEXT),
    Column("size_bytes", "Size", Unit.BYTES),
    Column("transit_ns", "Transit", Unit.DURATION),
    Column(
        "gb_per_s", "GB/s", Unit.REAL, "Bytes over the summed time of the transfers, on all planes."
    ),
)


def communication_table(capture: Capture, progress: Progress) -> Table:
    """Each collective, in time order, with its exposed time, size and links."""
    return collective_table(collectives(capture, progress))


def what_is_missing(capture: Capture, table: Table) -> str:
    if len(table):
        return ""
    if not len(capture.kernels):
        return "This capture has no device kernels, and so no collectives."
    return "This capture has no collectives: none of its kernels communicates with another rank."


def collective_table(found: Collectives) -> Table:
    keys = [column.key for column in _LINK_COLUMNS]
    links = [
        [dict(zip(keys, _link_row(link), strict=True)) for link in found.links_of(at)]
        for at in range(len(found))
    ]
    members = found.texts("members")
    ranks = [list(map(int, filter(None, text.split(",")))) for text in members.values]
    parts = parts_of(found)
    return Table.of(
        (Column("name", "Collective", Unit.TEXT), found.texts("name")),
        (_TYPE, found.texts("type")),
        (_GROUP, found.texts("group_label")),
        (Column("step", "Step", Unit.TEXT), found.step),
        (Column("device", "Device", Unit.INTEGER), found.device),
        (Column("start_ns", "Start", Unit.TIME), found.start_ns),
        (_DURATION, found.duration_ns),
        (_EXPOSED, found.exposed_ns),
        (_SIZE, found.numbers("size_bytes")),
        (SIZE_FROM, found.texts("size_from")),
        *((column, found.numbers(column.key)) for column in (_TRANSIT, _WAIT)),
        (Column("links", "Links", Unit.LIST), links),
        (Column("operation", "Operation", Unit.TEXT), found.texts("operation")),
        (_GROUP_NAME, found.texts("group_name")),
        (_MEMBERS, [ranks[code] for code in members.codes.tolist()]),
        (_SEQUENCE, found.numbers("sequence")),
        (_PEER_WAIT, parts.wait_ns),
        (_PEER, found.numbers("peer")),
        (_PEER_PLACE, found.numbers("peer_place")),
        (_TRANSFER, parts.transfer_ns),
        (_REST, parts.rest_ns),
        (_BUS, parts.bus_gb_per_s()),
    )


def part_table(found: Collectives, index: int) -> Table:
    """The parts of one collective."""
    return collective_table(found.only(index)).select(*(one.key for one in PART_COLUMNS))


def total_table(found: Collectives) -> tuple[Table, list[Ints]]:
    """By group and type, the most exposed first; and the collectives of each row."""
    kind, group, name = map(found.texts, ("type", "group_label", "group_name"))
    codes = group.codes.astype(np.int64) * len(kind.values) + kind.codes
    order = group_order(codes)
    members = np.split(order, run_starts(codes[order])[1:]) if len(found) else []
    ranked = sorted(((exposed_together_ns(found, at), at) for at in members), key=lambda p: -p[0])
    parts = parts_of(found)
    summed = [found.numbers(one.key) for one in (_SIZE, _TRANSIT, _WAIT)]
    rows = [
        (
            kind[at[:1]].tolist()[0] or None,
            len(at),
            exposed_ns,
            sum(found.duration_ns[at].tolist()),
            *(_known_sum(one[at]) for one in (parts.wait_ns, parts.transfer_ns, parts.rest_ns)),
            parts.bus_gb_per_s_together(at),
            *(None if NONE in column[at] else sum(column[at].tolist()) for column in summed),
            *(texts[at[:1]].tolist()[0] or None for texts in (group, name)),
        )
        for exposed_ns, at in ranked
    ]
    count = Column("count", "Count", Unit.COUNT)
    columns = (
        _TYPE,
        count,
        *(one for one in COLLECTIVE_FIGURES if one is not _PEER),
        _GROUP,
        _GROUP_NAME,
    )
    return Table.of_rows(columns, rows), [at for _, at in ranked]


def link_table(links: Sequence[LinkTotal]) -> Table:
    return Table.of_rows(_LINK_COLUMNS, map(_link_row, links))


def stretch_table(found: Collectives, index: int) -> Table:
    """The exposed parts of one collective, longest first."""
    start_ns, end_ns = exposed_stretches(found, index)
    start = Column(
        "start_ns",
        "Exposed from",
        Unit.TIME,
        "A part of the collective during which its device computes nothing.",
    )
    duration = Column("duration_ns", "Duration", Unit.DURATION, start.definition)
    return Table.of((start, start_ns), (duration, end_ns - start_ns)).sorted_by("duration_ns", True)


def _known_sum(times_ns: Ints) -> int | None:
    known_ns = times_ns[times_ns != NONE].tolist()
    return sum(known_ns) if known_ns else None


def _link_row(link: LinkTotal) -> tuple[str, int, int, float | None]:
    is_timed = link.size_bytes > 0 and link.transit_ns > 0
    speed = link.size_bytes / link.transit_ns if is_timed else None
    return link.name, link.size_bytes, link.transit_ns, speed
