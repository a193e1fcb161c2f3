"""The names and order of Ascend lanes, so that every format gives the same track tree."""

from npuscope.model.timeline import Role
from npuscope.readers.collector import LaneInfo

# The order of the top-level groups: host first, then each device.
PYTHON, CANN, OTHER_HOST, DEVICE = range(4)
HARDWARE, COMMUNICATION, OVERLAP, COUNTERS = range(4)

VENDOR_OVERLAP = "Vendor's Overlap Analysis"
VENDOR_OVERLAP_LANES = ("Computing", "Communication", "Communication(Not Overlapped)", "Free")


def device_group(name: str, device: int | None) -> str:
    return name if device is None else f"{name} (NPU {device})"


def device_order(device: int | None, group: int) -> tuple[float, ...]:
    return (DEVICE, device or 0, group)


def python_lane(thread: str, role: Role) -> LaneInfo:
    """A thread's operators, or its Python calls: mixed, they overlap without nesting."""
    name = f"Thread {thread}" + (" Python stack" if role is Role.PYTHON else "")
    return LaneInfo(("Python",), name, role, (PYTHON,), thread=thread)


def cann_lane(thread: str) -> LaneInfo:
    return LaneInfo(("CANN",), f"Thread {thread}", Role.RUNTIME, (CANN,), thread=thread)


def stream_lane(device: int | None, stream: int | None) -> LaneInfo:
    return LaneInfo(
        (device_group("Ascend Hardware", device),),
        "Kernels" if stream is None else f"Stream {stream}",
        Role.STREAM,
        device_order(device, HARDWARE),
        device,
    )


def communication_lane(
    device: int | None, group: str, plane: int | None = None, mirror: bool = False
) -> LaneInfo:
    """The collectives of a communication group, or the tasks of one of its planes."""
    return LaneInfo(
        (device_group("Communication", device), f"Group {group}".strip()),
        "Collectives" if plane is None else f"Plane {plane}",
        Role.COLLECTIVE if plane is None else Role.PLANE,
        device_order(device, COMMUNICATION),
        device,
        mirror=mirror,
    )


def counter_lane(device: int | None, family: str, name: str, unit: str = "") -> LaneInfo:
    return LaneInfo(
        (device_group("Counters", device), family),
        name,
        Role.COUNTER,
        device_order(device, COUNTERS),
        device,
        unit=unit,
    )
