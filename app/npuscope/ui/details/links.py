"""What the details panel says about where a slice leads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from npuscope.analysis.launch.chain import Hop, Part, python_stack
from npuscope.analysis.launch.links import Links, SliceLink
from npuscope.model.fields import Link, LinkedText
from npuscope.model.timeline import FlowRole, Section
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.section_order import PYTHON_STACK
from npuscope.ui.translation import tr


def link_sections(links: Links) -> list[Section]:
    chain = tuple((_part_title(hop.part), _hop_text(hop, links)) for hop in links.chain)
    kernels: list[tuple[str, str]] = [
        (str(number), _link(one.name, one.id, short_duration(one.duration_ns)))
        for number, one in enumerate(links.kernels, 1)
    ]
    if links.has_more_kernels:
        kernels.append(("", tr("… and more")))
    others = [_flow_field(link) for link in links.others]
    if links.unlisted:
        others.append(("", tr("… and {count:,} more").format(count=links.unlisted)))
    return [
        Section(tr("Launch chain"), chain),
        Section(tr("Flows"), tuple(others)),
        Section(tr("Kernels launched"), tuple(kernels)),
    ]


def stack_section(capture: Capture, links: Links) -> Section:
    """The Python stack of the chain's operator. It may read the source."""
    operator = next((hop.slice for hop in links.chain if hop.part is Part.OPERATOR), None)
    frames = python_stack(capture, operator) if operator else []
    return Section(
        PYTHON_STACK,
        tuple(
            (str(number), one.text if one.slice_id is None else _link(one.text, one.slice_id))
            for number, one in enumerate(frames)
        ),
    )


def with_line_of_call(sections: Sequence[Section], stack: Section, links: Links) -> list[Section]:
    """A Python slice is named by the line where its function begins; the stack knows the call's."""
    if (
        not links.chain
        or links.chain[0].part is not Part.PYTHON
        or links.chain[0].slice == links.slice
    ):
        return list(sections)
    frames = (text for _, text in stack.fields if isinstance(text, LinkedText))
    call = links.chain[0].slice.id
    frame = next((text for text in frames if text.parts[0] == Link(text, call)), None)
    return [
        replace(one, fields=((one.fields[0][0], frame), *one.fields[1:]))
        if frame and one.title == tr("Launch chain")
        else one
        for one in sections
    ]


def with_named_slices(section: Section, links: Links) -> Section:
    """An argument becomes a link if it names just one of the slices that this one leads to."""
    chain, others = (hop.slice for hop in links.chain), (one.other for one in links.others)
    ids: defaultdict[str, set[int]] = defaultdict(set)
    for one in (*chain, *others, *links.kernels):
        if one != links.slice:
            ids[one.name].add(one.id)
    fields = (
        (label, _link(text, min(ids[text])) if len(ids[text]) == 1 else text)
        for label, text in section.fields
    )
    return replace(section, fields=tuple(fields))


def _link(name: str, slice_id: int | None, remark: str = "") -> str:
    return LinkedText(Link(name, slice_id), remark and "  " + remark.replace(" ", "\u00a0"))


def _hop_text(hop: Hop, links: Links) -> str:
    target = None if hop.slice == links.slice else hop.slice.id
    return _link(hop.slice.name, target, "" if hop.delay_ns is None else _delay(hop.delay_ns))


def _delay(delay_ns: int) -> str:
    if delay_ns >= 0:
        return "+" + short_duration(delay_ns)
    return tr("{time} (clock skew)").format(time=short_duration(delay_ns))


def _part_title(part: Part) -> str:
    return {
        Part.PYTHON: "Python",
        Part.OPERATOR: tr("Operator"),
        Part.ENQUEUE: tr("Enqueue"),
        Part.DEQUEUE: tr("Dequeue"),
        Part.LAUNCH: tr("Launch"),
        Part.KERNEL: tr("Kernel"),
    }[part]


def _flow_field(link: SliceLink) -> tuple[str, str]:
    flow = link.flow
    if link.role is FlowRole.BACKWARD:
        title = tr("Forward") if link.is_incoming else tr("Backward")
    elif link.role is FlowRole.CAPTURED:
        title = tr("Captured from") if link.is_incoming else tr("Replayed as")
    else:
        title = f"{flow.kind} {'←' if link.is_incoming else '→'}"
    delay = _delay(delay_ns := flow.target_ns - flow.source_ns)
    if link.is_incoming and delay_ns >= 0:
        delay = tr("{time} earlier").format(time=short_duration(delay_ns))
    return title, _link(link.other.name, link.other.id, delay)
