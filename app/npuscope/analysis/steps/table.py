"""The steps of one or more ranks as a table."""

from collections.abc import Iterable
from dataclasses import asdict

from npuscope.analysis.steps.breakdown import StepMode, step_breakdown
from npuscope.analysis.steps.model import StepRow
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
    Column("start_ns", "First kernel", Unit.TIME, "The start of the step's first kernel."),
    Column("end_ns", "End", Unit.TIME, "The latest end of the step's kernels."),
    Column(
        "computing_ns",
        "Span: computing",
        Unit.DURATION,
        "Time in which one of its kernels computed.",
    ),
    Column(
        "communication_ns",
        "Communication",
        Unit.DURATION,
        "Time in which at least one collective ran.",
    ),
    Column(
        "not_overlapped_ns", "Span: exposed", Unit.DURATION, "Communication while nothing computed."
    ),
    Column(
        "overlapped_ns", "Overlapped", Unit.DURATION, "Communication while a compute kernel ran."
    ),
    Column(
        "free_ns",
        "Span: free",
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
        "Its wall time is over 10% above the median of its phase, and beyond their usual spread.",
    ),
    Column(
        "phase",
        "Phase",
        Unit.TEXT,
        "Whether a serving step reads prompts (prefill), writes tokens (decode) or does both.",
    ),
    Column("batch_size", "Batch", Unit.COUNT, "The number of requests in a serving step."),
    Column(
        "wall_start_ns",
        "Start",
        Unit.TIME,
        "The later of its mark's start and the end of the step before.",
    ),
    Column(
        "wall_ns",
        "Wall time",
        Unit.DURATION,
        "From its start until its mark and its last kernel have both ended. Without a mark on the "
        "host, it is the span of its kernels.",
    ),
    Column("wall_computing_ns", "Computing", Unit.DURATION, "The device computed."),
    Column(
        "wall_exposed_ns",
        "Exposed comm.",
        Unit.DURATION,
        "The device communicated, and did not compute.",
    ),
    Column("idle_ns", "Idle", Unit.DURATION, "The device neither computed nor communicated."),
    Column(
        "p2p_ns",
        "Send and receive",
        Unit.DURATION,
        "The part of exposed communication in which a send or a receive ran.",
    ),
    Column("between_ns", "Until next", Unit.DURATION, "From its end to the next step's start."),
)
STEP_COLUMNS = {column.key: column for column in _COLUMNS}
PARTS = ("wall_computing_ns", "wall_exposed_ns", "idle_ns")
"""They add up to the wall time, and are in the order of `StepRow.parts_ns`."""
SPAN_PARTS = ("computing_ns", "not_overlapped_ns", "free_ns")
"""The vendor's parts of a step's span on the device."""
_SPAN_FIGURES = (*SPAN_PARTS, "overlapped_ns", "gap_after_ns", "preparing_ns", "bubble_ns")


def step_table(capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED) -> Table:
    rank = capture.identity.rank
    return table_of_steps((rank, row) for row in step_breakdown(capture, progress, mode))


def table_of_steps(steps: Iterable[tuple[int | None, StepRow]]) -> Table:
    """Each step comes with its rank."""
    unplaced = {"start_ns": None, "end_ns": None}
    records = [
        asdict(row) | (unplaced if row.vendor else {}) | {"rank": rank} for rank, row in steps
    ]
    return Table.of_records(_COLUMNS, records)


def for_reading(steps: Table, *labels: str, span: bool = False) -> Table:
    """The labels, the wall time with its parts, and what only some steps have.

    The figures of the span follow if they are asked for, or if a step has no wall time.
    """

    def used(*keys: str) -> list[str]:
        return [key for key in keys if any(steps.values(key))]

    has_wall = [one is not None for one in steps.values("wall_ns")]
    keys = (
        *labels,
        *used("phase", "batch_size"),
        *(("wall_ns", *PARTS) if any(has_wall) else ()),
        *used("p2p_ns", "between_ns", "is_outlier", "inferred", "vendor"),
        *(_SPAN_FIGURES if span or not all(has_wall) else ()),
    )
    return steps.select(*keys)
