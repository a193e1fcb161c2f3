"""What the kinds of flow mean. A trace may hold any other kind too."""

from enum import StrEnum

from npuscope.model.timeline import FlowRole


class FlowKind(StrEnum):
    QUEUE = "async_task_queue"
    BACKWARD = "fwdbwd"
    OPERATOR = "async_npu"
    LAUNCH = "HostToDevice"
    GPU_LAUNCH = "ac2g"
    # No profiler writes these.
    GPU_OPERATOR = "operator_to_gpu"
    REPLAY = "replay_to_kernel"
    CAPTURED = "captured_from"


FLOW_ROLES: dict[str, FlowRole] = {
    FlowKind.QUEUE: FlowRole.QUEUE,
    FlowKind.BACKWARD: FlowRole.BACKWARD,
    FlowKind.OPERATOR: FlowRole.OPERATOR,
    FlowKind.GPU_LAUNCH: FlowRole.LAUNCH,
    FlowKind.LAUNCH: FlowRole.LAUNCH,
    FlowKind.REPLAY: FlowRole.LAUNCH,
    FlowKind.GPU_OPERATOR: FlowRole.OPERATOR,
    FlowKind.CAPTURED: FlowRole.CAPTURED,
}
"""The window offers the first that leads to kernels."""
