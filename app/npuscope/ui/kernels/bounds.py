"""The bounds of a filter, as the user types them. Times without a unit are µs."""

import math
import re
from fractions import Fraction

from npuscope.model.columns import Column, Unit
from npuscope.model.units import exact_duration

_UNIT_NS = {"ns": 1, "": 10**3, "us": 10**3, "μs": 10**3, "ms": 10**6, "s": 10**9}
_BOUND = re.compile(r"([-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[-+]?\d{1,2})?)\s*(\D*)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def parse_bound(column: Column, text: str, origin_ns: int, upper: bool) -> float | None:
    """None for no text; raises ValueError. An integer column gets an exact integer bound."""
    if not text.strip():
        return None
    found = _BOUND.fullmatch(_THOUSANDS.sub("", text.strip().casefold()))
    units = _UNIT_NS if column.unit.is_time else {"": 1}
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
    if column.unit.is_time:
        return exact_duration(int(bound) - origin_ns * (column.unit is Unit.TIME))
    return str(bound).removesuffix(".0")
