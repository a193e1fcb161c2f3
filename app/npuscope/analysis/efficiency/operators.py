"""One operator with one set of shapes: its rates, what limits it, and a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass

from npuscope.analysis.efficiency.peaks import Peak
from npuscope.model.work import Basis, Count, Family, Signature

NEAR_SHARE = 0.6
"""Well-tuned kernels reach this much of their limit."""
_BUSY_RATIO = 0.7
_SHORT_CALL_NS = 10_000
_PAST_EVERY_RIDGE = 500
"""With so many FLOPs for a byte, no listed chip is limited by its memory."""


@dataclass(frozen=True, slots=True)
class Operator:
    signature: Signature
    count: Count
    group: int  # in `Groups`
    calls: int
    total_ns: int
    longest_row: int  # of the kernel table
    pipes: Mapping[str, float]  # the time-weighted ratio of each kind of pipe
    peak: Peak | None
    bandwidth: Peak | None

    @property
    def tflops(self) -> float | None:
        return self._per_ns(self.count.flops, 1e-3)

    @property
    def gb_per_s(self) -> float | None:
        return self._per_ns(self.count.size_bytes, 1)

    @property
    def least_share(self) -> float:
        """How much of the counted FLOPs were done at least, where the count is a range."""
        return 0.5 if self.count.basis is Basis.MAYBE_CAUSAL else 1

    @property
    def intensity(self) -> float | None:
        flops, size_bytes = self.count.flops, self.count.size_bytes
        return flops / size_bytes if flops and size_bytes else None

    @property
    def peak_share(self) -> float | None:
        return self.tflops / self.peak.value if self.tflops and self.peak else None

    @property
    def bandwidth_share(self) -> float | None:
        return self.gb_per_s / self.bandwidth.value if self.gb_per_s and self.bandwidth else None

    @property
    def basis(self) -> Basis | None:
        used = (
            self.peak if self.tflops else None,
            self.bandwidth if self.bound == "memory" else None,
        )
        is_assumed = any(peak and peak.is_guess for peak in used)
        return self.count.basis or (Basis.ASSUMED_PEAK if is_assumed else None)

    @property
    def is_guess(self) -> bool:
        return self.basis not in (None, Basis.HALVED)

    @property
    def busiest_pipe(self) -> str | None:
        return max(self.pipes, key=self.pipes.__getitem__, default=None)

    @property
    def bound(self) -> str | None:
        """The roof that is above it."""
        if self.count.family is Family.ELEMENTWISE:
            return "memory" if self.gb_per_s else None
        if self.peak_share and self.bandwidth_share:
            return "compute" if self.peak_share >= self.bandwidth_share else "memory"
        is_dense = (self.intensity or 0) >= _PAST_EVERY_RIDGE
        return "compute" if is_dense or (self.peak_share or 0) >= NEAR_SHARE else None

    @property
    def roof_share(self) -> float | None:
        """None unless it rests on no guess."""
        if self.is_guess or not self.peak_share:
            return None
        if self.bandwidth and self.bandwidth_share and not self.bandwidth.is_guess:
            return max(self.peak_share, self.bandwidth_share)
        return self.peak_share if (self.intensity or 0) >= _PAST_EVERY_RIDGE else None

    @property
    def is_short(self) -> bool:
        return self.total_ns < _SHORT_CALL_NS * self.calls

    @property
    def verdict(self) -> str:
        """A key of the verdict column's labels."""
        most, memory = self.peak_share or 0, self.bandwidth_share or 0
        least = most * self.least_share
        is_overcounted = self.count.basis in (Basis.PADDED, Basis.UPPER_BOUND)
        pipe = self.busiest_pipe
        if least > 1:
            return "above_peak"
        if memory > 1:
            return "cached"
        if least >= NEAR_SHARE and least >= memory and not is_overcounted:
            return "near_peak"
        if memory >= NEAR_SHARE:
            return "near_bandwidth"
        if self.is_short:
            return "short"
        if pipe:
            return f"busy_{pipe}" if self.pipes[pipe] >= _BUSY_RATIO else "no_busy_pipe"
        if most >= NEAR_SHARE:
            return "uncertain"
        if most and memory:
            return "below_both"
        if self.bound == "compute" and most:
            return "below_peak"
        if self.bound == "memory" and memory:
            return "below_bandwidth"
        if self.tflops or self.gb_per_s:
            return "no_peak"
        if not self.signature.input_shapes:
            return "no_shapes"
        return "odd_shapes" if self.count.family else "no_formula"

    def _per_ns(self, per_call: int | None, scale: float) -> float | None:
        is_known = per_call and self.calls and self.total_ns
        return (per_call or 0) * self.calls / self.total_ns * scale if is_known else None
