"""The report on a comparison."""

from npuscope.analysis.compare.changes import (
    HOST,
    MODULE,
    UNRELATED,
    WALL,
    caveats,
    compare,
    for_reading,
    share_modules,
)
from npuscope.analysis.compare.figures import NOISE_RULE
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.verdict import verdict
from npuscope.analysis.compare.wall_time import PART_COLUMN, PARTS, stacks_of
from npuscope.analysis.steps.phases import PHASE_COLUMN
from npuscope.model.files import OutputFile
from npuscope.model.translation import in_language, restate, say, translatable
from npuscope.model.units import short_duration
from npuscope.output.html import Html, note, table, tag
from npuscope.report.charts import COMMUNICATION, COMPUTING, IDLE, Bar, bars
from npuscope.report.page import write_page

_LISTED = 200
_TITLES = (translatable("Before"), translatable("After"))


def write_comparison(
    output: OutputFile, before: Side, after: Side, by: str, language: str = "en"
) -> None:
    """`by` is one of `LABELS`."""
    with in_language(language):
        write_page(output, say("Before and after"), *_parts(before, after, by))


def _parts(before: Side, after: Side, by: str) -> list[Html]:
    parts = []
    for title, side in zip(map(say, _TITLES), (before, after), strict=True):
        parts.append(tag("p", f"{title}: {side.title}"))
        parts += map(_warning, side.summary.warnings)
    wall = compare(before, after, WALL)
    parts += [tag("p", tag("strong", line)) for line in verdict(before, after)]
    parts.append(tag("h3", say("Wall time per step")))
    parts += [_warning(one) for one in caveats(before, after, WALL) if one != UNRELATED]
    rows = [
        Bar(f"{say(PHASE_COLUMN.labels.get(phase, phase))} {title}", own, short_duration(sum(own)))
        for phase, both in stacks_of(wall).items()
        for title, own in zip(map(say, _TITLES), both, strict=True)
    ]
    if rows:
        titles = [PART_COLUMN.labels[part] for part in PARTS]
        parts.append(bars(say("The step"), rows, titles, (COMPUTING, COMMUNICATION, IDLE)))
    parts += [
        table(for_reading(wall)),
        note(say("± is the standard deviation. {0}", say(NOISE_RULE))),
    ]
    titles_of = {MODULE: say("Modules"), "phase": say("Passes"), HOST: say("Host time by operator")}
    for way in dict.fromkeys([*[MODULE, "phase"] * share_modules(before, after), by, HOST]):
        title = titles_of.get(way, say("Kernels"))
        changes = for_reading(compare(before, after, way))[:_LISTED]
        parts.append(tag("h3", say("{0}, per step: the largest changes", title)))
        parts += map(_warning, caveats(before, after, way))
        parts += [table(changes)] * bool(len(changes))
    return parts


def _warning(text: str) -> Html:
    return tag("p", restate(say(text)), class_="warning")
