"""The gaps, and their sums by cause, as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.host import HostTime
from npuscope.analysis.idle.causes import TITLES, Cause
from npuscope.analysis.idle.explanation import explain
from npuscope.analysis.idle.gaps import Gaps, find_gaps, gaps_in_step, host_time_in_gaps
from npuscope.model.arrays import Flags, Ints, look_up
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.kernels import STANDARD_COLUMNS
from npuscope.model.progress import Progress
from npuscope.model.table import ColumnStore, Table, Values
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture

EXPLAINED = 200
"""So many of the longest gaps get their Python line, which takes some ms each."""
HOST_OPERATORS = 5
"""So many are named for each gap."""
ALL_CAUSES = "all"

_IDLE = Column(
    "duration_ns",
    "Idle",
    Unit.DURATION,
    "Time in which the device runs no kernel or collective.",
)
_EDGE = Column("is_edge", "Edge", Unit.FLAG, "It lies before the first kernel or after the last.")
_LONGEST = Column("host_operator", "On the host", Unit.TEXT, "The longest operator in the gap.")
_HOST = Column("host", "Host operators", Unit.LIST)
_CAUSE = Column("cause", "Cause", Unit.TEXT, labels={**TITLES, ALL_CAUSES: "All causes"})
_EARLIER_WORK = translatable("Earlier work or a wait")


def gap_table(
    capture: Capture, progress: Progress, top: int | None = None, edges: bool = False
) -> Table:
    """The longest first."""
    at = np.flatnonzero(edges | ~find_gaps(capture, progress).is_edge)[:top]
    table, host = chosen_gaps(capture, progress, at), host_time_in_gaps(capture, progress)
    return Table([*table.columns, _HOST], _WithHost(table.store, host, at), table.rows)


def chosen_gaps(
    capture: Capture,
    progress: Progress,
    at: Ints,
    explained: int = EXPLAINED,
    clipped: tuple[Gaps, HostTime] | None = None,
) -> Table:
    """Those at these indices of `find_gaps`, without the lists of host operators."""
    gaps, host = clipped or gaps_in_step(capture, progress, None)
    rows, told = gaps.next_row[at], []
    for index in at[:explained].tolist():
        progress.check()
        told.append(explain(capture, gaps, index))
    untold = [None] * (len(at) - len(told))
    kernel, operator = (
        capture.kernels.texts(key, rows).replaced(gaps.is_last[at], "")
        for key in ("name", "operator")
    )
    named = np.flatnonzero(host.name.where(bool))
    longest = look_up(host.span[named], host.name.codes[named], at, len(host.name.values))
    return Table.of(
        (Column("start_ns", "Start", Unit.TIME), gaps.start_ns[at]),
        (_IDLE, gaps.duration_ns[at]),
        (_CAUSE, Texts(gaps.cause[at], [cause.value for cause in Cause])),
        (Column("cause_ns", "From that cause", Unit.DURATION), gaps.cause_ns[at]),
        (Column("next_kernel", "Next kernel", Unit.TEXT), kernel),
        (STANDARD_COLUMNS["operator"], operator),
        (
            Column("python_line", "Python line", Unit.TEXT),
            [*(t.python_line for t in told), *untold],
        ),
        (Column("explanation", "What happened", Unit.TEXT), [*map(str, told), *untold]),
        (Column("device", "Device", Unit.INTEGER), gaps.device[at]),
        (Column("step", "Step", Unit.TEXT), gaps.step[at]),
        (Column("between_steps", "Between steps", Unit.FLAG), gaps.between_steps[at]),
        (_EDGE, gaps.is_edge[at]),
        (_LONGEST, Texts(longest, [*host.name.values, ""])),
    )


@dataclass(frozen=True, slots=True)
class _WithHost:
    """Makes the lists of operators only for the rows that are read."""

    others: ColumnStore
    host: HostTime
    gap: Ints  # of each row

    def column(self, key: str, rows: Ints) -> Values:
        if key != _HOST.key:
            return self.others.column(key, rows)
        found = (self.host.of_span(one, HOST_OPERATORS) for one in self.gap[rows].tolist())
        return [[{"name": name, "ns": ns} for name, ns in own] for own in found]

    def prepare(self, keys: Sequence[str], progress: Progress) -> None:
        """There is nothing to read."""


def with_earlier_work(table: Table) -> Table:
    """The capture cannot tell that from other waits on the device, so they share a cause."""
    cause = replace(_CAUSE, labels={**_CAUSE.labels, Cause.DEVICE.value: _EARLIER_WORK})
    return replace(table, columns=[cause if one.key == "cause" else one for one in table.columns])


def host_table(host: HostTime) -> Table:
    """What the host did in some gaps, the largest total first."""
    totals = host.totals()
    whole_ns = max(sum(ns for _, ns in totals), 1)
    columns = (
        Column("name", "On the host", Unit.TEXT, labels={"(python)": "Outside any operator"}),
        _IDLE,
        Column("share", "Share", Unit.SHARE, "Of the idle time that is listed."),
    )
    return Table.of_rows(columns, ((name or "(python)", ns, ns / whole_ns) for name, ns in totals))


def cause_table(gaps: Gaps, indices: Ints | Flags | slice = slice(None)) -> Table:
    """The first row is `ALL_CAUSES`. The causes of these gaps follow, largest total first."""
    codes, duration_ns = gaps.cause[indices], gaps.duration_ns[indices]
    parts = {ALL_CAUSES: duration_ns}
    parts |= {one.value: duration_ns[codes == one.code] for one in Cause if one.code in codes}
    whole_ns = max(int(duration_ns.sum()), 1)
    rows = [(key, int(ns.sum()), int(ns.sum()) / whole_ns, len(ns)) for key, ns in parts.items()]
    share = Column("share", "Share", Unit.SHARE, "Of all idle time.")
    columns = (_CAUSE, _IDLE, share, Column("count", "Count", Unit.COUNT))
    return Table.of_rows(columns, sorted(rows, key=lambda row: -row[1]))
