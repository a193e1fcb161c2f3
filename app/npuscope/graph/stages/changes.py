"""How a node that two graphs share differs, apart from the compiler's bookkeeping."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from npuscope.graph.definitions import Tensor, TensorDesc, Value
from npuscope.graph.formats.messages import MALFORMED, cause_of
from npuscope.graph.formats.outline import Outline, TensorOutline, Undecoded, decoded
from npuscope.graph.model import CONTROL, Node
from npuscope.graph.value_text import shape_text, value_text
from npuscope.model.errors import InputError

_BOOKKEEPING = re.compile(
    r"_.*|tvm_.*|compile_info_.*|id|stream_id|priority|imply_type|isCheckSupported|is_input_const"
    r"|continuous_(in|out)put|OwnerGraphIsUnknown|(ComputeNode|KernelExtend)Index",
    re.DOTALL,
)
_SCOPE = "fusion_scope"  # to join or leave one is news, but its number is only an id
_NAMED_AFTER_NODE = ("_pattern", "_kernelname")
_ABSENT = Undecoded()

_Feed = tuple[int, Node | None, int]  # an input, its producer in the later graph, and which output


class Aspect(StrEnum):
    TYPE = "type"
    SHAPE = "shape"
    FORMAT = "format"
    DTYPE = "dtype"
    ATTRIBUTE = "attribute"
    EDGE = "edge"


class Change(NamedTuple):
    aspect: Aspect
    where: str  # a port, or an attribute's name
    before: str | None  # None: it is not there
    after: str | None


def outline_changes(
    name: str, before: Outline, after: Outline, bookkeeping: Counter[str]
) -> Iterator[Change]:
    """What is left out is counted in `bookkeeping`."""
    if before.outputs != after.outputs:
        yield from _tensor_changes("output", before.outputs, after.outputs)
    if before.inputs != after.inputs:
        yield from _tensor_changes("input", before.inputs, after.inputs)
    if before.attrs == after.attrs:
        return
    for key in {**before.attrs, **after.attrs}:
        old, new = before.attrs.get(key, _ABSENT), after.attrs.get(key, _ABSENT)
        if old == new:
            continue
        is_in_both = old is not _ABSENT and new is not _ABSENT
        if _is_bookkeeping(key) or (key == _SCOPE and is_in_both):
            noise = key
        elif key.startswith(name) and key[len(name) :] in _NAMED_AFTER_NODE:
            noise = f"*{key[len(name) :]}"
        else:
            noise = ""
        # Text that differs is not decoded only to be counted.
        if noise and (not is_in_both or type(old) is type(new)):
            bookkeeping[noise] += 1
        elif texts := _differing(name, old, new):
            if noise:
                bookkeeping[noise] += 1
            else:
                yield Change(Aspect.ATTRIBUTE, key, *texts)


def edge_changes(
    before: Node, after: Node, later: Mapping[Node, Node], earlier: Mapping[Node, Node]
) -> Iterator[Change]:
    """Only those that no added or removed node explains."""
    old: set[_Feed] = {
        (edge.input, later.get(edge.source), edge.output) for edge in before.in_edges
    }
    new: set[_Feed] = {(edge.input, edge.source, edge.output) for edge in after.in_edges}
    if old == new:
        return
    explained = {port for port, source, _ in old | new if source not in earlier} - {CONTROL}
    texts: dict[int, tuple[list[str], list[str]]] = {}
    for side, edges in enumerate((old - new, new - old)):
        for port, source, output in edges:
            if source is not None and source in earlier and port not in explained:
                text = source.name if port == CONTROL else f"{source.name}:{output}"
                texts.setdefault(port, ([], []))[side].append(text)
    for port, sides in sorted(texts.items()):
        where = "control inputs" if port == CONTROL else f"input {port}"
        yield Change(Aspect.EDGE, where, *(", ".join(sorted(one)) or None for one in sides))


@lru_cache(4096)
def _is_bookkeeping(key: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(key))


def _differing(name: str, old: Value, new: Value) -> tuple[str | None, str | None] | None:
    try:
        values = [None if one is _ABSENT else decoded(one) for one in (old, new)]
    except MALFORMED as error:
        raise InputError(
            f"An attribute of {name} is damaged: {cause_of(error)}. Dump or copy the graph again."
        ) from error
    before, after = (
        None if one is _ABSENT else value_text(value)
        for one, value in zip((old, new), values, strict=True)
    )
    # A tensor carries offsets and bookkeeping of its own, which its text leaves out.
    is_tensor = isinstance(values[0], Tensor | TensorDesc)
    is_equal = values[0] == values[1] and None not in (before, after)
    return None if is_equal or (is_tensor and before == after) else (before, after)


@lru_cache(4096)  # layers repeat
def _tensor_changes(
    side: str, before: tuple[TensorOutline, ...], after: tuple[TensorOutline, ...]
) -> Sequence[Change]:
    changes = []
    for at in range(max(len(before), len(after))):
        old, new = (_texts(one[at]) if at < len(one) else (None,) * 3 for one in (before, after))
        for aspect, *texts in zip(
            (Aspect.SHAPE, Aspect.FORMAT, Aspect.DTYPE), old, new, strict=True
        ):
            if texts[0] != texts[1]:
                changes.append(Change(aspect, f"{side} {at}", *texts))
    return changes


def _texts(tensor: TensorOutline) -> tuple[str | None, ...]:
    return shape_text(tensor.shape), tensor.layout or None, tensor.dtype or None
