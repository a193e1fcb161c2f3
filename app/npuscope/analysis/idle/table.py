"""The gaps, and their sums by cause, as tables."""

import numpy as np

from npuscope.analysis.idle.causes import TITLES, Cause
from npuscope.analysis.idle.explanation import explain
from npuscope.analysis.idle.gaps import Gaps, find_gaps
from npuscope.model.arrays import Ints
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.kernels import STANDARD_COLUMNS
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.store.capture import Capture

EXPLAINED = 200
"""So many of the longest gaps get their Python line, which takes some ms each."""
ALL_CAUSES = "all"

_IDLE = Column(
    "duration_ns",
    "Idle",
    Unit.DURATION,
    "Time between kernels in which the device runs no kernel or collective.",
)
_CAUSE = Column("cause", "Cause", Unit.TEXT, labels={**TITLES, ALL_CAUSES: "All causes"})


def gap_table(
    capture: Capture, progress: Progress, top: int | None = None, explained: int = EXPLAINED
) -> Table:
    """The longest first, so that a row's number is its index in `find_gaps`."""
    gaps = find_gaps(capture, progress)
    at = np.arange(len(gaps))[:top]
    rows, told = gaps.next_row[at], []
    for index in at[:explained].tolist():
        progress.check()
        told.append(explain(capture, gaps, index))
    untold = [None] * (len(at) - len(told))
    kernel, operator = (capture.kernels.texts(key, rows) for key in ("name", "operator"))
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
    )


def cause_table(gaps: Gaps, indices: Ints | slice = slice(None)) -> Table:
    """The first row is `ALL_CAUSES`. The causes of these gaps follow, largest total first."""
    codes, duration_ns = gaps.cause[indices], gaps.duration_ns[indices]
    parts = {ALL_CAUSES: duration_ns}
    parts |= {one.value: duration_ns[codes == one.code] for one in Cause if one.code in codes}
    whole_ns = max(int(duration_ns.sum()), 1)
    rows = [(key, int(ns.sum()), int(ns.sum()) / whole_ns, len(ns)) for key, ns in parts.items()]
    share = Column("share", "Share", Unit.SHARE, "Of all idle time.")
    columns = (_CAUSE, _IDLE, share, Column("count", "Count", Unit.COUNT))
    return Table.of_rows(columns, sorted(rows, key=lambda row: -row[1]))
