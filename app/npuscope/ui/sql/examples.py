"""Queries to start from."""

from npuscope.ui.translation import tr


def examples() -> dict[str, str]:
    """By title."""
    return {
        tr("Longest slices"): (
            "SELECT id, name, duration_ns\nFROM slice\nORDER BY duration_ns DESC\nLIMIT 100"
        ),
        tr("Kernel time by op type"): (
            "SELECT type, count(*) AS count, sum(duration_ns) AS total_ns\n"
            "FROM kernel\nWHERE role NOT IN ('carrier', 'copy')\n"
            "GROUP BY type\nORDER BY total_ns DESC"
        ),
        tr("Device time by launching operator"): (
            "SELECT slice.name, count(*) AS kernels, sum(kernel.duration_ns) AS device_ns\n"
            "FROM kernel JOIN slice ON slice.id = kernel.operator_id\n"
            "WHERE kernel.role NOT IN ('carrier', 'copy')\n"
            "GROUP BY slice.name\nORDER BY device_ns DESC"
        ),
        tr("Longest delays along flows"): (
            "SELECT target_id, name, kind, target_ns - source_ns AS delay_ns\n"
            "FROM flow JOIN slice ON slice.id = target_id\nORDER BY delay_ns DESC\nLIMIT 100"
        ),
        tr("Peak of each counter"): (
            "SELECT path, name, max(value) AS peak, unit\n"
            "FROM counter JOIN track ON track.id = track_id\nGROUP BY track_id"
        ),
    }
