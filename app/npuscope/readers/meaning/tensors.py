"""A call's tensors, from the texts of the kernel table."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from math import prod

from npuscope.model.work import Precision

# A type's names on Ascend and in PyTorch, its size in bytes, and the peak that applies.
_TYPES = (
    ("FLOAT16|FP16|BF16|BFLOAT16|HALF", 2, Precision.FP16),
    ("FLOAT|FLOAT32|FP32", 4, Precision.FP32),
    (r"INT8|SIGNED CHAR|FLOAT8_\w+|HIFLOAT8", 1, Precision.INT8),
    ("BOOL|UINT8|UNSIGNED CHAR", 1, None),
    ("U?INT16|SHORT INT|SHORT", 2, None),
    ("U?INT32|INT", 4, None),
    ("U?INT64|LONG INT|LONG|DOUBLE", 8, None),
)
_UNKNOWN = "", None, None
_TYPE = re.compile(rf"(?i)(?:DT_|c10::)?(?:{'|'.join(f'({names})' for names, *_ in _TYPES)})")
_SIZES = re.compile(r"(\d{1,18}(,\d{1,18}){0,15})?", re.ASCII)


class Uncountable(Exception):
    """The call's shapes do not fit the formula."""


@dataclass(frozen=True, slots=True)
class Tensor:
    shape: tuple[int, ...]  # empty for a scalar, and for an input that was not given
    item_bytes: int | None = None
    precision: Precision | None = None
    layout: str = ""

    @property
    def elements(self) -> int:
        return prod(self.shape) if self.shape else 0

    @property
    def size_bytes(self) -> int:
        if self.shape and self.item_bytes is None:
            raise Uncountable
        return self.elements * (self.item_bytes or 0)

    @property
    def is_tiled(self) -> bool:
        """Its sizes are then padded to whole tiles."""
        return self.layout.startswith("FRACTAL_")

    @property
    def matrix(self) -> tuple[int, ...]:
        """The shape without FRACTAL_NZ's tiles."""
        if not self.layout.startswith("FRACTAL_NZ"):
            return self.shape
        *batch, a, b, c, d = self.shape
        return (*batch, b * c, a * d)


def sizes_in(text: str) -> tuple[int, ...]:
    """Of `2,3` or `[2, 3]`. A dynamic size is -1, which counts as unknown."""
    if not _SIZES.fullmatch(text := text.replace(" ", "").strip('"[]')):
        raise Uncountable
    return tuple(map(int, text.split(","))) if text else ()


def tensors_of(shapes: str, types: str, layouts: str = "") -> list[Tensor]:
    tensors = []
    parts = (text.strip('"').split(";") for text in (shapes, types, layouts))
    for shape, name, layout in zip_longest(*parts, fillvalue="") if shapes else ():
        found = _TYPE.fullmatch(name.strip())
        _, size, precision = _TYPES[found.lastindex - 1] if found and found.lastindex else _UNKNOWN
        plain = layout.strip().removeprefix("FORMAT_")
        tensors.append(Tensor(sizes_in(shape), size, precision, plain))
    return tensors
