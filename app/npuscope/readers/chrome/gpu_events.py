"""What a worker takes from the `args` of Kineto's events. Other traces pay only for a look at
each chunk's categories."""

from collections.abc import Sequence
from enum import IntEnum
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints
from npuscope.readers.chrome.arguments import members_of
from npuscope.readers.chrome.events import DECODE_ERRORS, Events

MEMORY_EVENT = "[memory]"
OPERATOR_CATEGORIES = ("cpu_op", "Operator")


class GpuActivity(IntEnum):
    KERNEL = 0
    COPY = 1  # or a fill: a device task, and no kernel
    SYNC = 2
    CALL = 3
    ANNOTATION = 4


_ACTIVITIES = {
    **dict.fromkeys(("kernel", "Kernel"), GpuActivity.KERNEL),
    **dict.fromkeys(("gpu_memcpy", "gpu_memset", "Memcpy", "Memset"), GpuActivity.COPY),
    **dict.fromkeys(("cuda_runtime", "cuda_driver", "Runtime"), GpuActivity.CALL),
    **dict.fromkeys(("xpu_runtime", "xpu_driver"), GpuActivity.CALL),
    **dict.fromkeys(("privateuse1_runtime", "privateuse1_driver"), GpuActivity.CALL),
    "cuda_sync": GpuActivity.SYNC,
    "gpu_user_annotation": GpuActivity.ANNOTATION,
}
_COMMON_WORDS = ("Runtime", "Memcpy", "Memset")  # Kineto's only if they have a correlation
_MAX_GRID_BLOCKS = 2.0**53


class _DeviceArgs(msgspec.Struct, gc=False):
    correlation: int = NONE
    device: int = NONE
    stream: int = NONE
    grid: tuple[int, int, int] = (0, 0, 0)
    graph: int = msgspec.field(default=0, name="graph id")  # 0 outside a graph
    graph_node: int = msgspec.field(default=0, name="graph node id")


class _Memory(msgspec.Struct, gc=False):
    device_type: int = msgspec.field(default=NONE, name="Device Type")
    device: int = msgspec.field(default=NONE, name="Device Id")
    address: int = msgspec.field(default=NONE, name="Addr")
    change_bytes: int = msgspec.field(default=0, name="Bytes")
    allocated_bytes: int = msgspec.field(default=NONE, name="Total Allocated")
    reserved_bytes: int = msgspec.field(default=NONE, name="Total Reserved")


class _Numbered(msgspec.Struct, gc=False):
    sequence: int = msgspec.field(default=NONE, name="Sequence number")
    forward_thread: int = msgspec.field(default=0, name="Fwd thread id")


def sequence_numbers(events: Events, row: Ints) -> dict[str, Array]:
    """Of those operators at these places among the slices that have one."""
    numbered = decode_args(events[row], _Numbered)
    table = {"row": row, **{key: int_column(numbered, key) for key in _Numbered.__struct_fields__}}
    return {key: column[table["sequence"] >= 0] for key, column in table.items()}


def activities(events: Events, categories: Sequence[str], origin: Array) -> dict[str, Array]:
    """A row for each GPU event among these slices, with its place among them as `row`."""
    of_origin = np.array([_ACTIVITIES.get(category, NONE) for category in categories], np.int8)
    if (of_origin == NONE).all():
        return {}
    row = np.flatnonzero(of_origin[origin] != NONE)
    tasks = decode_args(events[row], _DeviceArgs)
    table: dict[str, Array] = {"row": row, "activity": of_origin[origin[row]]}
    table |= {key: int_column(tasks, key) for key in ("correlation", "device", "stream")}
    table |= {key: int_column(tasks, key) for key in ("graph", "graph_node")}
    blocks = (
        _integers([size for one in tasks for size in one.grid]).reshape(-1, 3).prod(1, dtype=float)
    )
    table["block_count"] = np.where(
        (blocks > 0) & (blocks < _MAX_GRID_BLOCKS), blocks, NONE
    ).astype(np.int64)
    common = np.array([category in _COMMON_WORDS for category in categories])[origin[row]]
    kept = ~common | (table["correlation"] != NONE)
    return {key: column[kept] for key, column in table.items()} if kept.any() else {}


def memory_changes(events: Events, row: Ints) -> dict[str, Array]:
    """Of the `[memory]` instants at these places among the slices."""
    changes = decode_args(events[row], _Memory)
    return {"row": row, **{key: int_column(changes, key) for key in _Memory.__struct_fields__}}


def decode_args(events: Events, kind: Any) -> list[Any]:
    try:
        return msgspec.json.decode(events.args_array(), type=list[kind], strict=False)
    except DECODE_ERRORS:
        return [_loose(members_of(text), kind) for text in events.args_texts()]


def _loose(members: dict[str, Any], kind: Any) -> Any:
    """One odd value costs only itself."""
    found = {}
    for key, name in zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True):
        if name in members:
            try:
                one = msgspec.convert({name: members[name]}, kind, strict=False)
            except msgspec.ValidationError:
                continue
            found[key] = getattr(one, key)
    return kind(**found)


def int_column(structs: list[Any], key: str) -> Ints:
    return _integers(list(map(attrgetter(key), structs)))


def _integers(values: list[Any]) -> Ints:
    try:
        return np.fromiter(values, np.int64, len(values))
    except OverflowError:  # an address may use all 64 bits
        return np.array(np.array(values, object) % (1 << 64), np.uint64).view(np.int64)
