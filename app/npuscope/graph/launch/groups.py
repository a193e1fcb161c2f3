"""Nests the kernels of a launch graph in groups: host operators, repeats, and plain stretches.

Every group is an unbroken stretch of the launch order, so no folding can make a cycle.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

import numpy as np

from npuscope.graph.launch.operators import Callers
from npuscope.graph.model import Group, Node
from npuscope.model.arrays import NONE, numbering
from npuscope.model.repeats import Repeat, tandem_repeats

MAX_BOXES = 100
"""At the start, and directly in any group."""

_ENOUGH_BOXES = 60
_SMALLEST_PIECE = 6  # of a long sequence
_LARGE_SHARE = 0.08  # of the kernels; a smaller operator starts folded
_NO_DIGITS = str.maketrans("", "", "0123456789")


class _Kind(Enum):
    KERNEL = auto()
    OPERATOR = auto()
    REPEAT = auto()
    STRETCH = auto()  # one copy in a repeat, or a piece of a long sequence


@dataclass(eq=False, slots=True)
class _Part:
    kind: _Kind
    title: str
    start: int  # in launch order
    stop: int
    parts: Sequence["_Part"] = ()
    signature: int = 0  # equal in parts that do the same
    slice_id: int | None = None
    subtitle: str = ""
    is_open: bool = False

    @property
    def kernels(self) -> int:
        return self.stop - self.start


def assign_groups(
    nodes: Sequence[Node], duration_ns: Sequence[int], callers: Callers
) -> dict[int, list[Node]]:
    """Sets `Node.groups`. Returns the kernels of each innermost operator, by its slice id."""
    builder = _Builder(nodes, duration_ns, callers)
    top = builder.build()
    _open_largest(top, len(nodes))
    _assign(top, (), nodes)
    return builder.innermost


class _Builder:
    def __init__(self, nodes: Sequence[Node], duration_ns: Sequence[int], callers: Callers) -> None:
        self.innermost: dict[int, list[Node]] = {}
        self._nodes = nodes
        self._elapsed_ns = [0, *accumulate(duration_ns)]
        self._callers = callers
        self._signature: defaultdict[Hashable, int] = numbering()
        self._repeats: dict[tuple[int, ...], list[Repeat]] = {}
        # An operator goes on while the next kernel has the same stack down to it.
        stacks = callers.stacks
        self._breaks = np.logical_or.accumulate(stacks[1:] != stacks[:-1], axis=1)

    def build(self) -> list[_Part]:
        """From the innermost operators outwards, so that each is made of finished parts."""
        parts = [
            _Part(_Kind.KERNEL, node.type, at, at + 1, (), self._signature[_type_of(node)])
            for at, node in enumerate(self._nodes)
        ]
        starts = np.arange(len(parts))
        stacks = self._callers.stacks
        for depth in reversed(range(stacks.shape[1])):
            slice_ids = stacks[starts, depth]
            begins = np.append(True, self._breaks[:, depth])[starts] | (slice_ids == NONE)
            firsts = np.flatnonzero(begins).tolist()
            runs = zip(firsts, [*firsts[1:], len(parts)], slice_ids[begins].tolist(), strict=True)
            parts = [
                parts[low] if slice_id == NONE else self._operator(slice_id, parts[low:high])
                for low, high, slice_id in runs
            ]
            starts = starts[begins]
        self._find_innermost(parts)
        return self._fold_repeats(parts)

    def _operator(self, slice_id: int, parts: list[_Part]) -> _Part:
        title = self._callers.operators[slice_id].title
        first = parts[0]
        if len(parts) == 1 and first.kind is _Kind.OPERATOR:  # a wrapper: the outer name is kept
            first.title, first.slice_id = title, slice_id
            return first
        signature = self._signature[
            title.translate(_NO_DIGITS), *[part.signature for part in parts]
        ]
        inner = self._fold_repeats(parts)
        return _Part(_Kind.OPERATOR, title, first.start, parts[-1].stop, inner, signature, slice_id)

    def _find_innermost(self, parts: Sequence[_Part]) -> bool:
        """Returns whether there is an operator among the parts or below them."""
        found = False
        for part in parts:
            below = bool(part.parts) and self._find_innermost(part.parts)
            if part.slice_id is not None and not below:
                kernels = self.innermost.setdefault(part.slice_id, [])
                kernels += self._nodes[part.start : part.stop]
            found = found or below or part.slice_id is not None
        return found

    def _fold_repeats(self, parts: list[_Part]) -> list[_Part]:
        if len(parts) == 1:
            return parts
        key = tuple([part.signature for part in parts])
        if key not in self._repeats:
            self._repeats[key] = tandem_repeats(key)
        arranged, done = [], 0
        for repeat in self._repeats[key]:
            arranged += parts[done : repeat.start]
            arranged.append(self._repeat(parts[repeat.start : repeat.stop], repeat))
            done = repeat.stop
        return self._limit_boxes(arranged + parts[done:])

    def _repeat(self, parts: list[_Part], repeat: Repeat) -> _Part:
        period, copies = repeat.period, parts
        if period > 1:
            bodies = (parts[at : at + period] for at in range(0, len(parts), period))
            copies = [
                _stretch(f"{number} of {repeat.copies}", self._fold_repeats(body))
                for number, body in enumerate(bodies, 1)
            ]
        title = f"× {repeat.copies}  {self._title_by_time(parts)}"
        part = _Part(_Kind.REPEAT, title, parts[0].start, parts[-1].stop, self._limit_boxes(copies))
        part.subtitle = f"{_count(copies[0].kernels)} each"
        return part

    def _limit_boxes(self, parts: list[_Part]) -> list[_Part]:
        while len(parts) > MAX_BOXES:
            size = min(max(-(-len(parts) // _ENOUGH_BOXES), _SMALLEST_PIECE), _ENOUGH_BOXES)
            parts = list(self._pieces(parts, size))
        return parts

    def _pieces(self, parts: list[_Part], size: int) -> Iterator[_Part]:
        """A large part, such as the run of a model's layers, stays in sight."""
        large = (parts[-1].stop - parts[0].start) * _LARGE_SHARE
        low = 0
        for high, part in enumerate(parts, 1):
            ends = high == len(parts) or max(part.kernels, parts[high].kernels) >= large
            if ends or high - low == size:
                piece, low = parts[low:high], high
                yield part if len(piece) == 1 else _stretch(self._title_by_time(piece), piece)

    def _title_by_time(self, parts: Sequence[_Part]) -> str:
        """Names a stretch after what takes most time in it."""
        total_ns: Counter[str] = Counter()
        waiting = list(parts)
        for part in waiting:
            if part.kind in (_Kind.KERNEL, _Kind.OPERATOR):
                total_ns[part.title] += self._elapsed_ns[part.stop] - self._elapsed_ns[part.start]
            else:
                waiting += part.parts
        titles = [title for title, _ in total_ns.most_common(2)]
        return ", ".join(titles) + (", …" if len(total_ns) > len(titles) else "")


def _type_of(node: Node) -> str:
    """Where the profile gives no types the name stands in, and that may be numbered."""
    return node.type.translate(_NO_DIGITS) if node.type == node.name else node.type


def _stretch(title: str, parts: list[_Part]) -> _Part:
    return _Part(_Kind.STRETCH, title, parts[0].start, parts[-1].stop, parts)


def _count(kernels: int) -> str:
    return "1 kernel" if kernels == 1 else f"{kernels:,} kernels"


def _open_largest(top: list[_Part], kernels: int) -> None:
    """Opens what would hide a large share of the work in one box, while there is room.

    Layers stay folded. A repeat of repeats, as of steps or micro-batches, shows its first copy.
    """
    boxes = len(top)
    waiting = [(-part.kernels, part.start, part) for part in top]
    heapq.heapify(waiting)
    while waiting:
        *_, part = heapq.heappop(waiting)
        is_repeat = part.kind is _Kind.REPEAT
        if not part.parts or boxes + len(part.parts) - 1 > MAX_BOXES:
            continue
        inner = part.parts[:1] if is_repeat else part.parts
        is_large = part.kernels >= kernels * _LARGE_SHARE and part.kernels > 1
        if _holds_layers(inner[0] if is_repeat else part) or (is_large and not is_repeat):
            part.is_open = True
            boxes += len(part.parts) - 1
            for one in inner:
                if is_repeat or one.kernels >= kernels * _LARGE_SHARE:
                    heapq.heappush(waiting, (-one.kernels, one.start, one))


def _holds_layers(part: _Part) -> bool:
    return part.kernels > MAX_BOXES and _repeated_kernels(part) * 2 > part.kernels


def _repeated_kernels(part: _Part) -> int:
    return sum(
        one.kernels if one.kind is _Kind.REPEAT else _repeated_kernels(one) for one in part.parts
    )


def _assign(parts: Sequence[_Part], around: tuple[Group, ...], nodes: Sequence[Node]) -> None:
    for part in parts:
        if part.kind is _Kind.KERNEL:
            nodes[part.start].groups = around
            continue
        alone = nodes[part.start].type if part.kernels == 1 else ""
        subtitle = part.subtitle or alone or _count(part.kernels)
        group = Group(part.title, subtitle, not part.is_open, part.slice_id)
        _assign(part.parts, (*around, group), nodes)
