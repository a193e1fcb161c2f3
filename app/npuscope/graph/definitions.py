"""What a file says of a node, a graph or a model besides its structure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class TensorDesc:
    name: str = ""
    dtype: str = ""  # as DT_FLOAT16; "" if not given
    shape: tuple[int, ...] | None = None  # -1 is an unknown size, a lone -2 an unknown rank
    layout: str = ""
    attrs: "Attrs" = field(default_factory=dict)
    fields: "Attrs" = field(default_factory=dict)  # size, data_offset and the like, if not zero


@dataclass(frozen=True, slots=True)
class Tensor:
    """Weights are never loaded: only their description and size are kept."""

    desc: TensorDesc
    data_bytes: int = 0


@dataclass(frozen=True, slots=True)
class DataType:
    number: int  # in the runtime's numbering


@dataclass(frozen=True, slots=True)
class NamedAttrs:
    name: str
    attrs: "Attrs"


@dataclass(frozen=True, slots=True)
class EmbeddedGraph:
    """A graph inside an attribute, in outline."""

    name: str
    node_count: int


Value = (
    None | bool | int | float | str | bytes
    | TensorDesc | Tensor | DataType | NamedAttrs | EmbeddedGraph
    | tuple["Value", ...]
)  # fmt: skip
Attrs = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Description:
    attrs: Attrs = field(default_factory=dict)
    inputs: Sequence[TensorDesc] = ()
    outputs: Sequence[TensorDesc] = ()
    fields: Attrs = field(default_factory=dict)  # id, stream_id and the like, if not zero


class Definition:
    """Readers subclass this, to decode a description only when it is asked for.

    Any thread may ask. What cannot be decoded raises `InputError`.
    """

    __slots__ = ("_given",)

    def __init__(self, given: Description | None = None) -> None:
        self._given = given

    def describe(self) -> Description:
        return self._given or Description()

    def attr(self, key: str) -> Value:
        """One attribute, or None. Quick enough to ask of every node; it never raises."""
        return self.describe().attrs.get(key)

    def op_text(self) -> bytes | None:
        """Of a node in a file that is laid out as GE lays it out: its lines there."""
        return None
