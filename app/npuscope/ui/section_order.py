"""Puts the sections of a slice or node in order, in the window's language, and folds some."""

import re
from collections.abc import Sequence

from npuscope.graph import details as graph
from npuscope.model.derived_lanes import COMPUTED
from npuscope.model.fields import LinkedText, OwnLabel, readable
from npuscope.model.text import shapes_text
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, PMU, SHAPES, Section
from npuscope.model.translation import translatable
from npuscope.store.side_tables.details import VENDOR
from npuscope.ui.translation import tr

KERNEL, SLICE = translatable("Kernel"), translatable("Slice")
PYTHON_STACK = translatable("Python stack, innermost first")

_ON_TOP = ("Role", "Op type")
_IN_MODEL = ("Pass", "Module")
_FOLDED = (PYTHON_STACK, CALL_STACK, KERNEL, PMU, VENDOR, SLICE)
_RETITLED = {CALL_STACK: translatable("Call stack, innermost first")}
_SIZES = re.compile(r"\[(-?\d+(?:, ?-?\d+)*)\]")

Arranged = tuple[list[Section], set[str]]
"""The sections, and the titles of those that start folded."""


def arranged_slice(sections: Sequence[Section]) -> Arranged:
    """Only after merging, which compares the English labels. The first section is the summary."""
    summary, *rest = sections
    kernel = next((dict(one.fields) for one in rest if one.title == KERNEL), {})
    raised = _ON_TOP + _IN_MODEL * ("Module" in kernel)
    on_top = [(tr(label), kernel.pop(label)) for label in raised if label in kernel]
    folded = {*_FOLDED, ARGUMENTS} if kernel else set(_FOLDED)
    rest.sort(key=lambda one: (one.title != SHAPES, one.title in folded, one.title == SLICE))
    shown = [Section("", (*summary.fields[:1], *on_top, *summary.fields[1:]))]
    for section in rest:
        fields = tuple(_readable(*field) for field in section.fields)
        if section.title == KERNEL:
            fields = tuple((tr(label), text) for label, text in fields if label not in raised)
        elif section.title == COMPUTED:
            fields = tuple((label, tr(text)) for label, text in fields)
        elif section.title == SHAPES:
            fields = tuple(_tensor(*field) for field in fields)
        shown.append(Section(_title(section.title), fields))
    return shown, set(map(_title, folded))


def arranged_nodes(sections: Sequence[Section]) -> Arranged:
    return list(map(translated_graph, sections)), set(map(tr, graph.MINOR_SECTIONS))


def translated_graph(section: Section) -> Section:
    """The names of attributes and ports are the file's, and stay as they are."""

    def translated(label: str, text: str) -> tuple[str, str]:
        if isinstance(text, LinkedText):
            text = LinkedText(*(tr(p) if p == graph.NOT_CONNECTED else p for p in text.parts))
        return tr(label) if section.title in graph.LABELLED_SECTIONS else label, text

    return Section(tr(section.title), tuple(translated(*field) for field in section.fields))


def _readable(label: str, text: str) -> tuple[str, str]:
    short, text = readable(label, text)
    if not isinstance(label, OwnLabel):
        return short, text
    return tr(label) if short == label else tr(label).partition(" (")[0], text  # less its unit


def _title(title: str) -> str:
    return tr(_RETITLED.get(title, title))


def _tensor(label: str, text: str) -> tuple[str, str]:
    side, _, number = label.partition(" ")
    if name := {"Input": tr("Input {0}"), "Output": tr("Output {0}")}.get(side):
        label = name.format(number)
    return label, _SIZES.sub(lambda sizes: shapes_text(sizes[1]), text)
