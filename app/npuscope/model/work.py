"""The work of one call of an operator, and what a chip can do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import msgspec

_PEAK_RANGE = 1e-3, 1e9


class Precision(StrEnum):
    """The data types that share a peak."""

    FP16 = "fp16"  # and BF16
    TF32 = "tf32"  # and Ascend's HF32
    FP32 = "fp32"
    INT8 = "int8"  # and FP8


PRECISION_TITLES = {
    Precision.FP16: "FP16/BF16",
    Precision.TF32: "TF32/HF32",
    Precision.FP32: "FP32",
    Precision.INT8: "INT8/FP8",
}


class Family(StrEnum):
    MATRIX = "matrix"
    CONVOLUTION = "convolution"
    ATTENTION = "attention"
    ELEMENTWISE = "elementwise"


class Basis(StrEnum):
    """What a count rests on, if it is more than the shapes."""

    HALVED = "halved"  # the counters prove that work was skipped
    MAYBE_CAUSAL = "maybe_causal"  # between half of the count and all of it
    PADDED = "padded"
    UPPER_BOUND = "upper_bound"
    ASSUMED_TYPE = "assumed_type"  # FP32 data, and the mode was not recorded
    ASSUMED_PEAK = "assumed_peak"


@dataclass(frozen=True, slots=True)
class Signature:
    """What the calls of one row have in common, as the kernel table spells it."""

    operator: str
    input_shapes: str = ""
    input_types: str = ""
    arguments: str = ""
    input_formats: str = ""
    output_shapes: str = ""
    output_types: str = ""
    output_formats: str = ""
    hf32_eligible: str = ""


@dataclass(frozen=True, slots=True)
class Count:
    """For one call. A multiply-add is 2 FLOPs."""

    family: Family | None = None  # None: there is no formula
    flops: int | None = None
    size_bytes: int | None = None
    precision: Precision | None = None
    basis: Basis | None = None


@dataclass(frozen=True, slots=True)
class Chip:
    name: str
    source: str
    tflops: Mapping[Precision, float] = field(default_factory=dict)  # dense
    gb_per_s: float | None = None


class UserPeaks(msgspec.Struct, frozen=True):
    """Dense TFLOP/s by data type, and the memory's GB/s. They replace what npuscope finds."""

    tflops: tuple[tuple[Precision, float], ...] = ()
    gb_per_s: float | None = None

    def __post_init__(self) -> None:
        low, high = _PEAK_RANGE
        for value in (*dict(self.tflops).values(), self.gb_per_s):
            if value is not None and not low <= value <= high:
                raise ValueError(f"A peak is {value}, not a number from {low} to {high:,.0f}.")


NO_USER_PEAKS = UserPeaks()
