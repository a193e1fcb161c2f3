"""The slices of host threads: PyTorch, CANN, MSTX and the rest."""

import re
from dataclasses import dataclass, replace

import numpy as np

from npuscope.model.arrays import NONE, Ints, positions_in
from npuscope.model.timeline import Meaning, Role
from npuscope.readers import lanes, sequences
from npuscope.readers.ascend_db import keys
from npuscope.readers.ascend_db.scan import Columns, KeyedTable, Scan, chosen, gathered, sorted_by
from npuscope.readers.collector import LaneInfo
from npuscope.readers.meaning.modules import MODULE_DOMAIN

TABLES = ("PYTORCH_API", "CANN_API", "MSTX_EVENTS", "GC_RECORD", "OSRT_API")

OPERATOR, ENQUEUE, DEQUEUE = range(3)
"""What a linked PyTorch row is."""

_PREFIXES = {"acl": "AscendCL@", "runtime": "Runtime@", "node": "Node@", "model": "Model@"}
_ENQUEUE_NAME, _DEQUEUE_NAME = re.compile("Enqueue"), re.compile("Dequeue")
_LINK_COLUMNS = ("connectionId", "sequenceNumber", "fwdThreadId")


@dataclass(frozen=True, slots=True)
class Framework:
    """What the PyTorch rows hold besides slices."""

    linked: KeyedTable  # by their key into CONNECTION_IDS: ref, part, sequenceNumber, fwdThreadId
    numbered: Columns  # those with a sequence number, for `link_by_sequence`
    has_python_calls: bool


def read_pytorch(scan: Scan) -> Framework:
    types = scan.db.enum("ENUM_API_TYPE")
    calls, queue = ([key for key in types if types[key] == name] for name in ("trace", "queue"))
    linked, numbered, has_python_calls = [], [], False

    def lane_for(global_tid: int, kind: int) -> LaneInfo:
        role = Role.PYTHON if kind in calls else Role.OPERATOR
        return lanes.python_lane(thread_name(global_tid), role)

    for batch in scan.events("PYTORCH_API", ("globalTid", "name", "type", *_LINK_COLUMNS)):
        category = scan.labels(batch["type"], lambda kind: types.get(kind, ""))
        lane = scan.lanes(lane_for, batch["globalTid"], batch["type"])
        slice_name = scan.names(batch["name"])
        scan.add_slices(batch, lane, slice_name, category)
        ref, start_ns, sequence, thread = (
            batch[key] for key in ("ref", "startNs", "sequenceNumber", "fwdThreadId")
        )
        own = dict(
            zip(sequences.COLUMNS, (ref, slice_name, start_ns, sequence, thread), strict=True)
        )
        numbered.append(chosen(own, sequence >= 0))
        has_python_calls |= bool(np.isin(batch["type"], calls).any())
        wanted = {key: batch[key] for key in ("ref", "name", "type", *_LINK_COLUMNS)}
        links = chosen(wanted, batch["connectionId"] != NONE)
        queued = np.isin(links["type"], [*queue, NONE])
        part = np.full(len(queued), OPERATOR)
        part[queued & scan.where_text(links["name"], _ENQUEUE_NAME.match)] = ENQUEUE
        part[queued & scan.where_text(links["name"], _DEQUEUE_NAME.match)] = DEQUEUE
        linked.append({name: links[name] for name in ("ref", *_LINK_COLUMNS)} | {"part": part})
    whole = gathered(linked, ("ref", "part", *_LINK_COLUMNS))
    linked.clear()
    return Framework(
        sorted_by(whole, "connectionId"), gathered(numbered, sequences.COLUMNS), has_python_calls
    )


def read_cann(scan: Scan, wanted_connections: Ints) -> KeyedTable:
    """Returns the refs of the calls with these connection ids."""
    types = scan.db.enum("ENUM_API_TYPE")
    wanted = np.sort(wanted_connections)
    launches = []
    for batch in scan.events("CANN_API", ("globalTid", "name", "type", "connectionId")):
        name, category = np.empty((2, len(batch["ref"])), np.int64)
        for kind in keys.factorize(batch["type"])[0].tolist():
            rows, level = batch["type"] == kind, types.get(kind, "")
            name[rows] = scan.names(batch["name"][rows], _PREFIXES.get(level, ""))
            category[rows] = scan.collector.string_ids([level])[0]
        lane = scan.lanes(lambda tid: lanes.cann_lane(thread_name(tid)), batch["globalTid"])
        scan.add_slices(batch, lane, name, category)
        launching = positions_in(wanted, batch["connectionId"]) != NONE
        launches.append({key: batch[key][launching] for key in ("connectionId", "ref")})
    return sorted_by(gathered(launches, ("connectionId", "ref")), "connectionId")


def read_markers(scan: Scan) -> KeyedTable:
    """Returns the MSTX events by connection id: ref, message, domainId."""

    def lane_for(global_tid: int, domain: int) -> LaneInfo:
        lane = _other_lane("MSTX", Role.MARKER, global_tid, scan.text(domain))
        return (
            replace(lane, meaning=Meaning.MODULE_RANGES)
            if scan.text(domain) == MODULE_DOMAIN
            else lane
        )

    columns = ("connectionId", "message", "domainId")
    markers = []
    for batch in scan.events("MSTX_EVENTS", ("globalTid", *columns), instants=True):
        batch |= {name: keys.or_none(batch[name]) for name in columns}
        lane = scan.lanes(lane_for, batch["globalTid"], batch["domainId"])
        scan.add_slices(batch, lane, scan.names(batch["message"]), "mstx")
        markers.append(chosen(batch, batch["connectionId"] != NONE))
    return sorted_by(gathered(markers, ("ref", *columns)), "connectionId")


def read_others(scan: Scan) -> None:
    for batch in scan.events("GC_RECORD", ("globalTid",)):
        lane = scan.lanes(lambda tid: _other_lane("Python GC", Role.GC, tid), batch["globalTid"])
        name = scan.collector.string_ids(["GC"]).repeat(len(lane))
        scan.add_slices(batch, lane, name, name)
    for batch in scan.events("OSRT_API", ("globalTid", "name")):
        lane = scan.lanes(
            lambda tid: _other_lane("OS Runtime", Role.OTHER, tid), batch["globalTid"]
        )
        scan.add_slices(batch, lane, scan.names(batch["name"]), "osrt")


def thread_name(global_tid: int) -> str:
    """The tid, without the pid in the upper half."""
    return "unknown" if global_tid == NONE else str(global_tid & 0xFFFFFFFF)


def _other_lane(group: str, role: Role, global_tid: int, detail: str = "") -> LaneInfo:
    thread = thread_name(global_tid)
    name = f"Thread {thread} {detail}".strip()
    return LaneInfo((group,), name, role, (lanes.OTHER_HOST,), thread=thread)
