"""The steps of one or more ranks as a table."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from npuscope.analysis.steps.breakdown import StepMode, StepRow, step_breakdown
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.store.capture import Capture

_COLUMNS = (
    Column("rank", "Rank", Unit.INTEGER),
    Column(
        "step",
        "Step",
        Unit.TEXT,
        "A kernel belongs to the step in which it was launched.",
    ),
    Column("device", "Device", Unit.INTEGER),
    Column("inferred", "Inferred", Unit.FLAG, "Found in the repeating sequence of kernels."),
    Column("vendor", "Vendor's figures", Unit.FLAG, "The capture has no kernels to measure."),
    Column("start_ns", "Start", Unit.TIME, "The start of the step's first kernel."),
    Column("end_ns", "End", Unit.TIME, "The latest end of the step's kernels."),
    Column(
        "computing_ns", "Computing", Unit.DURATION, "Time in which at least one compute kernel ran."
    ),
    Column(
        "communication_ns",
        "Communication",
        Unit.DURATION,
        "Time in which at least one collective ran.",
    ),
    Column(
        "not_overlapped_ns", "Exposed comm.", Unit.DURATION, "Communication while nothing computed."
    ),
    Column(
        "overlapped_ns", "Overlapped", Unit.DURATION, "Communication while a compute kernel ran."
    ),
    Column(
        "free_ns",
        "Free",
        Unit.DURATION,
        "Time between the step's first and last kernel with neither computing nor communication. "
        "Copies and event waits count as free.",
    ),
    Column("stage_ns", "Stage", Unit.DURATION, "The step's span on the device, less the bubble."),
    Column(
        "bubble_ns",
        "Bubble",
        Unit.DURATION,
        "The summed duration of the receives from another rank.",
    ),
    Column(
        "preparing_ns",
        "Preparing",
        Unit.DURATION,
        "From the start of the step on the host to its first kernel.",
    ),
    Column(
        "gap_after_ns",
        "Gap after",
        Unit.DURATION,
        "From the step's end on the device to the next step's first kernel.",
    ),
    Column(
        "is_outlier",
        "Outlier",
        Unit.FLAG,
        "With the gap before it, the step took over 10% longer than the median step.",
    ),
    Column(
        "phase",
        "Phase",
        Unit.TEXT,
        "Whether a serving step reads prompts (prefill), writes tokens (decode) or does both.",
    ),
    Column("batch_size", "Batch", Unit.COUNT, "The number of requests in a serving step."),
    Column(  # only for reading
        "duration_ns",
        "Duration",
        Unit.DURATION,
        "Computing, exposed communication and free time together.",
    ),
)
STEP_COLUMNS = {column.key: column for column in _COLUMNS}
PARTS = ("computing_ns", "not_overlapped_ns", "free_ns")
"""They add up to the step."""
_FIGURES = (
    *PARTS,
    "overlapped_ns",
    "communication_ns",
    "gap_after_ns",
    "preparing_ns",
    "bubble_ns",
)


def step_table(capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED) -> Table:
    rank = capture.identity.rank
    return table_of_steps((rank, row) for row in step_breakdown(capture, progress, mode))


def table_of_steps(steps: Iterable[tuple[int | None, StepRow]]) -> Table:
    """Each step comes with its rank."""
    records = []
    for rank, row in steps:
        unplaced = {"start_ns": None, "end_ns": None} if row.vendor else {}
        duration_ns = sum(getattr(row, part) or 0 for part in PARTS)
        records.append(asdict(row) | unplaced | {"rank": rank, "duration_ns": duration_ns})
    return replace(Table.of_records(_COLUMNS, records), columns=_COLUMNS[:-1])


def for_reading(steps: Table, *labels: str) -> Table:
    """The labels, the figures, and those marks that some step has."""
    marks = (key for key in ("is_outlier", "inferred", "vendor") if any(steps.values(key)))
    batch = (key for key in ("phase", "batch_size") if any(steps.values(key)))
    keys = (*labels, *batch, "duration_ns", *_FIGURES, *marks)
    return replace(steps, columns=[STEP_COLUMNS[key] for key in keys])
