"""The model tree: a part, and the whole."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import median_low

import numpy as np

from npuscope.analysis.parts.groups import KernelGroup
from npuscope.model.arrays import NONE, Ints

_ODD_RATIO = 1.3
_FEWEST_TO_JUDGE = 4


class PartKind(StrEnum):
    PHASE = "phase"
    MODULE = "module"
    LAYERS = "layers"  # repeated modules, folded into one row
    NO_MODULE = "no_module"  # its name is a `Reason`
    OPERATOR = "operator"
    KERNEL = "kernel"


@dataclass(frozen=True, slots=True)
class Layer:
    """One of the modules that are folded into a row."""

    module: str
    device_ns: int
    computing_ns: int
    groups: Sequence[int]


@dataclass(eq=False, slots=True)
class Part:
    """Its figures include its children's. Below folded layers, they are sums over all layers."""

    kind: PartKind
    name: str  # a module's is its class; with " #2" for the second of that class in its parent
    groups: list[int]  # places in `ModelTree.groups`, in the order of their first kernels
    kernels: int = 0
    device_ns: int = 0  # the summed durations of its kernels
    communication_ns: int = 0  # the part of that which is collectives, sends and receives
    host_ns: int | None = None
    shapes: str = ""  # the inputs of its costliest kernel, unless it holds modules
    is_inferred: bool = False
    layers: list[Layer] = field(default_factory=list)
    children: list["Part"] = field(default_factory=list)  # in the order in which they ran

    @property
    def odd_layer(self) -> Layer | None:
        """The one that computes much longer than the rest. A wait for a peer is not its doing."""
        if len(self.layers) < _FEWEST_TO_JUDGE:
            return None
        slowest = max(self.layers, key=lambda one: one.computing_ns)
        others_ns = [one.computing_ns for one in self.layers if one is not slowest]
        is_odd = slowest.computing_ns > max(
            _ODD_RATIO * median_low(others_ns), 1.1 * max(others_ns)
        )
        return slowest if is_odd else None


@dataclass(frozen=True, slots=True)
class ModelTree:
    phases: list[Part]
    groups: Sequence[KernelGroup]
    group_of_kernel: Ints
    no_module_ns: Mapping[str, int]  # by `Reason`, the largest first

    @property
    def device_ns(self) -> int:
        return sum(one.device_ns for one in self.phases)

    def walk(self) -> Iterator[tuple[Part, ...]]:
        """Each part with those around it, from its phase down. A part precedes its children."""
        waiting: list[tuple[Part, ...]] = [(one,) for one in reversed(self.phases)]
        while waiting:
            yield (trail := waiting.pop())
            waiting += [(*trail, one) for one in reversed(trail[-1].children)]

    def kernel_rows(self, part: Part | Layer) -> Ints:
        return np.flatnonzero(np.isin(self.group_of_kernel, part.groups))

    def trail_of(self, kernel_row: int) -> list[Part]:
        """From its phase down to its kernel's part. Empty if the tree does not count it."""
        group, trail, parts = int(self.group_of_kernel[kernel_row]), [], self.phases
        while group != NONE and parts:
            trail.append(next(one for one in parts if group in one.groups))
            parts = trail[-1].children
        return trail
