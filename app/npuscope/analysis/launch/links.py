"""Everywhere that a slice leads: its chain, the kernels under it, and its other flows."""

from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.analysis.launch.chain import Hop, Part, enclosing, launch_chain, launched_kernels
from npuscope.model.timeline import Flow, FlowRole, Role, Slice
from npuscope.store.timeline_data import TimelineData

LISTED = 30


@dataclass(frozen=True, slots=True)
class SliceLink:
    flow: Flow
    other: Slice
    role: FlowRole | None

    @property
    def is_incoming(self) -> bool:
        return self.other.id == self.flow.source_id


@dataclass(frozen=True, slots=True)
class Links:
    slice: Slice
    chain: Sequence[Hop]
    kernels: Sequence[Slice]  # the first that it launched, unless the chain says it all
    has_more_kernels: bool
    others: Sequence[SliceLink]
    unlisted: int  # other flows

    def neighbour(self, forwards: bool) -> Slice | None:
        """The next or previous hop; past the chain's end, where another flow leads."""
        slices = [hop.slice for hop in self.chain]
        if self.slice in slices:
            at = slices.index(self.slice) + (1 if forwards else -1)
            if 0 <= at < len(slices):
                return slices[at]
        ways = [link for link in self.others if link.is_incoming != forwards]
        own = [link for link in ways if self.slice.id in (link.flow.source_id, link.flow.target_id)]
        found = (
            *(link.other for link in own),
            *(self.kernels if forwards else ()),
            *(link.other for link in ways),
        )
        return next(iter(found), None)


def links_of(capture: TimelineData, one: Slice, followed: Sequence[Hop] = ()) -> Links:
    """A chain that is being followed is kept, so that walking back and forth meets one kernel."""
    if not capture.summary.flows_by_kind:
        return Links(one, (), (), False, (), 0)
    is_followed = any(hop.slice == one for hop in followed)
    chain = followed if is_followed else launch_chain(capture, one.id)
    on_chain = {hop.slice.id for hop in chain}
    kernels = launched_kernels(capture, one, LISTED + 1)
    said = on_chain | {kernel.id for kernel in kernels[:LISTED]}
    flows = [
        f for f in capture.flows_of(one.id) if not {f.source_id, f.target_id} <= said | {one.id}
    ]
    ends = [(f, f.source_id if f.target_id == one.id else f.target_id) for f in flows]
    operator = next((hop.slice for hop in chain if hop.part is Part.OPERATOR), one)
    ends = [end for end in _autograd_ends(capture, operator) if end not in ends] + ends
    return Links(
        one,
        chain,
        kernels[:LISTED] if any(kernel.id not in on_chain for kernel in kernels) else (),
        len(kernels) > LISTED,
        [
            SliceLink(flow, other, capture.summary.flow_roles.get(flow.kind))
            for flow, end in ends[:LISTED]
            if (other := capture.slice(end))
        ],
        max(len(ends) - LISTED, 0),
    )


def _autograd_ends(capture: TimelineData, operator: Slice) -> list[tuple[Flow, int]]:
    """Forward and backward are joined at an outer operator, not at the one that launches."""
    if kinds := capture.summary.flow_kinds(FlowRole.BACKWARD):
        for one in (operator, *enclosing(capture, operator, Role.OPERATOR)):
            if flows := [f for f in capture.flows_of(one.id) if f.kind in kinds]:
                return [(f, f.source_id if f.target_id == one.id else f.target_id) for f in flows]
    return []
