"""The inspector's sections for a kernel context, and for a ModelDesc."""

from collections.abc import Iterator, Sequence

from npuscope.graph.enums import format_name, runtime_dtype_name
from npuscope.graph.execute.context import KernelContext
from npuscope.graph.execute.lowering import Lowering
from npuscope.graph.execute.records import CompileTimeDesc, InstanceInfo, ModelDesc, ModelIoDesc
from npuscope.graph.execute.runtime_attrs import strings_in
from npuscope.graph.value_text import Row, section, shape_text, value_text
from npuscope.model.timeline import Section
from npuscope.model.translation import say, translatable

_KINDS = {
    "input": {"0": "required", "1": "optional", "2": "dynamic"},
    "output": {"0": "required", "1": "dynamic"},
}
_RANK_BITS = 8


def context_sections(context: KernelContext, lowering: Lowering) -> list[Section]:
    info = context.compute_node_info
    rows: list[Row] = []
    if kernel := context.extend_info:
        rows += [
            (translatable("Kernel name"), kernel.name),
            (translatable("Kernel type"), kernel.type),
        ]
    if info:
        rows += [
            (translatable("Compute node"), info.name),
            (translatable("Compute type"), info.type),
        ]
        if not info.whole:
            rows.append(
                (
                    translatable("Ports"),
                    say("unknown: the record is damaged, or from another GE release"),
                )
            )
    if not (info and info.whole):
        return [section(translatable("Kernel context"), rows)]
    rows += [
        (translatable("Connected inputs"), str(len(info.inputs))),
        (translatable("Outputs"), str(len(info.outputs))),
    ]
    return [
        section(translatable("Kernel context"), rows),
        section(
            translatable("Compute node inputs"),
            _ports(context, "input", info.ir_inputs, info.inputs),
        ),
        section(
            translatable("Compute node outputs"),
            _ports(context, "output", info.ir_outputs, info.outputs),
        ),
        section(translatable("Compute node attributes"), _attr_rows(context, lowering)),
    ]


def model_desc_sections(desc: ModelDesc) -> list[Section]:
    counts = {
        translatable("Reusable streams"): desc.reusable_streams,
        translatable("Reusable events"): desc.reusable_events,
        translatable("Reusable notifies"): desc.reusable_notifies,
        translatable("Attached streams"): desc.attached_streams,
    }
    return [
        section(translatable("Model inputs"), map(_model_port, desc.inputs)),
        section(translatable("Model outputs"), map(_model_port, desc.outputs)),
        section(
            translatable("Model resources"),
            ((label, f"{count:,}") for label, count in counts.items()),
        ),
    ]


def _ports(
    context: KernelContext,
    side: str,
    declared: Sequence[InstanceInfo],
    descs: Sequence[CompileTimeDesc],
) -> Iterator[Row]:
    """By declared port, then any that no declaration covers."""
    declarations = context.declarations()
    names = strings_in(declarations.get(f"_ir_{side}s_key"))
    kinds = strings_in(declarations.get(f"_ir_{side}s_value"))
    count = len(descs)
    left = set(range(count))
    for ir_index, (first, instances) in enumerate(declared):
        label = say("Declared {0}", ir_index)
        if len(names) == len(kinds) == len(declared):
            label = f"{ir_index} {names[ir_index]} ({_KINDS[side].get(kinds[ir_index], '?')})"
        if not instances:
            yield label, say("not connected")
        elif any(index not in left for index in range(first, first + instances)):
            yield (
                label,
                say(
                    "damaged: it claims {0:,} from {1} {2:,}, of {3:,}",
                    instances,
                    side,
                    first,
                    count,
                ),
            )
        else:
            for instance, index in enumerate(range(first, first + instances)):
                left.remove(index)
                text = f"{side} {index}: {_desc_text(descs[index])}"
                yield f"{label} [{instance}]" if instances > 1 else label, text
    for index in sorted(left):
        yield say("Undeclared"), f"{side} {index}: {_desc_text(descs[index])}"


def _desc_text(desc: CompileTimeDesc) -> str:
    if not desc.exists:
        return "absent"
    text = f"{runtime_dtype_name(desc.dtype)} {_formats(desc.storage_format, desc.origin_format)}"
    mask = desc.expand_dims >> _RANK_BITS
    axes = [axis for axis in range(mask.bit_length()) if mask >> axis & 1]
    return say("{0}, with axes {1} inserted", text, axes) if axes else text


def _formats(storage: int, origin: int) -> str:
    name = format_name(storage)
    return name if origin == storage else say("{0} (origin {1})", name, format_name(origin))


def _attr_rows(context: KernelContext, lowering: Lowering) -> Iterator[Row]:
    attrs = context.attrs()
    if attrs is None:
        yield say("Damaged"), say("their count or offsets point outside the record")
        return
    for number, (name, value) in enumerate(attrs):
        yield name or say("Unnamed {0}", number), value_text(value)
    if attrs and not context.declarations():
        missing = say("it has no single node of this name and type")
        if lowering.compute_graph_path is None:
            missing = say("keep ComputeGraphBeforeLowering beside this file")
        yield (
            say("Names"),
            say("only the compute graph has them: {0}", lowering.compute_graph_error or missing),
        )


def _model_port(port: ModelIoDesc) -> Row:
    formats = _formats(port.storage_format, port.origin_format)
    parts = [f"{runtime_dtype_name(port.dtype)} {shape_text(port.storage_shape)} {formats}"]
    if port.storage_min or port.storage_max:
        parts.append(
            say("from {0} to {1}", shape_text(port.storage_min), shape_text(port.storage_max))
        )
    if port.origin_shape != port.storage_shape:
        parts.append(say("origin shape {0}", shape_text(port.origin_shape)))
    origin_range = port.origin_min, port.origin_max
    if any(origin_range) and origin_range != (port.storage_min, port.storage_max):
        parts.append(
            say("origin from {0} to {1}", shape_text(port.origin_min), shape_text(port.origin_max))
        )
    if port.aipp_shape:
        parts.append(say("AIPP shape {0}", shape_text(port.aipp_shape)))
    return port.name, ", ".join(parts)
