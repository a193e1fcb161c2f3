"""The records inside an execute graph's tables. Their pointer fields hold entry numbers."""

import io
import struct
from dataclasses import dataclass
from typing import NamedTuple

from npuscope.graph.execute.buffers import ContinuousBuffer, numbers, u64
from npuscope.graph.formats.files import DamagedError

_KERNEL_BYTES = 72
_NODE_HEAD_BYTES, _NODE_SPARE_BYTES = 80, 8
_ANCHOR = struct.Struct("<II40x")
_DESC = struct.Struct("<i4xiiQ80xB39x")
_MODEL_HEAD_BYTES, _MODEL_SPARE_BYTES, _PORT_BYTES = 120, 8, 1888
_PORT_SHAPES_AT = (112, 360, 648, 896, 1144, 1392, 1640)
_MAX_RANK = 25


class KernelExtendInfo(NamedTuple):
    name: str
    type: str


class InstanceInfo(NamedTuple):
    """The connected ports that one declared port stands for."""

    first: int
    instances: int


class CompileTimeDesc(NamedTuple):
    """Numbered as `graph.enums` names them. The shape is only known at run time."""

    dtype: int
    origin_format: int
    storage_format: int
    expand_dims: int = 0  # the low byte is a rank, the rest a mask of inserted axes
    exists: bool = True


@dataclass(frozen=True, slots=True)
class ComputeNodeInfo:
    name: str
    type: str
    ir_inputs: tuple[InstanceInfo, ...] = ()
    inputs: tuple[CompileTimeDesc, ...] = ()  # the connected ones only
    outputs: tuple[CompileTimeDesc, ...] = ()
    ir_outputs: tuple[InstanceInfo, ...] = ()
    attr_bytes: bytes = b""
    whole: bool = False  # if not, the layout is unknown and only name and type were read


Shape = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ModelIoDesc:
    name: str
    dtype: int
    origin_format: int
    storage_format: int
    origin_shape: Shape
    storage_shape: Shape
    storage_min: Shape
    storage_max: Shape
    origin_min: Shape
    origin_max: Shape
    aipp_shape: Shape


@dataclass(frozen=True, slots=True)
class ModelDesc:
    inputs: tuple[ModelIoDesc, ...]
    outputs: tuple[ModelIoDesc, ...]
    reusable_streams: int
    reusable_events: int
    reusable_notifies: int
    attached_streams: int


def kernel_extend_info(record: bytes, strings: ContinuousBuffer) -> KernelExtendInfo:
    if len(record) != _KERNEL_BYTES:
        raise DamagedError(f"its record has {len(record):,} bytes, not {_KERNEL_BYTES}")
    return KernelExtendInfo(strings.string(u64(record, 0)), strings.string(u64(record, 8)))


def compute_node_names(record: bytes, strings: ContinuousBuffer) -> tuple[str, str]:
    """Name and type, which every release keeps in the same place."""
    type_entry, name_entry = numbers(record, 0, "Q", 2)
    return strings.string(name_entry), strings.string(type_entry)


def part_sizes(record: bytes) -> list[int] | None:
    """In bytes, of a ComputeNodeInfo's five parts; None unless they add up to its length."""
    if len(record) < _NODE_HEAD_BYTES:
        return None
    ir_inputs, inputs, outputs, ir_outputs, attr_bytes = numbers(record, 16, "Q", 5)
    sizes = [
        ir_inputs * _ANCHOR.size,
        inputs * _DESC.size,
        outputs * _DESC.size,
        attr_bytes,
        ir_outputs * _ANCHOR.size,
    ]
    return sizes if _NODE_HEAD_BYTES + sum(sizes) + _NODE_SPARE_BYTES == len(record) else None


def compute_node_info(record: bytes, strings: ContinuousBuffer) -> ComputeNodeInfo:
    name, kind = compute_node_names(record, strings)
    sizes = part_sizes(record)
    if sizes is None:
        return ComputeNodeInfo(name, kind)
    stream = io.BytesIO(record[_NODE_HEAD_BYTES:])
    ir_inputs, inputs, outputs, attrs, ir_outputs = (stream.read(size) for size in sizes)
    ports = _anchors(ir_inputs), _descs(inputs), _descs(outputs), _anchors(ir_outputs)
    return ComputeNodeInfo(name, kind, *ports, attrs, whole=True)


def model_desc(table: ContinuousBuffer) -> ModelDesc:
    """The last entry is the record, and the others are the names of its ports."""
    if not len(table):
        raise DamagedError("it is empty")
    record = table.entry(len(table) - 1)
    inputs, outputs, streams, events, notifies, attached = numbers(record, 16, "Q", 6)
    end = _MODEL_HEAD_BYTES + (inputs + outputs) * _PORT_BYTES
    if end + _MODEL_SPARE_BYTES != len(record):
        raise DamagedError(f"{inputs + outputs:,} ports do not make up its {len(record):,} bytes")
    ports = tuple(
        _port(record[at : at + _PORT_BYTES], table)
        for at in range(_MODEL_HEAD_BYTES, end, _PORT_BYTES)
    )
    return ModelDesc(ports[:inputs], ports[inputs:], streams, events, notifies, attached)


def _anchors(data: bytes) -> tuple[InstanceInfo, ...]:
    return tuple(InstanceInfo(*fields) for fields in _ANCHOR.iter_unpack(data))


def _descs(data: bytes) -> tuple[CompileTimeDesc, ...]:
    return tuple(
        CompileTimeDesc(dtype, origin, storage, expand_dims, exists=not flags & 1)
        for dtype, origin, storage, expand_dims, flags in _DESC.iter_unpack(data)
    )


def _port(record: bytes, names: ContinuousBuffer) -> ModelIoDesc:
    dtype, origin, storage = numbers(record, 8, "i", 1) + numbers(record, 16, "i", 2)
    shapes = (_shape(record, at) for at in _PORT_SHAPES_AT)
    return ModelIoDesc(names.string(u64(record, 0)), dtype, origin, storage, *shapes)


def _shape(record: bytes, at: int) -> Shape:
    rank = u64(record, at)
    if rank > _MAX_RANK:
        raise DamagedError(f"a shape claims {rank:,} dimensions")
    return numbers(record, at + 8, "q", rank)
