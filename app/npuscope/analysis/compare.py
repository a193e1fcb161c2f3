"""Two runs, ranks or steps side by side. Every figure is a mean over the chosen steps."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import variance
from typing import Any

import numpy as np

from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.summary import kernel_labels
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import Slice
from npuscope.store.capture import Capture

LABELS = {
    "type": ("type",),
    "name": ("name",),
    "shape": ("name", "shape"),
    "operator": ("operator",),
}
STACKED = ("computing_ns", "overlapped_ns", "not_overlapped_ns", "free_ns")
_COLUMNS = (
    Column("type", "Op type", Unit.TEXT),
    Column("name", "Name", Unit.TEXT),
    Column("shape", "Input shapes", Unit.TEXT),
    Column("operator", "Operator", Unit.TEXT),
    Column("before_count", "Count before", Unit.COUNT, "The mean per step."),
    Column("before_ns", "Before", Unit.DURATION, "The mean per step."),
    Column("before_spread_ns", "±", Unit.DURATION, "The standard deviation across steps."),
    Column("after_count", "Count after", Unit.COUNT, "The mean per step."),
    Column("after_ns", "After", Unit.DURATION, "The mean per step."),
    Column("after_spread_ns", "±", Unit.DURATION, "The standard deviation across steps."),
    Column("delta_ns", "Difference", Unit.CHANGE, "The mean per step."),
    Column(
        "change",
        "Change",
        Unit.TEXT,
        "A difference within two standard errors across the steps is noise.",
        {
            "slower": "slower",
            "faster": "faster",
            "same": "same",
            "added": "added",
            "removed": "removed",
            "noise": "noise",
        },
    ),
)
FIGURES = (
    *("delta_ns", "change", "before_ns", "before_spread_ns", "after_ns", "after_spread_ns"),
    *("before_count", "after_count"),
)
"""In the order for reading."""
_STANDARD_ERRORS = 2


@dataclass(frozen=True, slots=True)
class Side:
    summary: RankSummary
    step: str | None = None  # None: all its steps

    def steps(self) -> list[str]:
        names = self.summary.step_names()
        if self.step is not None and self.step not in names:
            listed = ", ".join(filter(None, names[:20])) or "none"
            raise InputError(f"{self.summary.key} has no step {self.step}. Its steps: {listed}.")
        return names if self.step is None else [self.step]

    def breakdown(self) -> dict[str, int]:
        steps = set(self.steps())
        rows = [row for row in self.summary.steps if (row.step or "") in steps]
        return {p: sum(getattr(row, p) or 0 for row in rows) // max(len(rows), 1) for p in STACKED}


def usual_label(before: Side, after: Side) -> str:
    """An NPU and a GPU share no kernel, but they share the host's operators."""
    return "type" if before.summary.is_gpu == after.summary.is_gpu else "operator"


def compare(before: Side, after: Side, by: str) -> Table:
    """The largest change first."""
    if by not in LABELS:
        raise ValueError(f"by is {by!r}, not one of {', '.join(LABELS)}.")
    sides = {"before": _per_step(before, by), "after": _per_step(after, by)}
    lengths = {"before": len(before.steps()), "after": len(after.steps())}
    records = []
    for label in sides["before"] | sides["after"]:
        record: dict[str, Any] = dict(zip(LABELS[by], label, strict=True))
        errors = []
        for name, groups in sides.items():
            steps = max(lengths[name], 1)
            counts, totals_ns = groups.get(label, ([0] * steps, [0] * steps))
            count = sum(counts) / steps
            record[f"{name}_count"] = int(count) if count.is_integer() else round(count, 3)
            record[f"{name}_ns"] = (2 * sum(totals_ns) + steps) // (2 * steps)
            spread = variance(totals_ns) if steps > 1 else None
            record[f"{name}_spread_ns"] = None if spread is None else round(math.sqrt(spread))
            errors += [] if spread is None else [spread / steps]
        record["delta_ns"] = delta_ns = record["after_ns"] - record["before_ns"]
        record["change"] = "slower" if delta_ns > 0 else "faster" if delta_ns else "same"
        if label not in sides["before"] or label not in sides["after"]:
            record["change"] = "added" if label in sides["after"] else "removed"
        elif delta_ns and abs(delta_ns) <= _STANDARD_ERRORS * math.sqrt(sum(errors)):
            record["change"] = "noise"
        records.append(record)
    columns = [one for one in _COLUMNS if one.key in (*LABELS[by], *FIGURES)]
    return Table.of_records(columns, sorted(records, key=lambda record: -abs(record["delta_ns"])))


def example_of(
    capture: Capture, step: str | None, label: dict[str, str], progress: Progress
) -> Slice | None:
    """The kernel of median duration among those with this label."""
    if not len(capture.kernels):
        return None
    labels, chosen = kernel_labels(capture, progress), np.ones(len(capture.kernels), bool)
    for key, text in (label if step is None else label | {"step": step}).items():
        values = list(labels[key].values)
        chosen &= labels[key].codes == (values.index(text) if text in values else len(values))
    if not len(rows := np.flatnonzero(chosen)):
        return None
    row = rows[np.argsort(capture.kernels.numbers("duration_ns", rows))[len(rows) // 2]]
    return capture.slice(int(capture.kernels.numbers("slice_id", np.array([row]))[0]))


def _per_step(side: Side, by: str) -> dict[tuple[str, ...], tuple[list[int], list[int]]]:
    """Counts and total ns in each step."""
    places = {step: at for at, step in enumerate(side.steps())}
    groups: defaultdict[tuple[str, ...], tuple[list[int], list[int]]] = defaultdict(
        lambda: ([0] * len(places), [0] * len(places))
    )
    for one in side.summary.kernels():
        if one.step in places:
            counts, totals_ns = groups[tuple(getattr(one, key) for key in LABELS[by])]
            counts[places[one.step]] += one.count
            totals_ns[places[one.step]] += one.total_ns
    return dict(groups)
