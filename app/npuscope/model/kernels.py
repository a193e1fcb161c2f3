"""The columns of the kernel table, the same for every format."""

from npuscope.model.columns import Column, ColumnGroup, Unit

COMPUTE = "compute"
COMMUNICATION = "communication"
COMMUNICATION_CORE = "COMMUNICATION"
"""The core of every collective; older exports spell it HCCL."""

_SHAPES, _LINKS = ColumnGroup.SHAPES, ColumnGroup.LINKS
STANDARD_COLUMNS = {
    column.key: column
    for column in (
        Column("step", "Step", Unit.TEXT),
        Column("device", "Device", Unit.INTEGER),
        Column("stream", "Stream", Unit.INTEGER),
        Column("name", "Name", Unit.TEXT),
        Column("type", "Op type", Unit.TEXT),
        Column("core", "Core", Unit.TEXT),
        Column("start_ns", "Start", Unit.TIME, "From the start of the capture"),
        Column("duration_ns", "Duration", Unit.DURATION),
        Column("wait_ns", "Wait", Unit.DURATION),
        Column("block_count", "Blocks", Unit.INTEGER),
        Column("mix_block_count", "Mix blocks", Unit.INTEGER),
        Column("input_shapes", "Input shapes", Unit.TEXT, group=_SHAPES),
        Column("input_types", "Input types", Unit.TEXT, group=_SHAPES),
        Column("input_formats", "Input formats", Unit.TEXT, group=_SHAPES),
        Column("output_shapes", "Output shapes", Unit.TEXT, group=_SHAPES),
        Column("output_types", "Output types", Unit.TEXT, group=_SHAPES),
        Column("output_formats", "Output formats", Unit.TEXT, group=_SHAPES),
        Column("attributes", "Attributes", Unit.TEXT),
        Column("kind", "Kind", Unit.TEXT),  # COMPUTE or COMMUNICATION
        Column("task_id", "Task id", Unit.INTEGER),
        Column("model_id", "Model id", Unit.INTEGER),
        Column("context_id", "Context id", Unit.INTEGER),
        Column("op_state", "Op state", Unit.TEXT),
        Column("hf32_eligible", "HF32 eligible", Unit.TEXT),
        Column("slice_id", "Slice", Unit.INTEGER, group=_LINKS),
        Column("launch_id", "Launch slice", Unit.INTEGER, group=_LINKS),
        Column("operator_id", "Operator slice", Unit.INTEGER, group=_LINKS),
    )
}
"""Every capture has these, in this order, though a column may be all missing."""


def pmu_column(metric: str) -> Column:
    """The column of a PMU metric, by the database's name for it. Times are ns."""
    if metric.endswith("_time"):
        return Column(f"{metric}_ns", metric, Unit.DURATION, group=ColumnGroup.PMU)
    decimals = 0 if metric.endswith("_cycles") else 3
    return Column(metric, metric, Unit.REAL, decimals=decimals, group=ColumnGroup.PMU)
