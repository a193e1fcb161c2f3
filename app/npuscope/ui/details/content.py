"""What the details panel says about a selection. It reads the capture, so it runs in a job."""

import math
import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from npuscope.analysis.communication.collectives import collectives
from npuscope.analysis.communication.table import part_table
from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, ColumnGroup, Unit
from npuscope.model.fields import Link, LinkedText
from npuscope.model.kernels import COMMUNICATION_ROLES
from npuscope.model.progress import Progress
from npuscope.model.text import short_name
from npuscope.model.timeline import CALL_STACK, PMU, SHAPES, Section
from npuscope.model.units import exact_duration, short_duration, short_time
from npuscope.output.cells import rounded
from npuscope.store.capture import Capture
from npuscope.ui.section_order import KERNEL, SLICE
from npuscope.ui.state import Selection
from npuscope.ui.track_names import track_path
from npuscope.ui.translation import tr
from npuscope.ui.widgets.roles import role_titles
from npuscope.ui.widgets.table_model import translated

Field = tuple[str, str]

_IN_THE_SUMMARY = ("name", "start_ns", "duration_ns")
_SLICE_KEYS = {
    "operator": "operator_id",
    "framework_operator": "framework_id",
    "module": "module_id",
}


def quick_details(capture: Capture, selection: Selection) -> tuple[str, list[Section]]:
    """The heading and the sections that the index alone can give."""
    row, chosen = selection.kernel_row, selection.slice
    if chosen is not None:
        name, start_ns, duration_ns = chosen.name, chosen.start_ns, chosen.duration_ns
        lane, self_ns = capture.tracks[chosen.track_id], capture.self_ns(chosen)
        track, category = track_path(lane), chosen.category
    elif row is not None:
        rows = np.array([row])
        name = capture.kernels.texts("name", rows).tolist()[0]
        start_ns, duration_ns = (
            int(capture.kernels.numbers(key, rows)[0]) for key in ("start_ns", "duration_ns")
        )
        track, category, self_ns = tr("None: the timeline lacks this kernel"), "", duration_ns
    else:
        return "", []
    since_ns, has_children = start_ns - capture.summary.start_ns, self_ns != duration_ns
    summary = (
        (tr("Duration"), short_duration(duration_ns)),
        (tr("Self time"), short_duration(self_ns) if has_children else ""),
        (tr("Start"), "≈" * capture.is_partial + short_time(since_ns)),
        (tr("Track"), track),
    )
    more = (
        (tr("Full name"), "" if short_name(name) == name else name),
        (tr("Category"), category),
        (tr("Exact duration"), exact_duration(duration_ns)),
        (tr("Exact self time"), exact_duration(self_ns) if has_children else ""),
        (tr("Exact start"), exact_duration(since_ns)),
        (tr("Absolute start"), f"{start_ns} ns"),
    )
    return name, [
        Section("", tuple(field for field in summary if field[1])),
        *([] if row is None else _kernel_sections(capture, row)),
        Section(SLICE, tuple(field for field in more if field[1])),
    ]


def merged(name: str, quick: Sequence[Section], from_source: Sequence[Section]) -> list[Section]:
    """Adds the source's sections, less what the quick ones have already said."""
    sections = list(quick)
    titles = {section.title: index for index, section in enumerate(quick)}
    said = {(_plain(label), text) for section in quick for label, text in section.fields}
    said |= {("name", name), ("opname", name)}
    for section in from_source:
        fields = _per_tensor(section.fields) if section.title == SHAPES else section.fields
        if section.title == CALL_STACK:
            fields = tuple((label or str(n), frame) for n, (label, frame) in enumerate(fields))
        else:
            fields = tuple(one for one in fields if (_plain(one[0]), one[1]) not in said)
        if (index := titles.get(section.title)) is None:
            sections.append(Section(section.title, fields))
        else:
            known = sections[index].fields
            labels = {_plain(label) for label, _ in known}
            added = tuple(one for one in fields if _plain(one[0]) not in labels)
            sections[index] = Section(section.title, known + added)
    return sections


def _plain(label: str) -> str:
    """`Stream`, `Stream Id`, `stream_id` and `streamId` are one label."""
    return re.sub(r"[\s_]", "", label).casefold().removesuffix("id")


def collective_sections(capture: Capture, row: int) -> list[Section]:
    """The parts of a kernel that is a collective."""
    if capture.kernels.texts("role", np.array([row])).tolist()[0] not in COMMUNICATION_ROLES:
        return []
    if capture.is_partial:
        return [Section(tr("Collective"), (("", tr("This needs the rest of the capture.")),))]
    found = collectives(capture, Progress())
    parts = part_table(found, int(np.searchsorted(found.row, row)))
    fields = tuple(map(_part, parts.columns, parts.tuples()[0]))
    return [Section(tr("Collective"), fields)]


def _part(column: Column, value: float | None) -> Field:
    text = tr("unknown") if value is None else rounded(column, value, 0)
    if column.key == "waited_for_rank" and value is not None:
        text = tr("rank {0}").format(value)
    return tr(column.title), text


def _kernel_sections(capture: Capture, row: int) -> list[Section]:
    kernels = capture.kernels
    left_out = {*kernels.empty_keys, *kernels.lazy_keys, *_IN_THE_SUMMARY}
    columns = [column for key, column in kernels.columns.items() if key not in left_out]

    def fields(group: ColumnGroup) -> tuple[Field, ...]:
        cells = [
            (one.title, _cell_text(capture, one, row)) for one in columns if one.group is group
        ]
        return tuple((title, text) for title, text in cells if text)

    return [
        Section(KERNEL, fields(ColumnGroup.KERNEL)),
        Section(SHAPES, _per_tensor(fields(ColumnGroup.SHAPES))),
        Section(PMU, fields(ColumnGroup.PMU)),
    ]


def _cell_text(capture: Capture, column: Column, row: int) -> str:
    rows = np.array([row])
    if column.unit is Unit.TEXT:
        text = capture.kernels.texts(column.key, rows).tolist()[0]
        if text and (key := _SLICE_KEYS.get(column.key)):
            slice_id = int(capture.kernels.numbers(key, rows)[0])
            return text if slice_id == NONE else LinkedText(Link(text, slice_id))
        return (
            role_titles()[text]
            if column.key == "role"
            else translated(column).labels.get(text, text)
        )
    value = capture.kernels.numbers(column.key, rows)[0].item()
    if column.unit is Unit.REAL:
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    if value == NONE:
        return ""
    return exact_duration(value) if column.unit is Unit.DURATION else str(value)


def _per_tensor(fields: Sequence[Field]) -> tuple[Field, ...]:
    """Shapes, types and formats come as three lists, each with `;` between its tensors."""
    rest, tensors = list(fields), []
    for side in ("Input", "Output"):
        labels = [f"{side} {part}" for part in ("shapes", "types", "formats")]
        lists = [text.split(";") if (text := dict(rest).get(label)) else [] for label in labels]
        rest = [field for field in rest if field[0] not in labels]
        for number, (shape, *words) in enumerate(zip_longest(*lists)):
            sizes = None if shape is None else f"[{shape.strip('[] ')}]"
            tensors.append((f"{side} {number}", "  ".join(filter(None, (sizes, *words)))))
    return (*tensors, *rest)
