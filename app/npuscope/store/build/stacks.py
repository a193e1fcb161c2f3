"""Finds stacks of layers in a sequence of kernels. docs/definitions.md outlines the rules."""

from collections import Counter
from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np

from npuscope.model.arrays import Ints
from npuscope.model.repeats import periodic_stretches

FEWEST_LAYERS = 3
_FEWEST_KINDS = 4
_FEWEST_UNSURE_LAYERS = 5  # AlexNet's last three convolutions differ only in their shapes
_ALIKE_HALVES = 0.85


class Sign(IntFlag):
    """What is known of a kernel."""

    PRODUCT = auto()  # of matrices, or a convolution
    ATTENTION = auto()
    ONCE_IN_A_PASS = auto()
    GRADIENT = auto()  # by its name, where the host does not tell
    FORWARD = auto()  # by the host
    BACKWARD = auto()  # by the host
    SHAPES = auto()
    IN_STEP = auto()


@dataclass(frozen=True, slots=True)
class Stack:
    edges: Ints  # where each layer begins, and where the last one ends
    is_backward: bool
    has_attention: bool

    @property
    def layers(self) -> int:
        return len(self.edges) - 1


def find_stacks(kinds: Ints, signs: Ints) -> list[Stack]:
    """Disjoint and in order. Kernels of one kind have the same name and shapes."""
    repeats, taken = np.zeros(len(kinds), np.bool_), np.zeros(len(kinds), np.bool_)
    stacks = []
    for period, start, stop in periodic_stretches(kinds, _FEWEST_KINDS, FEWEST_LAYERS):
        if 2 * np.count_nonzero(repeats[start:stop]) > stop - start:
            continue  # whole passes, or several layers at a time
        if len(set(kinds[start : start + period].tolist())) < _FEWEST_KINDS:
            continue
        repeats[start:stop] = True
        # Neighbours can share a few kernels, and a longer period can hold a short stack.
        start += int(np.argmin(taken[start:stop]))
        stop -= int(np.argmin(taken[start:stop][::-1]))
        if stack := _stack(kinds[start:stop], signs[start:stop], start, period):
            taken[start : stack.edges[-1]] = True
            stacks.append(stack)
    outermost: list[Stack] = []
    for stack in sorted(stacks, key=lambda one: int(one.edges[0])):
        if not outermost or outermost[-1].edges[-1] <= stack.edges[0]:
            outermost.append(stack)
    return outermost


def _stack(kinds: Ints, signs: Ints, start: int, period: int) -> Stack | None:
    seen = Sign(int(np.bitwise_or.reduce(signs[period : 2 * period])))
    if not seen & (Sign.PRODUCT | Sign.ATTENTION):
        return None  # such as the optimizer's loop over the parameters
    if Sign.ONCE_IN_A_PASS in seen or (Sign.FORWARD | Sign.BACKWARD) in seen:
        return None  # steps or micro-batches
    length = period / 2 if _is_two_layers(kinds[:period], signs[:period]) else period
    layers = round(len(kinds) / length)
    if layers < FEWEST_LAYERS:
        return None
    # Without attention, a repeat may be a whole step, or blocks whose unrecorded shapes differ.
    if Sign.ATTENTION not in seen and (
        Sign.IN_STEP not in seen or (Sign.SHAPES not in seen and layers < _FEWEST_UNSURE_LAYERS)
    ):
        return None
    edges = np.minimum((np.arange(layers + 1) * length).astype(np.int64), len(kinds))
    return Stack(
        start + edges, bool(seen & (Sign.BACKWARD | Sign.GRADIENT)), Sign.ATTENTION in seen
    )


def _is_two_layers(kinds: Ints, signs: Ints) -> bool:
    """As where two kinds of attention alternate."""
    half = len(kinds) // 2
    if not all((one & Sign.ATTENTION.value).any() for one in (signs[:half], signs[half:])):
        return False
    shared = Counter(kinds[:half].tolist()) & Counter(kinds[half:].tolist())
    return 2 * shared.total() >= _ALIKE_HALVES * len(kinds)
