"""What a report says about one capture. Every figure comes from the analysis behind its panel."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from npuscope.analysis import memory
from npuscope.analysis.communication.collectives import collectives, exposed_together_ns
from npuscope.analysis.communication.table import COLLECTIVE_FIGURES, collective_table, total_table
from npuscope.analysis.efficiency.table import READ_COLUMNS
from npuscope.analysis.findings.rules import review
from npuscope.analysis.idle import causes
from npuscope.analysis.idle.gaps import behind_earlier_work, find_gaps, host_time_in_gaps
from npuscope.analysis.idle.table import cause_table, gap_table, host_table, with_earlier_work
from npuscope.analysis.kernels.groups import STATISTICS
from npuscope.analysis.kernels.query import kernel_table
from npuscope.analysis.step_difference import outliers_in_words
from npuscope.analysis.steps.breakdown import step_breakdown
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.phases import phase_table
from npuscope.analysis.steps.table import STEP_COLUMNS, for_reading, table_of_steps
from npuscope.model.columns import Column
from npuscope.model.kernels import COMPUTE
from npuscope.model.progress import Progress
from npuscope.model.text import short_name
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration, short_size, short_time
from npuscope.model.work import UserPeaks
from npuscope.output.cells import rounded
from npuscope.output.html import Html, note, note_with_code, table, tag, terms
from npuscope.report.charts import IDLE, LINE_POINTS, Bar, bars, lines
from npuscope.report.efficiency import efficiency_section
from npuscope.report.model import model_section
from npuscope.run.rules import rule_text
from npuscope.store.capture import Capture

_MOST_STEPS, _MOST_TYPES, _MOST_ROWS = 40, 15, 10
_STACKED = (
    translatable("Computing"),
    translatable("Exposed collectives"),
    translatable("Exposed sends and receives"),
    translatable("Idle"),
)


def capture_parts(capture: Capture, progress: Progress, peaks: UserPeaks) -> list[Html]:
    parts = list(_opened(capture))
    sections: dict[str, Callable[[Capture, Progress], Iterable[Html]]] = {
        say("Findings"): _findings,
        say("Steps"): _steps,
        say("The model"): model_section,
        say("Efficiency"): partial(efficiency_section, peaks=peaks),
        say("Idle gaps"): _gaps,
        say("Compute kernels by type"): _kernels,
        say("Communication"): _communication,
        say("Memory"): _memory,
    }
    for number, (title, section) in enumerate(sections.items()):
        progress.report(title, number / len(sections))
        parts += [tag("h3", title), *section(capture, progress)]
    return parts


def definitions() -> Iterator[Html]:
    yield note(
        say("Times count from the start of each capture. A dash stands for what is unknown.")
    )
    yield from _defined(say("Steps"), STEP_COLUMNS.values())
    yield tag("h3", say("Causes of idle gaps"))
    yield terms(
        (say(causes.TITLES[cause]), say(text)) for cause, text in causes.DEFINITIONS.items()
    )
    yield from _defined(say("Kernels"), STATISTICS)
    yield from _defined(say("Efficiency"), READ_COLUMNS)
    yield from _defined(say("Communication"), COLLECTIVE_FIGURES)
    yield from _defined(say("Memory"), memory.MEMORY_COLUMNS.values())


def _defined(title: str, columns: Iterable[Column]) -> Iterator[Html]:
    yield tag("h3", title)
    yield terms((say(column.title), say(column.definition) or None) for column in columns)


def _time(capture: Capture, time_ns: int) -> str:
    return short_time(time_ns - capture.summary.start_ns)


def _opened(capture: Capture) -> Iterator[Html]:
    identity, summary, source = capture.identity, capture.summary, capture.source
    if identity.synthetic:
        yield tag("p", say("Synthetic: no device recorded these times."), class_="synthetic")
    files = (file.name for file in source.inputs)
    yield terms(
        [
            (say("Path"), source.shown_path),
            (say("Read from"), ", ".join(files)),
            (say("Host"), identity.host),
            (say("Device"), identity.device),
            (say("Length"), short_duration(summary.end_ns - summary.start_ns)),
            (say("Events"), say("{0:,} slices, {1:,} kernels", summary.slices, summary.kernels)),
            (say("Kernel rules"), "; ".join(map(rule_text, source.rules)) or None),
        ]
    )
    for warning in capture.receipt.warnings:
        yield tag("p", tag("strong", say("Warning: ")), warning, class_="warning")
    for remark in capture.receipt.notes:
        yield note(say("Note: {0}", remark))


def _findings(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = review(capture, progress)
    for one in found.findings:
        stake = say(
            "{0} at stake, {1:.1%} of the whole time", short_duration(one.at_stake_ns), one.share
        )
        places = (
            tag(
                "li",
                say("At {0}: {1}", _time(capture, e.start_ns), e.text),
                *map(note, filter(None, [e.python_line])),
            )
            for e in one.evidence
        )
        yield tag(
            "article",
            tag("h4", f"{one.title}: {stake}"),
            tag("p", one.summary),
            tag("ul", *places),
            tag("p", tag("strong", say("Next step: ")), say(one.next_step)),
            note(say(one.rule)),
        )
    if not found.findings:
        yield tag("p", say("No findings."))
    others = terms(
        (say(one.title), say("Not checked. {0}", say(one.obstacle)))
        if one.share is None
        else (
            say(one.title),
            tag("span", say("Passed, at {0:.1%}.", one.share), title=say(one.rule)),
        )
        for one in found.others
    )
    yield tag("details", tag("summary", say("Other checks: {0}", len(found.others))), others)


def _steps(capture: Capture, progress: Progress) -> Iterator[Html]:
    steps = step_breakdown(capture, progress)
    if not steps:
        yield note(say("This capture has no kernels, so there is no breakdown."))
        return
    if steps[0].vendor:
        yield note(say("These are the vendor's figures, as the capture has no kernels."))
    if len(phases := phase_table(steps)):
        yield table(phases)
    several = len({row.device for row in steps}) > 1
    if len(steps) > _MOST_STEPS:
        yield note_with_code(
            say(
                "The {0} longest of {1:,}. `npuscope steps` lists them all.",
                _MOST_STEPS,
                len(steps),
            )
        )
        longest = np.argsort([-row.duration_ns for row in steps], kind="stable")[:_MOST_STEPS]
        steps = [steps[at] for at in np.sort(longest)]
    drawn = [
        Bar(
            (say("Whole capture") if row.step is None else say("Step {0}", row.step))
            + _batch(row)
            + say(", device {0}", row.device) * several,
            [max(part_ns, 0) for part_ns in row.stack_ns],
            short_duration(row.duration_ns) + say(" (outlier)") * row.is_outlier,
        )
        for row in steps
    ]
    yield bars(say("Where each step's time went"), drawn, _STACKED)
    yield from (tag("p", text) for text in outliers_in_words(capture, progress))
    listed = table_of_steps((None, row) for row in steps)
    labels = ["step", *["device"] * several]
    yield table(wall := for_reading(listed, *labels))
    if span := [key for key in for_reading(listed, span=True).keys if key not in wall.keys]:
        yield table(listed.select(*labels, *span))


def _batch(step: StepRow) -> str:
    size = say("batch {0:,}", step.batch_size) if step.batch_size else None
    words = ", ".join(filter(None, (say(step.phase or ""), size)))
    return f" ({words})" if words else ""


def _gaps(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = find_gaps(capture, progress)
    if not len(found):
        yield note(say("This capture has no idle time between kernels."))
        return
    totals, longest = cause_table(found), gap_table(capture, progress, _MOST_ROWS, edges=True)
    if behind_earlier_work(found).any():
        totals, longest = with_earlier_work(totals), with_earlier_work(longest)
    sums = [
        Bar(
            say(totals.columns[0].labels[cause]),
            [total_ns],
            say("{0} in {1:,}", short_duration(total_ns), count),
        )
        for cause, total_ns, _, count in totals[1:].tuples()
    ]
    yield bars(say("Idle time by cause"), sums, colours=[IDLE])
    if len(host := host_table(host_time_in_gaps(capture, progress))):
        yield tag("h4", say("What the host did meanwhile"))
        yield table(host[:_MOST_ROWS])
    yield tag("h4", say("The longest of {0:,}", len(found)))
    keys = ("start_ns", "step", "cause", "host_operator", "explanation", "python_line")
    yield table(longest.select("duration_ns", *keys), capture.summary.start_ns)


def _kernels(capture: Capture, progress: Progress) -> Iterator[Html]:
    types = kernel_table(capture, progress, "type", COMPUTE)
    if not len(types):
        yield note(say("This capture has no compute kernels."))
        return
    if len(types) > _MOST_TYPES:
        yield note(say("The {0} costliest of {1:,} types.", _MOST_TYPES, len(types)))
    drawn = [
        Bar(
            short_name(one["type"] or say("(unnamed)")),
            [one["total_ns"]],
            f"{one['share'] or 0:.1%}",
        )
        for one in types[:_MOST_TYPES].records()
    ]
    yield bars(say("Share of compute time by type"), drawn)
    yield table(types[:_MOST_TYPES])


def _communication(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = collectives(capture, progress)
    if not len(found):
        yield note(say("This capture has no collectives."))
        return
    exposed = short_duration(exposed_together_ns(found, np.arange(len(found))))
    yield tag("p", say("Collectives: {0:,}. Exposed: {1}.", len(found), exposed))
    totals, _ = total_table(found)
    if len(totals) > _MOST_TYPES:
        yield note(say("The {0} most exposed of {1:,} types and groups.", _MOST_TYPES, len(totals)))
    times = ("exposed_ns", "duration_ns", "peer_wait_ns", "transfer_ns", "rest_ns", "bus_gb_per_s")
    yield table(totals[:_MOST_TYPES].select("type", "group", "group_name", "count", *times))
    yield tag("h4", say("The most exposed"))
    ranked = collective_table(found).sorted_by("exposed_ns", descending=True)[:_MOST_ROWS]
    keys = ("name", "start_ns", *times, "waited_for_rank", "size_bytes")
    yield table(ranked.select(*keys), capture.summary.start_ns)


def _memory(capture: Capture, progress: Progress) -> Iterator[Html]:
    devices, origin_ns = memory.memory_curves(capture), capture.summary.start_ns
    if not devices:
        yield note(say(memory.HOW_TO_RECORD))
    for one in devices:
        progress.check()
        if len(devices) > 1:
            yield tag(
                "h4", say("Unknown device") if one.device is None else say("Device {0}", one.device)
            )
        if one.is_summed:
            yield note(say(memory.MEMORY_COLUMNS["summed"].definition))
        top = memory.peak(one)
        yield _memory_chart(capture, one, top)
        totals = ((column, getattr(top, column.key)) for column in memory.TOTALS)
        yield terms((say(c.title), rounded(c, value, origin_ns)) for c, value in totals if value)
        if len(top.alive):
            yield tag(
                "h4", say("The largest of {0:,} allocations alive at the peak", len(top.alive))
            )
            yield table(top.alive[np.arange(len(top.alive))[:_MOST_ROWS]].table(), origin_ns)
        elif not len(one.allocations):
            yield note(say("This capture has the totals, but no single allocations."))


def _memory_chart(capture: Capture, one: memory.DeviceMemory, top: memory.Instant) -> Html:
    series = [
        (name, colour, curve.outline(one.start_ns, one.end_ns, LINE_POINTS))
        for name, colour, curve in (
            (say("Allocated"), 0, one.allocated),
            (say("Reserved"), 3, one.reserved),
        )
        if curve
    ]
    ticks = memory.size_ticks(max(np.nan_to_num(values).max() for *_, values in series), 5)
    share = (top.time_ns - one.start_ns) / max(one.end_ns - one.start_ns, 1)
    peak_bytes = top.allocated_bytes or top.reserved_bytes or 0
    return lines(
        say("Memory over time"),
        series,
        [(tick, short_size(tick)) for tick in ticks],
        (_time(capture, one.start_ns), _time(capture, one.end_ns)),
        (share, peak_bytes, say("Peak: {0}", short_size(peak_bytes))),
    )
