"""The report on a comparison."""

from pathlib import Path

from npuscope.analysis.compare import LABELS, Side, compare
from npuscope.model.units import short_duration
from npuscope.output.html import Heading, note, table, tag
from npuscope.report.charts import Bar, bars
from npuscope.report.page import check_target, write_page

_LISTED = 200
_SERIES = ("Computing alone", "Overlapped", "Exposed communication", "Free")
_TIMES = {
    "before_ns": "Before",
    "before_spread_ns": "±",
    "after_ns": "After",
    "after_spread_ns": "±",
    "delta_ns": "Difference",
}


def write_comparison(path: Path, before: Side, after: Side, by: str) -> None:
    check_target(path, ())
    rows, notes = [], []
    for title, side in (("Before", before), ("After", after)):
        computing, overlapped, exposed, free = side.breakdown().values()
        parts = (computing - overlapped, overlapped, exposed, free)
        rows.append(Bar(title, parts, short_duration(sum(parts))))
        steps = f"mean of {len(side.steps())} steps" if side.step is None else f"step {side.step}"
        mark = " (synthetic)" * side.summary.synthetic
        notes.append(tag("p", f"{title}: {side.summary.key}{mark}, {steps}."))
        notes += (tag("p", text, class_="warning") for text in side.summary.warnings)
    records = compare(before, after, by)
    headings = [Heading(key.capitalize(), False) for key in (*LABELS[by], "change")]
    headings += map(Heading, ("Count", *_TIMES.values()))
    cells = (
        [
            *(one[key] for key in (*LABELS[by], "change")),
            f"{one['before_count']} → {one['after_count']}",
            *(None if one[key] is None else short_duration(one[key]) for key in _TIMES),
        ]
        for one in records[:_LISTED]
    )
    write_page(
        path,
        "Before and after",
        *notes,
        bars("The step", rows, _SERIES),
        tag("h3", f"Kernels per step: the {min(len(records), _LISTED)} largest changes"),
        note("± is the standard deviation across steps. Within two standard errors is noise."),
        table(headings, cells),
    )
