"""The roofline's geometry, for the window and the report. Both axes are powers of ten."""

from dataclasses import dataclass
from math import ceil, floor, log10, sqrt

from npuscope.analysis.efficiency.measure import Efficiency
from npuscope.analysis.efficiency.operators import Operator
from npuscope.analysis.efficiency.table import BASIS, VERDICT
from npuscope.model.text import shapes_text
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration
from npuscope.model.work import PRECISION_TITLES, Family

FAMILY_TITLES = {
    Family.MATRIX: translatable("Matrix products"),
    Family.CONVOLUTION: translatable("Convolutions"),
    Family.ATTENTION: translatable("Attention"),
}
X_TITLE = translatable("FLOPs per byte")
HOW_TO_READ = translatable("A point's area is its time. A hollow one is a guess.")
_MOST_POINTS = 300
_MOST_DECADES = 4
_SMALLEST_SHARE = 0.002
_RADII_PX = 3, 15


@dataclass(frozen=True, slots=True)
class Point:
    place: int  # among the operators
    operator: Operator
    x: float
    y: float
    radius_px: float

    @property
    def least_y(self) -> float:
        return self.y + log10(self.operator.least_share)

    @property
    def series(self) -> int:
        return list(Family).index(self.operator.count.family or Family.MATRIX)

    @property
    def text(self) -> str:
        one = self.operator
        rate = f"{one.tflops:,.1f} TFLOP/s" + (f" ({one.peak_share:.1%})" if one.peak_share else "")
        lines = (
            f"{one.signature.operator} {shapes_text(one.signature.input_shapes)}",
            f"{short_duration(one.total_ns)} · {rate} · {one.gb_per_s:,.0f} GB/s",
            say(VERDICT.labels[one.verdict]),
            *([say(BASIS.labels[one.basis])] if one.basis else []),
        )
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Roof:
    title: str
    corners: list[tuple[float, float]]  # left to right; flat where the bandwidth is unknown


@dataclass(frozen=True, slots=True)
class Roofline:
    points: list[Point]  # largest first
    roofs: list[Roof]
    x: tuple[float, float]
    y: tuple[float, float]

    @property
    def series(self) -> dict[int, str]:
        titles = list(FAMILY_TITLES.values())
        return {at: titles[at] for at in sorted({one.series for one in self.points})}


def ticks_of(ends: tuple[float, float]) -> list[tuple[float, str]]:
    """Powers of ten, and 2 and 5 times those where there are few."""
    factors = (1, 2, 5) if ends[1] - ends[0] <= 2.5 else (1,)
    powers = range(floor(ends[0]), ceil(ends[1]) + 1)
    values = (factor * 10.0**power for power in powers for factor in factors)
    return [(log10(one), f"{one:,g}") for one in values if ends[0] <= log10(one) <= ends[1]]


def roofline(found: Efficiency) -> Roofline | None:
    """Of the operators with FLOPs and bytes. Tiny ones far off do not stretch the axes."""
    drawn = [
        (at, one, log10(one.intensity), log10(one.tflops))
        for at, one in enumerate(found.operators)
        if one.intensity and one.tflops
    ][:_MOST_POINTS]
    if not drawn:
        return None
    most_ns, (least_px, most_px) = drawn[0][1].total_ns, _RADII_PX
    points = [
        Point(at, one, x, y, max(most_px * sqrt(one.total_ns / most_ns), least_px))
        for at, one, x, y in drawn
    ]
    lowest = max(one.y for one in points) - _MOST_DECADES
    points = [
        one for one in points if one.y > lowest or one.operator.total_ns > most_ns * _SMALLEST_SHARE
    ]
    used = dict.fromkeys(one.operator.count.precision for one in points)
    peaks = {key: peak.value for key, peak in found.peaks.tflops.items() if key in used}
    slope = log10(found.peaks.bandwidth.value / 1000) if found.peaks.bandwidth else None
    tops = [log10(value) for value in peaks.values()]
    xs = [one.x for one in points] + ([] if slope is None else [top - slope for top in tops])
    x = min(xs) - 0.4, max(xs) + 0.4
    ys = [*tops, *(y for one in points for y in (one.least_y, one.y))]
    y = min(ys) - 0.25, max(ys) + 0.25
    roofs = []
    for (precision, value), top in zip(peaks.items(), tops, strict=True):
        corners = [(x[0], top), (x[1], top)]
        if slope is not None:
            left = max(x[0], y[0] - slope)
            corners[:1] = [(left, left + slope), (top - slope, top)]
        roofs.append(Roof(f"{PRECISION_TITLES[precision]} {value:,.5g} TFLOP/s", corners))
    return Roofline(points, roofs, x, y)
