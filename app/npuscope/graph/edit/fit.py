"""The inputs that edits left with a tensor of another kind, or with none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from npuscope.graph.definitions import Description, TensorDesc
from npuscope.graph.model import Edge, Node
from npuscope.model.errors import InputError

_NOT_STATED = frozenset({"", "DT_UNDEFINED", "RESERVED", "FORMAT_RESERVED"})


@dataclass(frozen=True, slots=True)
class Misfit:
    edge: Edge
    given: TensorDesc
    expected: TensorDesc
    differs: tuple[str, ...]  # of shape, format and type


class Fits:
    """Compares the ends of new edges, and decodes each node once."""

    def __init__(self, file_edges: Iterable[Edge]) -> None:
        self._describe = cache(_describe)
        self._into: dict[tuple[Node, int], list[Edge]] = {}
        self._out_of: dict[tuple[Node, int], list[Edge]] = {}
        for edge in file_edges:
            self._into.setdefault((edge.target, edge.input), []).append(edge)
            self._out_of.setdefault((edge.source, edge.output), []).append(edge)

    def is_described(self, edge: Edge) -> bool:
        return all(
            one.shape is not None or one.dtype or one.layout
            for one in (self._given(edge), self._expected(edge))
        )

    def misfit(self, edge: Edge) -> Misfit | None:
        """A difference that the file had at either end of the edge is not the edit's."""
        given, expected = self._given(edge), self._expected(edge)
        had = [
            *self._into.get((edge.target, edge.input), ()),
            *self._out_of.get((edge.source, edge.output), ()),
        ]
        differs = tuple(
            aspect
            for aspect, pair in _differences(given, expected)
            if not any(
                (aspect, pair) in _differences(self._given(old), self._expected(old)) for old in had
            )
        )
        return Misfit(edge, given, expected, differs) if differs else None

    def _given(self, edge: Edge) -> TensorDesc:
        descs = self._describe(edge.source).outputs
        return descs[edge.output] if edge.output < len(descs) else TensorDesc()

    def _expected(self, edge: Edge) -> TensorDesc:
        descs = self._describe(edge.target).inputs
        return descs[edge.input] if edge.input < len(descs) else TensorDesc()


def _describe(node: Node) -> Description:
    try:
        return node.definition.describe()
    except InputError:  # its edges count as not checked
        return Description()


def _differences(given: TensorDesc, expected: TensorDesc) -> Iterator[tuple[str, object]]:
    if _shapes_differ(given.shape, expected.shape):
        yield "shape", (given.shape, expected.shape)
    for aspect, pair in (
        ("format", (given.layout, expected.layout)),
        ("type", (given.dtype, expected.dtype)),
    ):
        if pair[0] != pair[1] and _NOT_STATED.isdisjoint(pair):
            yield aspect, pair


def _shapes_differ(one: tuple[int, ...] | None, other: tuple[int, ...] | None) -> bool:
    if one is None or other is None or (-2,) in (one, other):
        return False
    return len(one) != len(other) or any(
        a != b and min(a, b) >= 0 for a, b in zip(one, other, strict=True)
    )
