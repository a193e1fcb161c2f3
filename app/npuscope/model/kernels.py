"""The columns of the kernel table, the same for every format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from npuscope.model.arrays import Array, Ints

COMPUTE = "compute"
COMMUNICATION = "communication"
COMMUNICATION_CORE = "COMMUNICATION"
"""The core of every collective; older exports spell it HCCL."""


class ColumnKind(StrEnum):
    TEXT = "text"  # a `Texts`; missing is ""
    INTEGER = "integer"  # int64; missing is NONE
    TIME = "time"  # int64 ns on the capture's clock; never missing
    DURATION = "duration"  # int64 ns; missing is NONE
    REAL = "real"  # float64; missing is NaN


class ColumnGroup(StrEnum):
    KERNEL = "Kernel"
    SHAPES = "Shapes"
    PMU = "PMU"
    LINKS = "Links"  # slice ids: for programs, not for display


@dataclass(frozen=True, slots=True)
class KernelColumn:
    key: str  # the JSON field
    title: str
    kind: ColumnKind
    group: ColumnGroup = ColumnGroup.KERNEL


@dataclass(frozen=True, slots=True)
class Texts:
    """A text column: row i is `values[codes[i]]`."""

    codes: Ints
    values: Sequence[str]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Texts":
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(text, len(seen)) for text in texts), np.int64)
        return cls(codes, list(seen))

    @classmethod
    def repeat(cls, text: str, count: int) -> "Texts":
        return cls(np.zeros(count, np.int64), [text])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Array) -> "Texts":
        return Texts(self.codes[rows], self.values)

    def tolist(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


ColumnData = Array | Texts

_K, _G = ColumnKind, ColumnGroup
STANDARD_COLUMNS = {
    column.key: column
    for column in (
        KernelColumn("step", "Step", _K.TEXT),
        KernelColumn("device", "Device", _K.INTEGER),
        KernelColumn("stream", "Stream", _K.INTEGER),
        KernelColumn("name", "Name", _K.TEXT),
        KernelColumn("type", "Op type", _K.TEXT),
        KernelColumn("core", "Core", _K.TEXT),
        KernelColumn("start_ns", "Start", _K.TIME),
        KernelColumn("duration_ns", "Duration", _K.DURATION),
        KernelColumn("wait_ns", "Wait", _K.DURATION),
        KernelColumn("block_count", "Blocks", _K.INTEGER),
        KernelColumn("mix_block_count", "Mix blocks", _K.INTEGER),
        KernelColumn("input_shapes", "Input shapes", _K.TEXT, _G.SHAPES),
        KernelColumn("input_types", "Input types", _K.TEXT, _G.SHAPES),
        KernelColumn("input_formats", "Input formats", _K.TEXT, _G.SHAPES),
        KernelColumn("output_shapes", "Output shapes", _K.TEXT, _G.SHAPES),
        KernelColumn("output_types", "Output types", _K.TEXT, _G.SHAPES),
        KernelColumn("output_formats", "Output formats", _K.TEXT, _G.SHAPES),
        KernelColumn("attributes", "Attributes", _K.TEXT),
        KernelColumn("kind", "Kind", _K.TEXT),  # COMPUTE or COMMUNICATION
        KernelColumn("task_id", "Task id", _K.INTEGER),
        KernelColumn("model_id", "Model id", _K.INTEGER),
        KernelColumn("context_id", "Context id", _K.INTEGER),
        KernelColumn("op_state", "Op state", _K.TEXT),
        KernelColumn("hf32_eligible", "HF32 eligible", _K.TEXT),
        KernelColumn("slice_id", "Slice", _K.INTEGER, _G.LINKS),
        KernelColumn("launch_id", "Launch slice", _K.INTEGER, _G.LINKS),
        KernelColumn("operator_id", "Operator slice", _K.INTEGER, _G.LINKS),
    )
}
"""Every capture has these, in this order, though a column may be all missing."""


def pmu_column(metric: str) -> KernelColumn:
    """The column of a PMU metric, by the database's name for it. Times are ns."""
    if metric.endswith("_time"):
        return KernelColumn(f"{metric}_ns", metric, _K.DURATION, _G.PMU)
    return KernelColumn(metric, metric, _K.REAL, _G.PMU)
