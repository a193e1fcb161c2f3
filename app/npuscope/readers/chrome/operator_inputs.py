"""The shapes and types of PyTorch operators' inputs.

Most operators launch no kernel, so their inputs stay JSON text until a kernel asks for them.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw

from npuscope.model.arrays import Array, Ints, codes, look_up, no_ints, numbering
from npuscope.model.columns import Texts
from npuscope.readers.chrome.arguments import members_of
from npuscope.readers.chrome.events import DECODE_ERRORS, NULL, RAW_NULL, Events

_DIMS, _TYPES, _VALUES = "Input Dims", "Input type", "Concrete Inputs"


class _Inputs(msgspec.Struct, gc=False):
    dims: Raw = msgspec.field(default=RAW_NULL, name=_DIMS)
    types: Raw = msgspec.field(default=RAW_NULL, name=_TYPES)
    values: Raw = msgspec.field(default=RAW_NULL, name=_VALUES)


_decode_inputs = msgspec.json.Decoder(list[_Inputs]).decode


@dataclass(frozen=True, slots=True)
class ChunkInputs:
    index: Array  # of each operator among the chunk's events
    code: Array  # its place in `texts`
    texts: list[bytes]


def chunk_inputs(events: Events, index: Array) -> ChunkInputs | None:
    """From the `args` of a chunk's operators. Ascend's are text, and its kernels have their own."""
    text = events.args_array()
    first = text.find(f'"{_DIMS}"'.encode())
    if first < 0 or text[first : first + 32].partition(b":")[2].lstrip().startswith(b'"'):
        return None
    try:
        texts = list(map(msgspec.json.encode, _decode_inputs(text)))
    except DECODE_ERRORS:
        texts = events.args_texts()
    distinct: defaultdict[bytes, int] = numbering()
    return ChunkInputs(index, codes(distinct, texts, len(texts)), list(distinct))


class OperatorInputs:
    def __init__(self) -> None:
        self._texts: defaultdict[bytes, int] = numbering()
        self._none = self._texts[NULL]
        self._refs, self._codes = [no_ints()], [no_ints()]

    def add(self, chunk: ChunkInputs, first_ref: int) -> None:
        self._refs.append(chunk.index.astype(np.int64) + first_ref)
        self._codes.append(codes(self._texts, chunk.texts, len(chunk.texts))[chunk.code])

    def of(self, operator_ref: Ints) -> tuple[Texts, Texts, Texts]:
        """The shapes, types and scalar values of these operators' inputs. NONE has none."""
        refs, known = np.concatenate(self._refs), np.concatenate(self._codes)
        used, code = np.unique(look_up(refs, known, operator_ref, self._none), return_inverse=True)
        texts = list(self._texts)
        spelled = zip(*(_spelled(members_of(texts[one])) for one in used), strict=True)
        shapes, types, values = (Texts.of(one)[code] for one in spelled)
        return shapes, types, values


def _spelled(args: dict[str, Any]) -> tuple[str, str, str]:
    """As on Ascend, `2,3;3,4`, where each tensor of a list is an input of its own."""
    dims, types = _items(args.get(_DIMS)), _items(args.get(_TYPES))
    shapes, names = [], []
    for at, one in enumerate(map(_items, dims)):
        for tensor in one if one and isinstance(one[0], list) else [one]:
            shapes.append(",".join(str(size) for size in _items(tensor) if _is_scalar(size)))
            names.append(str(types[at]) if at < len(types) and _is_scalar(types[at]) else "")
    values = [str(one) if _is_scalar(one) else "" for one in _items(args.get(_VALUES))]
    return _joined(shapes), _joined(names), _joined(values)


def _joined(texts: list[str]) -> str:
    return ";".join(texts) if any(texts) else ""


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_scalar(value: Any) -> bool:
    return isinstance(value, int | str) and str(value).isprintable()
