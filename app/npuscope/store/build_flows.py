"""Writes the flows, once by source and once by target."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.receipt import Receipt
from npuscope.store import manifest as names
from npuscope.store.anchors import Anchors
from npuscope.store.blocks import BlockWriter
from npuscope.store.series import write_series


@dataclass(frozen=True, slots=True)
class BoundFlows:
    kinds: list[str]
    source_id: Ints
    target_id: Ints
    source_ns: Ints
    target_ns: Ints
    kind: Ints  # index into `kinds`

    def counts(self) -> dict[str, int]:
        return dict(zip(self.kinds, np.bincount(self.kind).tolist(), strict=True))


def bound_flows(group_kinds: list[str], anchors: Anchors, receipt: Receipt) -> BoundFlows:
    """Groups 2n and 2n + 1 of the anchors are the ends of flows of `group_kinds[n]`."""
    parts: dict[str, list[list[Ints]]] = {}
    for number, kind in enumerate(group_kinds):
        source_id, source_ns = anchors.result(2 * number)
        target_id, target_ns = anchors.result(2 * number + 1)
        whole = (source_id != NONE) & (target_id != NONE)
        if loose := int((~whole).sum()):
            receipt.note("Flows with no slice at one end are not shown", loose)
        if whole.any():
            columns = (source_id, target_id, source_ns, target_ns)
            parts.setdefault(kind, []).append([column[whole] for column in columns])
    kinds = sorted(parts)
    tagged = [
        [*part, np.full(len(part[0]), number)]
        for number, kind in enumerate(kinds)
        for part in parts[kind]
    ]
    return BoundFlows(
        kinds, *(np.concatenate([no_ints(), *(part[n] for part in tagged)]) for n in range(5))
    )


def write_flows(flows: BoundFlows, out: BlockWriter) -> None:
    for name, columns in (
        (names.FLOWS_OUT, (flows.source_id, flows.target_id, flows.source_ns, flows.target_ns)),
        (names.FLOWS_IN, (flows.target_id, flows.source_id, flows.target_ns, flows.source_ns)),
    ):
        order = np.argsort(columns[0], kind="stable")
        write_series(out, name, [(0, [column[order] for column in (*columns, flows.kind)])])
