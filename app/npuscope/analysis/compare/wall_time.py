"""The wall time of a step and its parts, before and after. Serving runs are compared by phase."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from npuscope.analysis.compare.figures import TIME_COLUMNS, Sample, figures
from npuscope.analysis.compare.side import Side
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.phases import BETWEEN, NO_PHASE, PHASE_COLUMN
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

WHOLE = "wall"
PART_COLUMN = Column(
    "part",
    "Per step",
    Unit.TEXT,
    labels={
        "wall": "Wall time",
        "computing": "Computing",
        "exposed": "Exposed comm.",
        "idle": "Idle",
    },
)
PARTS = ("computing", "exposed", "idle")
"""As in `StepRow.parts_ns`."""


def wall_time_changes(before: Side, after: Side) -> Table:
    """For each phase, or else for all steps: the whole, and then its parts."""
    sides = [before.rows, after.rows]
    if not (before.has_wall_time and after.has_wall_time):  # then spans, so that like meets like
        sides = [[replace(row, wall_ns=None) for row in rows] for rows in sides]
    first, second = ({row.phase for row in rows if row.phase} for rows in sides)
    by_phase = bool(first & second)
    was, now = (_times_ns(rows, by_phase) for rows in sides)
    records = []
    for phase, part in sorted(was | now, key=lambda key: _place(key[0])):
        was_ns, now_ns = was.get((phase, part), []), now.get((phase, part), [])
        samples = Sample(was_ns, len(was_ns)), Sample(now_ns, len(now_ns))
        whole_ns = was.get((phase, WHOLE), [0])
        record = figures(*samples, sum(whole_ns) / len(whole_ns))
        records.append({"phase": phase, "part": part, **record})
    return Table.of_records((PHASE_COLUMN, PART_COLUMN, *TIME_COLUMNS), records)


def stacks_of(changes: Table) -> dict[str, tuple[list[int], list[int]]]:
    """For charts: by phase, or under "", the ns of each of `PARTS` before and after."""
    stacks: dict[str, tuple[list[int], list[int]]] = {}
    for row in changes.records():
        if row["part"] in PARTS:
            before_ns, after_ns = stacks.setdefault(row["phase"] or "", ([], []))
            before_ns.append(row["before_ns"])
            after_ns.append(row["after_ns"])
    return stacks


def _times_ns(rows: Sequence[StepRow], by_phase: bool) -> dict[tuple[str | None, str], list[int]]:
    times_ns: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
    for row in rows:
        phase = (row.phase or NO_PHASE) if by_phase else None
        for part, time_ns in zip((WHOLE, *PARTS), (row.duration_ns, *row.parts_ns), strict=True):
            times_ns[phase, part].append(time_ns)
        if by_phase and row.wall_ns is not None and row.between_ns is not None:
            times_ns[BETWEEN, WHOLE].append(row.between_ns)
    return dict(times_ns)


def _place(phase: str | None) -> int:
    order = list(PHASE_COLUMN.labels)
    return order.index(phase) if phase in order else 0
