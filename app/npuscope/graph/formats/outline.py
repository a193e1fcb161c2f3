"""A node's attributes and tensors, read quickly enough to compare those of every node."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from npuscope.graph.definitions import Definition, TensorDesc, Value
from npuscope.graph.formats.messages import MALFORMED, PLAIN
from npuscope.graph.formats.text import parse

# GE writes these fields first in a tensor. The last choice finds what is written otherwise.
_BLOCK = re.compile(
    rb'\n    (?:attr \{\n      key: "([^"\\\n]++)"((?:\n      [^\n]*+)*+)'
    rb"|(in|out)put_desc \{(?:\n      name: [^\n]*+)?+"
    rb"((?:\n      (?:(?:dtype|layout): [^\n]*+|shape \{[^}]*+\}))*+)"
    rb"|  (?:dtype|layout|shape)|attr )"
)


class Undecoded(bytes):
    """An attribute's value in GE's text. Equal ones have equal values."""

    __slots__ = ()


class TensorOutline(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    layout: str


class Outline(NamedTuple):
    attrs: Mapping[str, Value]  # each through `decoded`
    inputs: tuple[TensorOutline, ...]
    outputs: tuple[TensorOutline, ...]


def outline_of(definition: Definition) -> Outline:
    """Raises `InputError` as `describe` does."""
    if (text := definition.op_text()) is not None:
        try:
            return _split(text.replace(b"\r\n", b"\n") if b"\r" in text else text)
        except MALFORMED:
            pass  # the full parser reads it, or names the damage
    whole = definition.describe()
    inputs, outputs = (tuple(map(_outlined, side)) for side in (whole.inputs, whole.outputs))
    return Outline(whole.attrs, inputs, outputs)


def decoded(value: Value) -> Value:
    """Raises one of `MALFORMED` if the entry is damaged."""
    return PLAIN.value(parse(value).get("value", [{}])[-1]) if type(value) is Undecoded else value


def _split(text: bytes) -> Outline:
    attrs: dict[str, Value] = {}
    inputs: list[TensorOutline] = []
    outputs: list[TensorOutline] = []
    for key, value, side, fields in _BLOCK.findall(text):
        if key:
            attrs[key.decode()] = Undecoded(value)
        elif side:
            (inputs if side == b"in" else outputs).append(_tensor(fields))
        else:
            raise ValueError("not in GE's order")
    return Outline(attrs, tuple(inputs), tuple(outputs))


@lru_cache(4096)
def _tensor(fields: bytes) -> TensorOutline:
    return _outlined(PLAIN.tensor_desc(parse(fields)))


def _outlined(desc: TensorDesc) -> TensorOutline:
    return TensorOutline(desc.dtype, desc.shape or (), desc.layout)
