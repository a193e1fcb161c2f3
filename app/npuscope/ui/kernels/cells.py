"""Values as the table shows them, and bounds as the user types them. Times are shown in µs."""

import math
import re
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QCoreApplication

from npuscope.model.columns import Column, Unit
from npuscope.model.text import printable
from npuscope.model.units import decimal, exact_duration

TIMES = (Unit.TIME, Unit.DURATION)
_SHOWN_CHARACTERS = 500
_UNIT_NS = {"ns": 1, "": 10**3, "us": 10**3, "μs": 10**3, "ms": 10**6, "s": 10**9}
_BOUND = re.compile(r"([-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[-+]?\d{1,2})?)\s*(\D*)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def title(column: Column) -> str:
    """PMU metrics keep the names that the profiler gives them."""
    return {
        "step": QCoreApplication.translate("KernelColumn", "Step"),
        "device": QCoreApplication.translate("KernelColumn", "Device"),
        "stream": QCoreApplication.translate("KernelColumn", "Stream"),
        "name": QCoreApplication.translate("KernelColumn", "Name"),
        "type": QCoreApplication.translate("KernelColumn", "Op type"),
        "core": QCoreApplication.translate("KernelColumn", "Core"),
        "start_ns": QCoreApplication.translate("KernelColumn", "Start"),
        "duration_ns": QCoreApplication.translate("KernelColumn", "Duration"),
        "wait_ns": QCoreApplication.translate("KernelColumn", "Wait"),
        "block_count": QCoreApplication.translate("KernelColumn", "Blocks"),
        "mix_block_count": QCoreApplication.translate("KernelColumn", "Mix blocks"),
        "input_shapes": QCoreApplication.translate("KernelColumn", "Input shapes"),
        "input_types": QCoreApplication.translate("KernelColumn", "Input types"),
        "input_formats": QCoreApplication.translate("KernelColumn", "Input formats"),
        "output_shapes": QCoreApplication.translate("KernelColumn", "Output shapes"),
        "output_types": QCoreApplication.translate("KernelColumn", "Output types"),
        "output_formats": QCoreApplication.translate("KernelColumn", "Output formats"),
        "attributes": QCoreApplication.translate("KernelColumn", "Attributes"),
        "kind": QCoreApplication.translate("KernelColumn", "Kind"),
        "task_id": QCoreApplication.translate("KernelColumn", "Task id"),
        "model_id": QCoreApplication.translate("KernelColumn", "Model id"),
        "context_id": QCoreApplication.translate("KernelColumn", "Context id"),
        "op_state": QCoreApplication.translate("KernelColumn", "Op state"),
        "hf32_eligible": QCoreApplication.translate("KernelColumn", "HF32 eligible"),
        "slice_id": QCoreApplication.translate("KernelColumn", "Slice"),
        "launch_id": QCoreApplication.translate("KernelColumn", "Launch slice"),
        "operator_id": QCoreApplication.translate("KernelColumn", "Operator slice"),
        "count": QCoreApplication.translate("KernelColumn", "Count"),
        "total_ns": QCoreApplication.translate("KernelColumn", "Total"),
        "share": QCoreApplication.translate("KernelColumn", "Share"),
        "min_ns": QCoreApplication.translate("KernelColumn", "Min"),
        "median_ns": QCoreApplication.translate("KernelColumn", "Median"),
        "max_ns": QCoreApplication.translate("KernelColumn", "Max"),
    }.get(column.key) or printable(column.title)


def heading(column: Column) -> str:
    return f"{title(column)} (µs)" if column.unit in TIMES else title(column)


def exact(column: Column, value: Any, origin_ns: int) -> str:
    """Every digit, in a form that a spreadsheet reads."""
    if value is None:
        return ""
    if column.unit in TIMES:
        return decimal(value - origin_ns if column.unit is Unit.TIME else value)
    return str(value)


def shown(column: Column, value: Any, origin_ns: int) -> str:
    if value is None:
        return ""
    if column.unit is Unit.TEXT:
        return printable(value[:_SHOWN_CHARACTERS])
    if column.unit in TIMES:
        return re.sub(r"(?<=\d)(?=(?:\d{3})+\.)", ",", exact(column, value, origin_ns))
    if column.key == "share":
        return f"{value:.1%}"
    if column.key == "count" or column.key.endswith("_cycles"):
        return f"{value:,.0f}"
    return f"{value:,.3f}" if column.unit is Unit.REAL else str(value)


def explained(column: Column, value: Any, origin_ns: int) -> str:
    """The text of a tooltip."""
    if column.unit is Unit.TIME:
        return QCoreApplication.translate(
            "KernelColumn", "{0} after the start of the capture\n{1} ns on its own clock"
        ).format(exact_duration(value - origin_ns), value)
    return exact_duration(value) if column.unit is Unit.DURATION else str(value)


def parse_bound(column: Column, text: str, origin_ns: int, upper: bool) -> float | None:
    """None for no text; raises ValueError. An integer column gets an exact integer bound."""
    if not text.strip():
        return None
    found = _BOUND.fullmatch(_THOUSANDS.sub("", text.strip().casefold()))
    units = _UNIT_NS if column.unit in TIMES else {"": 1}
    if not found or found[2] not in units:
        raise ValueError(text)
    value = Fraction(found[1]) * units[found[2]]
    if column.unit is Unit.REAL:
        return float(value)
    whole = math.floor(value) if upper else math.ceil(value)
    return whole + origin_ns if column.unit is Unit.TIME else whole


def bound_text(column: Column, bound: float | None, origin_ns: int) -> str:
    """What `parse_bound` reads back as the same bound."""
    if bound is None:
        return ""
    if column.unit in TIMES:
        return exact_duration(int(bound) - origin_ns * (column.unit is Unit.TIME))
    return str(bound).removesuffix(".0")
