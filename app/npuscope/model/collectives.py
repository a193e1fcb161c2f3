"""What collectives do, and the groups of ranks that take part in them."""

from dataclasses import dataclass
from enum import StrEnum


class Operation(StrEnum):
    ALL_REDUCE = "all_reduce"
    ALL_GATHER = "all_gather"
    REDUCE_SCATTER = "reduce_scatter"
    ALL_TO_ALL = "all_to_all"
    BROADCAST = "broadcast"
    REDUCE = "reduce"
    GATHER = "gather"
    SCATTER = "scatter"
    BARRIER = "barrier"
    SEND = "send"
    RECEIVE = "receive"
    SEND_RECEIVE = "send_receive"


POINT_TO_POINT = (Operation.SEND, Operation.RECEIVE, Operation.SEND_RECEIVE)


class SizeSource(StrEnum):
    """Where a size comes from."""

    TASKS = "transfer tasks"
    ARGUMENTS = "arguments"
    VENDOR = "vendor"


@dataclass(frozen=True, slots=True)
class ProcessGroup:
    key: str
    name: str = ""  # such as "tp"
    members: tuple[int, ...] = ()  # global ranks, by their place in the group; empty if unknown
