"""The report on a comparison."""

from npuscope.analysis.compare import FIGURES, LABELS, Side, compare
from npuscope.model.files import OutputFile
from npuscope.model.units import short_duration
from npuscope.output.html import note, table, tag
from npuscope.report.charts import Bar, bars
from npuscope.report.page import write_page

_LISTED = 200
_SERIES = ("Computing alone", "Overlapped", "Exposed communication", "Free")


def write_comparison(output: OutputFile, before: Side, after: Side, by: str) -> None:
    rows, notes = [], []
    for title, side in (("Before", before), ("After", after)):
        computing, overlapped, exposed, free = side.breakdown().values()
        parts = (computing - overlapped, overlapped, exposed, free)
        rows.append(Bar(title, parts, short_duration(sum(parts))))
        steps = f"mean of {len(side.steps())} steps" if side.step is None else f"step {side.step}"
        mark = " (synthetic)" * side.summary.synthetic
        notes.append(tag("p", f"{title}: {side.summary.key}{mark}, {steps}."))
        notes += (tag("p", text, class_="warning") for text in side.summary.warnings)
    changes = compare(before, after, by)[:_LISTED].select(*LABELS[by], *FIGURES)
    write_page(
        output,
        "Before and after",
        *notes,
        bars("The step", rows, _SERIES),
        tag("h3", f"Kernels per step: the {len(changes)} largest changes"),
        note("± is the standard deviation across steps. Within two standard errors is noise."),
        table(changes),
    )
