"""What a report says about one capture. Every figure comes from the analysis behind its panel."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from npuscope.analysis import idle as gaps
from npuscope.analysis import memory
from npuscope.analysis.communication import transfers
from npuscope.analysis.communication.collectives import collectives, exposed_together_ns
from npuscope.analysis.findings import review
from npuscope.analysis.kernels.query import kernel_sheet
from npuscope.analysis.steps import breakdown as steps
from npuscope.model.arrays import NONE
from npuscope.model.kernels import COMPUTE
from npuscope.model.progress import Progress
from npuscope.model.units import decimal, short_duration, short_size
from npuscope.output.html import Heading, Html, note, table, tag, terms
from npuscope.report.charts import LINE_POINTS, Bar, bars, lines
from npuscope.store.capture import Capture

_MOST_STEPS, _MOST_TYPES, _MOST_ROWS = 40, 15, 10
_STEP_TITLES = {
    "computing_ns": "Computing",
    "overlapped_ns": "Overlapped communication",
    "not_overlapped_ns": "Exposed communication",
    "free_ns": "Free",
    "preparing_ns": "Preparing",
    "bubble_ns": "Bubble",
    "gap_after_ns": "Gap after",
}
_STACKED = ("Computing alone", "Computing and communication", "Exposed communication", "Free")


def capture_parts(capture: Capture, progress: Progress) -> list[Html]:
    parts = list(_opened(capture))
    sections = {
        "Findings": _findings,
        "Steps": _steps,
        "Idle gaps": _gaps,
        "Compute kernels by type": _kernels,
        "Communication": _communication,
        "Memory": _memory,
    }
    for number, (title, section) in enumerate(sections.items()):
        progress.report(title, number / len(sections))
        parts += [tag("h3", title), *section(capture, progress)]
    return parts


def definitions() -> Iterator[Html]:
    yield note("Times count from the start of each capture. A dash stands for what is unknown.")
    titles = {"step": "Step", **_STEP_TITLES, "is_outlier": "Outlier"}
    yield tag("h3", "Steps")
    yield terms((title, steps.DEFINITIONS[key]) for key, title in titles.items())
    yield tag("h3", "Causes of idle gaps")
    yield terms((gaps.TITLES[cause], text) for cause, text in gaps.DEFINITIONS.items())
    yield tag("h3", "Kernels and communication")
    yield terms(
        [
            ("Total", "The sum of the durations. Kernels that run at once each count in full."),
            ("Share", "Of the total of all compute kernels."),
            ("Median, p99", "By nearest rank, so each is the duration of a real kernel."),
            ("Exposed", "Time in which a collective ran, and no compute kernel did."),
        ]
    )
    yield tag("h3", "Memory")
    yield terms((key[0].upper() + key[1:], text) for key, text in memory.DEFINITIONS.items())


def _duration(duration_ns: int | None) -> str | None:
    return None if duration_ns is None else short_duration(duration_ns)


def _size(size_bytes: int | None) -> str | None:
    return None if size_bytes is None or size_bytes == NONE else short_size(size_bytes)


def _time(capture: Capture, time_ns: int) -> str:
    return f"{decimal(time_ns - capture.summary.start_ns, 10**6)[:-3]} ms"


def _opened(capture: Capture) -> Iterator[Html]:
    identity, summary, source = capture.identity, capture.summary, capture.source
    if identity.synthetic:
        yield tag("p", "Synthetic: no device recorded these times.", class_="synthetic")
    files = (file.name for file in source.files + source.side_files)
    yield terms(
        [
            ("Path", source.shown_path),
            ("Read from", ", ".join(files)),
            ("Host", identity.host),
            ("Device", identity.device),
            ("Length", short_duration(summary.end_ns - summary.start_ns)),
            ("Events", f"{summary.slices:,} slices, {summary.kernels:,} kernels"),
        ]
    )
    for warning in capture.receipt.warnings:
        yield tag("p", tag("strong", "Warning: "), warning, class_="warning")
    for remark in capture.receipt.notes:
        yield note(f"Note: {remark}")


def _findings(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = review(capture, progress)
    for one in found.findings:
        stake = f"{short_duration(one.at_stake_ns)} at stake, {one.share:.1%} of the steps' time"
        places = (tag("li", f"At {_time(capture, e.start_ns)}: {e.text}") for e in one.evidence)
        yield tag(
            "article",
            tag("h4", f"{one.title}: {stake}"),
            tag("p", one.summary),
            tag("ul", *places),
            tag("p", tag("strong", "Next step: "), one.next_step),
            note(one.rule),
        )
    if not found.findings:
        yield tag("p", "No findings.")
    yield terms(
        (one.title, f"Not checked. {one.obstacle}")
        if one.share is None
        else (one.title, tag("span", f"Passed, at {one.share:.1%}.", title=one.rule))
        for one in found.others
    )


def _steps(capture: Capture, progress: Progress) -> Iterator[Html]:
    rows = steps.step_breakdown(capture, progress)
    if not rows:
        yield note("This capture has no kernels, so there is no breakdown.")
        return
    if rows[0].vendor:
        yield note("These are the vendor's figures, as the capture has no kernels.")
    several = len({row.device for row in rows}) > 1
    if len(rows) > _MOST_STEPS:
        yield note(f"The {_MOST_STEPS} longest of {len(rows):,}. `npuscope steps` lists them all.")
        longest = sorted(range(len(rows)), key=lambda at: -sum(_stacked(rows[at])))
        rows = [rows[at] for at in sorted(longest[:_MOST_STEPS])]
    drawn = [
        Bar(
            ("Whole capture" if row.step is None else f"Step {row.step}")
            + f", device {row.device}" * several,
            _stacked(row),
            short_duration(sum(_stacked(row))) + " (outlier)" * row.is_outlier,
        )
        for row in rows
    ]
    yield bars("Where each step's time went", drawn, _STACKED)
    yield table(
        [
            Heading("Step", False),
            *(Heading(title, True, steps.DEFINITIONS[key]) for key, title in _STEP_TITLES.items()),
        ],
        (
            [bar.label, *(_duration(getattr(row, key)) for key in _STEP_TITLES)]
            for bar, row in zip(drawn, rows, strict=True)
        ),
    )


def _stacked(row: steps.StepRow) -> list[int]:
    alone_ns = (row.computing_ns or 0) - (row.overlapped_ns or 0)
    parts = alone_ns, row.overlapped_ns, row.not_overlapped_ns, row.free_ns
    return [max(part or 0, 0) for part in parts]


def _gaps(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = gaps.find_gaps(capture, progress)
    if not len(found):
        yield note("This capture has no idle time between kernels.")
        return
    sums = [
        Bar(gaps.TITLES[cause], [total_ns], f"{short_duration(total_ns)} in {count:,}")
        for cause, count, total_ns in gaps.by_cause(found)
    ]
    yield bars("Idle time by cause", sums)
    yield tag("h4", f"The longest of {len(found):,}")
    texts = (Heading(title, False) for title in ("Step", "Cause", "What happened"))
    yield table(
        [Heading("Idle"), Heading("At"), *texts],
        (
            [
                short_duration(one["duration_ns"]),
                _time(capture, one["start_ns"]),
                one["step"],
                tag("span", gaps.TITLES[gaps.Cause(one["cause"])], class_="whole"),
                tag("div", one["explanation"], one["python_line"] and note(one["python_line"])),
            ]
            for one in gaps.gap_records(capture, progress, _MOST_ROWS)
        ),
    )


def _kernels(capture: Capture, _: Progress) -> Iterator[Html]:
    sheet = kernel_sheet(capture.kernels, "type", COMPUTE)
    groups: list[dict[str, Any]] = next(sheet.records(), [])[:_MOST_TYPES]
    if not groups:
        yield note("This capture has no compute kernels.")
        return
    if len(sheet.rows) > len(groups):
        yield note(f"The {len(groups)} costliest of {len(sheet.rows):,} types.")
    drawn = [
        Bar(one["type"] or "(unnamed)", [one["total_ns"]], f"{one['share'] or 0:.1%}")
        for one in groups
    ]
    yield bars("Share of compute time by type", drawn)
    times = {"total_ns": "Total", "median_ns": "Median", "p99_ns": "p99", "max_ns": "Max"}
    yield table(
        [Heading("Type", False), Heading("Count"), *map(Heading, times.values())],
        ([g["type"], f"{g['count']:,}", *(_duration(g[key]) for key in times)] for g in groups),
    )


def _communication(capture: Capture, progress: Progress) -> Iterator[Html]:
    found = collectives(capture, progress)
    if not len(found):
        yield note("This capture has no collectives.")
        return
    exposed = short_duration(exposed_together_ns(found, np.arange(len(found))))
    yield tag("p", f"Collectives: {len(found):,}. Exposed: {exposed}.")
    totals = transfers.totals(found)
    if len(totals) > _MOST_TYPES:
        yield note(f"The {_MOST_TYPES} most exposed of {len(totals):,} types and groups.")
    totals = totals[:_MOST_TYPES]
    yield table(
        [
            *(Heading(title, False) for title in ("Type", "Group")),
            *map(Heading, ("Count", "Total", "Exposed")),
        ],
        (
            [
                one.type,
                one.group or None,
                f"{len(one.members):,}",
                short_duration(one.duration_ns),
                short_duration(one.exposed_ns),
            ]
            for one in totals
        ),
    )
    yield tag("h4", "The most exposed")
    ranked = np.argsort(-found.exposed_ns, kind="stable")[:_MOST_ROWS]
    yield table(
        [Heading("Collective", False), *map(Heading, ("At", "Duration", "Exposed", "Size"))],
        (
            [
                name,
                _time(capture, int(found.start_ns[at])),
                short_duration(int(found.duration_ns[at])),
                short_duration(int(found.exposed_ns[at])),
                _size(transfers.transfer_of(capture, at, progress).size_bytes),
            ]
            for at, name in zip(ranked.tolist(), found.name[ranked].tolist(), strict=True)
        ),
    )


def _memory(capture: Capture, progress: Progress) -> Iterator[Html]:
    devices = memory.memory_curves(capture)
    if not devices:
        yield note(memory.HOW_TO_RECORD)
    for one in devices:
        progress.check()
        if len(devices) > 1:
            yield tag("h4", "Unknown device" if one.device is None else f"Device {one.device}")
        if one.is_summed:
            yield note("No totals were recorded, so the curve is the sum of the allocations.")
        top = memory.peak(one)
        yield _memory_chart(capture, one, top)
        alive = f"{len(top.alive):,}, with {short_size(top.alive_bytes)}"
        yield terms(
            [
                ("Peak at", _time(capture, top.time_ns)),
                ("Allocated", _size(top.allocated_bytes)),
                ("Reserved", _size(top.reserved_bytes)),
                ("Allocations alive", alive if len(one.allocations) else "Not recorded"),
                ("Of those, GE's", _size(top.ge_bytes or None)),
                ("From before the capture", _size(top.before_bytes)),
            ]
        )
        if len(largest := top.alive[np.arange(min(len(top.alive), _MOST_ROWS))]):
            yield tag("h4", "The largest allocations alive at the peak")
            yield table(
                [
                    Heading("Operator", False),
                    *map(Heading, ("Size", "Allocated at", "Released at")),
                ],
                zip(
                    (name or None for name in largest.name.tolist()),
                    map(_size, largest.size_bytes.tolist()),
                    *(
                        [None if at == NONE else _time(capture, at) for at in times.tolist()]
                        for times in (largest.start_ns, largest.end_ns)
                    ),
                    strict=True,
                ),
            )


def _memory_chart(capture: Capture, one: memory.DeviceMemory, top: memory.Instant) -> Html:
    series = [
        (name, colour, curve.outline(one.start_ns, one.end_ns, LINE_POINTS))
        for name, colour, curve in (("Allocated", 0, one.allocated), ("Reserved", 3, one.reserved))
        if curve
    ]
    ticks = memory.size_ticks(max(np.nan_to_num(values).max() for *_, values in series), 5)
    share = (top.time_ns - one.start_ns) / max(one.end_ns - one.start_ns, 1)
    peak_bytes = top.allocated_bytes or top.reserved_bytes or 0
    return lines(
        "Memory over time",
        series,
        [(tick, short_size(tick)) for tick in ticks],
        (_time(capture, one.start_ns), _time(capture, one.end_ns)),
        (share, peak_bytes, f"Peak: {short_size(peak_bytes)}"),
    )
