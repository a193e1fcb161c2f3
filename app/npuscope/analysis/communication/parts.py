"""Splits each collective into waiting for a peer, transfer and the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.communication.collectives import Collectives
from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.collectives import Operation, SizeSource

# From nccl-tests: the share of the whole message that crosses each rank's link, among n ranks.
_BUS_FACTORS: dict[tuple[Operation, ...], Callable[[Array], Array | int]] = {
    (Operation.ALL_REDUCE,): lambda n: 2 * (n - 1) / n,
    (
        Operation.ALL_GATHER,
        Operation.REDUCE_SCATTER,
        Operation.ALL_TO_ALL,
        Operation.GATHER,
        Operation.SCATTER,
    ): lambda n: (n - 1) / n,
    (Operation.BROADCAST, Operation.REDUCE, Operation.SEND, Operation.RECEIVE): lambda _: 1,
}
_COUNTED_PER_RANK = (Operation.ALL_GATHER, Operation.REDUCE_SCATTER, Operation.SCATTER)
_SYMMETRIC = (Operation.ALL_REDUCE, Operation.ALL_GATHER, Operation.REDUCE_SCATTER)
"""No rank can finish one of these before all have joined it."""
_WIDELY = 2


@dataclass(frozen=True, slots=True)
class Parts:
    """The known parts add up to the duration. An unknown one is NONE, and lies in the rest."""

    wait_ns: Ints
    transfer_ns: Ints
    rest_ns: Ints
    bus_bytes: Array  # NaN if unknown
    bus_ns: Ints  # the time that bus bandwidth is measured over

    def bus_gb_per_s(self) -> Array:
        return self.bus_bytes / np.where(self.bus_ns > 0, self.bus_ns, np.nan)

    def bus_gb_per_s_together(self, indices: Ints) -> float | None:
        known = indices[(self.bus_bytes[indices] > 0) & (self.bus_ns[indices] > 0)]
        return float(self.bus_bytes[known].sum() / self.bus_ns[known].sum()) if len(known) else None


def parts_of(found: Collectives) -> Parts:
    wait_ns = np.minimum(found.numbers("peer_wait_ns"), found.duration_ns)
    left_ns = found.duration_ns - np.maximum(wait_ns, 0)
    # Planes transfer at once, so the main plane's time is better than the sum over all of them.
    summed_ns = [sum(one.transit_ns for one in found.links_of(at)) for at in range(len(found))]
    transit_ns = found.numbers("vendor_transit_ns")
    transit_ns = np.where(transit_ns > 0, transit_ns, np.array(summed_ns, np.int64))
    transfer_ns = np.where(transit_ns > 0, np.minimum(transit_ns, left_ns), NONE)
    bus_ns = np.where((wait_ns == NONE) & (transfer_ns != NONE), transfer_ns, left_ns)
    rest_ns = left_ns - np.maximum(transfer_ns, 0)
    return Parts(wait_ns, transfer_ns, rest_ns, _bus_bytes(found), bus_ns)


def least_wait_ns(found: Collectives) -> Ints:
    """What durations alone tell of waiting, or NONE where there is nothing to compare with.

    A collective that took far longer than one of its group and operation that was no smaller has
    waited for at least the excess.
    """
    operation, group = found.texts("operation"), found.texts("group_key")
    size_bytes, duration_ns = found.numbers("message_bytes"), found.duration_ns
    comparable = operation.where(_SYMMETRIC.__contains__) & group.where(bool)
    rows = np.flatnonzero(comparable & (size_bytes > 0) & (duration_ns > 0))
    rows = rows[np.lexsort((duration_ns[rows], -size_bytes[rows]))]
    keys = np.column_stack((found.device, group.codes, operation.codes))[rows]
    wait_ns = np.full(len(found), NONE)
    for key in np.unique(keys, axis=0):
        alike = rows[(keys == key).all(axis=1)]
        if len(alike) > 1:
            own_ns = duration_ns[alike]
            best_ns = np.minimum.accumulate(own_ns)
            wait_ns[alike] = np.where(own_ns > _WIDELY * best_ns, own_ns - best_ns, 0)
    return wait_ns


def _bus_bytes(found: Collectives) -> Array:
    operation, members = found.texts("operation"), found.texts("members")
    counts = [text.count(",") + 1 if text else np.nan for text in members.values]
    ranks = np.array(counts, np.float64)[members.codes]
    factor = np.full(len(found), np.nan)
    for operations, factor_of in _BUS_FACTORS.items():
        factor = np.where(operation.where(operations.__contains__), factor_of(ranks), factor)
    # A GPU's arguments give the whole message. An NPU's count is of one rank's part, and for an
    # all-to-all it does not tell the whole.
    is_whole = found.texts("size_from").where(SizeSource.ARGUMENTS.__eq__)
    factor *= np.where(~is_whole & operation.where(_COUNTED_PER_RANK.__contains__), ranks, 1)
    factor[~is_whole & operation.where(Operation.ALL_TO_ALL.__eq__)] = np.nan
    by_factor = found.numbers("message_bytes") * factor
    # What an NPU's transfers moved is what the factors estimate.
    moved = np.where(is_whole, NONE, found.numbers("size_bytes"))
    return np.where(by_factor > 0, by_factor, np.where(moved > 0, moved, np.nan))
