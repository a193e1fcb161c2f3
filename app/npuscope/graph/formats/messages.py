"""From the tree of a `ge.proto` message, of any format, to its description."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from npuscope.graph.definitions import (
    DataType,
    Definition,
    Description,
    EmbeddedGraph,
    NamedAttrs,
    Tensor,
    TensorDesc,
    Value,
)
from npuscope.graph.enums import proto_dtype_name
from npuscope.graph.formats.files import DamagedError
from npuscope.graph.formats.schema import PLAIN_FIELDS
from npuscope.graph.formats.text import Tree, text_of
from npuscope.model.errors import InputError

MALFORMED = (ValueError, TypeError, AttributeError, OverflowError, RecursionError)
"""What a tree raises when its fields hold the wrong kind of value."""

NOT_DECODED = "not decoded"


def cause_of(error: Exception) -> str:
    """One of `MALFORMED`, in words."""
    return str(error) if isinstance(error, DamagedError) else "a field has the wrong kind of value"


def last(tree: Tree, name: str, default: Any = b"") -> Any:
    values = tree.get(name)
    return values[-1] if values else default


def float32(value: Any) -> float:
    """The shortest decimal of the nearest float32, so that all formats agree."""
    with np.errstate(over="ignore"):
        return float(str(np.float32(float(value))))


def as_bool(value: Any) -> bool:
    word = text_of(value).lower()
    return word in ("true", "t") or (word not in ("false", "f") and int(word) != 0)


def _bytes(value: Any) -> bytes:
    if not isinstance(value, bytes):
        raise DamagedError("bytes were expected")
    return value


_SCALARS: dict[str, Callable[[Any], Value]] = {
    "text": text_of,
    "int": int,
    "bool": as_bool,
    "Opaque": lambda _: NOT_DECODED,
}


@dataclass(frozen=True, slots=True)
class Codes:
    """The lists by which a compressed model shortens its attributes."""

    keys: Sequence[str]
    has_coded_value: Sequence[bool]
    values: Sequence[str]


class Decoder:
    def __init__(self, codes: Codes | None = None) -> None:
        self.codes = codes
        self._numbers = {key: number for number, key in enumerate(codes.keys)} if codes else {}
        self._kinds: dict[str, Callable[[Any], Value]] = {
            "s": text_of,
            "expression": text_of,
            "i": int,
            "f": float32,
            "b": as_bool,
            "bt": _bytes,
            "dt": lambda number: DataType(int(number)),
            "td": self.tensor_desc,
            "t": self._tensor,
            "g": lambda tree: EmbeddedGraph(text_of(last(tree, "name")), len(tree.get("op", ()))),
            "func": self._named,
            "na": self._named,
            "list": self._list,
            "list_list_int": partial(_rows, "list_list_i", "list_i", int),
            "list_list_float": partial(_rows, "list_list_f", "list_f", float32),
        }

    def coded_keys(self, key: str) -> list[bytes]:
        """The code of an attribute's name, if it has one."""
        if (number := self._numbers.get(key)) is None:
            return []
        code = bytearray([0, number % 127 + 1])
        while number := number // 127:
            code.append(number % 127 + 1)
        return [bytes(code)]

    def in_full(self, entry: Tree) -> Tree:
        """The fields of a coded attribute that change when it is spelled out."""
        key, value = self._entry(entry)
        if isinstance(value, tuple) and str in map(type, value) and _holds_numbers(entry):
            return {"key": [key], "value": [{"list": [{"s": value, "val_type": [1]}]}]}
        if isinstance(value, str) and _holds_numbers(entry):
            return {"key": [key], "value": [{"s": [value]}]}
        return {"key": [key]}

    def description(self, message: str, tree: Tree) -> Description:
        return Description(
            self.attrs(tree),
            tuple(map(self.tensor_desc, tree.get("input_desc", ()))),
            tuple(map(self.tensor_desc, tree.get("output_desc", ()))),
            plain_fields(message, tree),
        )

    def tensor_desc(self, tree: Tree) -> TensorDesc:
        dtype = text_of(last(tree, "dtype"))
        if dtype.removeprefix("DT_").lstrip("-").isdigit():
            dtype = proto_dtype_name(int(dtype.removeprefix("DT_")))
        shape = last(tree, "shape", None)
        return TensorDesc(
            text_of(last(tree, "name")),
            dtype,
            None if shape is None else tuple(map(int, shape.get("dim", ()))),
            text_of(last(tree, "layout")),
            self.attrs(tree),
            plain_fields("TensorDescriptor", tree),
        )

    def attrs(self, tree: Tree) -> dict[str, Value]:
        return dict(map(self._entry, tree.get("attr", ())))

    def value(self, tree: Tree) -> Value:
        for name, values in tree.items():
            if values and name in self._kinds:
                return self._kinds[name](values[-1])
        return None

    def _entry(self, entry: Tree) -> tuple[str, Value]:
        key, value = last(entry, "key"), self.value(last(entry, "value", {}))
        codes = self.codes
        if codes is None or not key.startswith(b"\0"):
            return text_of(key), value
        number = sum((byte - 1) * 127**place for place, byte in enumerate(key[1:9]))
        if not 0 <= number < len(codes.keys):
            raise DamagedError(
                f"the code {number} of an attribute's name is not in the model's list"
            )
        if codes.has_coded_value[number]:
            value = _coded_value(value, codes.values)
        return codes.keys[number], value

    def _list(self, tree: Tree) -> Value:
        for name, values in tree.items():
            if values and name in self._kinds:
                return tuple(map(self._kinds[name], values))
        return ()

    def _named(self, tree: Tree) -> Value:
        return NamedAttrs(text_of(last(tree, "name")), self.attrs(tree))

    def _tensor(self, tree: Tree) -> Value:
        size = int(last(tree, "data_bytes", 0)) + len(last(tree, "data"))
        return Tensor(self.tensor_desc(last(tree, "desc", {})), size)


def _holds_numbers(entry: Tree) -> bool:
    value = last(entry, "value", {})
    return "i" in last(value, "list", value)


def _rows(outer: str, inner: str, convert: Callable[[Any], Value], tree: Tree) -> Value:
    return tuple(tuple(map(convert, row.get(inner, ()))) for row in tree.get(outer, ()))


def _coded_value(value: Value, strings: Sequence[str]) -> Value:
    if isinstance(value, tuple):
        return tuple(_coded_value(item, strings) for item in value)
    if type(value) is not int:
        return value
    if not 0 <= value < len(strings):
        raise DamagedError(f"the code {value} of an attribute's value is not in the model's list")
    return strings[value]


def plain_fields(message: str, tree: Tree) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    kinds = PLAIN_FIELDS[message]
    for name, values in tree.items():
        if values and (kind := kinds.get(name)):
            convert = _SCALARS[kind.rstrip("*")]
            if value := tuple(map(convert, values)) if kind[-1] == "*" else convert(values[-1]):
                fields[name] = value
    return fields


PLAIN = Decoder()


class LazyDefinition(Definition):
    """Turns every failure of decoding into the message that `Definition` promises."""

    __slots__ = ()

    def describe(self) -> Description:
        try:
            return self._describe()
        except MALFORMED as error:
            raise InputError(
                f"This part of the file is damaged: {cause_of(error)}."
                " Dump or copy the graph again."
            ) from error

    def attr(self, key: str) -> Value:
        try:
            return self._attr(key)
        except (InputError, *MALFORMED):
            return None

    def _describe(self) -> Description:
        raise NotImplementedError

    def _attr(self, key: str) -> Value:
        raise NotImplementedError


class TreeDefinition(LazyDefinition):
    __slots__ = ("_message", "_tree")

    def __init__(self, message: str, tree: Tree) -> None:
        self._message, self._tree = message, tree

    def _describe(self) -> Description:
        return PLAIN.description(self._message, self._tree)

    def _attr(self, key: str) -> Value:
        wanted = [key.encode()]
        for entry in self._tree.get("attr", ()):
            if entry.get("key") == wanted:
                return PLAIN.value(last(entry, "value", {}))
        return None
