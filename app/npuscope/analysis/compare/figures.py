"""The figures that every row of a comparison has, and when a difference counts as a change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import variance

from npuscope.analysis.steps.outliers import median_deviation_ns
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Record, Table

_STANDARD_ERRORS = 2
_SIGMAS_PER_DEVIATION = 1.4826  # for a median absolute deviation
_LEAST_OF_STEP = 0.001
_LEAST_OF_GROUP = 0.02
_LEAST_WITHOUT_SPREAD = 0.05
_CHANGE = Column(
    "change",
    "Change",
    Unit.TEXT,
    "A difference is noise within two standard errors across the steps, under 0.1% of a step, or "
    "under 2% of the time before (5% with one step on each side).",
    {
        "slower": "slower",
        "faster": "faster",
        "same": "same",
        "added": "added",
        "removed": "removed",
        "noise": "noise",
    },
)
_UNCLEAR = Column("change", "Change", Unit.TEXT, labels={"noise": "unclear"})
NOISE_RULE = _CHANGE.definition
FIGURE_COLUMNS = (
    Column("before_count", "Count before", Unit.COUNT, "The mean per step."),
    Column("before_ns", "Before", Unit.DURATION, "The mean per step."),
    Column("before_spread_ns", "± before", Unit.DURATION, "The standard deviation across steps."),
    Column("after_count", "Count after", Unit.COUNT, "The mean per step."),
    Column("after_ns", "After", Unit.DURATION, "The mean per step."),
    Column("after_spread_ns", "± after", Unit.DURATION, "The standard deviation across steps."),
    Column("delta_ns", "Difference", Unit.CHANGE, "The mean per step."),
    _CHANGE,
    Column("delta_share", "%", Unit.SHARE, "The difference, as a share of the time before."),
)
TIME_COLUMNS = tuple(one for one in FIGURE_COLUMNS if one.unit is not Unit.COUNT)
FIGURES = (
    *("delta_ns", "delta_share", "change", "before_ns", "after_ns"),
    *("before_count", "after_count", "before_spread_ns", "after_spread_ns"),
)
"""In the order for reading."""


@dataclass(frozen=True, slots=True)
class Sample:
    """What one row is made of on one side."""

    times_ns: Sequence[int]  # in each step
    count: int  # over all of them; 0 if the side lacks it


def as_unclear(changes: Table) -> Table:
    """For one step on each side, which cannot show that a small difference is noise."""
    unclear = replace(_CHANGE, labels={**_CHANGE.labels, **_UNCLEAR.labels})
    return replace(changes, columns=[unclear if one == _CHANGE else one for one in changes.columns])


def _lone_variance(times_ns: Sequence[int]) -> float:
    """A lone step is taken to vary as these do. By medians, as it may be an outlier among them."""
    return (_SIGMAS_PER_DEVIATION * median_deviation_ns(times_ns)) ** 2


def figures(before: Sample, after: Sample, step_ns: float) -> Record:
    """A value for each of `FIGURE_COLUMNS`."""
    record: Record = {}
    errors = []
    for name, sample in (("before", before), ("after", after)):
        steps = max(len(sample.times_ns), 1)
        count = sample.count / steps
        record[f"{name}_count"] = int(count) if count.is_integer() else round(count, 3)
        record[f"{name}_ns"] = (2 * sum(sample.times_ns) + steps) // (2 * steps)
        spread = variance(sample.times_ns) if steps > 1 else None
        record[f"{name}_spread_ns"] = None if spread is None else round(math.sqrt(spread))
        errors += [] if spread is None else [spread / steps]
    if len(errors) == 1:
        errors.append(_lone_variance(max(before.times_ns, after.times_ns, key=len)))
    before_ns = record["before_ns"]
    delta_ns = record["after_ns"] - before_ns
    noise_ns = max(
        _STANDARD_ERRORS * math.sqrt(sum(errors)),
        _LEAST_OF_STEP * step_ns,
        (_LEAST_OF_GROUP if errors else _LEAST_WITHOUT_SPREAD) * before_ns,
    )
    if not (before.count and after.count):
        change = "added" if after.count else "removed"
    elif abs(delta_ns) > noise_ns:
        change = "slower" if delta_ns > 0 else "faster"
    else:
        change = "noise" if delta_ns else "same"
    share = round(delta_ns / before_ns, 6) if before_ns else None
    return record | {"delta_ns": delta_ns, "change": change, "delta_share": share}
