"""Writes the flows, once by source and once by target."""

from dataclasses import dataclass, replace

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, look_up, no_ints
from npuscope.model.columns import Texts
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import FlowRole
from npuscope.readers.meaning.flows import FLOW_ROLES
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockWriter
from npuscope.store.build.anchors import Anchors
from npuscope.store.enclosing import HostSlices
from npuscope.store.series import write_series


@dataclass(frozen=True, slots=True)
class BoundFlows:
    kinds: list[str]
    source_id: Ints
    target_id: Ints
    source_ns: Ints
    target_ns: Ints
    kind: Array  # index into `kinds`

    def counts(self) -> dict[str, int]:
        """Of every kind, in the order of `kinds`. None is 0."""
        return dict(zip(self.kinds, np.bincount(self.kind).tolist(), strict=True))

    def has_role(self, *roles: FlowRole) -> Flags:
        return np.array([FLOW_ROLES.get(kind) in roles for kind in self.kinds], np.bool_)[self.kind]

    def ends(self, role: FlowRole) -> tuple[Ints, Ints]:
        chosen = self.has_role(role)
        return self.source_id[chosen], self.target_id[chosen]

    def sources_of(self, role: FlowRole, slice_id: Ints) -> Ints:
        """Where a flow of this role into each slice starts, or NONE."""
        source_id, target_id = self.ends(role)
        return look_up(target_id, source_id, slice_id)

    def renamed(self, chosen: Flags, kind: str) -> "BoundFlows":
        kinds = Texts(self.kind, self.kinds).replaced(chosen, kind)
        used = np.flatnonzero(np.bincount(kinds.codes)).tolist()
        kept = Texts.of(kinds.values[code] for code in used)
        codes = kept.codes[np.searchsorted(used, kinds.codes)]
        return replace(self, kinds=list(kept.values), kind=codes)

    def with_more(self, kind: str, source: HostSlices, target: HostSlices) -> "BoundFlows":
        old = (self.source_id, self.target_id, self.source_ns, self.target_ns, self.kind)
        new = (source.id, target.id, source.start_ns, target.start_ns, np.zeros_like(source.id))
        joined = BoundFlows(self.kinds, *map(np.concatenate, zip(old, new, strict=True)))
        return joined.renamed(np.arange(len(joined.kind)) >= len(self.kind), kind)


def bound_flows(group_kinds: list[str], anchors: Anchors, receipt: Receipt) -> BoundFlows:
    """Groups 2n and 2n + 1 of the anchors are the ends of flows of `group_kinds[n]`."""
    parts: dict[str, list[tuple[int, Flags]]] = {}
    for number, kind in enumerate(group_kinds):
        whole = (anchors.result(2 * number)[0] != NONE) & (
            anchors.result(2 * number + 1)[0] != NONE
        )
        if loose := int((~whole).sum()):
            receipt.note("Flows with no slice at one end are not shown", loose)
        if whole.any():
            parts.setdefault(kind, []).append((number, whole))
    kinds = sorted(parts)
    groups = [group for kind in kinds for group in parts[kind]]

    def joined(end: int, field: int) -> Ints:
        kept = (anchors.result(2 * number + end)[field][whole] for number, whole in groups)
        return np.concatenate([no_ints(), *kept])

    counts = [sum(np.count_nonzero(whole) for _, whole in parts[kind]) for kind in kinds]
    kind_of = np.repeat(np.arange(len(kinds), dtype=np.int32), np.array(counts, np.int64))
    return BoundFlows(kinds, joined(0, 0), joined(1, 0), joined(0, 1), joined(1, 1), kind_of)


def write_flows(flows: BoundFlows, out: BlockWriter) -> None:
    for name, columns in (
        (names.FLOWS_OUT, (flows.source_id, flows.target_id, flows.source_ns, flows.target_ns)),
        (names.FLOWS_IN, (flows.target_id, flows.source_id, flows.target_ns, flows.source_ns)),
    ):
        order = np.argsort(columns[0], kind="stable")
        write_series(out, name, [(0, [column[order] for column in (*columns, flows.kind)])])
