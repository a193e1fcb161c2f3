"""What the names, arguments and tasks of collectives mean."""

import math
import re
from enum import IntEnum
from functools import lru_cache

from npuscope.model.arrays import NONE
from npuscope.model.collectives import Operation

# The first that is found in a name decides.
OPERATIONS = (
    (Operation.REDUCE_SCATTER, "reduce_?scatter"),
    (Operation.ALL_REDUCE, r"all_?reduce|cross_device_reduce|quickreduce(::|\d)"),
    (Operation.ALL_GATHER, "all_?gather"),
    (Operation.ALL_TO_ALL, r"all_?to_?all|ep(::|\d).*(dispatch|combine)"),
    (Operation.BROADCAST, "broadcast"),
    (Operation.BARRIER, "barrier"),
    (Operation.SEND_RECEIVE, "send_?recv"),
    (Operation.SEND, "send"),
    (Operation.RECEIVE, "recv|receive"),
    (Operation.REDUCE, "(^|[_:])reduce(_|-op|$)"),
    (Operation.GATHER, "(^|[_:])gather(_|-op|$)"),
    (Operation.SCATTER, "(^|[_:])scatter(_|-op|$)"),
)

# HCCL's names, then PyTorch's.
ELEMENT_BYTES = {
    name: size_bytes
    for size_bytes, names in (
        (1, "INT8 UINT8 Byte Char Bool Float8_e4m3fn Float8_e5m2"),
        (2, "INT16 UINT16 FP16 BFP16 Short Half BFloat16"),
        (4, "INT32 UINT32 FP32 Int Float"),
        (8, "INT64 UINT64 FP64 Long Double ComplexFloat"),
        (16, "INT128 ComplexDouble"),
    )
    for name in names.split()
}
NO_VALUE = ("INVALID_TYPE", "N/A", "undefined")


class PlaneTask(IntEnum):
    WAIT = 0
    TRANSFER = 1
    # Such a transfer spans several tasks, by a rule that is unchecked, so the vendor's size stands.
    RDMA = 2


PLANE_TASKS = {
    "Notify_Wait": PlaneTask.WAIT,
    "Memcpy": PlaneTask.TRANSFER,
    "Reduce_Inline": PlaneTask.TRANSFER,
}
MAX_RANKS = 1 << 20
"""Higher numbers stand for no rank."""

_NUMBERS = re.compile(r"__(\d+)_(\d{1,18})?")


def plane_task(name: str) -> int:
    """A `PlaneTask`, or NONE."""
    return PlaneTask.RDMA if name.startswith("RDMA") else PLANE_TASKS.get(name, NONE)


def has_arguments(name: str) -> bool:
    """Whether an Ascend slice of this name may be a collective with a count and a data type."""
    return name.startswith("hcom_")


def link_between_devices(transport: str, link: str) -> str:
    """The type of link under the vendor's name for it, or "" for a copy within the device."""
    return link.replace("HCCS_SW", "HCCS") if transport == "SDMA" and link != "ON_CHIP" else ""


def operation_of(*names: str) -> str:
    """By the first name that tells. NCCL runs other operations as SendRecv, so that comes last."""
    return _operation_among(*[_NUMBERS.split(one)[0] if "__" in one else one for one in names])


@lru_cache(4096)
def _operation_among(*names: str) -> str:
    found = filter(None, map(_operation, names))
    return min(found, key=Operation.SEND_RECEIVE.__eq__, default="")


@lru_cache(4096)
def _operation(name: str) -> str:
    last = name.rpartition("/")[2]  # the scopes before it name layers
    return next((one.value for one, words in OPERATIONS if re.search(words, last, re.I)), "")


def numbers_in(name: str) -> tuple[str, int]:
    """Of `hcom_allReduce__128_4_1`: the last digits of its group's hash, and its number."""
    found = _NUMBERS.search(name)
    return (found[1], int(found[2] or NONE)) if found else ("", NONE)


@lru_cache(4096)
def group_hash(key: str) -> str:
    """As HCCL makes it from the key of a group."""
    high = low = 0
    for byte in key.encode():
        high, low = (high * 29 + byte) % 2**32, (low * 131 + byte) % 2**32
    return str(high << 32 | low)


def is_pipeline_group(name: str) -> bool:
    """As Megatron, vLLM and PyTorch's device meshes name it."""
    return bool(re.search(r"(?i)^(mesh_)?pp(_group)?(:\d+)?$|^pipe(line)?(_|$)", name))


def first_tensor(shapes: str, types: str) -> tuple[str, int]:
    """The data type and the elements of an operator's first input, which an all-reduce reduces."""
    sizes, name = shapes.partition(";")[0].split(","), types.partition(";")[0].removeprefix("c10::")
    is_known = all(re.fullmatch(r"[0-9]{1,12}", size) for size in sizes)
    count = min(math.prod(map(int, sizes)), 1 << 62) if is_known else NONE
    return name[:1].upper() + name[1:], count
