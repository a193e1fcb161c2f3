"""How each kernel came to run: its operators, its way through the task queue, and its launch."""

import numpy as np

from npuscope.model.arrays import NONE, Ints, run_starts
from npuscope.model.columns import Texts
from npuscope.model.kernels import FIRST_KERNELS
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import MAX_TIME_NS, Activity, FlowRole, Role
from npuscope.model.units import short_duration
from npuscope.readers.meaning.flows import FlowKind
from npuscope.store.build.flows import BoundFlows
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.enclosing import HostSlices, enclosing
from npuscope.store.slices import StoredSlices

_EARLIER_WORK_NS = 10_000_000
_WILD_SKEW_NS = 1_000_000
"""A kernel that is earlier than this is linked wrongly, unless a tenth of them are."""


def link_acl_replays(
    kernels: KernelRows,
    of_kernel: Ints,
    task_id: Ints,
    call_id: Ints,
    flows: BoundFlows,
    slices: StoredSlices,
) -> BoundFlows:
    """A replayed kernel's own flows come from the capture of its graph. The replay launches it."""
    slice_id = kernels.numbers("slice_id")
    rows = np.flatnonzero((of_kernel != NONE) & (slice_id != NONE))
    if not len(rows):
        return flows
    call = flows.sources_of(FlowRole.LAUNCH, task_id)
    if (call == NONE).all() and len(call_id) == len(task_id):
        call = call_id  # they run in the order of their calls
    is_old = flows.has_role(FlowRole.LAUNCH, FlowRole.OPERATOR)
    flows = flows.renamed(is_old & np.isin(flows.target_id, slice_id[rows]), FlowKind.CAPTURED)
    rows = rows[call[of_kernel[rows]] != NONE]
    ends = map(slices.host_slices, (call[of_kernel[rows]], slice_id[rows]))
    return flows.with_more(FlowKind.REPLAY, *ends)


def add_launches(
    kernels: KernelRows, flows: BoundFlows, slices: StoredSlices, is_gpu: bool
) -> None:
    """Sets the ids of the slices on each kernel's way, and the names of its two operators."""
    slice_id = kernels.numbers("slice_id")
    launch, operator = (
        slices.host_slices(flows.sources_of(role, slice_id))
        for role in (FlowRole.LAUNCH, FlowRole.OPERATOR)
    )
    enqueues, dequeues = (
        slices.host_slices(np.append(ids, NONE)) for ids in flows.ends(FlowRole.QUEUE)
    )
    queued = _queued(launch, operator, enqueues, dequeues)
    enqueue = enqueues[queued]
    activity = slices.activities(Role.OPERATOR)
    operator_id = operator.id.copy()
    if not is_gpu:  # whose reader does this, since only it can tell operators from annotations
        asking_id = np.where(queued != NONE, enqueue.id, launch.id)
        asking = slices.host_slices(np.where(operator_id == NONE, asking_id, NONE))
        for at, outer in enclosing(slices, asking, Role.OPERATOR):
            fits = ~np.isin(activity[outer.name_id], (Activity.STEP, Activity.QUEUE))
            operator_id[at[fits]] = outer.id[fits]
        operator = slices.host_slices(operator_id)

    framework_id, name_id = operator.id.copy(), operator.name_id.copy()
    is_open = np.ones(len(kernels), np.bool_)
    for at, outer in enclosing(slices, operator, Role.OPERATOR):
        fits = is_open[at] & (activity[outer.name_id] == Activity.FRAMEWORK)
        framework_id[at[fits]], name_id[at[fits]] = outer.id[fits], outer.name_id[fits]
        is_open[at[fits]] = False
    kernels.derived |= {
        "launch_id": launch.id,
        "operator_id": operator.id,
        "framework_id": framework_id,
        "enqueue_id": enqueue.id,
        "dequeue_id": dequeues.id[queued],
        "captured_id": flows.sources_of(FlowRole.CAPTURED, slice_id),
        "operator": _names(slices, operator.name_id),
        "framework_operator": _names(slices, name_id),
    }


def asked_ns(kernels: KernelRows, slices: StoredSlices) -> tuple[Ints, Ints]:
    """The rows of the kernels that have a slice on the host, and when each was asked for."""
    ids = kernels.numbers("operator_id")
    for key in ("launch_id", "enqueue_id"):
        ids = np.where(kernels.numbers(key) != NONE, kernels.numbers(key), ids)
    rows = np.flatnonzero(ids != NONE)
    return rows, slices.slice_columns(ids[rows])[0]


def _queued(
    launch: HostSlices, operator: HostSlices, enqueues: HostSlices, dequeues: HostSlices
) -> Ints:
    """Each kernel's place among the flows of the task queue, or NONE."""
    around_launch = _last_begun(dequeues, launch.thread, launch.start_ns)[0]
    around_launch[dequeues.end_ns[around_launch] < launch.start_ns] = NONE
    # Level0 records no launch. The operator tells, if it enqueued once, or once for each kernel.
    thread = np.where(launch.id == NONE, operator.thread, NONE)
    _, before, in_order = _last_begun(enqueues, thread, operator.start_ns - 1)
    count = _last_begun(enqueues, thread, operator.end_ns - 1)[1] - before
    order = np.argsort(operator.id, kind="stable")
    firsts = run_starts(operator.id[order])
    sizes = np.diff(firsts, append=len(order))
    nth, siblings = np.empty((2, len(order)), np.int64)
    nth[order], siblings[order] = np.arange(len(order)) - firsts.repeat(sizes), sizes.repeat(sizes)
    is_told = (thread != NONE) & ((count == 1) | (count == siblings))
    in_operator = in_order[np.where(is_told, before + nth * (count > 1), NONE)]
    return np.where(launch.id != NONE, around_launch, in_operator)


def _last_begun(calls: HostSlices, thread: Ints, time_ns: Ints) -> tuple[Ints, Ints, Ints]:
    """For each thread and time, the last of the calls to begin there by then, or NONE.

    Also the calls in order of thread and start, with NONE last, and the place in it of the next.
    """
    order = np.lexsort((calls.start_ns, calls.thread))
    order = order[calls.thread[order] != NONE]
    threads = calls.thread[order]
    last, following = np.full(len(thread), NONE), np.zeros(len(thread), np.int64)
    for first, own in zip(
        run_starts(threads), np.split(order, run_starts(threads)[1:]), strict=False
    ):
        asking = thread == calls.thread[own[0]]
        begun = np.searchsorted(calls.start_ns[own], time_ns[asking], "right")
        last[asking], following[asking] = np.append(NONE, own)[begun], first + begun
    return last, following, np.append(order, NONE)


def _names(slices: StoredSlices, name_id: Ints) -> Texts:
    is_used = np.bincount(name_id) > 0
    used = np.flatnonzero(is_used)
    return Texts((np.cumsum(is_used) - 1)[name_id], slices.strings(used.tolist()))


def clock_skew_ns(kernels: KernelRows, slices: StoredSlices) -> int:
    """The least shift that puts no kernel before its launch, wrong links aside."""
    launch_id = kernels.numbers("launch_id")
    rows = np.flatnonzero(launch_id != NONE)
    early_ns = slices.slice_columns(launch_id[rows])[0] - kernels.start_ns[rows]
    is_wild = early_ns > _WILD_SKEW_NS
    return int(early_ns[~is_wild | (10 * is_wild.sum() > len(rows))].max(initial=0))


def warn_of_earlier_work(kernels: KernelRows, slices: StoredSlices, receipt: Receipt) -> None:
    """A profiler leaves out what was launched before it began, though that still runs."""
    launch_id = kernels.numbers("launch_id")[:FIRST_KERNELS]
    launch = slices.host_slices(launch_id)
    busy_ns = np.maximum.accumulate(np.append(-MAX_TIME_NS, kernels.end_ns[:FIRST_KERNELS]))[:-1]
    waited_ns = (kernels.start_ns[:FIRST_KERNELS] - np.maximum(launch.end_ns, busy_ns))[
        launch_id != NONE
    ]
    if (longest_ns := int(waited_ns.max(initial=0))) > _EARLIER_WORK_NS:
        receipt.warn(
            f"One of the first kernels started {short_duration(longest_ns)} after its launch. The "
            "device was probably busy with work from before the recording, so the first step's "
            "wall time and idle time are too long. Record several steps, and judge the later ones"
        )
