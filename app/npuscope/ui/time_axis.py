"""The visible span of time, how it moves, and the ticks that label it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

MIN_SPAN_NS = 10
_UNITS = ((9, "s"), (6, "ms"), (3, "µs"), (0, "ns"))


@dataclass(frozen=True, slots=True)
class Span:
    """An interval of time. A share is a place in it: 0 at its start, 1 at its end."""

    start_ns: int
    end_ns: int

    @classmethod
    def around(cls, start_ns: int, end_ns: int, margin: float = 0) -> "Span":
        """With a share of the length added on each side, and never too short to show."""
        length_ns = end_ns - start_ns
        pad_ns = max(int(length_ns * margin), (MIN_SPAN_NS - length_ns + 1) // 2, 0)
        return cls(start_ns - pad_ns, end_ns + pad_ns)

    @property
    def length_ns(self) -> int:
        return self.end_ns - self.start_ns

    def share_of(self, time_ns: int) -> float:
        return (time_ns - self.start_ns) / self.length_ns

    def time_at(self, share: float) -> int:
        return self.start_ns + round(share * self.length_ns)

    def centred_on(self, time_ns: int) -> "Span":
        start_ns = time_ns - self.length_ns // 2
        return Span(start_ns, start_ns + self.length_ns)

    def overlaps(self, start_ns: int, end_ns: int) -> bool:
        return start_ns <= self.end_ns and end_ns >= self.start_ns

    def holds(self, other: "Span") -> bool:
        return self.start_ns <= other.start_ns and other.end_ns <= self.end_ns


class Axis:
    """Moves the view within limits."""

    def __init__(self, view: Span, whole: Span) -> None:
        self.whole = whole
        self.view = view
        self.has_jumped = False
        """Whether the view was last set outright, rather than zoomed or panned."""
        # What rounding to whole ns left over, so that many small moves still add up.
        self._start_rest_ns = self._length_rest_ns = 0.0

    def show(self, view: Span) -> None:
        self._start_rest_ns = self._length_rest_ns = 0.0
        self.has_jumped = True
        view = Span.around(view.start_ns, view.end_ns)
        self._place(view.start_ns, view.length_ns)

    def pan(self, share: float) -> None:
        self._move(share * self.view.length_ns, self.view.length_ns)

    def zoom(self, factor: float, at_share: float) -> None:
        """A factor above 1 magnifies. The time at the share stays where it is."""
        before_ns = self.view.length_ns + self._length_rest_ns
        after_ns = min(max(before_ns / factor, MIN_SPAN_NS), self._limits().length_ns)
        self._length_rest_ns = after_ns - round(after_ns)
        self._move((before_ns - after_ns) * at_share, round(after_ns))

    def _move(self, shift_ns: float, length_ns: int) -> None:
        self.has_jumped = False
        shift_ns += self._start_rest_ns
        self._start_rest_ns = shift_ns - round(shift_ns)
        self._place(self.view.start_ns + round(shift_ns), length_ns)

    def _place(self, start_ns: int, length_ns: int) -> None:
        limits = self._limits()
        length_ns = min(length_ns, limits.length_ns)
        start_ns = max(limits.start_ns, min(start_ns, limits.end_ns - length_ns))
        self.view = Span(start_ns, start_ns + length_ns)

    def _limits(self) -> Span:
        return Span.around(self.whole.start_ns, self.whole.end_ns, 0.02)


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50… that is at least so large."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


@lru_cache(2)  # the grid and the ruler of one frame ask alike
def ticks(view: Span, origin_ns: int, width_px: int, digit_px: float) -> list[tuple[int, str]]:
    """The round times since the origin that lie in view, as many as have room for a label."""
    first_ns, last_ns = view.start_ns - origin_ns, view.end_ns - origin_ns
    farthest_ns = max(abs(first_ns), abs(last_ns))
    unit = next(unit for unit in _UNITS if farthest_ns >= 10 ** unit[0])
    power = max(len(str(view.length_ns // width_px)) - 1, 0)
    while True:
        room_px = max((len(_label(farthest_ns, power, *unit)) + 4) * digit_px, 80)
        for step_ns in (10**power, 2 * 10**power, 5 * 10**power):
            if step_ns * width_px >= room_px * view.length_ns:
                times = range(-(-first_ns // step_ns) * step_ns, last_ns + 1, step_ns)
                return [(origin_ns + time, _label(time, power, *unit)) for time in times]
        power += 1


def _label(time_ns: int, step_power: int, unit_power: int, unit: str) -> str:
    whole, rest = divmod(abs(time_ns), 10**unit_power)
    digits = f"{rest:0{unit_power}d}"[: max(unit_power - step_power, 0)]
    decimals = " ".join(digits[at : at + 3] for at in range(0, len(digits), 3))
    return f"{'-' if time_ns < 0 else ''}{whole:,}{'.' if digits else ''}{decimals} {unit}"
