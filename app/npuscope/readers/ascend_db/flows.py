"""Flows between rows that share a connection id."""

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints, look_up
from npuscope.readers.ascend_db import host, keys
from npuscope.readers.ascend_db.device import DeviceTasks
from npuscope.readers.ascend_db.scan import Columns, KeyedTable, Scan, chosen, gathered
from npuscope.readers.collector import Points
from npuscope.readers.meaning.flows import FlowKind
from npuscope.readers.sequences import lacks_backward_flows, link_by_sequence

TABLES = ("CONNECTION_IDS",)


def add_launches(scan: Scan, calls: KeyedTable, work: DeviceTasks) -> None:
    _add(scan, FlowKind.LAUNCH, calls.take("ref", calls.find(work.connection)), work.ref)
    tasks = work.model_tasks
    _add(scan, FlowKind.LAUNCH, calls.take("ref", calls.find(tasks["connectionId"])), tasks["ref"])


def add_framework_flows(scan: Scan, framework: host.Framework, work: DeviceTasks) -> None:
    """Rows are told apart by kind: old writers use one id for flows of several kinds."""
    rows = framework.linked
    links = gathered(
        (_links(batch, rows) for batch in scan.batches("CONNECTION_IDS", ("id", "connectionId"))),
        ("row", "connection"),
    )
    part = rows.take("part", links["row"])
    enqueues, dequeues, operators = (
        chosen(links, part == kind) for kind in (host.ENQUEUE, host.DEQUEUE, host.OPERATOR)
    )
    enqueue = look_up(enqueues["connection"], enqueues["row"], dequeues["connection"])
    _add(scan, FlowKind.QUEUE, rows.take("ref", enqueue), rows.take("ref", dequeues["row"]))
    launching = chosen(operators, ~_add_backward_flows(scan, rows, operators))
    operator = look_up(launching["connection"], launching["row"], work.connection)
    _add(scan, FlowKind.OPERATOR, rows.take("ref", operator), work.ref)
    if lacks_backward_flows(scan.collector):
        link_by_sequence(framework.numbered, scan.collector)


def _links(batch: Columns, rows: KeyedTable) -> Columns:
    """A link for each PyTorch row with each key: several rows may share one."""
    batch = chosen(batch, batch["connectionId"] != NONE)
    first = np.searchsorted(rows.key, batch["id"])
    counts = np.searchsorted(rows.key, batch["id"], "right") - first
    row = (first - (np.cumsum(counts) - counts)).repeat(counts) + np.arange(counts.sum())
    return {"row": row, "connection": batch["connectionId"].repeat(counts)}


def _add_backward_flows(scan: Scan, rows: KeyedTable, links: Columns) -> Flags:
    """Returns which links those flows used."""
    ref, sequence, thread = (
        rows.take(name, links["row"]) for name in ("ref", "sequenceNumber", "fwdThreadId")
    )
    forward = np.flatnonzero((sequence != NONE) & (thread == 0))
    backward = np.flatnonzero((sequence != NONE) & (thread > 0))
    _, pair = keys.group(links["connection"], sequence)
    source = look_up(pair[forward], forward, pair[backward])
    _add(scan, FlowKind.BACKWARD, keys.taken(ref, source), ref[backward])
    used = np.zeros(len(ref), np.bool_)
    used[source[source != NONE]] = used[backward[source != NONE]] = True
    return used


def _add(scan: Scan, kind: FlowKind, source: Ints, target: Ints) -> None:
    found = source != NONE
    scan.collector.add_flows(kind.value, Points(source[found]), Points(target[found]))
