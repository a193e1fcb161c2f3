"""Splits the exposed time of the collectives by its cause, and counts no instant twice."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from npuscope.analysis.communication.collectives import Collectives
from npuscope.analysis.communication.parts import Parts, least_wait_ns, parts_of
from npuscope.analysis.steps.scope import Walls, clipped
from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.collectives import Operation
from npuscope.model.intervals import covered_between
from npuscope.store.meaning import is_pipeline_group

_SMALL_BYTES = 2**20
_MANY_PER_STEP = 10  # on each device
_LATENCY_NS = 100_000
"""A small collective that takes longer than this is held up by something else."""


@dataclass(frozen=True, slots=True)
class Exposure:
    """For each collective. The five times add up to the exposed time of all."""

    found: Collectives
    parts: Parts
    tells_wait: Flags  # recorded, or by comparison
    in_pipeline: Flags
    waiting_ns: Ints
    p2p_ns: Ints
    small_ns: Ints
    transfer_ns: Ints
    unknown_ns: Ints


def exposure_of(
    found: Collectives, steps: int, is_gpu: bool, walls: Walls | None = None
) -> Exposure:
    """With `walls`, only time inside them counts. Waits are still inferred from all steps."""
    parts, operation = parts_of(found), found.texts("operation")
    in_pipeline = found.texts("group_name").where(is_pipeline_group)
    is_p2p = operation.where((Operation.SEND, Operation.RECEIVE).__contains__)
    # A GPU runs an all-to-all as sends and receives too.
    is_p2p |= operation.where(Operation.SEND_RECEIVE.__eq__) & (in_pipeline | (not is_gpu))
    size_bytes = size_bytes_of(found)
    is_small = ~is_p2p & (size_bytes != NONE) & (size_bytes < _SMALL_BYTES)
    is_small &= is_small.sum() >= _MANY_PER_STEP * steps * len(np.unique(found.device[is_small]))

    wait_ns = np.where(parts.wait_ns != NONE, parts.wait_ns, least_wait_ns(found))
    # A collective is taken to wait first, and to move its data last.
    waited_ns = found.start_ns + np.maximum(wait_ns, 0)
    end_ns = found.start_ns + found.duration_ns
    moving_ns = np.where(is_small, _LATENCY_NS, np.maximum(parts.transfer_ns, 0))
    moves_ns = np.maximum(end_ns - moving_ns, waited_ns)
    edges_ns = [found.start_ns, waited_ns, moves_ns, end_ns]
    if walls is not None:
        start_ns, inside_ns = clipped(walls, found.device, found.start_ns, found.duration_ns)
        edges_ns = [one_ns.clip(start_ns, start_ns + inside_ns) for one_ns in edges_ns]
    waiting_ns, between_ns, last_ns = _exposed_between(found, np.stack(edges_ns))
    return Exposure(
        found,
        parts,
        wait_ns != NONE,
        in_pipeline,
        waiting_ns=waiting_ns * ~is_p2p,
        p2p_ns=(waiting_ns + between_ns) * is_p2p,
        small_ns=last_ns * is_small,
        transfer_ns=last_ns * ~is_small,
        unknown_ns=between_ns * ~is_p2p,
    )


def size_bytes_of(found: Collectives) -> Ints:
    """The message, or what was moved where that is more."""
    return np.maximum(found.numbers("message_bytes"), found.numbers("size_bytes"))


def _exposed_between(found: Collectives, edges_ns: Ints) -> Ints:
    """Between each row of times and the next. Time that collectives share goes to the first."""
    exposed_ns = np.zeros((len(edges_ns) - 1, len(found)), np.int64)
    for device, computing in found.computing.items():
        own = found.device == device
        own_ns = edges_ns[:, own]
        own_ns[:, 1:] = np.maximum(own_ns[:, 1:], np.maximum.accumulate(own_ns[-1])[:-1])
        for at, (from_ns, to_ns) in enumerate(pairwise(own_ns)):
            exposed_ns[at, own] = to_ns - from_ns - covered_between(*computing, from_ns, to_ns)
    return exposed_ns
