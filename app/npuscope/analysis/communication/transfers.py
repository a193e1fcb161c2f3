"""What collectives moved, from the arguments of their events."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from npuscope.analysis.communication.collectives import Collectives, LinkTotal, collectives
from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Window, split_slice_id
from npuscope.store.capture import Capture

LOOK_UPS = 1000
"""For a whole table in the window. Each reads the source, so the most exposed come first."""

_TRANSFERS = ("Memcpy", "Reduce_Inline")
_ELEMENT_BYTES = {
    name: size_bytes
    for size_bytes, names in (
        (1, "Byte Char Bool Float8_e4m3fn Float8_e5m2"),
        (2, "Short Half BFloat16"),
        (4, "Int Float"),
        (8, "Long Double ComplexFloat"),
        (16, "ComplexDouble"),
    )
    for name in names.split()
}


class SizeSource(StrEnum):
    """Where a size comes from."""

    TASKS = "transfer tasks"
    ARGUMENTS = "arguments"
    VENDOR = "vendor"
    UNKNOWN = ""


@dataclass(frozen=True, slots=True)
class Transfer:
    origin: SizeSource = SizeSource.UNKNOWN
    size_bytes: int = NONE
    links: tuple[LinkTotal, ...] = ()
    group: str = ""  # these two only where the arguments know better than the track
    type: str = ""


@dataclass(frozen=True, slots=True)
class Traffic:
    """The collectives, with the size, group and type that their events give."""

    collectives: Collectives
    origin: Texts
    unread: int  # collectives whose events were left for lack of look-ups


def traffic(capture: Capture, progress: Progress, look_ups: float = np.inf) -> Traffic:
    found = collectives(capture, progress)
    size_bytes, links = found.size_bytes.copy(), dict(found.links)
    groups, types = found.group.tolist(), found.type.tolist()
    origins = [
        SizeSource.UNKNOWN if size == NONE else SizeSource.VENDOR for size in size_bytes.tolist()
    ]
    unread = len(found)
    for at in np.argsort(-found.exposed_ns, kind="stable").tolist():
        if look_ups <= 0:
            break
        one, cost = _read(capture, found, at, progress)
        look_ups, unread = look_ups - max(cost, 0.1), unread - 1
        size_bytes[at], origins[at], links[at] = one.size_bytes, one.origin, list(one.links)
        groups[at], types[at] = one.group or groups[at], one.type or types[at]
    read = replace(
        found, size_bytes=size_bytes, links=links, group=Texts.of(groups), type=Texts.of(types)
    )
    return Traffic(read, Texts.of(map(str, origins)), unread)


def transfer_of(capture: Capture, index: int, progress: Progress) -> Transfer:
    return _read(capture, collectives(capture, progress), index, progress)[0]


def _read(
    capture: Capture, found: Collectives, at: int, progress: Progress
) -> tuple[Transfer, int]:
    """With the number of look-ups that it took."""
    progress.check()
    vendor, slice_id = Transfer(), int(found.slice_id[at])
    if found.size_bytes[at] != NONE:
        vendor = Transfer(SizeSource.VENDOR, int(found.size_bytes[at]), tuple(found.links[at]))
    if slice_id == NONE:
        return vendor, 0
    if capture.tracks[split_slice_id(slice_id)[0]].role is not Role.COLLECTIVE:
        return _from_nccl(_arguments(capture, slice_id)) or vendor, 1
    tasks = _plane_tasks(capture, found, at)
    if any(name.startswith("RDMA") for _, name, _ in tasks):
        return vendor, 0  # an RDMA transfer spans several tasks, by a rule that is unchecked
    transfers = [task for task in tasks if task[1] in _TRANSFERS]
    moved: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for task_id, _, duration_ns in transfers:
        progress.check()
        fields = _arguments(capture, task_id)
        link = fields.get("linktype", "").replace("HCCS_SW", "HCCS")
        size_bytes = _count(fields.get("sizebyte") or fields.get("sizebytes"))
        if fields.get("transporttype") == "SDMA" and link != "ON_CHIP" and size_bytes != NONE:
            moved[link].append((size_bytes, duration_ns))
    links = tuple(
        LinkTotal(name, *map(sum, zip(*parts, strict=True))) for name, parts in moved.items()
    )
    own = Transfer(SizeSource.TASKS, sum(link.size_bytes for link in links), links)
    return own if links else vendor, len(transfers)


def _plane_tasks(capture: Capture, found: Collectives, at: int) -> list[tuple[int, str, int]]:
    """Slice id, name and duration of the tasks that start during it, on its group's planes."""
    groups = capture.tracks[split_slice_id(int(found.slice_id[at]))[0]].groups
    start_ns = int(found.start_ns[at])
    window = Window(start_ns, start_ns + int(found.duration_ns[at]))
    tasks: list[tuple[int, str, int]] = []
    for track in capture.tracks:
        for depth in range(
            track.rows if track.role is Role.PLANE and track.groups == groups else 0
        ):
            items = capture.row_items(track.id, depth, window)
            own = (items.start_ns >= start_ns) & (items.start_ns < window.end_ns)
            names = capture.strings(items.name_id[own].tolist())
            ids, busy_ns = items.slice_id[own].tolist(), items.busy_ns[own].tolist()
            tasks += zip(ids, names, busy_ns, strict=True)
    return tasks


def _from_nccl(fields: dict[str, str]) -> Transfer | None:
    group, kind = fields.get("processgroupname", ""), fields.get("collectivename", "")
    if group and (description := fields.get("processgroupdescription")):
        group = f"{group} ({description})"
    count = max(_count(fields.get(key)) for key in ("inmsgnelems", "outmsgnelems"))
    if count != NONE and (element_bytes := _ELEMENT_BYTES.get(fields.get("dtype", ""))):
        return Transfer(SizeSource.ARGUMENTS, count * element_bytes, (), group, kind)
    return Transfer(group=group, type=kind) if group or kind else None


def _arguments(capture: Capture, slice_id: int) -> dict[str, str]:
    """By the letters of their labels, which formats spell differently."""
    return {
        re.sub("[^a-z]", "", label.lower()): text
        for section in capture.sections(slice_id)
        for label, text in section.fields
    }


def _count(text: str | None) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,14}", text) else NONE
