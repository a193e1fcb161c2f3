"""What the details panel says about a slice of the lane of modules."""

import numpy as np

from npuscope.analysis.parts.lane import module_span
from npuscope.model.fields import Link, LinkedText
from npuscope.model.modules import modules_in
from npuscope.model.timeline import Section, Slice
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.translation import tr


def module_lane_sections(capture: Capture, chosen: Slice) -> list[Section]:
    if (span := module_span(capture, chosen)) is None:
        return []
    kernels, rows = capture.kernels, span.kernel_rows
    source = kernels.columns["module_source"]
    device_ns = int(np.maximum(kernels.numbers("duration_ns", rows), 0).sum())
    fields = [
        (tr("Path"), " › ".join(modules_in(span.path))),
        (tr(source.title), tr(source.labels[kernels.texts(source.key, rows[:1]).tolist()[0]])),
        (tr("Kernels"), f"{len(rows):,}"),
        (tr("Device time"), short_duration(device_ns)),
    ]
    if span.call_id is not None and (call := capture.slice(span.call_id)):
        fields.append((tr("Call on the host"), LinkedText(Link(call.name, call.id))))
    return [Section(tr("Module"), tuple(fields))]
