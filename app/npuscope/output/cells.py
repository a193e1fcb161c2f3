"""One value as people read it. Times on the capture's clock count from `origin_ns`."""

from typing import Any

from npuscope.model.columns import Column, Unit
from npuscope.model.units import decimal, short_change, short_duration, short_size, short_time


def rounded(column: Column, value: Any, origin_ns: int = 0) -> str:
    """Short, and with its unit."""
    match None if value is None else column.unit:
        case Unit.COUNT:
            return f"{value:,}"
        case Unit.DURATION:
            return short_duration(value)
        case Unit.CHANGE:
            return short_change(value)
        case Unit.TIME:
            return short_time(value - origin_ns)
        case Unit.SHARE:
            return f"{value:z.1%}"
        case Unit.BYTES:
            return short_size(value)
        case Unit.REAL:
            return f"{value:z,.{column.decimals}f}"
    return exact(column, value)


def exact(column: Column, value: Any, origin_ns: int = 0) -> str:
    """Every digit, in a form that a spreadsheet reads. Times are in µs: see `exact_title`."""
    if value is None:
        return ""
    if column.unit.is_time:
        return decimal(value - origin_ns if column.unit is Unit.TIME else value)
    if column.unit is Unit.SHARE:
        return f"{100 * value:.12g}%"
    if column.unit is Unit.FLAG:
        return column.title.lower() if value else ""
    return flat(value) if column.unit is Unit.LIST else column.labels.get(value, str(value))


def exact_title(column: Column) -> str:
    return f"{column.title} (µs)" if column.unit.is_time else column.title


def flat(value: Any) -> str:
    """A list or a record on one line."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return "; ".join(map(flat, value)) if isinstance(value, list) else str(value)
