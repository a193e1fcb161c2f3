"""The chip's peaks, and where each came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from npuscope.model.arrays import Floats
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.timeline import Meaning
from npuscope.model.translation import say, translatable
from npuscope.model.work import PRECISION_TITLES, Precision, UserPeaks
from npuscope.store import meaning
from npuscope.store.capture import Capture

_FROM_USER = translatable("set by you")
_FROM_CAPTURE = translatable("from the capture's {0} cores at {1} MHz")
_FROM_BLOCKS = translatable("a guess: the largest kernel used {0} cores, at {1} MHz")
_FROM_TABLE = translatable("listed for the {0} in {1}")
_FROM_LIKENESS = translatable("a guess: the {0} has these cores and this clock")
_SHORTEST_TIMED_NS = 1000


def user_peaks(tflops: float | Mapping[str, float] | None, gb_per_s: float | None) -> UserPeaks:
    """A single number is the peak of the 16-bit types."""
    given = {} if tflops is None else tflops if isinstance(tflops, Mapping) else {"fp16": tflops}
    for name in given.keys() - set(Precision):
        raise ValueError(f"The data type is {name!r}, not one of {', '.join(Precision)}.")
    return UserPeaks(tuple((Precision(name), one) for name, one in given.items()), gb_per_s)


@dataclass(frozen=True, slots=True)
class Peak:
    value: float  # TFLOP/s or GB/s
    template: str
    values: tuple[object, ...] = ()
    is_guess: bool = False

    @property
    def source(self) -> str:
        return say(self.template, *self.values)


@dataclass(frozen=True, slots=True)
class Peaks:
    tflops: Mapping[Precision, Peak] = field(default_factory=dict)
    bandwidth: Peak | None = None

    def replaced_by(self, user: UserPeaks) -> "Peaks":
        tflops = {precision: Peak(value, _FROM_USER) for precision, value in user.tflops}
        bandwidth = Peak(user.gb_per_s, _FROM_USER) if user.gb_per_s else self.bandwidth
        return replace(self, tflops={**self.tflops, **tflops}, bandwidth=bandwidth)

    def text(self, precisions: list[Precision]) -> str:
        """Names the source of each peak that is in use."""
        by_source: dict[str, list[str]] = {}
        for precision in precisions or [Precision.FP16]:
            peak, title = self.tflops.get(precision), PRECISION_TITLES[precision]
            figure = f"{title} {peak.value:,.5g} TFLOP/s" if peak else title
            by_source.setdefault(peak.source if peak else say("unknown"), []).append(figure)
        peak = self.bandwidth
        figure = say("memory {0:,.5g} GB/s", peak.value) if peak else say("memory bandwidth")
        by_source.setdefault(peak.source if peak else say("unknown"), []).append(figure)
        parts = (f"{', '.join(figures)} ({source})" for source, figures in by_source.items())
        return say("Peaks: {0}.", "; ".join(parts))


def counters_of(capture: Capture, progress: Progress, reads_source: bool) -> dict[str, Floats]:
    """The cube's counters and the pipes' ratios, where the capture has them at that cost."""
    kernels = capture.kernels
    keys = [key for key in kernels.columns if key in meaning.CUBE_COUNTERS or meaning.pipe_of(key)]
    stored = [key for key in keys if key not in kernels.lazy_keys]
    try:
        kernels.prepare(keys := keys if reads_source else stored, progress)
    except InputError:  # the source has gone, and the figures then say what they lack
        keys = stored
    return {key: np.asarray(kernels.numbers(key), np.float64) for key in keys}


def capture_peaks(capture: Capture, counters: Mapping[str, Floats]) -> Peaks:
    if capture.is_gpu:
        if (chip := meaning.gpu_named(capture.chip)) is None:
            return Peaks()
        values = chip.name, chip.source
        tflops = {key: Peak(value, _FROM_TABLE, values) for key, value in chip.tflops.items()}
        return Peaks(tflops, Peak(chip.gb_per_s, _FROM_TABLE, values) if chip.gb_per_s else None)
    cores, mhz, is_guess = _cube(capture, counters)
    if not cores or not mhz:
        return Peaks()
    source = _FROM_BLOCKS if is_guess else _FROM_CAPTURE
    tflops = {
        precision: Peak(cores * mhz * per_cycle / 1e6, source, (cores, mhz), is_guess)
        for precision, per_cycle in meaning.CUBE_FLOPS_PER_CYCLE.items()
    }
    if (chip := meaning.npu_with(cores, mhz)) and chip.gb_per_s:
        return Peaks(tflops, Peak(chip.gb_per_s, _FROM_LIKENESS, (chip.name,), is_guess=True))
    return Peaks(tflops)


def _cube(capture: Capture, counters: Mapping[str, Floats]) -> tuple[int, int, bool]:
    """The cores, their highest MHz, and whether the cores are a guess. What is unknown is 0."""
    kernels = capture.kernels
    on_cube = kernels.texts("core").where(meaning.CUBE_CORES.__contains__)
    blocks = kernels.numbers("block_count")
    cores = int(blocks[on_cube].max(initial=0))
    clocks = (one for one in capture.tracks if one.meaning == Meaning.CORE_FREQUENCY)
    mhz = max((one.value_range[1] for one in clocks), default=0)
    unknown = np.full(len(kernels), np.nan)
    cycles, time_ns, percent = (counters.get(key, unknown) for key in meaning.CUBE_COUNTERS)
    is_timed = on_cube & (blocks > 0) & (cycles > 0) & (time_ns >= _SHORTEST_TIMED_NS)
    if len(rows := np.flatnonzero(is_timed & np.isfinite(cycles))):
        together_mhz = cycles[rows] / time_ns[rows] * 1000  # of all the cores in use
        # With more blocks than cores this is too low, so the highest is the clock.
        mhz = mhz or round((together_mhz / blocks[rows]).max(), -1)
        if mhz < 1:
            return 0, 0, True
        cores = round(together_mhz.max() / mhz)
        duration_ns = kernels.numbers("duration_ns")[rows]
        if (known := (percent[rows] >= 1) & (duration_ns > 0)).any():
            used = cycles[rows][known] / (mhz * duration_ns[known] / 1000)
            return max(round(np.median(used / percent[rows][known] * 100)), cores), int(mhz), False
    return cores, round(mhz) if 1 <= mhz < 1e6 else 0, cores not in meaning.USUAL_CUBE_COUNTS
