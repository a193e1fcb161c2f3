"""The steps of one device as bars, a table and sentences."""

from collections.abc import Sequence
from html import escape

import numpy as np

from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.table import PARTS, STEP_COLUMNS, for_reading, table_of_steps
from npuscope.model.arrays import Ints
from npuscope.model.text import printable
from npuscope.model.units import short_change, short_duration
from npuscope.ui.colours import STEP_COLOURS
from npuscope.ui.step_titles import with_batch
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries
from npuscope.ui.widgets.table_model import translated

PANEL_BEHIND = {
    "computing_ns": "kernels",
    "overlapped_ns": "communication",
    "not_overlapped_ns": "communication",
    "communication_ns": "communication",
    "bubble_ns": "communication",
    "free_ns": "gaps",
    "gap_after_ns": "gaps",
    "preparing_ns": "timeline",
}
_APART = ("gap_after_ns", "preparing_ns", "bubble_ns")  # outside the step, or counted already
_NAME_CHARACTERS = 40
_NOTABLE_GAP_SHARE = 0.05


class DeviceSteps:
    """Built off the window's thread. Needs at least one row."""

    def __init__(self, rows: Sequence[StepRow]) -> None:
        self.rows = rows
        self._values_ns: dict[str, Ints] = {
            field: np.array([getattr(row, field) or 0 for row in rows], np.int64)
            for field in PANEL_BEHIND
        }
        self.totals_ns: Ints = np.sum([self._values_ns[field] for field in PARTS], axis=0)
        self.gaps_before_ns = np.append(0, self._values_ns["gap_after_ns"][:-1]).clip(0)
        order = np.argsort(self.totals_ns, kind="stable")
        self.median = int(order[(len(rows) - 1) // 2])  # a real step, so that it can be shown
        longest_first = np.argsort(-self.totals_ns - self.gaps_before_ns).tolist()
        self.outliers = [at for at in longest_first if rows[at].is_outlier]
        self.series_fields = [
            field for field in STEP_COLOURS if field in PARTS or self._values_ns[field].any()
        ]
        self.bars = self._bars()
        self.table = for_reading(table_of_steps((None, row) for row in rows), "step")

    def answer(self, at: int) -> str:
        """Markup, in which each share links to its field."""
        total_ns, titles = int(self.totals_ns[at]), _phrases()
        parts = sorted(PARTS, key=lambda field: -self._values_ns[field][at])
        links = [
            _link(field, titles[field].format(_percent(int(self._values_ns[field][at]), total_ns)))
            for field in parts
            if self._values_ns[field][at]
        ]
        gap_ns = int(self._values_ns["gap_after_ns"][at])
        if gap_ns > total_ns * _NOTABLE_GAP_SHARE:  # or an idle device would read as busy
            text = tr("then a gap of {0}").format(short_duration(gap_ns))
            links.append(_link("gap_after_ns", text))
        head = escape(f"{self.name(at)}: {short_duration(total_ns)}")
        notes = []
        if at == self.median and len(self.rows) > 1:
            notes.append(tr("the median of {0:,}").format(len(self.rows)))
        if self.rows[at].vendor:
            notes.append(tr("the vendor's figures"))
        return f"<b>{head}</b>; {', '.join(links)}" + "".join(f" ({escape(n)})" for n in notes)

    def difference(self, at: int) -> str:
        """Markup: what the step has more or less of than the median step."""
        titles = _phrases()
        changes = {f: int(self._values_ns[f][at] - self._values_ns[f][self.median]) for f in PARTS}
        change_ns, gaps_ns = sum(changes.values()), self.gaps_before_ns
        parts = [
            titles[field].format(short_change(changes[field]))
            for field in sorted(changes, key=lambda field: -abs(changes[field]))
            if changes[field]
        ]
        if self.rows[at].is_outlier and gaps_ns[at]:  # the gap counts towards being one
            parts.append(tr("after a gap of {0}").format(short_duration(int(gaps_ns[at]))))
        text = tr("{step} against the median: {change}")
        head = text.format(step=self.name(at), change=short_change(change_ns))
        return escape(f"{head}; {', '.join(parts)}" if parts else head)

    def name(self, at: int) -> str:
        row = self.rows[at]
        if row.step is None:
            return tr("Whole capture") if len(self.rows) == 1 else tr("Outside steps")
        text = tr("Inferred step {0}") if row.inferred else tr("Step {0}")
        title = text.format(printable(row.step[:_NAME_CHARACTERS]))
        return with_batch(title, row.phase, row.batch_size)

    def _bars(self) -> Bars:
        values_ns = dict(self._values_ns)
        columns = {field: translated(STEP_COLUMNS[field]) for field in self.series_fields}
        titles = {field: column.title for field, column in columns.items()}
        values_ns["computing_ns"] = values_ns["computing_ns"] - values_ns["overlapped_ns"]
        if "overlapped_ns" in self.series_fields:
            titles["computing_ns"] = tr("Computing only")
        return Bars(
            labels=[printable(row.step or self.name(at)) for at, row in enumerate(self.rows)],
            series=[
                BarSeries(
                    titles[f], STEP_COLOURS[f], values_ns[f], columns[f].definition, f in _APART
                )
                for f in self.series_fields
            ],
            flagged=np.array([row.is_outlier for row in self.rows]),
            flag_title=tr("Outlier"),
            reference_ns=int(self.totals_ns[self.median]) if len(self.rows) > 1 else 0,
            reference_title=tr("Median"),
            hint=tr("Double-click a part to see what is behind it. The wheel zooms."),
        )


def _phrases() -> dict[str, str]:
    return {
        "computing_ns": tr("{0} computing"),
        "not_overlapped_ns": tr("{0} exposed communication"),
        "free_ns": tr("{0} free"),
    }


def _percent(part_ns: int, total_ns: int) -> str:
    return "<1%" if part_ns * 200 <= total_ns else f"{part_ns / max(total_ns, 1):.0%}"


def _link(field: str, text: str) -> str:
    return f'<a href="{field}">{escape(text)}</a>'
