"""A comparison in words: whether a step became faster, and which modules changed most."""

from npuscope.analysis.compare.changes import (
    MODULE,
    UNRELATED,
    WALL,
    are_unrelated,
    compare,
    share_modules,
)
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.wall_time import WHOLE
from npuscope.analysis.parts.places import PLACE
from npuscope.analysis.steps.phases import BETWEEN, PHASE_COLUMN
from npuscope.model.modules import SEPARATOR, modules_in
from npuscope.model.table import Record, Table
from npuscope.model.text import printable
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration

_STEP = {
    "faster": translatable("Faster: a step takes {share:.1%} less time, from {before} to {after}."),
    "slower": translatable("Slower: a step takes {share:.1%} more time, from {before} to {after}."),
    "noise": translatable("No clear change: a step went from {before} to {after}, which is noise."),
    "same": translatable("No change: a step takes {before} on both sides."),
}
_UNCLEAR = translatable(
    "No clear change: a step went from {before} to {after}. With one step on each side, that "
    "may be chance."
)
_MODULE = {
    "faster": translatable("{module} sped up most: its own kernels went from {before} to {after}."),
    "slower": translatable(
        "{module} slowed down most: its own kernels went from {before} to {after}."
    ),
    "added": translatable("{module} had no kernels of its own, and now they take {after}."),
    "removed": translatable("{module} no longer has kernels of its own, which took {before}."),
}
_LEAST_OF_STEP = 0.005


def verdict(before: Side, after: Side) -> list[str]:
    """A line for the step, or for each phase that both sides have. Then one for the modules."""
    if are_unrelated(before, after):
        return [say(UNRELATED)]
    lines = step_verdict(compare(before, after, WALL))
    if share_modules(before, after):
        lines += _module_verdict(compare(before, after, MODULE), before.step_ns)
    return lines


def step_verdict(changes: Table) -> list[str]:
    lines = []
    for row in changes.records():
        if row["part"] == WHOLE and row["phase"] != BETWEEN and row["change"] in _STEP:
            has_spread = (row["before_spread_ns"], row["after_spread_ns"]) != (None, None)
            is_unclear = row["change"] == "noise" and not has_spread
            sentence = _filled(_UNCLEAR if is_unclear else _STEP[row["change"]], row)
            phase = row["phase"] and say(PHASE_COLUMN.labels.get(row["phase"], row["phase"]))
            lines.append(f"{phase} · {sentence}" if phase else sentence)
    return lines


def _module_verdict(changes: Table, step_ns: float) -> list[str]:
    """The largest change, and then the largest in the other direction."""
    sentences: dict[bool, str] = {}
    for row in changes.records():
        is_clear = row["change"] in _MODULE and abs(row["delta_ns"]) >= _LEAST_OF_STEP * step_ns
        if is_clear and row["module"] not in PLACE.labels:
            name = printable(SEPARATOR.join(modules_in(row["module"])[-2:]))
            sentences.setdefault(row["delta_ns"] > 0, _filled(_MODULE[row["change"]], row, name))
    return [" ".join(sentences.values())] if sentences else []


def _filled(sentence: str, row: Record, module: str = "") -> str:
    return say(sentence).format(
        module=module,
        share=abs(row["delta_share"] or 0),
        before=short_duration(row["before_ns"]),
        after=short_duration(row["after_ns"]),
    )
