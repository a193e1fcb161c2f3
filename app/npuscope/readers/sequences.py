"""Links backward functions to their forward operators, where the profiler has not."""

import numpy as np

from npuscope.model.arrays import NONE, Array
from npuscope.model.timeline import Activity, Role
from npuscope.readers.collector import Collector, Points
from npuscope.readers.meaning.activities import activities_of_ids, has_backward_function
from npuscope.readers.meaning.flows import FlowKind

COLUMNS = ("ref", "name", "start_ns", "sequence", "forward_thread")


def lacks_backward_flows(collector: Collector) -> bool:
    has_flows = any(kind == FlowKind.BACKWARD for kind, _, _ in collector.flows)
    return not has_flows and has_backward_function(collector.strings())


def link_by_sequence(operators: dict[str, Array], collector: Collector) -> None:
    """`operators` has `COLUMNS` for those with a sequence number.

    Operators share a number until one of them makes a backward function, so the last one did.
    """
    order = np.lexsort((operators["ref"], operators["start_ns"], operators["sequence"]))
    ref, name, _, sequence, thread = (operators[key][order] for key in COLUMNS)
    # Kineto numbers both the function and the call around it. Its own flows end on the function.
    is_around = activities_of_ids(Role.OPERATOR, name, collector.strings()) == Activity.AUTOGRAD
    is_forward = (thread <= 0) & ~is_around
    forward = np.maximum.accumulate(np.where(is_forward, np.arange(len(ref)), NONE))
    linked = (thread > 0) & ~is_around & (forward != NONE) & (sequence[forward] == sequence)
    collector.add_flows(FlowKind.BACKWARD, Points(ref[forward[linked]]), Points(ref[linked]))
    if linked.any():
        collector.receipt.note(
            "The capture has no links from forward to backward operators, so they were made from "
            "sequence numbers",
            int(linked.sum()),
        )
