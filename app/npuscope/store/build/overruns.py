"""Warns of kernels whose duration cannot be right, since a stream runs its kernels in turn."""

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.receipt import Receipt
from npuscope.store.build.kernel_rows import KernelRows

# By how much a kernel must outlast the next one, or each of the next two. A kernel that is
# launched to overlap the one before starts early, but it does not end so long before it.
_PAST_ONE_NS = 1_000_000
_PAST_TWO_NS = 20_000


def warn_of_overruns(kernels: KernelRows, receipt: Receipt) -> None:
    stream, task = kernels.numbers("stream"), kernels.numbers("task_id")
    # The parallel branches of a graph are listed on the stream that replayed it.
    is_serial = (kernels.numbers("replay") == NONE) & (kernels.numbers("graph") == NONE)
    rows = np.flatnonzero(is_serial & (stream != NONE) & kernels.has_role(*WORK_ROLES))
    rows = rows[np.lexsort((stream[rows], kernels.device[rows]))]

    def outlasts(first: Ints, later: Ints, margin_ns: int) -> Flags:
        found: Flags = kernels.end_ns[first] - kernels.end_ns[later] > margin_ns
        at = np.flatnonzero(found)
        first, later = first[at], later[at]
        found[at] = (
            (stream[first] == stream[later])
            & (kernels.device[first] == kernels.device[later])
            & (kernels.start_ns[first] < kernels.start_ns[later])
            & ((task[first] == NONE) | (task[first] != task[later]))  # sub-tasks run at once
        )
        return found

    overruns = outlasts(rows[:-1], rows[1:], _PAST_ONE_NS)
    overruns[:-1] |= outlasts(rows[:-2], rows[1:-1], _PAST_TWO_NS) & outlasts(
        rows[:-2], rows[2:], _PAST_TWO_NS
    )
    if len(found := rows[:-1][overruns]):
        receipt.warn(
            "Kernels run past later kernels of their own stream, so their durations are "
            "implausible. They are kept, and count in every figure",
            len(found),
            kernels.texts("name")[found.min(keepdims=True)].tolist()[0],
        )
