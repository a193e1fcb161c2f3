"""A serving run in a few rows: one for each phase, and one for the time between steps."""

from collections.abc import Sequence

from npuscope.analysis.steps.model import StepRow
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.timeline import Phase

BETWEEN, NO_PHASE = "between", "other"
_COLUMNS = (
    Column(
        "phase",
        "Phase",
        Unit.TEXT,
        labels={
            "prefill": "Prefill",
            "decode": "Decode",
            "mixed": "Mixed",
            "other": "Other steps",
            "between": "Between steps",
        },
    ),
    Column("count", "Count", Unit.COUNT),
    Column("median_ns", "Median", Unit.DURATION, "The wall time that half of them do not exceed."),
    Column("p99_ns", "p99", Unit.DURATION, "The wall time that 99% of them do not exceed."),
    Column("total_ns", "Total", Unit.DURATION),
)
PHASE_COLUMN = _COLUMNS[0]


def phase_table(steps: Sequence[StepRow]) -> Table:
    """It is empty unless a step has a phase."""
    times_ns: dict[str, list[int]] = {key: [] for key in (*map(str, Phase), NO_PHASE, BETWEEN)}
    for row in steps if any(row.phase for row in steps) else ():
        times_ns.setdefault(row.phase or NO_PHASE, []).append(row.duration_ns)
        if row.between_ns is not None:
            times_ns[BETWEEN].append(row.between_ns)
    rows = (
        (phase, len(own), _percentile(own, 50), _percentile(own, 99), sum(own))
        for phase, own in times_ns.items()
        if own
    )
    return Table.of_rows(_COLUMNS, rows)


def _percentile(values: list[int], percent: int) -> int:
    return sorted(values)[-(-len(values) * percent // 100) - 1]
