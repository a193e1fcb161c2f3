"""Packs the tables of an execute graph, byte for byte as GE lays them out."""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate

from npuscope.graph.definitions import Value

Anchor = tuple[int, int]  # the first instance, and how many
Port = tuple[int, Sequence[int]]  # runtime dtype and shape

_ND = 2
_CODES: dict[type, str] = {bool: "<?", int: "<q", float: "<f"}


class BufferWriter:
    """A ContinuousBuffer. Equal entries are stored once."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def add(self, entry: bytes) -> int:
        return self._numbers.setdefault(entry, len(self._numbers))

    def add_string(self, text: str) -> int:
        return self.add(f"{text}\0".encode())

    def packed(self) -> bytes:
        count = len(self._numbers)
        offsets = accumulate(map(len, self._numbers), initial=24 + 8 * count)
        return struct.pack(f"<Q8x{count + 1}Q", count, *offsets) + b"".join(self._numbers)


def kernel_extend_info(strings: BufferWriter, name: str, kind: str) -> bytes:
    return struct.pack("<QQ56x", strings.add_string(name), strings.add_string(kind))


def compute_node_info(
    strings: BufferWriter,
    name: str,
    kind: str,
    anchors: tuple[Sequence[Anchor], Sequence[Anchor]],
    dtypes: tuple[Sequence[int], Sequence[int]],
    attrs: bytes,
) -> bytes:
    """`anchors` and `dtypes` are those of the inputs, then of the outputs."""
    counts = len(anchors[0]), len(dtypes[0]), len(dtypes[1]), len(anchors[1]), len(attrs)
    head = struct.pack("<7Q24x", strings.add_string(kind), strings.add_string(name), *counts)
    inputs, outputs = (b"".join(struct.pack("<II40x", *one) for one in side) for side in anchors)
    descs = b"".join(struct.pack("<i4xii128x", one, _ND, _ND) for side in dtypes for one in side)
    return head + inputs + descs + attrs + outputs + bytes(8)


def runtime_attrs(values: Sequence[bytes]) -> bytes:
    offsets = list(accumulate(map(len, values), initial=48 + 8 * len(values)))[:-1]
    return struct.pack(f"<Q40x{len(values)}Q", len(values), *offsets) + b"".join(values)


def attr_value(value: Value) -> bytes:
    if isinstance(value, str):
        return f"{value}\0".encode()
    if isinstance(value, Sequence):
        elements = b"".join(map(attr_value, value))
        return struct.pack("<QQ40x", len(value), len(value)) + elements + bytes(8)
    return struct.pack(_CODES[type(value)], value)


def model_desc(inputs: Mapping[str, Port], outputs: Mapping[str, Port]) -> bytes:
    """The whole table."""
    table = BufferWriter()
    record = struct.pack("<16x3Q80x", len(inputs), len(outputs), 1)
    for name, (dtype, dims) in (*inputs.items(), *outputs.items()):
        shape = struct.pack(f"<Q{len(dims)}q", len(dims), *dims).ljust(248, b"\0")
        head = struct.pack("<Qi4xii88x", table.add_string(name), dtype, _ND, _ND)
        record += (head + shape + shape).ljust(1888, b"\0")
    table.add(record + bytes(8))
    return table.packed()
