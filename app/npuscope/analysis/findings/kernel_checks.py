"""The checks that look at what ran on the device."""

import numpy as np

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Evidence, Phrase, counted
from npuscope.analysis.findings.work import CannotCheck, Measure, Work, heaviest
from npuscope.model.arrays import Flags
from npuscope.model.intervals import covered_before
from npuscope.model.kernels import Trait
from npuscope.model.timeline import Meaning, Window
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_LOW_CLOCK = 0.95

_ALONE = translatable(
    "In all, {kernels} ran for {total}, and for {alone} of that nothing else did."
)
_KERNELS = translatable("1 kernel"), translatable("{count:,} kernels")
_SLOWED = translatable(
    "Kernels ran for {time} at a lower clock: down to {low:.0f} from {high:.0f} MHz."
)
_DROP = translatable("{time} of kernels at {low:.0f} MHz")
_NO_CORES = translatable("The kernels' cores were not recorded. Profile at Level1 or above.")
_NO_CLOCK = translatable("The capture has no samples of the core's frequency.")


def ai_cpu(work: Work) -> Measure:
    if (
        work.is_compute.any()
        and not (work.capture.kernels.texts("core").where(bool) & work.is_compute).any()
    ):
        raise CannotCheck(_NO_CORES)
    chosen = work.capture.kernels.has_trait(Trait.AI_CPU) & work.is_compute
    return _time_alone(work, chosen, advice.AI_CPU)


def conversions(work: Work) -> Measure:
    chosen = work.capture.kernels.has_trait(Trait.CONVERSION)
    next_step = advice.GPU_CONVERSION if work.capture.is_gpu else advice.NPU_CONVERSION
    return _time_alone(work, chosen & work.is_compute, next_step)


def frequency_drops(work: Work) -> Measure:
    capture = work.capture
    clocks = {one.device: one for one in capture.tracks if one.meaning == Meaning.CORE_FREQUENCY}
    on_core = work.is_compute & ~work.capture.kernels.has_trait(Trait.AI_CPU)
    parts, first_ns = [], int(capture.kernels.numbers("start_ns")[0])
    for device, on in work.devices.items():
        clock = clocks.get(device)
        if clock is None and len(clocks) == len(work.devices) == 1:
            (clock,) = clocks.values()  # one of the two does not name its device
        if clock is None or clock.value_range[1] <= 0:
            continue
        last_ns, high = int(work.end_ns[on].max()), clock.value_range[1]
        samples = capture.counter_items(clock.id, Window(first_ns, last_ns))
        changes = np.flatnonzero(np.diff(samples.last, prepend=np.nan) != 0)
        start_ns, mhz = samples.time_ns[changes], samples.last[changes]
        edges_ns = np.append(start_ns, last_ns)
        # What a collective overlaps would have taken as long at any clock.
        collective = on & work.is_collective
        busy_ns = np.diff(
            covered_before(*work.busy(collective | on & on_core), edges_ns)
            - covered_before(*work.busy(collective), edges_ns)
        )
        low = (mhz > 0) & (mhz <= high * _LOW_CLOCK) & (busy_ns > 0)
        rows = np.flatnonzero(on & on_core)
        reach_ns = np.maximum.accumulate(work.end_ns[rows])
        row = rows[np.searchsorted(reach_ns, start_ns[low], "right")]
        highs = np.full(len(row), high)
        parts.append((start_ns[low], edges_ns[1:][low], busy_ns[low], mhz[low], highs, row))
    if not parts:
        raise CannotCheck(_NO_CLOCK)
    start_ns, end_ns, busy_ns, mhz, highs, row = map(np.concatenate, zip(*parts, strict=True))
    lost_ns = np.rint(busy_ns * (1 - mhz / highs)).astype(np.int64)

    def evidence() -> tuple[Evidence, ...]:
        return tuple(
            Evidence(
                Phrase(_DROP, {"time": short_duration(int(busy_ns[at])), "low": float(mhz[at])}),
                int(start_ns[at]),
                int(end_ns[at]),
                int(row[at]),
            )
            for at in heaviest(lost_ns)
        )

    high = float(highs.max(initial=0))
    values = {"low": float(mhz.min(initial=high)), "high": high}
    summary = Phrase(_SLOWED, {"time": short_duration(int(busy_ns.sum())), **values})
    return Measure(int(lost_ns.sum()), summary, evidence, advice.FREQUENCY)


def _time_alone(work: Work, chosen: Flags, next_step: str) -> Measure:
    alone_ns = work.alone_ns(chosen)
    rows = np.flatnonzero(chosen)
    start_ns, end_ns = work.start_ns[rows], work.end_ns[rows]
    values = {
        "kernels": counted(len(rows), *_KERNELS),
        "total": short_duration(int((end_ns - start_ns).sum())),
        "alone": short_duration(int(alone_ns.sum())),
    }
    return Measure(
        int(alone_ns.sum()),
        Phrase(_ALONE, values),
        lambda: work.evidence_by_name(rows, alone_ns[rows]),
        next_step,
    )
