"""Side tables: what a profile holds beside its events, in one shape for every format.

Integers are int64, with NONE where a value is missing; a missing text is "".
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from npuscope.model.arrays import NONE, no_ints
from npuscope.model.columns import ColumnData, Texts, Unit

SideTable = Mapping[str, ColumnData]

ALLOCATIONS = "allocations"
"""One row for each block from the framework's allocator. `name` is the operator's. `start_ns`
is NONE if it was allocated before the capture, and `end_ns` if it was never released."""
VENDOR_STEPS = "vendor_steps"
"""The vendor's breakdown of each step. `step` is as in `Step.name`, or "" without steps."""
VENDOR_COLLECTIVES = "vendor_collectives"
"""The vendor's times for each collective. `name` is that of its slice; `group` is a hash.
`start_ns` went through a float, so it may be some 250 ns off."""
SAME_START_NS = 1_000_000
"""A row of that table is about a collective of its name if their starts are this close."""
VENDOR_LINKS = "vendor_links"
"""What each collective moved over each type of link. Rows do not overlap, so they can be added."""
VENDOR_MATRIX = "vendor_matrix"
"""Traffic between two members of a group, by their positions in it, which are not ranks.
`sample` is "total" for all collectives of an `operation`, or else picks one by its bandwidth
("top1", "middle", "bottom1"), which `name` gives."""
COLLECTIVE = "collective"
"""One row for each kernel whose role is collective or p2p, in time order. `members` are global
ranks with commas between them. `group_hash` is only the last three digits where no more is known.
`message_bytes` is `count` elements, and `size_bytes` is what `size_from` says. `place` and
`peer_place` are positions in the group; `peer` is a global rank, so it needs the members."""
COLLECTIVE_LINK = "collective_link"
"""What a collective moved over each type of link, by its tasks or else by the vendor's table."""

MODULE_CALLS = "module_calls"
"""The host's calls of modules, backward functions and optimizers that launched kernels.
`kernel_row` is the first of those. `self_ns` leaves out the calls of this table within it."""

_TEXT, _INTEGER = Unit.TEXT, Unit.INTEGER


def _columns(texts: str, integers: str) -> dict[str, Unit]:
    return dict.fromkeys(texts.split(), _TEXT) | dict.fromkeys(integers.split(), _INTEGER)


COLUMNS = {
    ALLOCATIONS: _columns(
        "name",
        "device size_bytes start_ns end_ns active_end_ns duration_ns active_duration_ns "
        "start_allocated_bytes start_reserved_bytes start_active_bytes "
        "end_allocated_bytes end_reserved_bytes end_active_bytes stream_pointer",
    ),
    VENDOR_STEPS: _columns(
        "step",
        "device computing_ns exposed_ns overlapped_ns communication_ns free_ns stage_ns "
        "bubble_ns exposed_without_receive_ns preparing_ns",
    ),
    VENDOR_COLLECTIVES: _columns(
        "step name group kind",  # kind is "collective" or "p2p"
        "start_ns elapse_ns transit_ns wait_ns synchronization_ns idle_ns",
    ),
    VENDOR_LINKS: _columns("step name group link", "size_bytes transit_ns"),
    VENDOR_MATRIX: _columns(
        "step operation sample name group link", "source target size_bytes transit_ns"
    ),
    COLLECTIVE: _columns(
        "name type operation group_label group_key group_hash group_name members data_type "
        "size_from",
        "kernel_row slice_id sequence count message_bytes size_bytes place peer_wait_ns peer "
        "peer_place vendor_transit_ns vendor_wait_ns",
    ),
    MODULE_CALLS: _columns("phase module", "kernel_row self_ns"),
    COLLECTIVE_LINK: _columns("link", "kernel_row size_bytes transit_ns"),
}


def row_count(table: SideTable) -> int:
    return max(map(len, table.values()), default=0)


def rows_of(table: SideTable | None, keys: str) -> Iterator[tuple[Any, ...]]:
    """Of the columns whose keys are given, with spaces between them."""
    return zip(*(table[key].tolist() for key in keys.split()), strict=True) if table else iter(())


def of_rows(name: str, rows: Sequence[tuple[Any, ...]]) -> SideTable:
    """From at least one row, whose values are in the declared order."""
    columns = zip(COLUMNS[name].items(), zip(*rows, strict=True), strict=True)
    return {
        key: Texts.of(values) if kind is _TEXT else np.array(values, np.int64)
        for (key, kind), values in columns
    }


def joined(name: str, parts: Sequence[SideTable]) -> dict[str, ColumnData]:
    """The rows of all parts, with every declared column: missing where a part lacks it."""
    whole: dict[str, ColumnData] = {}
    for key, kind in COLUMNS[name].items():
        numbers: dict[str, int] = {}
        pieces = []
        for part in parts:
            count, data = row_count(part), part.get(key)
            if data is None:
                data = Texts.repeat("", count) if kind is _TEXT else np.full(count, NONE)
            if isinstance(data, Texts):
                renumbered = [numbers.setdefault(text, len(numbers)) for text in data.values]
                data = np.array(renumbered, np.int64)[data.codes]
            pieces.append(data.astype(np.int64, copy=False))
        column = pieces[0] if len(pieces) == 1 else np.concatenate([no_ints(), *pieces])
        whole[key] = Texts(column, list(numbers)) if kind is _TEXT else column
    return whole
