"""Times as text. All of it is integer arithmetic, so the exact forms lose nothing."""

_UNITS = ((10**9, "s"), (10**6, "ms"), (10**3, "µs"))


def exact_duration(duration_ns: int) -> str:
    """Every digit, in the largest unit that fits: `1.299966 ms`."""
    for scale, unit in _UNITS:
        if abs(duration_ns) >= scale:
            return f"{decimal(duration_ns, scale).rstrip('0').rstrip('.')} {unit}"
    return f"{duration_ns} ns"


def short_duration(duration_ns: float) -> str:
    """Four significant digits: `1.3 ms`."""
    for scale, unit in _UNITS:
        if abs(duration_ns) >= scale * 0.99995:
            value = duration_ns / scale
            return f"{value:.4g} {unit}" if abs(value) < 9999 else f"{value:,.0f} {unit}"
    return f"{duration_ns:.4g} ns"


def short_change(change_ns: int) -> str:
    return ("+" if change_ns > 0 else "") + short_duration(change_ns)


def short_time(since_ns: int) -> str:
    """To the µs: `12.345 ms`."""
    return f"{decimal(since_ns, 10**6)[:-3]} ms"


def decimal(time_ns: int, scale: int = 1000) -> str:
    """`time_ns / scale` with all its decimals; by default µs, as the profilers write them."""
    whole, rest = divmod(abs(time_ns), scale)
    return f"{'-' if time_ns < 0 else ''}{whole}.{rest:0{len(str(scale)) - 1}d}"


def short_size(size_bytes: float) -> str:
    """Four significant digits, in powers of 1024: `1.5 MiB`."""
    for power, unit in ((40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")):
        if abs(size_bytes) >= 1 << power:
            return f"{size_bytes / (1 << power):.4g} {unit}"
    return f"{size_bytes:.4g} B"
