"""The report on a comparison."""

from npuscope.analysis.compare.changes import HOST, WALL, caveats, compare, for_reading
from npuscope.analysis.compare.figures import NOISE_RULE
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.wall_time import PART_COLUMN, PARTS, stacks_of
from npuscope.analysis.steps.phases import PHASE_COLUMN
from npuscope.model.files import OutputFile
from npuscope.model.units import short_duration
from npuscope.output.html import Html, note, table, tag
from npuscope.report.charts import Bar, bars
from npuscope.report.page import write_page

_LISTED = 200
_TITLES = ("Before", "After")


def write_comparison(output: OutputFile, before: Side, after: Side, by: str) -> None:
    """`by` is one of `LABELS`."""
    parts = []
    for title, side in zip(_TITLES, (before, after), strict=True):
        parts.append(tag("p", f"{title}: {side.title}."))
        parts += map(_warning, side.summary.warnings)
    wall = compare(before, after, WALL)
    parts += [tag("h3", "Wall time per step"), *map(_warning, caveats(before, after, WALL))]
    rows = [
        Bar(f"{PHASE_COLUMN.labels.get(phase, phase)} {title}", own, short_duration(sum(own)))
        for phase, both in stacks_of(wall).items()
        for title, own in zip(_TITLES, both, strict=True)
    ]
    if rows:
        parts.append(bars("The step", rows, [PART_COLUMN.labels[part] for part in PARTS]))
    parts += [table(for_reading(wall)), note(f"± is the standard deviation. {NOISE_RULE}")]
    for way, title in ((by, "Kernels"), (HOST, "Host time by operator")):
        changes = for_reading(compare(before, after, way))[:_LISTED]
        parts.append(tag("h3", f"{title}, per step: the largest changes"))
        parts += map(_warning, caveats(before, after, way))
        parts += [table(changes)] * bool(len(changes))
    write_page(output, "Before and after", *parts)


def _warning(text: str) -> Html:
    return tag("p", text, class_="warning")
