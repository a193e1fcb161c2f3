"""Attribute values and tensor descriptions as short text."""

from collections.abc import Iterable, Sequence

from npuscope.graph.definitions import (
    Attrs,
    DataType,
    EmbeddedGraph,
    NamedAttrs,
    Tensor,
    TensorDesc,
    Value,
)
from npuscope.graph.enums import runtime_dtype_name
from npuscope.model.fields import readable
from npuscope.model.timeline import Section
from npuscope.model.units import short_size

Row = tuple[str, str]

MAX_ROWS = 300
_MAX_BYTES, _MAX_ITEMS, _MAX_CHARACTERS, _MAX_DEPTH = 64, 200, 4000, 6
_UNKNOWN_RANK = (-2,)
_PRIVATE = (
    "continuous_input", "continuous_output", "fusion_scope", "imply_type", "isCheckSupported",
    "is_input_const", "op_para_size", "compile_info_json", "compile_info_key",
)  # fmt: skip
_PRIVATE_SUFFIXES = ("_pattern", "_kernelname", "_atomic_kernelname")


def section(title: str, rows: Iterable[Row]) -> Section:
    fields = list(rows)
    if len(fields) > MAX_ROWS:
        fields[MAX_ROWS:] = [("…", f"and {len(fields) - MAX_ROWS:,} more")]
    return Section(title, tuple(fields))


def attr_rows(attrs: Attrs) -> list[Row]:
    return [readable(key, value_text(attrs[key])) for key in sorted(attrs)]


def is_private(key: str, node_name: str) -> bool:
    """Whether the compiler put this attribute on the node. The others are the operator's own."""
    return (
        key.startswith(("_", "tvm_"))
        or key in _PRIVATE
        or key in (node_name + suffix for suffix in _PRIVATE_SUFFIXES)
    )


def shape_text(shape: Sequence[int]) -> str:
    return "[unknown rank]" if tuple(shape) == _UNKNOWN_RANK else value_text(tuple(shape))


def desc_text(desc: TensorDesc) -> str:
    shape = "" if desc.shape is None else shape_text(desc.shape)
    return " ".join(filter(None, (desc.dtype, shape, desc.layout)))


def bytes_text(data: bytes) -> str:
    more = " …" if len(data) > _MAX_BYTES else ""
    return f"{data[:_MAX_BYTES].hex(' ')}{more} ({short_size(len(data))})".lstrip()


def value_text(value: Value, depth: int = 0) -> str:
    if depth > _MAX_DEPTH:
        return "…"
    match value:
        case None:
            return "(empty)"
        case bool():
            return "true" if value else "false"
        case float():
            return f"{value:.7g}"  # GE keeps 32 bits
        case bytes():
            return bytes_text(value)
        case DataType():
            return runtime_dtype_name(value.number)
        case TensorDesc():
            return desc_text(value) or "(empty description)"
        case Tensor():
            size = short_size(value.data_bytes)
            return f"{desc_text(value.desc)} tensor, {size} not loaded".lstrip()
        case EmbeddedGraph():
            return f"graph {value.name} of {value.node_count:,} nodes"
        case NamedAttrs():
            pairs = (f"{key}: {value_text(one, depth + 1)}" for key, one in value.attrs.items())
            return _cut(f"{value.name} {{{', '.join(pairs)}}}".lstrip())
        case tuple():
            items = [value_text(item, depth + 1) for item in value[:_MAX_ITEMS]]
            if len(value) > _MAX_ITEMS:
                items.append(f"… {len(value):,} in all")
            return _cut(f"[{', '.join(items)}]")
    return _cut(str(value))


def _cut(text: str) -> str:
    if len(text) <= _MAX_CHARACTERS:
        return text
    return f"{text[:_MAX_CHARACTERS]}… ({len(text):,} characters)"
