"""RuntimeAttrs: values without names or types, which only the compute graph can supply."""

import struct
from typing import NamedTuple

from npuscope.graph.definitions import Attrs, DataType, Tensor, Value
from npuscope.graph.execute.buffers import numbers, pieces, text, u64
from npuscope.graph.formats.files import DamagedError

_OFFSETS_AT = 48
_COUNT_AT, _ELEMENTS_AT, _LIST_SPARE_BYTES = 8, 56, 8
_TENSOR_HEAD_BYTES = 752
_WORD_BYTES = 8
_CODES: dict[type, str] = {bool: "?", int: "q", float: "f", DataType: "i"}


class RuntimeAttr(NamedTuple):
    name: str | None  # None for a private attribute, and without the compute graph
    value: Value  # the bytes themselves, unless the type is known and they fit it


def runtime_attrs(data: bytes, compute_attrs: Attrs) -> list[RuntimeAttr]:
    """Raises `DamagedError` if the values cannot even be told apart."""
    values = pieces(data, 0, _OFFSETS_AT) if data else []
    names = strings_in(compute_attrs.get("_ir_attr_names"))
    # GE writes either all declared attributes or none of them.
    if len(names) > len(values) or any(name not in compute_attrs for name in names):
        names = []
    declared = [
        RuntimeAttr(name, _decoded_or_raw(raw, compute_attrs[name]))
        for name, raw in zip(names, values, strict=False)
    ]
    return declared + [RuntimeAttr(None, raw) for raw in values[len(names) :]]


def strings_in(value: Value) -> list[str]:
    return [str(item) for item in value] if isinstance(value, tuple) else []


def _decoded_or_raw(raw: bytes, like: Value) -> Value:
    try:
        return _decoded(raw, like)
    except DamagedError:
        return raw


def _decoded(raw: bytes, like: Value) -> Value:
    if code := _CODES.get(type(like)):
        if len(raw) > _WORD_BYTES:
            raise DamagedError("too long for one number")
        return _numbers_like(raw, 0, code, 1)[0]
    if isinstance(like, str):
        if b"\0" in raw.rstrip(b"\0"):
            raise DamagedError("more than one string")
        return text(raw)
    if isinstance(like, tuple):
        return _list(raw, like)
    if isinstance(like, Tensor) and len(raw) >= _TENSOR_HEAD_BYTES:
        return Tensor(like.desc, len(raw) - _TENSOR_HEAD_BYTES)
    raise DamagedError("no known encoding")


def _numbers_like(raw: bytes, at: int, code: str, count: int) -> tuple[Value, ...]:
    values = numbers(raw, at, code, count)
    return tuple(map(DataType, values)) if code == _CODES[DataType] else values


def _list(raw: bytes, like: tuple[Value, ...]) -> tuple[Value, ...]:
    count = u64(raw, _COUNT_AT)
    if not count:
        return ()
    first = like[0] if like else None
    if isinstance(first, tuple):
        row_like = next((row for row in like if isinstance(row, tuple) and row), ())
        return tuple(_list(row, row_like) for row in pieces(raw, _COUNT_AT, _ELEMENTS_AT))
    if isinstance(first, str):
        strings = raw[_ELEMENTS_AT:].split(b"\0")[:-1]
        if count > len(strings):
            raise DamagedError("fewer strings than it counts")
        return tuple(string.decode("utf-8", "replace") for string in strings[:count])
    code = _CODES.get(type(first))
    if code is None:
        raise DamagedError("elements of no known type")
    spare_bytes = len(raw) - _ELEMENTS_AT - count * struct.calcsize(f"<{code}")
    if spare_bytes >= _LIST_SPARE_BYTES + _WORD_BYTES:
        raise DamagedError("longer than its elements")
    return _numbers_like(raw, _ELEMENTS_AT, code, count)
