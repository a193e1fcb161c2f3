"""Writes ge_proto text from names alone, so that tests do not rely on the product's writer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Plain = bool | int | float | str | bytes
Attribute = Plain | Sequence[int] | Sequence[str]

_FIELDS = {bool: "b", int: "i", float: "f", str: "s", bytes: "bt"}
_ESCAPES = [
    chr(byte) if 32 <= byte < 127 and chr(byte) not in "\"'\\" else f"\\{byte:03o}"
    for byte in range(256)
]


@dataclass(slots=True)
class Op:
    name: str
    type: str
    inputs: list[str] = field(default_factory=list)  # as `producer:output`; control edges last
    attrs: dict[str, Attribute] = field(default_factory=dict)
    input_descs: list[str] = field(default_factory=list)  # as `tensor_desc` gives them
    output_descs: list[str] = field(default_factory=list)
    subgraph: str = ""


@dataclass(slots=True)
class GraphDef:
    name: str
    ops: list[Op] = field(default_factory=list)
    attrs: dict[str, Attribute] = field(default_factory=dict)


def tensor_desc(
    dtype: str, shape: Sequence[int], attrs: Mapping[str, Attribute] | None = None
) -> str:
    dims = "".join(f"        dim: {size}\n" for size in shape)
    return (
        f'      dtype: {dtype}\n      shape {{\n{dims}      }}\n      layout: "ND"\n'
        f'{_attrs(attrs or {}, "      ")}      device_type: "NPU"\n'
    )


def write_model(path: Path, graphs: Sequence[GraphDef]) -> None:
    """The root comes first, and is marked synthetic."""
    with path.open("w", encoding="ascii", newline="\n") as file:
        for graph in graphs:
            file.write(f'graph {{\n  name: "{graph.name}"\n')
            for number, op in enumerate(graph.ops):
                file.writelines(_op(op, number))
            mark = {"npuscope_synthetic": True} if graph is graphs[0] else {}
            file.write(f"{_attrs({**graph.attrs, **mark}, '  ')}}}\n")


def _op(op: Op, number: int) -> Iterator[str]:
    yield f'  op {{\n    name: "{op.name}"\n    type: "{op.type}"\n'
    yield from (f'    input: "{source}"\n' for source in op.inputs)
    yield _attrs(op.attrs, "    ")
    if number:
        yield f"    id: {number}\n"
    yield from (f"    input_desc {{\n{desc}    }}\n" for desc in op.input_descs)
    yield from (f"    output_desc {{\n{desc}    }}\n" for desc in op.output_descs)
    if op.subgraph:
        yield f'    subgraph_name: "{op.subgraph}"\n'
    yield "  }\n"


def _attrs(attrs: Mapping[str, Attribute], indent: str) -> str:
    lines = []
    for key, value in attrs.items():
        if isinstance(value, Plain):
            body = [f"    {_field(value)}"]
        else:
            body = ["    list {", *(f"      {_field(item)}" for item in value), "    }"]
        lines += ["attr {", f'  key: "{key}"', "  value {", *body, "  }", "}"]
    return "".join(f"{indent}{line}\n" for line in lines)


def _field(value: Plain) -> str:
    data = value.encode() if isinstance(value, str) else value
    if isinstance(data, bytes):
        return f'{_FIELDS[type(value)]}: "{data.decode("latin-1").translate(_ESCAPES)}"'
    return f"{_FIELDS[type(value)]}: {str(value).lower()}"
