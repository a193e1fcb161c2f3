"""What the details panel says about graph nodes. It reads the graph's file, so it runs in a job."""

from collections.abc import Sequence

from npuscope.graph.details import FUSED_FROM, LABELLED_SECTIONS, MAIN_NODE, node_sections
from npuscope.graph.diagram.blocks import fused_with
from npuscope.graph.execute.roles import ExeRole, role_of
from npuscope.graph.matches import hidden_reason
from npuscope.graph.model import GraphKind, Node
from npuscope.graph.timing.kernels import kernels_of
from npuscope.graph.timing.model import NodeTimes, with_contents
from npuscope.model.fields import Link, LinkedText
from npuscope.model.progress import Progress
from npuscope.model.timeline import Section
from npuscope.model.translation import in_language
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.details.origins import Origin
from npuscope.ui.search import Query
from npuscope.ui.state import KernelRow, NodeChoice
from npuscope.ui.translation import tr, window_language

_MAX_KERNELS, _MAX_RUNS = 30, 8
_RANKS = {ExeRole.LAUNCH: 2, ExeRole.PLUMBING: 0}  # others have 1; the highest is the main node


def node_details(
    capture: Capture | None,
    choice: NodeChoice,
    has_earlier_stages: bool,
    query: Query,
    progress: Progress,
) -> tuple[str, list[Section]]:
    """The heading and the inspector."""
    model, nodes, group = choice.model, choice.nodes, choice.group
    with model.lock, in_language(window_language()):
        times, kernels = time_section(choice), _kernel_section(capture, choice)
        if group is None and len(nodes) == 1:
            own = node_sections(model, nodes[0], progress)
            own = _with_links(own, nodes[0], has_earlier_stages)
            reason = "" if query.is_regex else hidden_reason(nodes[0], query.text)
            found = Section("", ((tr("Found by"), reason),) if reason else ())
            return nodes[0].name, [found, times, kernels, *own]
        title = tr("Nodes: {count:,}").format(count=len(nodes))
        members = Section(title, tuple(("•", LinkedText(Link(node.name, node))) for node in nodes))
        if group is None:
            return title, [times, kernels, Section("", members.fields)]
        kind = (tr("Group"), group.subtitle)
        sections = [Section("", (kind,) if group.subtitle else ()), times, kernels]
        if model.kind is GraphKind.EXECUTE:  # the kernels of one compute node share its context
            one = max(nodes, key=lambda node: _RANKS.get(role_of(node.type), 1))
            first, *rest = node_sections(model, one, progress)
            sections += [Section(MAIN_NODE, first.fields), *rest]
        return group.title, [*sections, members]


def _with_links(sections: Sequence[Section], node: Node, has_earlier_stages: bool) -> list[Section]:
    """A value leads to the node that it names, in the same graph or in an earlier stage."""
    texts = {text for one in sections for _, text in one.fields} - {node.name}
    named = {one.name: one for one in (node.graph.nodes if node.graph else ()) if one.name in texts}

    def linked(title: str, label: str, text: str) -> tuple[str, str]:
        target: Node | Origin | None = named.get(text)
        if title == FUSED_FROM and has_earlier_stages:
            target = Origin(text)
        elif title in LABELLED_SECTIONS or label == "type":  # a type can be a node's name by chance
            target = None
        return label, text if target is None else LinkedText(Link(text, target))

    return [
        Section(one.title, tuple(linked(one.title, *field) for field in one.fields))
        for one in sections
    ]


def _kernel_section(capture: Capture | None, choice: NodeChoice) -> Section:
    """The main kernel first. A name leads to its first run, and each time to its own."""
    if capture is None or choice.timing is None:
        return Section("", ())
    kernels = kernels_of(capture, choice.timing, with_contents(choice.nodes))
    fields: list[tuple[str, str]] = []
    for number, one in enumerate(kernels[:_MAX_KERNELS], 1):
        parts: list[str | Link] = [Link(one.name, KernelRow(int(one.rows[0])))]
        for row, ns in zip(one.rows[:_MAX_RUNS], one.duration_ns, strict=False):
            time = short_duration(int(ns)).replace(" ", "\u00a0")
            parts += [", " if parts[1:] else "  ", Link(time, KernelRow(int(row)))]
        if (more := len(one.rows) - _MAX_RUNS) > 0:
            parts.append(f" … (+{more:,})")
        fields.append((str(number), LinkedText(*parts)))
    if (more := len(kernels) - _MAX_KERNELS) > 0:
        fields.append(("", tr("… and {count:,} more").format(count=more)))
    return Section(tr("Kernels"), tuple(fields))


def time_section(choice: NodeChoice) -> Section:
    if (timing := choice.timing) is None:
        return Section("", ())
    title = tr("Time in the whole capture") if choice.step is None else tr("Time in step {step}")
    with choice.model.lock:
        nodes = with_contents(choice.nodes)
        device = _time(
            timing.device, nodes, tr("{time} in 1 kernel"), tr("{time} in {count:,} kernels")
        ) or _fused_time(timing.device, nodes)
    host = _time(timing.host, nodes, tr("{time} in 1 slice"), tr("{time} in {count:,} slices"))
    fields = (tr("Device"), device or tr("No task")), (tr("Host"), host or tr("Not recorded"))
    title = title.format(step=choice.step)
    return Section(
        tr("{side}, before edits").format(side=title) if choice.is_edited else title, fields
    )


def _fused_time(node_times: NodeTimes, nodes: Sequence[Node]) -> str:
    """For one node without a task, whose fusion scope has one."""
    scope = fused_with(nodes[0]) if len(nodes) == 1 else ()
    times_ns = {node: ns for node in scope if (ns := node_times.total_ns([node]))}
    if not times_ns:
        return ""
    name = max(times_ns, key=times_ns.__getitem__).name
    return tr("No task of its own: fused with {name}").format(name=name)


def _time(node_times: NodeTimes, nodes: Sequence[Node], one: str, many: str) -> str:
    works = node_times.works(nodes)
    if not works:
        return ""
    count = sum(len(work.ids) for work in works)
    time = short_duration(sum(work.total_ns for work in works))
    text = (one if count == 1 else many).format(time=time, count=count)
    if others := {node for work in works for node in work.nodes}.difference(nodes):
        shared = tr("{text}; other nodes share it: {count:,}")
        return shared.format(text=text, count=len(others))
    return text
