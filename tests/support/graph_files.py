"""Small graph files in GE's formats, from messages written as nested dictionaries."""

import struct

from npuscope.graph.formats import read_graph
from npuscope.graph.formats.discover import final_source, find_graphs
from npuscope.graph.formats.schema import FIELDS
from npuscope.model.progress import Progress


class Word(str):
    """An enum's name: unquoted in text, and a number in binary."""


_ENUMS = {"DT_FLOAT": 1, "DT_FLOAT16": 2, "DT_INT4": 28}


def attrs(**values):
    return [{"key": key, "value": value} for key, value in values.items()]


def op(name, *inputs, type="Op", **fields):
    return {"name": name, "type": type, "input": list(inputs), **fields}


def graph(name, *ops, **fields):
    return {"name": name, "op": list(ops), **fields}


def _items(message):
    for name, values in message.items():
        for value in values if isinstance(values, list) else [values]:
            yield name, value


def as_text(message, step="  ", indent=""):
    lines = []
    for name, value in _items(message):
        if isinstance(value, dict):
            lines.append(f"{indent}{name} {{\n{as_text(value, step, indent + step)}{indent}}}\n")
        elif isinstance(value, str | bytes) and not isinstance(value, Word):
            data = value.encode() if isinstance(value, str) else value
            text = "".join(
                f"\\{chr(b)}" if b in b'"\\' else chr(b) if 32 <= b < 127 else f"\\{b:03o}"
                for b in data
            )
            lines.append(f'{indent}{name}: "{text}"\n')
        else:
            lines.append(
                f"{indent}{name}: {str(value).lower() if isinstance(value, bool) else value}\n"
            )
    return "".join(lines)


def _varint(number):
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def as_binary(message, kind="ModelDef", packed=True):
    known = {name: (number, of) for number, (name, of) in FIELDS[kind].items()}
    data = b""
    for name, value in _items(message):
        number, of = known[name]
        if isinstance(value, dict):
            wire, body = 2, as_binary(value, of, packed)
        elif isinstance(value, float):
            wire, body = 5, struct.pack("<f", value)
        elif isinstance(value, int | Word):
            wire, body = 0, _varint(_ENUMS.get(value, value))
        else:
            wire, body = 2, value.encode() if isinstance(value, str) else value
        if wire == 2 or (packed and of.endswith("*")):
            wire, body = 2, _varint(len(body)) + body
        data += _varint(number << 3 | wire) + body
    return data


def as_om(*models, wide=True):
    """Each model has weights first, then its ModelDef."""
    body = b""
    for model in models:
        count, entry = ("<I4x", "<I4xQQ") if wide else ("<I", "<III")
        data = as_binary(model)
        body += struct.pack(count, 2) + struct.pack(entry, 1, 0, 8)
        body += struct.pack(entry, 0, 8, len(data)) + bytes(8) + data
    header = bytearray(256)
    struct.pack_into("<4sII", header, 0, b"IMOD", 256, 0x10000000 << (len(models) > 1))
    struct.pack_into("<I", header, 156, len(models))
    struct.pack_into("<Q", header, 184, len(body) if wide else 0)
    return bytes(header) + body


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_graph(final_source(find_graphs(path, Progress())), Progress())


def everything(model):
    """All that a model holds, in a form that can be compared."""
    return model.definition.describe(), [
        (one.name, one.parent and one.parent.name, one.definition.describe(), [
            (node.name, node.type, node.input_count, node.output_count, node.definition.describe(),
             sorted((e.input, one.nodes.index(e.source), e.output) for e in node.in_edges))
            for node in one.nodes
        ])
        for one in model.graphs()
    ]  # fmt: skip


def warnings_of(model):
    return " | ".join(map(str, model.receipt.warnings))


DESC = {
    "name": "x",
    "dtype": Word("DT_INT4"),
    "shape": {"dim": [-1, 3]},
    "layout": "ND",
    "attr": attrs(origin_format={"s": "NCHW"}, i={"i": 99}),
    "size": 64,
}

EVERY_KIND = attrs(
    s={"s": '卷积 "a"\\\n'},
    i={"i": -(2**63)},
    f={"f": 0.1},
    b={"b": False},
    bt={"bt": b"\0\xff"},
    dt={"dt": 1},
    td={"td": DESC},
    t={"t": {"desc": DESC}},
    g={"g": graph("inner")},
    func={"func": {"name": "fn", "attr": attrs(k={"i": 1})}},
    ints={"list": {"i": [1, -2], "val_type": 2}},
    floats={"list": {"f": [1.5, 1e-7]}},
    bools={"list": {"b": [True, False]}},
    texts={"list": {"s": ["a", ""]}},
    named={"list": {"na": [{"name": "n"}]}},
    empty={"list": {}},
    rows={"list_list_int": {"list_list_i": [{"list_i": [1, 2]}, {}]}},
    float_rows={"list_list_float": {"list_list_f": [{"list_f": [0.5]}]}},
    unset={},
)

MODEL = {
    "name": "model",
    "version": 2,
    "graph": [
        graph(
            "root",
            op("a:b", "", type="Data", attr=EVERY_KIND, output_desc=[DESC, {}]),
            op(
                "if",
                "",
                "a:b:1",
                "late:-1",
                id=1,
                input_desc=[{}, DESC],
                subgraph_name=["", "then"],
            ),
            op("late", "a:b:0", is_input_const=[True], workspace_bytes=[0, 5]),
            attr=attrs(table={"bt": b"\1\2"}),
        ),
        graph("then", op("late"), op("end", "late:0")),
    ],
    "attr": attrs(stream_num={"i": 3}),
}
