"""Makes the tables `collective` and `collective_link`, from all that a capture says of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import NONE, positions_in
from npuscope.model.collectives import Operation, ProcessGroup, SizeSource
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import COMMUNICATION_ROLES
from npuscope.model.receipt import Identity
from npuscope.model.side_tables import COLLECTIVE, COLLECTIVE_LINK, SAME_START_NS, SideTable
from npuscope.readers.collectives import CollectiveArguments
from npuscope.readers.collector import Collector
from npuscope.readers.job import add_group
from npuscope.readers.meaning import collectives as meaning
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.build.planes import LinkTotal, Planes

_MAX_COUNT = 10**14
_TEXT_KEYS = ("name", "type", "operator", "input_shapes", "input_types")
_NO_ARGUMENTS = CollectiveArguments()


class _VendorRow(NamedTuple):
    group_hash: str = ""
    transit_ns: int = NONE
    wait_ns: int = NONE
    links: Sequence[LinkTotal] = ()


_NOT_LISTED = _VendorRow()


class VendorFigures:
    """Matched to a collective by name and start: names repeat between steps."""

    def __init__(self, parts: Mapping[str, Sequence[SideTable]]) -> None:
        def rows(name: str, keys: str) -> Any:
            return side_tables.rows_of(side_tables.joined(name, parts.get(name, ())), keys)

        links = defaultdict(list)
        for row in rows(side_tables.VENDOR_LINKS, "name step group link size_bytes transit_ns"):
            if row[4] > 0:
                links[row[:3]].append(row[3:])
        self._by_name: dict[str, list[tuple[int, _VendorRow]]] = {}
        keys = "name step group start_ns transit_ns wait_ns"
        for name, step, group, start_ns, *times_ns in rows(side_tables.VENDOR_COLLECTIVES, keys):
            # Without transfer tasks the vendor writes zeros, which mean "not recorded".
            transit_ns, wait_ns = times_ns if max(times_ns) > 0 else (NONE, NONE)
            row = _VendorRow(group, transit_ns, wait_ns, links[name, step, group])
            self._by_name.setdefault(name, []).append((start_ns, row))

    def of(self, name: str, start_ns: int) -> _VendorRow:
        if name not in self._by_name:
            return _NOT_LISTED
        distance_ns, row = min(
            (SAME_START_NS if own_ns == NONE else abs(own_ns - start_ns), row)
            for own_ns, row in self._by_name[name]
        )
        return row if distance_ns <= SAME_START_NS else _VendorRow(row.group_hash)


class _Groups:
    """The declared groups, by each way in which a collective names its own."""

    def __init__(self, declared: Mapping[str, ProcessGroup]) -> None:
        self._known = {meaning.group_hash(key): one for key, one in declared.items()}
        self._by_digits = defaultdict(list)
        for group_hash, one in self._known.items():
            self._by_digits[group_hash[-3:]].append(one)
        self._known |= declared

    def of(self, key: str, label: str, group_hash: str, digits: str) -> ProcessGroup:
        """A lane's label is the group's key, its hash, or just a number."""
        if digits and (label in self._known or meaning.group_hash(label)[-3:] == digits):
            key = key or label
        if exact := key or group_hash:
            return self._known.get(exact) or ProcessGroup(exact)
        alike = self._by_digits.get(digits, [])
        return alike[0] if len(alike) == 1 else ProcessGroup(digits or label)


def add_collective_names(kernels: KernelRows, collector: Collector) -> None:
    """Sets `collective`, by which the roles of a GPU's kernels are told."""
    named = {ref: one.name for ref, one in sorted(collector.collectives.items()) if one.name}
    at = positions_in(np.array(list(named), np.int64), kernels.ref)
    kernels.derived["collective"] = Texts.of([*named.values(), ""])[at]  # NONE is the last


def collective_tables(
    kernels: KernelRows, collector: Collector, vendor: VendorFigures, planes: Planes
) -> dict[str, list[SideTable]]:
    """Those that have rows. It also completes the groups and the world size of the identity."""
    rows = np.flatnonzero(kernels.has_role(*COMMUNICATION_ROLES))
    if not len(rows):
        return {}
    identity = collector.identity
    for declared in dict.fromkeys(
        (one.group_key, one.group_description, one.group_ranks)
        for one in collector.collectives.values()
    ):
        add_group(*declared, identity)
    _bound_world_size(identity, planes)
    group_of = cache(_Groups(identity.groups).of)
    members = {key: ",".join(map(str, one.members)) for key, one in identity.groups.items()}

    # The only group of a capture is the whole job, provided that its places fit the job's ranks.
    is_whole_job = len(set(planes.group.values())) == 1 and planes.places == identity.world_size

    records, link_records = [], []
    numbers = (kernels.numbers("slice_id"), kernels.ref, kernels.start_ns)
    columns: list[ColumnData] = [*numbers, *map(kernels.texts, _TEXT_KEYS)]
    for row, slice_id, ref, start_ns, name, kind, operator, shapes, types in zip(
        rows.tolist(), *(column[rows].tolist() for column in columns), strict=True
    ):
        given, listed = collector.collectives.get(ref, _NO_ARGUMENTS), vendor.of(name, start_ns)
        digits, sequence = meaning.numbers_in(name)
        label = planes.group.get(ref, "")
        group = group_of(given.group_key, label, listed.group_hash, digits)
        if given.group_key and given.group_description:
            label = f"{given.group_key} ({given.group_description})"
        wait_ns, place, peer_place = planes.waits.get(ref, (NONE, NONE, NONE))
        if identity.rank in group.members:
            place = group.members.index(identity.rank)
        ranks: Sequence[int] = group.members
        if not ranks and is_whole_job and place == identity.rank:
            ranks = range(planes.places)
        links = planes.links.get(ref) or listed.links
        operation = meaning.operation_of(given.name, name, kind, operator)
        if identity.is_gpu and given is _NO_ARGUMENTS and operation == Operation.ALL_REDUCE:
            given = CollectiveArguments(*meaning.first_tensor(shapes, types))
        message_bytes = _message_bytes(given)
        size_bytes, size_from = NONE, ""
        if (given.name or identity.is_gpu) and message_bytes != NONE:
            size_bytes, size_from = message_bytes, SizeSource.ARGUMENTS.value
        elif links:
            size_bytes = min(sum(link[1] for link in links), 2**62)
            size_from = (SizeSource.TASKS if ref in planes.links else SizeSource.VENDOR).value
        link_records += [(link[0], row, *link[1:]) for link in links]
        records.append(
            (
                *(name, given.name or kind, operation),
                *(label or group.key, group.key, listed.group_hash or digits, group.name),
                members.get(group.key, ""),
                "" if given.data_type in meaning.NO_VALUE else given.data_type,
                *(size_from, row, slice_id, sequence if given.sequence == NONE else given.sequence),
                *(given.count, message_bytes, size_bytes, place, wait_ns),
                ranks[peer_place] if 0 <= peer_place < len(ranks) else NONE,
                *(peer_place, listed.transit_ns, listed.wait_ns),
            )
        )
    found: dict[str, Sequence[Any]] = {COLLECTIVE: records, COLLECTIVE_LINK: link_records}
    return {name: [side_tables.of_rows(name, own)] for name, own in found.items() if own}


def _message_bytes(given: CollectiveArguments) -> int:
    element_bytes = meaning.ELEMENT_BYTES.get(given.data_type)
    return given.count * element_bytes if element_bytes and 0 <= given.count < _MAX_COUNT else NONE


def _bound_world_size(identity: Identity, planes: Planes) -> None:
    highest = (max(one.members) + 1 for one in identity.groups.values() if one.members)
    if identity.world_size is None and (size := max([planes.places, *highest])):
        identity.world_size = max(size, (identity.rank or 0) + 1)
