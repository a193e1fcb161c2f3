"""What the details panel says about a part of the model."""

from dataclasses import replace

import numpy as np

from npuscope.analysis.parts.choice import PartChoice, host_call
from npuscope.analysis.parts.model import PartKind
from npuscope.analysis.parts.tables import title_of
from npuscope.graph.parts.cards import spread_text
from npuscope.model.fields import Link, LinkedText
from npuscope.model.text import shapes_text, short_name
from npuscope.model.timeline import Section
from npuscope.model.translation import in_language
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.state import KernelRow
from npuscope.ui.step_titles import in_scope
from npuscope.ui.translation import tr, window_language

_LISTED = 12
_LAYERS_LISTED = 200


def part_details(capture: Capture, choice: PartChoice, longest: int) -> tuple[str, list[Section]]:
    """The heading and the sections. `longest` is the row of its longest kernel."""
    with in_language(window_language()):
        heading = choice.layer.module if choice.layer else title_of(choice.part)
        fields = *_figures(choice).fields, *_links(capture, choice, longest).fields
        sections = [Section("", fields), *_members(choice)]
    return heading, [one for one in sections if one.fields]


def _figures(choice: PartChoice) -> Section:
    part, layer, tree = choice.part, choice.layer, choice.tree
    own = layer or part
    communication_ns = layer.device_ns - layer.computing_ns if layer else part.communication_ns
    host_ns = None if layer else part.host_ns
    around: list[str | Link] = []
    for end, outer in enumerate(choice.trail if layer else choice.trail[:-1], 1):
        target = replace(choice, trail=choice.trail[:end], layer=None)
        around += [" › " if around else "", Link(title_of(outer), target)]
    share = own.device_ns / max(tree.device_ns, 1)
    is_inferred = any(one.is_inferred for one in choice.trail)
    fields = (
        (tr("Within"), LinkedText(*around)),
        (tr("Device time"), short_duration(own.device_ns)),
        (tr("Share"), f"{share:.1%} {in_scope(choice.step)}"),
        (tr("Communication"), short_duration(communication_ns) if communication_ns else ""),
        (tr("Host time"), "" if host_ns is None else short_duration(host_ns)),
        (tr("Kernels"), f"{sum(tree.groups[one].kernels for one in own.groups):,}"),
        (tr("Input shapes"), "" if part.kind is PartKind.PHASE else shapes_text(part.shapes)),
        (tr("Spread"), spread_text(part) if part.layers else ""),
        (tr("Inferred"), tr("Found in the repeating sequence of kernels.") if is_inferred else ""),
    )
    return Section("", tuple(one for one in fields if one[1]))


def _links(capture: Capture, choice: PartChoice, longest: int) -> Section:
    row = np.array([longest])
    name = short_name(capture.kernels.texts("name", row).tolist()[0])
    time = short_duration(max(int(capture.kernels.numbers("duration_ns", row)[0]), 0))
    fields = [(tr("Longest kernel"), LinkedText(Link(name, KernelRow(longest)), f" · {time}"))]
    if call := host_call(capture, choice, longest):
        fields.append((tr("Call on the host"), LinkedText(Link(call.name, call.id))))
    return Section("", tuple(fields))


def _members(choice: PartChoice) -> list[Section]:
    part, odd = choice.part, choice.part.odd_layer
    inside = (
        (one.device_ns, Link(title_of(one), replace(choice, trail=(*choice.trail, one))))
        for one in sorted(part.children, key=lambda one: -one.device_ns)[:_LISTED]
        if choice.layer is None
    )
    layers = (
        (
            one.device_ns,
            Link(
                tr("{0} (odd)").format(one.module) if one is odd else one.module,
                replace(choice, layer=one),
            ),
        )
        for one in sorted(part.layers, key=lambda one: one is not odd)[:_LAYERS_LISTED]
    )
    return [
        Section(title, tuple((short_duration(time_ns), LinkedText(link)) for time_ns, link in own))
        for title, own in ((tr("Costliest parts"), inside), (tr("Each layer"), layers))
    ]
