"""The dialect of Kineto, PyTorch's profiler for CPUs and GPUs. `readers.text` calls it."""

from npuscope.readers.chrome.ascend import has_npu, is_ascend
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector
from npuscope.readers.kineto.facts import has_header, identify
from npuscope.readers.kineto.graph_captures import add_nodes_as_kernels
from npuscope.readers.kineto.kernels import add_kernels, call_purposes
from npuscope.readers.kineto.lanes import describe_lanes
from npuscope.readers.kineto.lost_kernels import warn_of_lost_kernels
from npuscope.readers.kineto.memory import add_memory
from npuscope.readers.kineto.operators import Operators


def is_kineto(trace: TraceImport) -> bool:
    if has_header(trace.surroundings) or trace.activities:
        return not has_npu(trace.processes)
    return (trace.recorded is not None or bool(trace.memory)) and not is_ascend(trace.processes)


def interpret(trace: TraceImport, collector: Collector, is_graph_capture: bool = False) -> None:
    """Give a trace that has been read its lanes, identity, kernels, launches and memory."""
    describe_lanes(trace, collector)
    devices = {lane.device for lane in collector.lanes.values()}
    identify(
        trace.surroundings, sorted(one for one in devices if one is not None), collector.identity
    )
    operators = Operators(collector)
    if trace.activities:
        purpose = call_purposes(trace.activities, collector)
        if is_graph_capture:
            add_nodes_as_kernels(trace, purpose, operators, collector)
            return
        add_kernels(trace, purpose, operators, collector)
        warn_of_lost_kernels(trace.activities, purpose, collector)
    if trace.memory:
        add_memory(trace.memory, operators, collector)
