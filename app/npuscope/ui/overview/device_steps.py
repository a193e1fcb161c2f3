"""The steps of one device as bars, a table and sentences."""

from collections.abc import Mapping, Sequence
from statistics import mode

import numpy as np

from npuscope.analysis.step_difference import worst_outliers
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.outliers import typical_step
from npuscope.analysis.steps.phases import phase_table
from npuscope.analysis.steps.table import (
    PARTS,
    SPAN_PARTS,
    STEP_COLUMNS,
    for_reading,
    table_of_steps,
)
from npuscope.model.scope import InferredStep, Scope
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.step_titles import with_batch
from npuscope.ui.theme import BETWEEN_STEPS, COMMUNICATION, COMPUTING, IDLE, SENDS
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries
from npuscope.ui.widgets.table_model import translated

_COLOURS = {
    "wall_computing_ns": COMPUTING,
    "wall_exposed_ns": COMMUNICATION,
    "p2p_ns": SENDS,
    "idle_ns": IDLE,
    "between_ns": BETWEEN_STEPS,
}
"""The fields of `StepRow.stack_ns`, and then the one that lies outside the step."""
_NAME_CHARACTERS = 40


class DeviceSteps:
    """Built off the window's thread. Needs at least one row."""

    def __init__(
        self, rows: Sequence[StepRow], first: int, inferred: Mapping[str | None, InferredStep]
    ) -> None:
        self.rows, self._inferred = rows, inferred
        self.first = first  # the index of `rows[0]` among the steps of all devices
        one_of_each = {row.phase: row for row in rows}
        # Real steps, so that they can be shown.
        self._medians = {
            phase: rows.index(typical_step(rows, row)) for phase, row in one_of_each.items()
        }
        self.median = self._medians[mode(row.phase for row in rows)]
        self.outliers = worst_outliers(rows)
        values_ns = np.array([(*row.stack_ns, row.between_ns or 0) for row in rows], np.int64)
        self._values_ns = dict(zip(_COLOURS, values_ns.T, strict=True))
        self.series_fields = [f for f in _COLOURS if f in PARTS or self._values_ns[f].any()]
        self.bars = self._bars()
        self.table = for_reading(table_of_steps((None, row) for row in rows), "step", span=True)
        figures = SPAN_PARTS if rows[0].wall_ns is None else ("wall_ns", *PARTS)
        self.keys = ["step", *["phase"] * (len(one_of_each) > 1), *figures]
        self.phases = phase_table(rows if len(rows) > 1 else ())

    def scope_of(self, row: StepRow) -> Scope:
        """The vendor's rows have no place in time, so no page can follow them."""
        return None if row.vendor else self._inferred.get(row.step, row.step)

    def median_for(self, at: int) -> int:
        """The median step of that step's phase."""
        return self._medians[self.rows[at].phase]

    def summary(self) -> str:
        """What the headline, which is about one step, does not tell."""
        rows, median = self.rows, self.rows[self.median]
        peers_ns = [row.duration_ns for row in rows if row.phase == median.phase]
        words = [tr("Steps: {0:,}").format(len(rows)) if median.step else self.name(self.median)]
        if len(rows) > 1:
            times = map(short_duration, (median.duration_ns, max(peers_ns)))
            text = tr("Typical {0}, longest {1}").format(*times)
            words.append(with_batch(text, median.phase, None))
            words.append(tr("Outliers: {0:,}").format(len(self.outliers)))
        if median.vendor:
            words.append(tr("the vendor's figures"))
        return " · ".join(words)

    def name(self, at: int) -> str:
        row = self.rows[at]
        if row.step is None:
            return tr("Whole capture") if len(self.rows) == 1 else tr("Outside steps")
        text = tr("Inferred step {0}") if row.inferred else tr("Step {0}")
        title = text.format(printable(row.step[:_NAME_CHARACTERS]))
        return with_batch(title, row.phase, row.batch_size)

    def _bars(self) -> Bars:
        columns = {field: translated(STEP_COLUMNS[field]) for field in self.series_fields}
        titles = {field: column.title for field, column in columns.items()}
        if "p2p_ns" in titles:
            titles["wall_exposed_ns"] = tr("Exposed collectives")
            titles["p2p_ns"] = tr("Exposed sends and receives")
        titles["between_ns"] = tr("Between steps")
        return Bars(
            labels=[printable(row.step or self.name(at)) for at, row in enumerate(self.rows)],
            series=[
                BarSeries(
                    titles[f], _COLOURS[f], self._values_ns[f], one.definition, f == "between_ns"
                )
                for f, one in columns.items()
            ],
            flagged=np.array([row.is_outlier for row in self.rows]),
            flag_title=tr("Outlier"),
            reference_ns=self.rows[self.median].duration_ns if len(self.rows) > 1 else 0,
            reference_title=tr("Typical"),
            hint=tr("Double-click a part to see what is behind it. The wheel zooms."),
        )
