"""Which shade of the theme each item gets: by name, op type, core or duration.

The default, by kind, is in `slice_kinds`.
"""

from dataclasses import dataclass, field

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, no_ints
from npuscope.model.timeline import RowItems
from npuscope.model.units import short_duration
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.theme import DURATION_SHADES, HUES, NEUTRAL, shades_of

_DURATION_STEPS_NS = 1000 * 10 ** np.arange(len(DURATION_SHADES) - 1)


@dataclass(frozen=True, slots=True)
class ColourScheme:
    by: str = "kind"  # or "name", "duration", or the key of a text column of the kernel table
    legend: tuple[tuple[int, str], ...] = ()  # shade, text
    kernel_ids: Ints = field(default_factory=no_ints)  # sorted slice ids
    kernel_shades: Ints = field(default_factory=no_ints)

    @classmethod
    def of(cls, capture: TimelineData, by: str) -> "ColourScheme":
        """It may read the kernel table."""
        if by in ("kind", "name"):
            return cls(by)
        if by == "duration":
            steps = [short_duration(step_ns) for step_ns in _DURATION_STEPS_NS.tolist()]
            texts = [*(f"< {step}" for step in steps), f"≥ {steps[-1]}"]
            return cls(by, tuple(zip(DURATION_SHADES, texts, strict=True)))
        if not len(capture.kernels):
            return cls(by)
        column, slice_ids = capture.kernels.texts(by), capture.kernels.numbers("slice_id")
        counts = np.bincount(column.codes, minlength=len(column.values))
        # Dealt out by frequency, so that the commonest never share a colour.
        codes = [c for c in np.argsort(-counts, kind="stable").tolist() if column.values[c]]
        shades = np.full(len(counts), NEUTRAL)
        shades[codes] = np.arange(len(codes)) % HUES
        rows = np.flatnonzero(slice_ids != NONE)
        rows = rows[np.argsort(slice_ids[rows], kind="stable")]
        legend = tuple(enumerate(column.values[code] for code in codes[:HUES]))
        return cls(by, legend if by == "core" else (), slice_ids[rows], shades[column.codes[rows]])

    def shades(self, capture: TimelineData, items: RowItems) -> Array:
        """A merged item goes by its longest slice, or by the mean of their durations."""
        if self.by == "name":
            return shades_of(capture.tints.take(items.name_id))
        if self.by == "duration":
            steps = _DURATION_STEPS_NS.searchsorted(items.busy_ns // items.count, "right")
            return np.asarray(steps + DURATION_SHADES.start)
        if not len(self.kernel_ids):
            return np.full(len(items.slice_id), NEUTRAL)
        at = self.kernel_ids.searchsorted(items.slice_id).clip(max=len(self.kernel_ids) - 1)
        return np.where(self.kernel_ids[at] == items.slice_id, self.kernel_shades[at], NEUTRAL)
