"""How long the kernels of one group take, which stand out, and which unit limits them."""

from dataclasses import dataclass

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import GROUP_KEYS, group_labels, weighted_means
from npuscope.model.arrays import Ints
from npuscope.model.columns import Column, ColumnGroup, Unit
from npuscope.model.kernels import COMPUTE_ROLES, STANDARD_COLUMNS, WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.text import shapes_text, short_name
from npuscope.store.capture import Capture

BINS = 24
_FEWEST_FOR_OUTLIERS = 4


@dataclass(frozen=True, slots=True)
class Distribution:
    label: str
    rows: Ints  # of the kernel table, longest first
    duration_ns: Ints
    median_ns: int
    outliers: int  # so many of the first rows
    edges_ns: Ints  # bin n holds durations from edge n up to, but not including, edge n + 1
    counts: Ints
    ratios: dict[str, float]  # by pipe, busiest first

    def in_bin(self, number: int) -> slice:
        """A part of `rows`."""
        first = int(self.counts[number + 1 :].sum())
        return slice(first, first + int(self.counts[number]))

    def table(self) -> Table:
        outlier = Column(
            "is_outlier",
            "Outlier",
            Unit.FLAG,
            "Over 1.5 times the median, and 3 quartile ranges above the third quartile.",
        )
        ratio = self.duration_ns / max(self.median_ns, 1)
        return Table.of(
            (STANDARD_COLUMNS["duration_ns"], self.duration_ns),
            (Column("times_median", "× median", Unit.REAL), ratio),
            (outlier, np.arange(len(self.rows)) < self.outliers),
        )


def group_distribution(
    capture: Capture, by: str, row: int | None, progress: Progress, step: Scope = None
) -> Distribution | None:
    """Of that kernel's group, or else of the costliest compute kernel's. There must be kernels.

    None if the step has no kernel of the group.
    """
    kernels, cached = capture.kernels, Kernels(capture.kernels)
    all_ns = kernels.durations_ns()
    works, in_step = kernels.has_role(*WORK_ROLES), cached.in_step(step)
    labels = [group_labels(cached, key) for key in GROUP_KEYS[by]]
    if row is None:
        computes = kernels.has_role(*COMPUTE_ROLES)
        totals_ns = np.bincount(labels[0].codes, all_ns * (computes & in_step))[labels[0].codes]
        is_costliest = in_step & (totals_ns == totals_ns[in_step].max(initial=0))
        row = int(np.argmax(np.where(is_costliest, all_ns * works, -1)))
    is_alike = np.all([one.codes == one.codes[row] for one in labels], axis=0)
    if not len(rows := np.flatnonzero(is_alike & in_step & (works == works[row]))):
        return None
    name, *shapes = (one.values[one.codes[row]] for one in labels)
    rows = rows[np.argsort(-all_ns[rows], kind="stable")]
    duration_ns = all_ns[rows]
    low, median, high = (
        int(duration_ns[::-1][-(-len(rows) * percent // 100) - 1]) for percent in (25, 50, 75)
    )
    limit_ns = max(high + 3 * (high - low), median * 3 // 2)
    width_ns = (int(duration_ns[0]) - int(duration_ns[-1])) // BINS + 1
    return Distribution(
        " ".join([short_name(name), *map(shapes_text, shapes)]).strip(),
        rows,
        duration_ns,
        median,
        int((duration_ns > limit_ns).sum()) if len(rows) >= _FEWEST_FOR_OUTLIERS else 0,
        duration_ns[-1] + width_ns * np.arange(BINS + 1),
        np.bincount((duration_ns - duration_ns[-1]) // width_ns, minlength=BINS),
        _ratios(capture, rows, duration_ns, progress),
    )


def _ratios(capture: Capture, rows: Ints, weights: Ints, progress: Progress) -> dict[str, float]:
    kernels = capture.kernels
    keys = [
        key
        for key, column in kernels.columns.items()
        if column.group is ColumnGroup.PMU and key.endswith("_ratio")
    ]
    kernels.prepare(keys, progress)
    ratios = {}
    for key in keys:
        (mean,) = weighted_means(
            kernels.numbers(key, rows), Unit.REAL, np.zeros_like(rows), weights
        )
        if mean > 0:
            ratios[key.removesuffix("_ratio")] = float(mean)
    return dict(sorted(ratios.items(), key=lambda item: -item[1]))
