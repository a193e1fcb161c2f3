"""Groups the compute kernels by operator and shapes, and counts the work of each group's call."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.remember import remembered
from npuscope.model.arrays import NONE, Array, Ints, narrowed, stable_order
from npuscope.model.columns import Texts
from npuscope.model.errors import InputError
from npuscope.model.kernels import COMPUTE_ROLES
from npuscope.model.progress import Progress
from npuscope.model.work import Basis, Count, Family, Signature
from npuscope.store.capture import Capture
from npuscope.store.kernel_table import KernelTable
from npuscope.store.meaning import count_work, host_weight

# For each field of `Signature`, the kernel's own column, and the one of its operator with FLOPs.
_KEYS = (
    ("type", "work_operator"),
    ("input_shapes", "work_shapes"),
    ("input_types", "work_types"),
    (None, "work_arguments"),
    ("input_formats", None),
    ("output_shapes", None),
    ("output_types", None),
    ("output_formats", None),
    ("hf32_eligible", None),
)


@dataclass(frozen=True, slots=True)
class Groups:
    of_kernel: Array  # NONE for a kernel that does not compute
    begins_call: Array  # of each call's kernels, one is flagged
    signatures: list[Signature]
    counts: list[Count]


@remembered
def signature_groups(capture: Capture, progress: Progress, reads_source: bool) -> Groups:
    """Without the source, a convolution on Ascend is counted with its padding."""
    kernels = capture.kernels
    rows = np.flatnonzero(kernels.has_role(*COMPUTE_ROLES))
    call = kernels.numbers("work_call")[rows].astype(np.int64)
    has_work = call != NONE
    fields = [_field(kernels, rows, has_work, *keys) for keys in _KEYS]
    if not (has_type := fields[0].where(bool)).all():
        fields[0] = _chosen(has_type, fields[0], kernels.texts("name", rows))
    progress.check()
    packed, room = np.zeros(len(rows), np.int64), 1
    for one in (one for one in fields if len(one.values) > 1):
        if room * len(one.values) >= 1 << 62:
            packed, room = np.unique(packed, return_inverse=True)[1], len(rows)
        packed, room = packed * len(one.values) + one.codes, room * len(one.values)
    order, group = stable_order(packed), np.zeros(len(rows), np.int64)
    group[order[1:]] = np.cumsum(np.diff(packed[order]) != 0)
    longest = longest_of(group, kernels.numbers("duration_ns")[rows])
    labels = zip(*(one[longest].tolist() for one in fields), strict=True)
    signatures, counts = [Signature(*one) for one in labels], []
    names = kernels.texts("name", rows[longest]).tolist()
    for signature, name, row in zip(signatures, names, rows[longest].tolist(), strict=True):
        progress.check()
        count = count_work(signature, name)
        if reads_source and (count.family, count.basis) == (Family.CONVOLUTION, Basis.PADDED):
            count = count_work(signature, name, _weight(capture, row))
        counts.append(count)
    of_kernel, begins_call = np.full(len(kernels), NONE), np.zeros(len(kernels), np.bool_)
    of_kernel[rows] = group
    begins_call[rows] = True
    if capture.is_gpu:
        operator = np.where(has_work, NONE, kernels.numbers("operator_id")[rows])
        replay = kernels.numbers("replay")[rows]
        for ids in (call, operator):
            begins_call[rows[_repeats(ids, replay)]] = False
    return Groups(narrowed(of_kernel), begins_call, signatures, counts)


def longest_of(group: Array, duration_ns: Array) -> Ints:
    """The place of each group's longest member, or NONE."""
    most_ns = np.full(int(group.max(initial=-1)) + 1, np.iinfo(np.int64).min)
    np.maximum.at(most_ns, group, duration_ns.astype(np.int64))
    longest, places = np.full(len(most_ns), NONE), np.flatnonzero(duration_ns == most_ns[group])
    longest[group[places[::-1]]] = places[::-1]
    return longest


def _field(
    kernels: KernelTable, rows: Ints, has_work: Array, own: str | None, work: str | None
) -> Texts:
    def texts(key: str | None) -> Texts:
        is_empty = key is None or key in kernels.empty_keys
        return Texts.repeat("", len(rows)) if is_empty else kernels.texts(key or "", rows)

    if own in (None, *kernels.empty_keys):
        return texts(work)
    return _chosen(has_work, texts(work), texts(own)) if has_work.any() else texts(own)


def _chosen(takes_first: Array, first: Texts, second: Texts) -> Texts:
    codes = np.where(takes_first, first.codes, second.codes.astype(np.int64) + len(first.values))
    return Texts(codes, [*first.values, *second.values])


def _repeats(call: Ints, replay: Array) -> Ints:
    """The places of the kernels that come after another of their call and replay."""
    places = np.flatnonzero(call != NONE)
    for key in (replay, call):
        places = places[stable_order(key[places].astype(np.int64))]
    return np.extract((np.diff(call[places]) == 0) & (np.diff(replay[places]) == 0), places[1:])


def _weight(capture: Capture, row: int) -> tuple[int, ...]:
    slice_id = int(capture.kernels.numbers("framework_id", np.array([row]))[0])
    with suppress(InputError):  # the source has gone, and the count stays marked as padded
        if slice_id != NONE and (operator := capture.slice(slice_id)):
            return host_weight(operator.name, capture.sections(slice_id))
    return ()
