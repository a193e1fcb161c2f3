"""The roles of kernels, and the columns of the kernel table, the same for every format."""

from collections.abc import Sequence
from enum import IntFlag, StrEnum, auto

import msgspec

from npuscope.model.columns import Column, ColumnGroup, Unit

COMPUTE = "compute"
COMMUNICATION = "communication"
COMMUNICATION_CORE = "COMMUNICATION"
"""The core of every collective; older exports spell it HCCL."""
FIRST_KERNELS = 10
"""So many may wait behind work from before the recording."""


class KernelRole(StrEnum):
    """What a kernel counts as, in every figure."""

    COMPUTE = "compute"
    FUSED = "fused"  # computes and communicates in one
    COLLECTIVE = "collective"
    P2P = "p2p"
    CARRIER = "carrier"  # runs a collective that is listed itself too
    COPY = "copy"


COMPUTE_ROLES = (KernelRole.COMPUTE, KernelRole.FUSED)
COMMUNICATION_ROLES = (KernelRole.COLLECTIVE, KernelRole.P2P)
WORK_ROLES = COMPUTE_ROLES + COMMUNICATION_ROLES
"""Kernels of the other roles are listed, and count in no figure."""


class Trait(IntFlag):
    """What analyses ask of a kernel besides its role."""

    AI_CPU = auto()
    CONVERSION = auto()  # of a type or a layout
    RECEIVE = auto()


class KernelRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A user's rule. Kernels that fit all of its shell patterns get the role."""

    role: KernelRole
    name: str | None = None
    type: str | None = None
    operator: str | None = None

    def __post_init__(self) -> None:
        if not self.patterns:
            raise ValueError("A rule has no pattern")

    @property
    def patterns(self) -> dict[str, str]:
        """By the key of a kernel column."""
        given = {"name": self.name, "type": self.type, "operator": self.operator}
        return {key: pattern for key, pattern in given.items() if pattern is not None}


_SHAPES, _LINKS = ColumnGroup.SHAPES, ColumnGroup.LINKS
PHASE = Column(
    "phase",
    "Pass",
    Unit.TEXT,
    "The part of a training step. Inference is all forward.",
    {
        "forward": "Forward",
        "recompute": "Recompute",
        "backward": "Backward",
        "optimizer": "Optimizer",
        "other": "Other",
    },
)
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
        Column(  # by the role, and empty for a kernel that is not counted
            "kind", "Kind", Unit.TEXT, labels={COMPUTE: "Compute", COMMUNICATION: "Communication"}
        ),
        Column("task_id", "Task id", Unit.INTEGER),
        Column("model_id", "Model id", Unit.INTEGER),
        Column("context_id", "Context id", Unit.INTEGER),
        Column("op_state", "Op state", Unit.TEXT),
        Column("hf32_eligible", "HF32 eligible", Unit.TEXT),
        Column("slice_id", "Slice", Unit.INTEGER, group=_LINKS),
        Column("launch_id", "Launch slice", Unit.INTEGER, group=_LINKS),
        Column("operator_id", "Operator slice", Unit.INTEGER, group=_LINKS),
        Column("role", "Role", Unit.TEXT, "What the kernel counts as in every figure."),
        Column(
            "operator",
            "Launching operator",
            Unit.TEXT,
            "The innermost operator that asked for the kernel.",
        ),
        Column(
            "framework_operator",
            "Framework operator",
            Unit.TEXT,
            "The outermost PyTorch operator around the launching one, which is alike on every "
            "device.",
        ),
        Column("replay", "Replay", Unit.INTEGER, "The graph replay that ran it, counted from 1."),
        Column("graph", "Graph", Unit.INTEGER, "The graph that was replayed."),
        Column("graph_node", "Graph node", Unit.INTEGER, "The same in each replay of its graph."),
        PHASE,
        Column("module", "Module", Unit.TEXT, "The path of the module that it works for."),
        Column(
            "module_source",
            "Module known from",
            Unit.TEXT,
            labels={
                "recorded": "Module events",
                "captured": "Graph capture",
                "scope": "Name scopes",
                "inferred": "Inferred",
            },
        ),
        Column("module_id", "Module slice", Unit.INTEGER, group=_LINKS),
        Column("framework_id", "Framework operator slice", Unit.INTEGER, group=_LINKS),
        Column("enqueue_id", "Enqueue slice", Unit.INTEGER, group=_LINKS),
        Column("dequeue_id", "Dequeue slice", Unit.INTEGER, group=_LINKS),
        Column("captured_id", "Captured from slice", Unit.INTEGER, group=_LINKS),
    )
}
"""Every capture has these, though a column may be all missing."""

WORK_COLUMNS = (
    *(Column(f"work_{one}", "", Unit.TEXT) for one in ("operator", "shapes", "types", "arguments")),
    Column("work_call", "", Unit.INTEGER),
)
"""Of a GPU kernel: the innermost operator around its launch that has a FLOP formula, and its
inputs. The kernels of one call share `work_call` and `replay`. The index holds these, and no
list of columns shows them."""
WORK_KEYS = tuple(column.key for column in WORK_COLUMNS)
STORED_COLUMNS = STANDARD_COLUMNS | dict(zip(WORK_KEYS, WORK_COLUMNS, strict=True))
TRAITS_KEY = "traits"
"""Of the column that holds each kernel's `Trait`s. It is neither shown nor exported."""


def kernel_columns(own: Sequence[Column]) -> list[Column]:
    """With a capture's own, such as PMU values, in the places where programs expect them."""
    standard, at = list(STANDARD_COLUMNS.values()), list(STANDARD_COLUMNS).index("role")
    return [*standard[:at], *own, *standard[at:]]


def pmu_column(metric: str) -> Column:
    """The column of a PMU metric, by the database's name for it. Times are ns."""
    if metric.endswith("_time"):
        return Column(f"{metric}_ns", metric, Unit.DURATION, group=ColumnGroup.PMU)
    decimals = 0 if metric.endswith("_cycles") else 3
    return Column(metric, metric, Unit.REAL, decimals=decimals, group=ColumnGroup.PMU)
