"""The efficiency of a step, or of the whole capture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.efficiency.operators import Operator
from npuscope.analysis.efficiency.peaks import Peaks, capture_peaks, counters_of
from npuscope.analysis.efficiency.signatures import longest_of, signature_groups
from npuscope.analysis.idle.gaps import behind_earlier_work, find_gaps
from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.steps.scope import Walls, clipped, walls_of
from npuscope.model.arrays import NONE, Array, Flags, Floats, Ints, no_ints, run_starts, sums_by
from npuscope.model.kernels import FIRST_KERNELS, WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.work import NO_USER_PEAKS, Basis, Precision, UserPeaks
from npuscope.store.capture import Capture
from npuscope.store.meaning import pipe_of
from npuscope.store.modules import launched_earlier

_COUNTER_SLACK = 1.05
_NEGLIGIBLE_SHARE = 0.01


@dataclass(frozen=True, slots=True)
class Efficiency:
    operators: list[Operator]  # largest total first
    peaks: Peaks
    own_peaks: Peaks  # without the user's
    wall_ns: int  # summed over the devices
    group_of_kernel: Array
    earlier_ns: int = 0  # work from before the recording, which is in no figure

    @property
    def precisions(self) -> list[Precision]:
        """Those in use, the costliest operator's first."""
        used = (one.count.precision for one in self.operators if one.tflops)
        return list(dict.fromkeys(filter(None, used)))

    def place_of(self, kernel_row: int) -> int | None:
        group = self.group_of_kernel[kernel_row]
        return next((at for at, one in enumerate(self.operators) if one.group == group), None)


def efficiency(
    capture: Capture,
    progress: Progress,
    step: Scope = None,
    user: UserPeaks = NO_USER_PEAKS,
    reads_source: bool = True,
) -> Efficiency:
    """A database's counters and the host's shapes are in the source, which takes time to read."""
    kernels = capture.kernels
    if not len(kernels):
        return Efficiency([], Peaks().replaced_by(user), Peaks(), 0, no_ints())
    groups = signature_groups(capture, progress, reads_source)
    counters = counters_of(capture, progress, reads_source)
    own = capture_peaks(capture, counters)
    peaks = own.replaced_by(user)
    in_step = Kernels(kernels).in_step(step)
    is_earlier = in_step & _launched_earlier(capture)
    chosen = in_step & ~is_earlier
    rows = np.flatnonzero(chosen & (groups.of_kernel != NONE))
    group = groups.of_kernel[rows].astype(np.int64)
    duration_ns = kernels.durations_ns(rows).astype(np.int64)
    longest = longest_of(group, duration_ns)
    totals_ns = sums_by(group, duration_ns, len(longest))
    calls = np.bincount(group[groups.begins_call[rows]], minlength=len(longest))
    pipes = _pipe_ratios(counters, rows, group, duration_ns)
    operators = []
    for at in np.argsort(-totals_ns, kind="stable").tolist():
        progress.check()
        if longest[at] != NONE:
            count = groups.counts[at]
            operator = Operator(
                groups.signatures[at],
                count,
                at,
                int(calls[at]),
                int(totals_ns[at]),
                int(rows[longest[at]]),
                {pipe: float(ratios[at]) for pipe, ratios in pipes.items() if ratios[at] > 0},
                peaks.tflops.get(count.precision) if count.precision else None,
                peaks.bandwidth,
            )
            operators.append(_with_proof(operator, own, peaks))
    walls = _walls(capture, progress, step, chosen)
    hidden_ns = _hidden_work_ns(capture, progress, walls)
    wall_ns = sum(end_ns - start_ns for start_ns, end_ns in walls.values()) - hidden_ns
    earlier_ns = hidden_ns + int(kernels.durations_ns()[is_earlier].sum())
    return Efficiency(operators, peaks, own, wall_ns, groups.of_kernel, earlier_ns)


def _pipe_ratios(
    counters: Mapping[str, Floats], rows: Ints, group: Ints, duration_ns: Ints
) -> dict[str, Floats]:
    """By kind of pipe, each group's highest time-weighted mean."""
    found: dict[str, Floats] = {}
    for key, values in counters.items():
        if pipe := pipe_of(key):
            weights = duration_ns * np.isfinite(ratios := values[rows])
            sums = np.bincount(group, np.nan_to_num(ratios, posinf=0, neginf=0) * weights)
            found[pipe] = np.maximum(
                sums / np.maximum(np.bincount(group, weights), 1), found.get(pipe, 0)
            )
    return found


def _with_proof(operator: Operator, own: Peaks, peaks: Peaks) -> Operator:
    """Settles a doubt where the cube was not busy long enough for one of the two readings."""
    count = operator.count
    is_masked = count.basis is Basis.MAYBE_CAUSAL
    if not is_masked and count.basis is not Basis.ASSUMED_TYPE:
        return operator
    precision = count.precision if is_masked else Precision.FP32
    peak = own.tflops.get(precision) if precision else None
    if not (peak and (flops := count.flops) and operator.tflops) or peak.is_guess:
        return operator
    excess = operator.tflops / (peak.value * operator.pipes.get("cube", 1) * _COUNTER_SLACK)
    if excess <= 1:
        return operator
    if not is_masked:
        count = replace(count, precision=Precision.TF32, basis=None)
        return replace(operator, count=count, peak=peaks.tflops.get(Precision.TF32))
    basis = Basis.HALVED if excess <= 2 else Basis.UPPER_BOUND  # a window skips more than half
    return replace(operator, count=replace(count, flops=flops // 2, basis=basis))


def _launched_earlier(capture: Capture) -> Flags:
    """On a GPU the shapes are with the launch, so the work of these kernels cannot be counted."""
    kernels = capture.kernels
    found = launched_earlier(kernels.numbers) if capture.is_gpu else np.zeros(len(kernels), bool)
    if len(rows := np.flatnonzero(found)):  # a replay has its shapes from the capture trace
        found[rows] = ~kernels.texts("input_shapes", rows).where(bool)
    return found


def _walls(capture: Capture, progress: Progress, step: Scope, chosen: Flags) -> Walls:
    if step is not None and (walls := walls_of(capture, progress, step)):
        return walls
    kernels = capture.kernels
    works = chosen & kernels.has_role(*WORK_ROLES)
    start_ns, device = kernels.numbers("start_ns")[works], kernels.numbers("device")[works]
    end_ns = start_ns + kernels.durations_ns()[works]
    on_devices = ((one, device == one) for one in np.unique(device[run_starts(device)]).tolist())
    return {one: (int(start_ns[on].min()), int(end_ns[on].max())) for one, on in on_devices}


def _hidden_work_ns(capture: Capture, progress: Progress, walls: Walls) -> int:
    """Time that looks idle, in which the device probably ran work from before the recording."""
    until_ns = int(capture.kernels.numbers("start_ns")[:FIRST_KERNELS].max())
    if all(until_ns - start <= _NEGLIGIBLE_SHARE * (end - start) for start, end in walls.values()):
        return 0  # which spares a long capture the search for its gaps
    gaps = find_gaps(capture, progress)
    at = behind_earlier_work(gaps)
    return int(clipped(walls, gaps.device[at], gaps.start_ns[at], gaps.duration_ns[at])[1].sum())
