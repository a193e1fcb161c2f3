"""What changed: by groups of kernels, by the host's operators, or in wall time."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from npuscope.analysis.compare.figures import (
    FIGURE_COLUMNS,
    FIGURES,
    TIME_COLUMNS,
    Sample,
    as_unclear,
    figures,
)
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.wall_time import wall_time_changes
from npuscope.analysis.parts.places import EARLIER, PLACE
from npuscope.analysis.ranks.model import KernelTotal
from npuscope.model.columns import Column, Unit
from npuscope.model.kernels import PHASE
from npuscope.model.table import Record, Table
from npuscope.model.translation import translatable

LABELS = {
    "type": ("type",),
    "name": ("name",),
    "shape": ("name", "shape"),
    "operator": ("operator",),
    "module": ("module",),
    "phase": ("phase",),
}
"""The ways to group kernels, and the fields that each uses."""
HOST, WALL, MODULE = "host", "wall", "module"
_OF_MODEL = (MODULE, "phase")
WAYS = (*LABELS, HOST, WALL)
_LABEL_COLUMNS = (
    Column("type", "Op type", Unit.TEXT),
    Column("name", "Name", Unit.TEXT),
    Column("shape", "Input shapes", Unit.TEXT),
    Column("operator", "Operator", Unit.TEXT),
    PLACE,
    dataclasses.replace(PHASE, labels={**PHASE.labels, EARLIER: PLACE.labels[EARLIER]}),
)
_HOST_COLUMN = Column(
    "host_operator", "Host operator", Unit.TEXT, labels={"(none)": "Outside any operator"}
)
_NO_OPERATOR = "(none)"
_USUAL = ("type", "name", "operator")
_OF_BEST_MATCH = 0.5
_NO_WALL_TIME = translatable(
    "One side has no wall times, as it is an older summary or has only the vendor's tables. "
    "The spans of the steps' kernels are compared instead."
)
_OLD_SUMMARY = translatable(
    "One side is a summary without host times. Summarize its capture again to compare those."
)
_NO_HOST = translatable(
    "Host time cannot be compared: one side has no kernels, or no host operators."
)
_NO_KERNELS = translatable(
    "Kernels cannot be compared: one side has only the vendor's figures, which list none."
)
_NO_MATCH = translatable(
    "Few or none of the kernels match when grouped this way, as the two sides label them "
    "differently. That is why they show as added and removed."
)
_NO_PLACES = translatable(
    "One side is a summary without modules and passes. Summarize its capture again to get them."
)
_OTHER_MODULES = translatable(
    "The sides do not have the same modules, or one knows the modules of far fewer kernels. "
    "These rows do not tell which module changed."
)
_EARLIER_WORK = translatable(
    "Work launched before the recording comes last and is not judged: it only shows where each "
    "recording began."
)
_LEAST_SHARED, _MOST_COVERAGE_APART = 0.5, 0.25

UNRELATED = translatable(
    "The two sides share almost no kernels or operators, so they do not look like the same model."
)
_LEAST_IN_COMMON = 0.1

_Label = tuple[str, ...]
_Total = tuple[_Label, str, int, int]
"""A label, a step, a count and the total ns."""


def compare(before: Side, after: Side, by: str) -> Table:
    """Kernels and host operators come with the largest change first."""
    if by not in WAYS:
        raise ValueError(f"by is {by!r}, not one of {', '.join(WAYS)}.")
    changes = wall_time_changes(before, after) if by == WALL else _changes(before, after, by)
    return changes if len(before.steps()) > 1 or len(after.steps()) > 1 else as_unclear(changes)


def _changes(before: Side, after: Side, by: str) -> Table:
    if by == HOST:
        labels, figure_columns = [_HOST_COLUMN], TIME_COLUMNS
        can_compare = _why_no_host_time(before, after) is None
        totals = [_host_totals(side) if can_compare else [] for side in (before, after)]
    else:
        labels = [one for one in _LABEL_COLUMNS if one.key in LABELS[by]]
        figure_columns = FIGURE_COLUMNS
        totals = [_kernel_totals(before, after, by), _kernel_totals(after, before, by)]
        if _lacks_kernels(before, after) or (by in _OF_MODEL and _lacks_places(before, after)):
            totals = [[], []]
    was, now = map(_samples, (before, after), totals)
    keys, step_ns = [one.key for one in labels], before.step_ns
    records: list[Record] = [
        dict(zip(keys, label, strict=True)) | figures(was[label], now[label], step_ns)
        for label in was | now
    ]
    for record in records:
        if by in _OF_MODEL and record[by] == EARLIER:
            record |= {"change": None, "delta_share": None}
    records.sort(key=lambda record: (record["change"] is None, -abs(record["delta_ns"])))
    return Table.of_records([*labels, *figure_columns], records)


def for_reading(changes: Table, *, spreads: bool = True) -> Table:
    """The labels and then the figures, in the order for people. Without phases, that one goes."""
    labels = [key for key in changes.keys if key not in FIGURES]
    if "phase" in labels and not any(changes.values("phase")):
        labels.remove("phase")
    shown = [key for key in FIGURES if key in changes.keys and (spreads or "spread" not in key)]
    return changes.select(*labels, *shown)


def usual_label(before: Side, after: Side) -> str:
    """The first that both sides have. Level0 has no op types, and two vendors share no kernel."""
    if before.summary.is_gpu != after.summary.is_gpu:
        return "operator"
    matches = {by: _matches(before, after, by) for by in _USUAL}
    return next(by for by in _USUAL if matches[by] >= _OF_BEST_MATCH * max(matches.values()))


def caveats(before: Side, after: Side, *ways: str) -> list[str]:
    """What the tables of these ways cannot tell."""
    found = [UNRELATED] if WALL in ways and are_unrelated(before, after) else []
    for by in ways:
        if by == WALL and not (before.has_wall_time and after.has_wall_time):
            found.append(_NO_WALL_TIME)
        elif by == HOST and (why := _why_no_host_time(before, after)):
            found.append(why)
        elif by in LABELS and _lacks_kernels(before, after):
            found.append(_NO_KERNELS)
        elif by in _OF_MODEL and _lacks_places(before, after):
            found.append(_NO_PLACES)
        elif by in _OF_MODEL:
            found += [_OTHER_MODULES] * (by == MODULE and not share_modules(before, after))
            kernels = *before.kernels_over_steps, *after.kernels_over_steps
            found += [_EARLIER_WORK] * any(one.module == EARLIER for one in kernels)
        elif by in LABELS and before.kernels and after.kernels:
            best = max(_matches(before, after, one) for one in _USUAL)
            if _matches(before, after, by) < _OF_BEST_MATCH * max(best, 1):
                found.append(_NO_MATCH)
    return found


def are_unrelated(before: Side, after: Side) -> bool:
    """By every kind of label, nearly all of one side's time is in work that the other lacks."""
    if not (before.kernels and after.kernels):
        return False
    for by in _USUAL:
        was, now = Counter[_Label](), Counter[_Label]()
        for side, times_ns in ((before, was), (after, now)):
            for one in side.kernels_over_steps:
                times_ns[_label_of(one, by)] += one.total_ns
        common = [label for label in was.keys() & now.keys() if any(label)]
        if all(
            sum(own[label] for label in common) >= _LEAST_IN_COMMON * own.total()
            for own in (was, now)
        ):
            return False
    return True


def share_modules(before: Side, after: Side) -> bool:
    """Most of the time in modules is in those that both have, and they cover alike."""
    was, now, coverage = Counter[str](), Counter[str](), []
    for side, times_ns in ((before, was), (after, now)):
        for one in side.kernels_over_steps:
            if one.module and one.module not in PLACE.labels:
                times_ns[one.module] += one.total_ns
        whole_ns = sum(one.total_ns for one in side.kernels_over_steps if one.module != EARLIER)
        coverage.append(times_ns.total() / max(whole_ns, 1))
    return abs(coverage[0] - coverage[1]) <= _MOST_COVERAGE_APART and all(
        sum(own[place] for place in was.keys() & now.keys()) > _LEAST_SHARED * own.total()
        for own in (was, now)
    )


def _lacks_places(*sides: Side) -> bool:
    return any(side.kernels and not any(one.phase for one in side.kernels) for side in sides)


def _lacks_kernels(*sides: Side) -> bool:
    """They ran, but were not recorded, so they must not show as added or removed."""
    return any(side.summary.vendor and not side.kernels for side in sides)


def _matches(before: Side, after: Side, by: str) -> int:
    """How many kernels have a label that is on both sides."""
    was, now = Counter[_Label](), Counter[_Label]()
    for side, counts in ((before, was), (after, now)):
        for one in side.kernels_over_steps:
            counts[_label_of(one, by)] += one.count
    return sum(was[label] + now[label] for label in was.keys() & now.keys() if any(label))


def _label_of(kernel: KernelTotal, by: str) -> _Label:
    return tuple([getattr(kernel, key) for key in LABELS[by]])


def _kernel_totals(side: Side, other: Side, by: str) -> list[_Total]:
    names = side.stand_ins(other)
    kernels = (replace(k, name=names[k.name]) if k.name in names else k for k in side.kernels)
    return [(_label_of(one, by), one.step, one.count, one.total_ns) for one in kernels]


def _host_totals(side: Side) -> list[_Total]:
    found = side.summary.host_operators() or ()
    return [((one.operator or _NO_OPERATOR,), one.step, 1, one.total_ns) for one in found]


def _why_no_host_time(before: Side, after: Side) -> str | None:
    for side in (before, after):
        found = side.summary.host_operators()
        if found is None and not side.summary.vendor:
            return _OLD_SUMMARY
        if not any(one.operator for one in found or ()):
            return _NO_HOST
    return None


def _samples(side: Side, totals: Iterable[_Total]) -> defaultdict[_Label, Sample]:
    """A label that the side lacks took no time in any step."""
    places = {step: at for at, step in enumerate(side.steps())}
    times_ns: defaultdict[_Label, list[int]] = defaultdict(lambda: [0] * len(places))
    counts = Counter[_Label]()
    for label, step, count, total_ns in totals:
        if step in places:
            counts[label] += count
            times_ns[label][places[step]] += total_ns
    samples = {label: Sample(times_ns[label], count) for label, count in counts.items()}
    return defaultdict(lambda: Sample([0] * len(places), 0), samples)
